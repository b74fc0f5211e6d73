// Newest first, so that a record goes before those that it needs.
MATCH (record:GlofinRecord) WHERE record.state <> 'current'
RETURN record.id AS id, record.kind AS kind, record.name AS name
ORDER BY id DESC

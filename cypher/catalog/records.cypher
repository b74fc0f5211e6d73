MATCH (record:GlofinRecord {state: 'current'})
WHERE $kind IS NULL OR record.kind = $kind
RETURN record.id AS id, record.kind AS kind, record.name AS name, record.needs AS needs, record.details AS details
ORDER BY kind, name

MATCH (store:GlofinStore)
SET store.records = store.records + 1
CREATE (record:GlofinRecord {id: store.records, kind: $kind, name: $name, needs: $needs, state: 'staged'})
RETURN record.id AS id

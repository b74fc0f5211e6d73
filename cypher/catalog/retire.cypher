MATCH (store:GlofinStore)
SET store.revision = store.revision + 1
WITH store
MATCH (record:GlofinRecord) WHERE record.id IN $ids
SET record.state = 'retired'

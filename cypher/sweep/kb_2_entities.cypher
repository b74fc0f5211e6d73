MATCH (entity:Entity {kb: $name, load: $id}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
CALL (entity) {
  WITH [(entity)<-[:REFERS_TO]-(string:LexicalString) WHERE string.load = $id | string] AS strings
  DETACH DELETE entity
  FOREACH (string IN strings | DETACH DELETE string)
} IN TRANSACTIONS OF 1000 ROWS

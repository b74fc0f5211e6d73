MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
WITH collect(entity) AS entities
UNWIND range(0, size(entities) - 1, $page_rows) AS start
CALL (entities, start) {
  UNWIND entities[start..start + $page_rows] AS entity
  MATCH (entity)<-[:REFERS_TO]-(string) WHERE string.name <> entity.name AND string.load = $load
  RETURN collect(entity.id) AS id, collect(string.name) AS aliases
}
RETURN id, aliases

MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
WITH collect(entity) AS entities
UNWIND range(0, size(entities) - 1, $page_rows) AS start
CALL (entities, start) {
  UNWIND entities[start..start + $page_rows] AS entity
  MATCH (entity)-[:IS_A]->(category)
  WITH category, collect(entity.id) AS members WHERE category.load = $load AND category.id IS NOT NULL
  RETURN collect(members) AS id, collect(category.id) AS categories
}
RETURN id, categories

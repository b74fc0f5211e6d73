MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
WITH collect(entity) AS entities
UNWIND range(0, size(entities) - 1, $page_rows) AS start
CALL (entities, start) {
  UNWIND entities[start..start + $page_rows] AS entity
  RETURN collect(entity.id) AS id, collect(coalesce(entity.name, '')) AS name,
    collect(coalesce(entity.gloss, '')) AS gloss
}
RETURN id, name, gloss

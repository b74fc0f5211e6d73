MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
WITH collect(entity) AS entities
UNWIND range(0, size(entities) - 1, $page_rows) AS start
WITH entities[start..start + $page_rows] AS page
RETURN [entity IN page | entity.id] AS id, [entity IN page | elementId(entity)] AS element

MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX SEEK entity:Entity(kb, id)
WHERE entity.id IS NOT NULL AND toFloatOrNull(entity.id) IN $numbers
RETURN collect(entity.id) AS id

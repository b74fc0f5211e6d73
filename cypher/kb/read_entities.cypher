MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX entity:Entity(kb, id) WHERE $after < entity.id <= $last
RETURN collect(entity.id) AS id, collect(coalesce(entity.name, '')) AS name, collect(coalesce(entity.gloss, '')) AS gloss

UNWIND $ids AS id
MATCH (entity:Entity {kb: $kb, id: id, load: $load}) USING INDEX SEEK entity:Entity(kb, id)
RETURN collect(entity.id) AS id, collect(coalesce(entity.name, entity.id)) AS name

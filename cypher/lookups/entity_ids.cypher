UNWIND $ids AS id
MATCH (entity:Entity {kb: $kb, id: id, load: $load})
RETURN entity.id AS id, entity.name AS name

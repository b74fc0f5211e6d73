MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX entity:Entity(kb, id) WHERE $after < entity.id <= $last
MATCH (entity)<-[:REFERS_TO]-(string) WHERE string.name <> entity.name AND string.load = $load
RETURN collect(entity.id) AS id, collect(string.name) AS aliases

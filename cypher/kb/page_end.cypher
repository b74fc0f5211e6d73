MATCH (entity:Entity {kb: $kb}) USING INDEX entity:Entity(kb, id) WHERE entity.id > $after
WITH entity.id AS id ORDER BY entity.kb, entity.id LIMIT $rows
RETURN max(id) AS last

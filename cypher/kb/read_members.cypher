MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX entity:Entity(kb, id) WHERE $after < entity.id <= $last
MATCH (entity)-[:IS_A]->(category)
WITH category, collect(entity.id) AS members WHERE category.load = $load AND category.id IS NOT NULL
RETURN collect(category.id) AS categories, collect(members) AS id

MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX entity:Entity(kb, id)
WHERE entity.id > $after
WITH entity ORDER BY entity.kb, entity.id LIMIT $limit
RETURN collect(entity.id) AS id, collect(coalesce(entity.name, '')) AS name,
  collect([(entity)<-[:REFERS_TO]-(string) WHERE string.load = $load AND string.name <> entity.name | string.name]) AS aliases,
  collect([(entity)-[:IS_A]->(category) WHERE category.load = $load | category.id]) AS categories,
  collect(coalesce(entity.gloss, '')) AS gloss

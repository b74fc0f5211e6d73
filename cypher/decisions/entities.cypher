UNWIND $ids AS id
MATCH (entity:Entity {kb: $kb, id: id, load: $load}) USING INDEX SEEK entity:Entity(kb, id)
RETURN collect(entity.id) AS id, collect(coalesce(entity.name, entity.id)) AS name,
  collect(coalesce(entity.gloss, '')) AS gloss,
  collect([(entity)<-[:REFERS_TO]-(string {load: $load}) WHERE string.name <> entity.name | string.name]) AS aliases,
  collect([(entity)-[:IS_A]->(category {load: $load}) | coalesce(category.name, category.id)]) AS categories

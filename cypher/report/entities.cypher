UNWIND $ids AS id
MATCH (entity:Entity {kb: $kb, id: id, load: $load}) USING INDEX SEEK entity:Entity(kb, id)
RETURN entity.id AS id, entity.name AS name, entity.gloss AS own_gloss,
  [(entity)-[:IS_A]->(category) WHERE category.load = $load | category.id] AS categories

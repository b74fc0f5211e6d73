CALL () {
  MATCH (string:LexicalString {key: $key, load: $load})-[:REFERS_TO]->(entity:Entity) USING INDEX SEEK string:LexicalString(key)
  RETURN entity
  UNION
  MATCH (entity:Entity {kb: $kb, id: $id, load: $load}) RETURN entity
}
RETURN entity.id AS entity, entity.name AS name,
  COLLECT {
    MATCH (entity)<-[:REFERS_TO]-(string) WHERE string.name <> entity.name RETURN string.name AS name ORDER BY name
  } AS aliases,
  COLLECT { MATCH (entity)-[:IS_A]->(category) RETURN category.name AS name ORDER BY name } AS categories,
  entity.gloss AS own_gloss,
  COLLECT {
    MATCH (entity)<-[edge:DEFINES]-(gloss) WHERE coalesce(edge.run, 0) = $run
    RETURN gloss {gloss: gloss.id, .title, .text, .source, confidence: edge.confidence, method: edge.method}
    ORDER BY edge.confidence DESC, gloss.id
  } AS glosses
ORDER BY entity

UNWIND range(0, size($ids) - 1) AS row
MATCH (gloss:Gloss {pool: $pool, id: $ids[row], load: $load}) USING INDEX SEEK gloss:Gloss(pool, id)
RETURN gloss.id AS gloss, gloss.title AS title, gloss.text AS text, gloss.source AS source,
  COLLECT {
    MATCH (gloss)-[edge:DEFINES|MIGHT_DEFINE]->(entity) WHERE coalesce(edge.run, 0) = $run
    RETURN {
      entity: entity.id, name: entity.name, chosen: edge:DEFINES, confidence: edge.confidence, method: edge.method,
      categories: COLLECT { MATCH (entity)-[:IS_A]->(category) RETURN category.name AS name ORDER BY name },
      reasons: edge.reasons
    } ORDER BY type(edge), edge.confidence DESC, entity.id
  } AS candidates
ORDER BY row

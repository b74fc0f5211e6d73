MATCH (gloss)-[edge:DEFINES|MIGHT_DEFINE {run: $run}]->(entity)
RETURN collect(gloss.id) AS gloss, collect(entity.id) AS entity, collect(edge.confidence) AS confidence,
  collect(edge.method) AS method, collect(edge:DEFINES) AS chosen

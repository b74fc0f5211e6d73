MATCH (gloss)-[edge:DEFINES {run: $run}]->(entity)
RETURN collect(gloss.id) AS gloss, collect(entity.id) AS entity, collect(edge.confidence) AS confidence,
  collect(edge.method) AS method, collect(entity.name) AS name, collect(coalesce(gloss.title, '')) AS title,
  collect(gloss.text) AS text

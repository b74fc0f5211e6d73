MATCH (gloss)-[edge:DEFINES {run: $run}]->() WHERE edge.method <> 'review'
RETURN gloss.id AS id ORDER BY edge.confidence, id LIMIT $limit

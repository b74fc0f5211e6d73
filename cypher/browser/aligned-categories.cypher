// The tightest aligned pairs of categories, as a graph.
WITH 0.9 AS above
MATCH pair = ()-[edge:ALIGNED_WITH]->()
WHERE NOT edge.implied AND edge.relation <> 'related' AND edge.confidence > above
RETURN pair ORDER BY edge.shared DESC LIMIT 50

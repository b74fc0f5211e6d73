MATCH (a:Category {kb: $kb, load: $load})-[edge:MUTEX_WITH]->(b:Category {load: $load})
USING INDEX SEEK a:Category(kb, id) WHERE a.id IS NOT NULL AND ($inferred OR NOT coalesce(edge.inferred, false))
RETURN collect(a.id) AS a, collect(b.id) AS b

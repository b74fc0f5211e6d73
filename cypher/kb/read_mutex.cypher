MATCH (a:Category {kb: $kb, load: $load})-[edge:MUTEX_WITH]->(b:Category {load: $load})
WHERE NOT coalesce(edge.inferred, false)
RETURN collect(a.id) AS a, collect(b.id) AS b

MATCH (a)-[link]->(b)
WHERE type(link) = $mutex_relationship
RETURN coalesce(a[$id_property], a[$name_property], elementId(a)) AS a,
  coalesce(b[$id_property], b[$name_property], elementId(b)) AS b

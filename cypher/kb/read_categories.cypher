MATCH (category:Category {kb: $kb, load: $load}) USING INDEX category:Category(kb, id) WHERE category.id IS NOT NULL
RETURN collect(category.id) AS id, collect(coalesce(category.name, '')) AS name,
  collect([(category)-[edge:SUBSET_OF]->(parent {load: $load}) WHERE $inferred OR NOT coalesce(edge.inferred, false) | parent.id]) AS parents

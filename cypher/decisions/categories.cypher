MATCH (category:Category {kb: $kb, load: $load}) USING INDEX SEEK category:Category(kb, id) WHERE category.id IS NOT NULL
RETURN collect(category.id) AS id, collect(coalesce(category.name, category.id)) AS name,
  collect(coalesce(category.gloss, '')) AS gloss, collect(coalesce(category.aliases, [])) AS aliases,
  collect([(category)-[edge:SUBSET_OF]->(parent) WHERE NOT coalesce(edge.inferred, false) | parent.name]) AS parents

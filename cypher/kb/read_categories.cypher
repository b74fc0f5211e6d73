// The lists and the gloss are made text, because users may have set properties of these names themselves.
MATCH (category:Category {kb: $kb, load: $load}) USING INDEX SEEK category:Category(kb, id) WHERE category.id IS NOT NULL
RETURN collect(category.id) AS id, collect(coalesce(category.name, '')) AS name,
  collect([(category)-[edge:SUBSET_OF]->(parent {load: $load}) WHERE $inferred OR NOT coalesce(edge.inferred, false) | parent.id]) AS parents,
  collect(toStringList([] + coalesce(category.aliases, []))) AS aliases,
  collect(toStringList([] + coalesce(category.related_names, []))) AS related_names,
  collect(coalesce(toStringOrNull(category.gloss), '')) AS gloss

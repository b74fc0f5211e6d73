// With no labels given, every named node is an entity, unless it is a category.
MATCH (node)
WHERE CASE WHEN size($labels) > 0 THEN any(label IN labels(node) WHERE label IN $labels)
  ELSE node[$name_property] IS NOT NULL AND (size($category_links) = 0 OR NOT EXISTS {
    (node)-[link]-()
    WHERE type(link) IN $category_links AND (type(link) <> coalesce($category_relationship, '') OR endNode(link) = node)
  }) END
RETURN elementId(node) AS node, node[$id_property] AS id, node[$name_property] AS name,
  node[$aliases_property] AS aliases, node[$gloss_property] AS gloss,
  CASE
    WHEN $category_relationship IS NOT NULL THEN
      [(node)-[link]->(category) WHERE type(link) = $category_relationship |
        coalesce(category[$id_property], category[$name_property], elementId(category))]
    WHEN $category_property <> '' THEN node[$category_property]
    ELSE [label IN labels(node) WHERE NOT label STARTS WITH '__']
  END AS categories

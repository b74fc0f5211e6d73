MATCH (source)-[link]->(target)
WHERE type(link) IN $category_links
UNWIND CASE WHEN type(link) = $category_relationship THEN [target] ELSE [source, target] END AS category
WITH DISTINCT category
RETURN coalesce(category[$id_property], category[$name_property], elementId(category)) AS id,
  category[$name_property] AS name,
  [(category)-[up]->(parent) WHERE type(up) = $subset_relationship |
    coalesce(parent[$id_property], parent[$name_property], elementId(parent))] AS parents

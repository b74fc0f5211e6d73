// One category with all above it, those just below it, and those aligned with it, as a graph.
WITH 'person' AS name
MATCH (category:Category) WHERE name IN [category.name, category.id]
RETURN category,
  [above = (category)-[:SUBSET_OF*1..10]->() | above] AS ancestors,
  [below = (category)<-[:SUBSET_OF]-() | below][..30] AS children,
  [pair = (category)-[edge:ALIGNED_WITH]-() WHERE NOT edge.implied | pair][..30] AS aligned

// The glosses that two runs share, under each pair of categories. The id '' stands for any category.
// Glosses are grouped by their entities' categories first, so that the hierarchies are climbed once for each group.
MATCH (gloss)-[one:DEFINES {run: $left}]->(left)
WITH gloss, one, left
MATCH (gloss)-[other:DEFINES {run: $right}]->(right)
WITH [(left)-[:IS_A]->(category) WHERE category.load = left.load | category] AS lefts,
  [(right)-[:IS_A]->(category) WHERE category.load = right.load | category] AS rights,
  gloss.id AS id, one.confidence * other.confidence AS weight
ORDER BY weight DESC, id
WITH lefts, rights, count(*) AS shared, sum(weight) AS weight, collect({id: id, weight: weight})[..3] AS best
CALL (lefts) {
  UNWIND lefts AS category
  MATCH (category)-[:SUBSET_OF*0..]->(above) WHERE above.load = category.load
  RETURN collect(DISTINCT above.id) + '' AS above_left
}
CALL (rights) {
  UNWIND rights AS category
  MATCH (category)-[:SUBSET_OF*0..]->(above) WHERE above.load = category.load
  RETURN collect(DISTINCT above.id) + '' AS above_right
}
WITH above_left, above_right, shared, weight, best
ORDER BY best[0].weight DESC, best[0].id
UNWIND above_left AS left
UNWIND above_right AS right
WITH left, right, sum(shared) AS shared, sum(weight) AS weight, collect(best)[..3] AS groups
// The three surest glosses lie in the first three groups, however the glosses were grouped.
WITH left, right, shared, weight, COLLECT {
  UNWIND groups AS best UNWIND best AS example RETURN example.id ORDER BY example.weight DESC, example.id LIMIT 3
} AS examples
RETURN collect(left) AS left, collect(right) AS right, collect(shared) AS shared, collect(weight) AS weight,
  collect(examples) AS examples

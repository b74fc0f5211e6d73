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
WITH above_left, above_right, shared, weight, [example IN best | example.id] AS ids, best[0].weight AS surest
ORDER BY surest DESC, ids[0]
UNWIND above_left AS left
UNWIND above_right AS right
WITH left, right, sum(shared) AS shared, sum(weight) AS weight, collect(ids)[..3] AS groups
RETURN collect(left) AS left, collect(right) AS right, collect(shared) AS shared, collect(weight) AS weight,
  collect(reduce(examples = [], ids IN groups | examples + ids)[..3]) AS examples

// The glosses that two runs share, under each pair of categories. The id '' stands for any category.
// Glosses are grouped by their entities' categories first, so that the hierarchies are climbed once for each group.
MATCH (gloss)-[one:DEFINES {run: $left}]->(left)
WITH gloss, one, left
MATCH (gloss)-[other:DEFINES]->(right) WHERE coalesce(other.run, 0) = $right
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
WITH collect(above_left) AS lefts, collect(above_right) AS rights, collect(shared) AS counts,
  collect(weight) AS weights, collect(best) AS bests
// From here a group is its number, and one left category is counted at a time, so that memory stays small.
CALL (lefts) {
  UNWIND range(0, size(lefts) - 1) AS group
  UNWIND lefts[group] AS left
  RETURN left, collect(group) AS groups
}
CALL (groups, rights, counts, weights) {
  UNWIND groups AS group
  UNWIND rights[group] AS right
  RETURN right, sum(counts[group]) AS shared, sum(weights[group]) AS weight, collect(group)[..3] AS surest
}
// The three surest glosses lie in the first three groups, however the glosses were grouped.
WITH left, right, shared, weight, COLLECT {
  UNWIND surest AS group UNWIND bests[group] AS example RETURN example.id ORDER BY example.weight DESC, example.id LIMIT 3
} AS examples
RETURN collect(left) AS left, collect(right) AS right, collect(shared) AS shared, collect(weight) AS weight,
  collect(examples) AS examples

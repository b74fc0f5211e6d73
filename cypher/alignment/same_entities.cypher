MATCH (gloss)-[one:DEFINES {run: $left}]->(left)
WITH gloss, one, left
MATCH (gloss)-[other:DEFINES]->(right) WHERE coalesce(other.run, 0) = $right
WITH gloss, one, left, other, right,
  any(entity IN [left, right] WHERE EXISTS { (:Category {kb: entity.kb, id: entity.id, load: entity.load}) }) AS classes
RETURN collect(left.id) AS left, collect(right.id) AS right, collect(one.confidence * other.confidence) AS confidence,
  collect(gloss.id) AS gloss, collect(left.name) AS left_name, collect(right.name) AS right_name,
  collect(classes) AS classes

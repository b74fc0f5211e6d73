MATCH (gloss)-[one:DEFINES {run: $left}]->(left)
WITH gloss, one, left
MATCH (gloss)-[other:DEFINES {run: $right}]->(right)
RETURN collect(left.id) AS left, collect(right.id) AS right, collect(one.confidence * other.confidence) AS confidence,
  collect(gloss.id) AS gloss, collect(left.name) AS left_name, collect(right.name) AS right_name

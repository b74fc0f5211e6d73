// How many entities of each KB have a gloss that the other shares.
MATCH (gloss)-[:DEFINES {run: $left}]->(left)
WITH gloss, left
MATCH (gloss)-[other:DEFINES]->(right) WHERE coalesce(other.run, 0) = $right
RETURN count(DISTINCT left) AS left, count(DISTINCT right) AS right

// An end that has no successor stays on the old node, and the copy is swept with it.
UNWIND $edges AS element
MATCH (a)-[edge]->(b) WHERE elementId(edge) = element
WITH edge, coalesce($moved[elementId(a)], elementId(a)) AS tail, coalesce($moved[elementId(b)], elementId(b)) AS head
MATCH (a) WHERE elementId(a) = tail
MATCH (b) WHERE elementId(b) = head
CREATE (a)-[copy:$(type(edge))]->(b)
SET copy = properties(edge)

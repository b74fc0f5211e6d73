// Entities of two KBs that one gloss defines, and that are therefore the same thing.
// An empty name means any.
WITH '' AS name
MATCH (a)<-[first:DEFINES]-(gloss)-[second:DEFINES]->(b)
WHERE a.kb < b.kb AND (name = '' OR toLower(name) IN [toLower(a.name), toLower(b.name)])
WITH a, b, gloss, first.confidence * second.confidence AS confidence ORDER BY confidence DESC, gloss.id LIMIT 100
RETURN a.kb AS left_kb, a.id AS left, b.kb AS right_kb, b.id AS right, gloss.text AS text, confidence

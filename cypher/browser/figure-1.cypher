// The paper's Figure 1 for one name: its entities, their categories and their glosses.
WITH 'apple' AS name
MATCH named = (string:LexicalString)-[:REFERS_TO]->(entity)
WHERE string.key = toLower(name) OR (NOT EXISTS { (:LexicalString {key: toLower(name)}) } AND string.name = name)
RETURN named,
  [typed = (entity)-[:IS_A]->()-[:SUBSET_OF*0..1]->() | typed] AS categories,
  [defined = (entity)<-[:DEFINES]-() | defined] AS glosses

// The names that the most entities share, and how many of those have a gloss.
WITH '' AS kb
MATCH (loaded:GlofinRecord {kind: 'kb', state: 'current'}) WHERE kb IN ['', loaded.name]
MATCH (entity:Entity {kb: loaded.name})<-[:REFERS_TO]-(string)
WHERE entity.id IS NOT NULL AND COUNT { (string)-[:REFERS_TO]->() } > 1
WITH DISTINCT string
WITH string, COUNT { (string)-[:REFERS_TO]->() } AS entities
ORDER BY entities DESC, string.kb, string.name LIMIT 100
RETURN string.kb AS kb, string.name AS name, entities,
  COUNT { (string)-[:REFERS_TO]->(entity) WHERE entity.gloss IS NOT NULL OR EXISTS { (entity)<-[:DEFINES]-() } } AS defined

// Entities that still have no definition, neither their own nor a found one.
// An empty kb or category means any.
WITH '' AS kb, '' AS category
MATCH (loaded:GlofinRecord {kind: 'kb', state: 'current'}) WHERE kb IN ['', loaded.name]
MATCH (entity:Entity {kb: loaded.name})
WHERE entity.id IS NOT NULL AND entity.gloss IS NULL AND NOT EXISTS { (entity)<-[:DEFINES]-() }
  AND NOT coalesce(entity.context, false)
  AND (category = '' OR EXISTS { (entity)-[:IS_A]->(:Category {name: category}) })
WITH entity ORDER BY entity.kb, entity.id LIMIT 200
RETURN entity.kb AS kb, entity.id AS entity, entity.name AS name, [(entity)-[:IS_A]->(own) | own.name] AS categories

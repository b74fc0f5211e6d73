// One entity with its relationships, and the glosses of it and of its neighbours, as a graph.
WITH 'apple' AS name, '' AS kb
MATCH (loaded:GlofinRecord {kind: 'kb', state: 'current'}) WHERE kb IN ['', loaded.name]
MATCH (entity:Entity {kb: loaded.name})
WHERE entity.id IS NOT NULL AND (entity.id = name OR toLower(entity.name) = toLower(name))
WITH entity ORDER BY COUNT { (entity)--(:Entity) } DESC, entity.kb, entity.id LIMIT 1
WITH entity, COLLECT { MATCH fact = (entity)--(other:Entity) RETURN fact ORDER BY other.id LIMIT 20 } AS relationships
RETURN entity, relationships, COLLECT {
  UNWIND [entity] + [fact IN relationships | nodes(fact)[1]] AS one
  MATCH defined = (one)<-[:DEFINES]-() RETURN DISTINCT defined
} AS glosses

// The least confident matches, each with its rivals; first those of entities that lack a definition.
WITH '' AS kb, 0.7 AS below
MATCH (run:GlofinRecord {kind: 'matches', state: 'current'}) WHERE kb = '' OR run.name STARTS WITH kb + ' (pool '
MATCH (gloss)-[edge:DEFINES {run: run.id}]->(entity) WHERE edge.confidence < below
WITH gloss, edge, entity ORDER BY entity.gloss IS NOT NULL, edge.confidence, entity.kb, gloss.id LIMIT 100
RETURN entity.kb AS kb, gloss.id AS gloss, gloss.text AS text, gloss.source AS source, entity.id AS entity,
  edge.confidence AS confidence,
  [(gloss)-[lost:MIGHT_DEFINE]->(rival) WHERE coalesce(lost.run, 0) = edge.run | rival.id] AS rivals

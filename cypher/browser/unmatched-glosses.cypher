// Glosses that name an entity but define none: perhaps things that the KB lacks.
WITH '' AS kb
MATCH (run:GlofinRecord {kind: 'matches', state: 'current'}) WHERE kb = '' OR run.name STARTS WITH kb + ' (pool '
MATCH (gloss)-[rival:MIGHT_DEFINE {run: run.id}]->(entity)
WHERE NOT EXISTS { (gloss)-[edge:DEFINES]->() WHERE coalesce(edge.run, 0) = rival.run }
WITH gloss, entity.kb AS kb, max(rival.confidence) AS best, collect(entity.id) AS candidates
RETURN kb, gloss.id AS gloss, gloss.title AS title, gloss.text AS text, best, candidates
ORDER BY best, kb, gloss LIMIT 100

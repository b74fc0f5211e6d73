// Entities that several glosses of one pool define: a duplicate gloss, or two things under one id.
WITH '' AS kb
MATCH (run:GlofinRecord {kind: 'matches', state: 'current'}) WHERE kb = '' OR run.name STARTS WITH kb + ' (pool '
MATCH (gloss)-[:DEFINES {run: run.id}]->(entity)
WITH entity, gloss.pool AS pool, collect(gloss) AS glosses WHERE size(glosses) > 1
WITH entity, pool, glosses ORDER BY size(glosses) DESC, entity.kb, entity.id LIMIT 100
RETURN entity.kb AS kb, entity.id AS entity, entity.name AS name, pool, [gloss IN glosses | gloss.text] AS texts

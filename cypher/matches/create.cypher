UNWIND range(0, size($gloss) - 1) AS row
MATCH (gloss:Gloss {pool: $pool, id: $gloss[row], load: $pool_load}) USING INDEX SEEK gloss:Gloss(pool, id)
MATCH (entity:Entity {kb: $kb, id: $entity[row], load: $kb_load}) USING INDEX SEEK entity:Entity(kb, id)
FOREACH (_ IN CASE WHEN $chosen[row] THEN [1] ELSE [] END |
  CREATE (gloss)-[:DEFINES {run: $run, confidence: $confidence[row], method: $method[row], reasons: $reasons[row]}]->(entity))
FOREACH (_ IN CASE WHEN $chosen[row] THEN [] ELSE [1] END |
  CREATE (gloss)-[:MIGHT_DEFINE {run: $run, confidence: $confidence[row], method: $method[row], reasons: $reasons[row]}]->(entity))

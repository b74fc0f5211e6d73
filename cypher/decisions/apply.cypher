// An acceptance settles the gloss, so every other edge of it becomes a rejected rival.
UNWIND $decisions AS decision
CALL (decision) {
  MATCH (gloss:Gloss {pool: $pool, id: decision.gloss, load: $pool_load})
  MATCH (entity:Entity {kb: $kb, id: decision.entity, load: $kb_load})
  WITH gloss, entity,
    [(gloss)-[edge:DEFINES|MIGHT_DEFINE]->(other)
      WHERE coalesce(edge.run, 0) = $run AND (decision.verdict OR other = entity) |
      {edge: edge, other: other, reasons: edge.reasons}] AS overruled
  WITH gloss, entity, overruled, coalesce([old IN overruled WHERE old.other = entity | old.reasons][0], []) AS reasons
  FOREACH (edge IN [old IN overruled | old.edge] | DELETE edge)
  FOREACH (_ IN CASE WHEN decision.verdict THEN [1] ELSE [] END |
    CREATE (gloss)-[:DEFINES {run: $run, confidence: 1.0, method: 'review', reasons: reasons}]->(entity))
  FOREACH (old IN [old IN overruled WHERE old.other <> entity] + CASE WHEN decision.verdict THEN [] ELSE [{other: entity, reasons: reasons}] END |
    FOREACH (other IN [old.other] |
      CREATE (gloss)-[:MIGHT_DEFINE {run: $run, confidence: 0.0, method: 'review', reasons: old.reasons}]->(other)))
}

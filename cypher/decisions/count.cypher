CALL () {
  MATCH (decision:GlofinDecision {kb: $kb}) RETURN decision
  UNION ALL
  MATCH (decision:GlofinPairDecision) WHERE $kb IN [decision.left_kb, decision.right_kb] RETURN decision
}
RETURN count(decision) AS count

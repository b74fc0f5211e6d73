MATCH (decision:GlofinDecision {kb: $kb}) RETURN count(decision) AS count

MATCH (decision:GlofinDecision {kb: $kb}) DELETE decision

MATCH (decision:GlofinDecision {kb: $kb})
RETURN collect(decision.entity) AS entity, collect(decision.hash) AS hash, collect(decision.accepted) AS verdict,
  collect(coalesce(decision.title, '')) AS title, collect(decision.text) AS text,
  collect(toString(decision.decided)) AS decided

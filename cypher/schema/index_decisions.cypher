CREATE INDEX glofin_decision IF NOT EXISTS FOR (decision:GlofinDecision) ON (decision.hash)

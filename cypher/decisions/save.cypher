UNWIND $decisions AS new
CALL (new) {
  MATCH (earlier:GlofinDecision {hash: new.hash, kb: $kb, accepted: true})
  WHERE new.verdict AND earlier.entity <> new.entity
  SET earlier.accepted = false, earlier.decided = date()
}
MERGE (decision:GlofinDecision {hash: new.hash, kb: $kb, entity: new.entity})
SET decision.accepted = new.verdict, decision.title = new.title, decision.text = new.text, decision.decided = date()

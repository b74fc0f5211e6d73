MATCH (profile:Profile {run: $id})
CALL (profile) { DETACH DELETE profile } IN TRANSACTIONS OF 1000 ROWS

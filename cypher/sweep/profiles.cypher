MATCH (profile:Profile {run: $id})
CALL (profile) { DETACH DELETE profile } IN TRANSACTIONS OF 10000 ROWS

MATCH (table:GlofinTable {load: $id})
CALL (table) { DETACH DELETE table } IN TRANSACTIONS OF 1 ROW

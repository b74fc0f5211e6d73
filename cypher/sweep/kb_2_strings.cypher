MATCH (string:LexicalString {load: $id})
CALL (string) { DETACH DELETE string } IN TRANSACTIONS OF 1000 ROWS

MATCH (string:LexicalString {load: $id})
CALL (string) { DETACH DELETE string } IN TRANSACTIONS OF 10000 ROWS

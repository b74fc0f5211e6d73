// Strings whose entities a user deleted. Counting is instant, and shows whether there are any to search for.
MATCH (one:LexicalString)
WITH count(one) AS strings WHERE strings <> $current_names
MATCH (string:LexicalString {load: $id})
CALL (string) { DETACH DELETE string } IN TRANSACTIONS OF 1000 ROWS

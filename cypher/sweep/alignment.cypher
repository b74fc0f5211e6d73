MATCH ()-[edge:ALIGNED_WITH {run: $id}]->()
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 10000 ROWS

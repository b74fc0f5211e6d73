MATCH ()-[edge:ALIGNED_WITH {run: $id}]->()
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 1000 ROWS

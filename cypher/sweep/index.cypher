MATCH (part:GlofinIndex {run: $id}) WHERE part.part IS NOT NULL
CALL (part) { DETACH DELETE part } IN TRANSACTIONS OF 200 ROWS

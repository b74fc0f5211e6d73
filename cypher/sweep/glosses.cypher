MATCH (gloss:Gloss {pool: $name, load: $id}) WHERE gloss.id IS NOT NULL
CALL (gloss) { DETACH DELETE gloss } IN TRANSACTIONS OF 1000 ROWS

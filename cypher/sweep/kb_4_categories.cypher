MATCH (category:Category {kb: $name, load: $id})
CALL (category) { DETACH DELETE category } IN TRANSACTIONS OF 1000 ROWS

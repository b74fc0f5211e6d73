UNWIND range(0, size($a) - 1) AS row
MATCH (a:Category {kb: $kb, id: $a[row], load: $load}) USING INDEX SEEK a:Category(kb, id)
MATCH (b:Category {kb: $kb, id: $b[row], load: $load}) USING INDEX SEEK b:Category(kb, id)
CREATE (a)-[:MUTEX_WITH {inferred: $mutex_inferred}]->(b)

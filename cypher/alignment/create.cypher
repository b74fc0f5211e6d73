UNWIND range(0, size($left) - 1) AS row
MATCH (left:Category {kb: $left_kb, id: $left[row], load: $left_load}) USING INDEX SEEK left:Category(kb, id)
MATCH (right:Category {kb: $right_kb, id: $right[row], load: $right_load}) USING INDEX SEEK right:Category(kb, id)
CREATE (left)-[edge:ALIGNED_WITH {run: $run, pool: $pool}]->(right)
SET edge += $evidence[row]

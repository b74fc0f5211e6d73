UNWIND range(0, size($child) - 1) AS row
MATCH (child:Category {kb: $kb, id: $child[row], load: $load}) USING INDEX SEEK child:Category(kb, id)
MATCH (parent:Category {kb: $kb, id: $parent[row], load: $load}) USING INDEX SEEK parent:Category(kb, id)
CREATE (child)-[:SUBSET_OF {inferred: $subset_inferred}]->(parent)

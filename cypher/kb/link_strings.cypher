UNWIND range(0, size($id) - 1) AS row
MATCH (string:LexicalString {key: $key[row], name: $name[row], load: $load}) USING INDEX SEEK string:LexicalString(key)
MATCH (entity:Entity {kb: $kb, id: $id[row], load: $load}) USING INDEX SEEK entity:Entity(kb, id)
CREATE (string)-[:REFERS_TO]->(entity)

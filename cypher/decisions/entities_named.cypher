UNWIND $keys AS key
MATCH (string:LexicalString {key: key, load: $load})-[:REFERS_TO]->(entity) USING INDEX SEEK string:LexicalString(key)
WHERE string.name = entity.name
RETURN collect(entity.id) AS id

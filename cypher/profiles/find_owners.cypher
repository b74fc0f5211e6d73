CALL () {
  MATCH (owner:Entity {kb: $kb, id: $name, load: $load}) RETURN owner
  UNION
  MATCH (string:LexicalString {key: $key, load: $load})-[:REFERS_TO]->(owner:Entity) USING INDEX SEEK string:LexicalString(key)
  RETURN owner
  UNION
  MATCH (owner:Category {kb: $kb, load: $load})
  WHERE owner.id IS NOT NULL AND (owner.id = $name OR toLower(owner.name) = toLower($name))
  RETURN owner
}
RETURN elementId(owner) AS element, CASE WHEN owner:Entity THEN 'entity' ELSE 'category' END AS kind,
  owner.id AS id, owner.name AS name, COUNT { (owner)-[:HAS_PROFILE]->(:Profile {run: $run}) } AS features
ORDER BY features DESC, id

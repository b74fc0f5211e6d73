CALL () {
  MATCH (owner:Entity {kb: $kb, id: $name, load: $load}) RETURN owner
  UNION
  MATCH (:LexicalString {kb: $kb, key: $key, load: $load})-[:REFERS_TO]->(owner:Entity) RETURN owner
  UNION
  MATCH (owner:Category {kb: $kb, load: $load})
  WHERE owner.id = $name OR toLower(owner.name) = toLower($name)
  RETURN owner
}
RETURN elementId(owner) AS element, CASE WHEN owner:Entity THEN 'entity' ELSE 'category' END AS kind,
  owner.id AS id, owner.name AS name, COUNT { (owner)-[:HAS_PROFILE]->(:Profile {run: $run}) } AS features
ORDER BY features DESC, id

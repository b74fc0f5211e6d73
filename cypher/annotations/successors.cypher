// A gloss's id is often a row number, so its successor is the gloss of the same title and text, under any id.
CALL () {
  UNWIND $nodes AS node
  MATCH (new:Entity {kb: $name, id: node.successor, load: $load}) WHERE node.label = 'Entity'
  RETURN node.element AS old, new
  UNION
  UNWIND $nodes AS node
  MATCH (new:Category {kb: $name, id: node.successor, load: $load}) WHERE node.label = 'Category'
  RETURN node.element AS old, new
  UNION
  UNWIND $nodes AS node
  MATCH (new:LexicalString {key: node.key, name: node.id, load: $load}) USING INDEX SEEK new:LexicalString(key)
  WHERE node.label = 'LexicalString'
  RETURN node.element AS old, new
  UNION
  UNWIND $nodes AS node
  MATCH (gloss:Gloss) WHERE elementId(gloss) = node.element
  WITH collect(gloss) AS glosses, collect(gloss.text) AS texts WHERE size(glosses) > 0
  MATCH (new:Gloss {pool: $name, load: $load}) WHERE new.id IS NOT NULL AND new.text IN texts
  UNWIND [gloss IN glosses WHERE gloss.text = new.text AND coalesce(gloss.title, '') = coalesce(new.title, '')] AS gloss
  RETURN elementId(gloss) AS old, new
}
RETURN old, elementId(new) AS new

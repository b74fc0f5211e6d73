UNWIND range(0, size($id) - 1) AS row
CREATE (entity:Entity {kb: $kb, load: $load, id: $id[row], name: $name[row], gloss: $gloss[row],
  related_names: $related_names[row], context: $context[row]})
FOREACH (property IN $properties[row] |
  SET entity[property.key] = CASE size(property.values) WHEN 1 THEN property.values[0] ELSE property.values END)
FOREACH (at IN range(0, coalesce(size($strings[row]), 0) - 1) |
  CREATE (:LexicalString {kb: $kb, load: $load, name: $strings[row][at], key: $keys[row][at]})-[:REFERS_TO]->(entity))
WITH entity, row
UNWIND $categories[row] AS id
WITH id, collect(entity) AS members
MATCH (category:Category {kb: $kb, id: id, load: $load}) USING INDEX SEEK category:Category(kb, id)
FOREACH (entity IN members | CREATE (entity)-[:IS_A]->(category))

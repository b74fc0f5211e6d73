// The nodes of one load with a label or an edge that the product did not write, or strings with such a property,
// and the number of the load's structural edges. The two values of $even give half of the nodes each.
CALL () {
  MATCH (node:Entity {kb: $name, load: $load}) USING INDEX SEEK node:Entity(kb, id) WHERE node.id IS NOT NULL
  RETURN node, 'Entity' AS label, [] AS properties
  UNION ALL
  MATCH (node:Category {kb: $name, load: $load}) USING INDEX SEEK node:Category(kb, id) WHERE node.id IS NOT NULL
  RETURN node, 'Category' AS label, [] AS properties
  UNION ALL
  // Beside a far larger KB, the strings are reached through their entities, unless a user has cut some off.
  MATCH (one:LexicalString)
  WITH count(one) AS strings
  WITH CASE WHEN strings < 4 * $names THEN [] ELSE COLLECT {
    MATCH (entity:Entity {kb: $name, load: $load}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
    MATCH (entity)<-[:REFERS_TO]-(string) WHERE string.load = $load
    RETURN DISTINCT string
  } END AS reached
  UNWIND CASE size(reached) WHEN $names THEN reached ELSE COLLECT { MATCH (string:LexicalString {load: $load}) RETURN string } END AS node
  RETURN node, 'LexicalString' AS label, [key IN keys(node) WHERE NOT key IN ['kb', 'load', 'name', 'key']] AS properties
}
WITH * WHERE (right(elementId(node), 1) IN ['0', '2', '4', '6', '8']) = $even
WITH node, label, properties,
  [(node)-[edge]-(other) WHERE NOT coalesce(
    CASE WHEN edge:IS_A|REFERS_TO|SUBSET_OF|MUTEX_WITH THEN other.load = $load
      WHEN edge:DEFINES|MIGHT_DEFINE|ALIGNED_WITH THEN edge.run IN $runs
      ELSE edge.load = $load OR other:Profile AND other.run IN $runs END, false) | elementId(edge)] AS edges,
  COUNT { (node)-[:IS_A|REFERS_TO|SUBSET_OF|MUTEX_WITH]->({load: $load}) } AS structural
RETURN sum(structural) AS structural,
  collect(CASE WHEN size(properties) + size(edges) + size(labels(node)) > 1 THEN {
    element: elementId(node), label: label, id: CASE label WHEN 'LexicalString' THEN node.name ELSE node.id END,
    key: node.key, properties: properties, edges: edges} END) AS nodes

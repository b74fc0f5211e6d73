// The nodes of one load that carry anything which the product did not write, and the number of the load's own edges.
MATCH (node:Category|Entity|LexicalString|Gloss {load: $load})
WITH node, CASE WHEN node:Entity THEN 'Entity' WHEN node:Gloss THEN 'Gloss'
  WHEN node:Category THEN 'Category' ELSE 'LexicalString' END AS label
WITH node, label,
  [key IN keys(node) WHERE NOT key IN {
    Entity: ['kb', 'load', 'id', 'name', 'gloss'], Gloss: ['pool', 'load', 'id', 'title', 'text'],
    Category: ['kb', 'load', 'id', 'name'], LexicalString: ['kb', 'load', 'name', 'key']}[label]] AS properties,
  [(node)-[edge]-(other) WHERE NOT coalesce(
    CASE WHEN edge:IS_A|REFERS_TO|SUBSET_OF|MUTEX_WITH THEN other.load = $load
      WHEN edge:DEFINES|MIGHT_DEFINE|ALIGNED_WITH THEN edge.run IN $runs
      ELSE other:Profile AND other.run IN $runs END, false) | elementId(edge)] AS edges,
  COUNT { (node)-[:IS_A|REFERS_TO|SUBSET_OF|MUTEX_WITH]->({load: $load}) } AS structural
RETURN sum(structural) AS structural,
  collect(CASE WHEN size(properties) + size(edges) + size(labels(node)) > 1 THEN {
    element: elementId(node), label: label, id: coalesce(CASE label WHEN 'LexicalString' THEN node.name END, node.id),
    key: node.key, properties: properties, edges: edges} END) AS nodes

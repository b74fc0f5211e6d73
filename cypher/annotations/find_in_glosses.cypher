// The glosses of one load that carry anything which the product did not write. $even chooses half of them.
MATCH (node:Gloss {pool: $name, load: $load}) USING INDEX SEEK node:Gloss(pool, id) WHERE node.id IS NOT NULL
WITH node WHERE (right(elementId(node), 1) IN ['0', '2', '4', '6', '8']) = $even
WITH node, [key IN keys(node) WHERE NOT key IN $keys] AS properties,
  [(node)-[edge]-() WHERE NOT coalesce(edge:DEFINES|MIGHT_DEFINE AND edge.run IN $runs, false) | elementId(edge)] AS edges
WHERE size(properties) + size(edges) + size(labels(node)) > 1
RETURN collect({element: elementId(node), label: 'Gloss', id: node.id, properties: properties, edges: edges}) AS nodes

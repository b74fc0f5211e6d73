// Every property of the entities and categories, whatever its type, as one text.
CALL () {
  MATCH (node:Entity {kb: $kb, load: $load}) USING INDEX SEEK node:Entity(kb, id) WHERE node.id IS NOT NULL
  RETURN 'Entity' AS kind, collect(node) AS nodes
  UNION ALL
  MATCH (node:Category {kb: $kb, load: $load}) USING INDEX SEEK node:Category(kb, id) WHERE node.id IS NOT NULL
  RETURN 'Category' AS kind, collect(node) AS nodes
}
UNWIND range(0, size(nodes) - 1, $page_rows) AS start
CALL (kind, nodes, start) {
  UNWIND nodes[start..start + $page_rows] AS node
  WITH properties(node) AS cells
  UNWIND [key IN keys(cells) WHERE NOT key IN ['kb', 'load', 'id']] AS key
  WITH cells.id AS id, key, cells[key] AS value
  RETURN collect(kind) AS label, collect(toString(id)) AS id, collect(key) AS key,
    collect(CASE WHEN value IS :: STRING THEN value ELSE
      substring(reduce(text = '', item IN [] + value | text + '\u0000' + toString(item)), 1) END) AS edited
}
RETURN label, id, key, edited

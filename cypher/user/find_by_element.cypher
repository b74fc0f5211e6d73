UNWIND $nodes AS id
MATCH (node)
WHERE elementId(node) = id
RETURN id AS node, id, node[$name_property] AS name, node[$property] AS value

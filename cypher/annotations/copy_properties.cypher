UNWIND $nodes AS node
MATCH (old) WHERE elementId(old) = node.element
MATCH (new) WHERE elementId(new) = $moved[node.element]
SET new:$(labels(old))
FOREACH (key IN node.properties | SET new[key] = old[key])

// The first SET locks the node, so that nobody's edit can come between the comparison and the change.
UNWIND $changes AS change
MATCH (node)
WHERE elementId(node) = change.node
SET node.__glofin_lock__ = true
REMOVE node.__glofin_lock__
WITH node, change
WHERE CASE WHEN change.old IS NULL THEN node[$property] IS NULL ELSE node[$property] = change.old END
SET node += change.new
RETURN collect(change.node) AS changed

// The unknown entity has no node, so its profiles hang from nothing.
UNWIND range(0, size($owner) - 1) AS row
WITH $owner[row] AS id, collect(row) AS rows
OPTIONAL MATCH (entity:Entity {kb: $kb, id: id, load: $load}) USING INDEX SEEK entity:Entity(kb, id)
UNWIND rows AS row
CREATE (profile:Profile {
  kb: $kb, run: $run, method: $method, feature: $feature[row], count: $count[row], theta: $theta[row],
  values: $values[row], phi: $phi[row], counts: $counts[row], documents: $documents[row]})
WITH entity, profile WHERE entity IS NOT NULL
CREATE (entity)-[:HAS_PROFILE]->(profile)

UNWIND range(0, size($owner) - 1) AS row
WITH $owner[row] AS id, collect(row) AS rows
MATCH (category:Category {kb: $kb, id: id, load: $load}) USING INDEX SEEK category:Category(kb, id)
UNWIND rows AS row
CREATE (category)-[:HAS_PROFILE]->(:Profile {
  kb: $kb, run: $run, method: $method, feature: $feature[row], count: $count[row], theta: $theta[row],
  values: $values[row], phi: $phi[row]})

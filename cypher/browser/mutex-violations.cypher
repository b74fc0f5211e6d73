// Entities that lie under two categories which are declared to exclude each other.
MATCH (one:Category)-[edge:MUTEX_WITH]->() WHERE NOT edge.inferred
WITH collect(DISTINCT one.kb) AS declaring
MATCH (entity:Entity) WHERE COUNT { (entity)-[:IS_A]->() } > 1 AND entity.kb IN declaring
WITH [(entity)-[:IS_A]->(own) | own] AS categories, collect(entity) AS entities
WITH entities, COLLECT { UNWIND categories AS own MATCH (own)-[:SUBSET_OF*0..]->(up) RETURN DISTINCT up } AS above
UNWIND above AS one
MATCH (one)-[:MUTEX_WITH]->(other) WHERE other IN above
UNWIND entities AS entity
RETURN entity.kb AS kb, entity.id AS entity, entity.name AS name, collect(one.name + ' / ' + other.name) AS between
ORDER BY kb, entity LIMIT 200

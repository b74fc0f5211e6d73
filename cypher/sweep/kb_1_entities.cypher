MATCH (entity:Entity {kb: $name, load: $id}) WHERE entity.id IS NOT NULL
CALL (entity) { DETACH DELETE entity } IN TRANSACTIONS OF 1000 ROWS

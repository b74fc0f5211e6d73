// In the order in which they were made, they go twice as fast as with their nodes.
MATCH (entity:Entity {kb: $name, load: $id}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
MATCH (entity)-[edge:!IS_A {load: $id}]->()
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 2000 ROWS

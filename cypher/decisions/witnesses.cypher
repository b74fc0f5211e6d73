// About $count entities, spread evenly over the ids.
MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX SEEK entity:Entity(kb, id) WHERE entity.id IS NOT NULL
WITH entity.id AS id ORDER BY id
WITH collect(id) AS ids
RETURN [at IN range(0, size(ids) - 1, size(ids) / $count + 1) | ids[at]] AS id

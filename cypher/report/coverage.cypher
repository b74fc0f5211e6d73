MATCH (entity:Entity {kb: $kb, load: $load}) WHERE entity.id IS NOT NULL AND NOT coalesce(entity.context, false)
WITH [(entity)-[:IS_A]->(category) WHERE category.load = $load | category.id] AS categories,
  entity.gloss IS NOT NULL AS own,
  EXISTS { (entity)<-[edge:DEFINES]-() WHERE coalesce(edge.run, 0) = $run } AS found
WITH categories, count(*) AS entities, sum(toInteger(own)) AS own, sum(toInteger(found AND NOT own)) AS found
RETURN collect(categories) AS categories, collect(entities) AS entities, collect(own) AS own, collect(found) AS found

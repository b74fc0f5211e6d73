// The glosses that may define a category itself, through the entity that has its id.
MATCH (category:Category {kb: $kb, load: $load}) USING INDEX SEEK category:Category(kb, id) WHERE category.id IS NOT NULL
MATCH (entity:Entity {kb: $kb, id: category.id, load: $load}) USING INDEX SEEK entity:Entity(kb, id)
MATCH (entity)<-[edge:DEFINES|MIGHT_DEFINE]-(gloss) WHERE coalesce(edge.run, 0) = $run AND edge.confidence >= $least
RETURN collect(category.id) AS id, collect(gloss.id) AS gloss, collect(edge.confidence) AS confidence,
  collect([name IN [gloss.title] + coalesce(gloss.aliases, []) WHERE name IS NOT NULL]) AS names

MATCH (category:Category {kb: $kb, load: $load}) USING INDEX SEEK category:Category(kb, id) WHERE category.id IS NOT NULL
OPTIONAL MATCH (category)-[edge:SUBSET_OF|MUTEX_WITH]->({load: $load}) WHERE NOT coalesce(edge.inferred, false)
WITH collect(DISTINCT type(edge)) AS declared
RETURN NOT 'SUBSET_OF' IN declared AS subset_inferred, NOT 'MUTEX_WITH' IN declared AS mutex_inferred

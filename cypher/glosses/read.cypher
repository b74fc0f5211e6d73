UNWIND $ids AS id
MATCH (gloss:Gloss {pool: $pool, id: id, load: $load}) USING INDEX gloss:Gloss(pool, id)
RETURN collect(gloss.id) AS id, collect(coalesce(gloss.title, '')) AS title, collect(coalesce(gloss.text, '')) AS text

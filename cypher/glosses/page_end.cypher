MATCH (gloss:Gloss {pool: $pool}) USING INDEX gloss:Gloss(pool, id) WHERE gloss.id > $after
WITH gloss.id AS id ORDER BY gloss.pool, gloss.id LIMIT $rows
RETURN max(id) AS last

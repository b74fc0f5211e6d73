MATCH (gloss:Gloss {pool: $pool, load: $load}) USING INDEX gloss:Gloss(pool, id)
WHERE gloss.id > $after
WITH gloss ORDER BY gloss.pool, gloss.id LIMIT $limit
WITH gloss, gloss.title AS title
RETURN collect(gloss.id) AS id, collect(coalesce(title, '')) AS title,
  collect(CASE WHEN title IS NULL THEN coalesce(gloss.text, '') ELSE '' END) AS text

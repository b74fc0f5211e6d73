MATCH (gloss:Gloss {pool: $pool, load: $load}) USING INDEX gloss:Gloss(pool, id) WHERE $after < gloss.id <= $last
WITH gloss, gloss.title AS title
RETURN collect(gloss.id) AS id, collect(coalesce(title, '')) AS title,
  collect(CASE WHEN title IS NULL THEN coalesce(gloss.text, '') ELSE '' END) AS text

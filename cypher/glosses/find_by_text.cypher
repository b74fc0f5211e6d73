MATCH (gloss:Gloss {pool: $pool, load: $load})
WHERE gloss.id IS NOT NULL AND gloss.text IN $texts
RETURN collect(gloss.id) AS id, collect(coalesce(gloss.title, '')) AS title, collect(gloss.text) AS text

MATCH (gloss:Gloss {pool: $pool, load: $load}) USING INDEX SEEK gloss:Gloss(pool, id) WHERE gloss.id IS NOT NULL
WITH collect(gloss) AS glosses
UNWIND range(0, size(glosses) - 1, $page_rows) AS start
CALL (glosses, start) {
  UNWIND glosses[start..start + $page_rows] AS gloss
  WITH gloss, gloss.title AS title
  RETURN collect(gloss.id) AS id, collect(coalesce(title, '')) AS title,
    collect(CASE WHEN title IS NULL THEN coalesce(gloss.text, '') ELSE '' END) AS text,
    collect(CASE WHEN $has_aliases THEN [] + coalesce(gloss.aliases, []) END) AS aliases,
    collect(CASE WHEN $has_related_names THEN [] + coalesce(gloss.related_names, []) END) AS related_names
}
RETURN id, title, text, aliases, related_names

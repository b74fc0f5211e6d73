UNWIND range(0, size($ids) - 1, $page_rows) AS start
CALL (start) {
  UNWIND $ids[start..start + $page_rows] AS id
  MATCH (gloss:Gloss {pool: $pool, id: id, load: $load}) USING INDEX SEEK gloss:Gloss(pool, id)
  RETURN collect(gloss.id) AS id, collect(coalesce(gloss.title, '')) AS title, collect(coalesce(gloss.text, '')) AS text,
    collect(CASE WHEN $has_aliases THEN [] + coalesce(gloss.aliases, []) END) AS aliases,
    collect(CASE WHEN $has_related_names THEN [] + coalesce(gloss.related_names, []) END) AS related_names,
    collect(CASE WHEN $has_source THEN coalesce(gloss.source, '') END) AS source
}
RETURN id, title, text, aliases, related_names, source

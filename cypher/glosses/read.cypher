UNWIND range(0, size($ids) - 1, $page_rows) AS start
CALL (start) {
  UNWIND $ids[start..start + $page_rows] AS id
  MATCH (gloss:Gloss {pool: $pool, id: id, load: $load}) USING INDEX gloss:Gloss(pool, id)
  RETURN collect(gloss.id) AS id, collect(coalesce(gloss.title, '')) AS title, collect(coalesce(gloss.text, '')) AS text
}
RETURN id, title, text

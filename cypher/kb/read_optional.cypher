MATCH (entity:Entity {kb: $kb, load: $load}) USING INDEX SEEK entity:Entity(kb, id)
WHERE entity.id IS NOT NULL AND (entity.related_names IS NOT NULL OR entity.context = true)
WITH collect(entity) AS entities
UNWIND range(0, size(entities) - 1, $page_rows) AS start
WITH entities[start..start + $page_rows] AS page
RETURN [entity IN page | entity.id] AS id, [entity IN page | coalesce(entity.context = true, false)] AS context,
  [entity IN page | toStringList([] + coalesce(entity.related_names, []))] AS related_names

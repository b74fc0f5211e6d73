// Only the $wanted properties leave the server whole. Of any other, only what could be a year does.
UNWIND $nodes AS id
MATCH (node)
WHERE elementId(node) = id
WITH id, properties(node) AS properties
UNWIND keys(properties) AS key
WITH id, key, properties[key] AS value
// Patterns are slow, so most values are set aside by their first character.
WITH key, count(*) AS count,
  collect(CASE WHEN key IN $wanted OR left(toStringOrNull(value), 1) IN ['1', '2'] THEN [id, value] END) AS cells
CALL (key, cells) {
  UNWIND cells AS cell
  WITH cell[0] AS id, cell[1] AS value, toStringOrNull(cell[1]) AS text
  WITH id, value, text, text =~ '[12][0-9]{3}-[01][0-9]-[0-3][0-9]([T ]00:00(:00([.]0+)?)?Z?)?' AS is_day
  WITH id, is_day, CASE
    WHEN key IN $wanted THEN value
    WHEN is_day OR text =~ '(1[0-9]|20)[0-9]{2}([.]0)?' THEN left(text, 4)
  END AS value
  RETURN count(CASE WHEN is_day THEN 1 END) AS days,
    collect(CASE WHEN value IS NOT NULL THEN id END) AS node, collect(value) AS value
}
RETURN key, count, days, node, value

UNWIND range(0, size($parts) - 1, 200) AS start
CALL (start) {
  UNWIND $parts[start..start + 200] AS number
  MATCH (part:GlofinIndex {run: $run, part: number}) USING INDEX SEEK part:GlofinIndex(run, part)
  RETURN collect(part.entries) AS entries
}
RETURN entries

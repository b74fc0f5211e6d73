UNWIND range(0, size($part) - 1) AS row
MATCH (part:GlofinIndex {run: $run, part: $part[row]}) USING INDEX SEEK part:GlofinIndex(run, part)
WITH row, part.ids AS ids
UNWIND $at[row] AS at
RETURN collect(ids[at]) AS id

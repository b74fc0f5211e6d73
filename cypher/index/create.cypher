UNWIND range(0, size($part) - 1) AS row
CREATE (:GlofinIndex {run: $run, part: $part[row], ids: $ids[row], entries: $entries[row]})

UNWIND range(0, size($id) - 1) AS row
CREATE (:Category {kb: $kb, load: $load, id: $id[row], name: $name[row]})

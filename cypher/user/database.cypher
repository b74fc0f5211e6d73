CALL db.info() YIELD id, name
OPTIONAL MATCH (store:GlofinStore)
RETURN id, name, count(store) > 0 AS is_store

MERGE (store:GlofinStore {product: 'glofin-graph'})
ON CREATE SET store.format = $format, store.revision = 0, store.records = 0
FOREACH (_ IN CASE WHEN EXISTS { (:GlofinLock) } THEN [] ELSE [1] END | CREATE (:GlofinLock))

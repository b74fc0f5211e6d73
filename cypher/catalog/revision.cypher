MATCH (store:GlofinStore) RETURN store.revision AS revision

MATCH (store:GlofinStore) RETURN store.format AS format

CREATE CONSTRAINT glofin_store IF NOT EXISTS FOR (store:GlofinStore) REQUIRE store.product IS UNIQUE

CREATE INDEX glofin_entity IF NOT EXISTS FOR (entity:Entity) ON (entity.kb, entity.id)

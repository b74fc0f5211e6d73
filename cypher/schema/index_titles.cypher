CREATE INDEX glofin_index IF NOT EXISTS FOR (part:GlofinIndex) ON (part.run, part.part)

CREATE INDEX glofin_gloss IF NOT EXISTS FOR (gloss:Gloss) ON (gloss.pool, gloss.id)

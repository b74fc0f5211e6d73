CREATE INDEX glofin_category IF NOT EXISTS FOR (category:Category) ON (category.kb, category.id)

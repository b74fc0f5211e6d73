// What a category's entities do, have or undergo: the values of one feature.
WITH 'team' AS name, 'gov-poss' AS feature
MATCH (category:Category)-[:HAS_PROFILE]->(profile {feature: feature}) WHERE name IN [category.name, category.id]
UNWIND range(0, size(profile.values) - 1) AS at
RETURN category.kb AS kb, category.id AS category, profile.method AS method, profile.values[at] AS value,
  profile.phi[at] AS phi
ORDER BY phi DESC, value LIMIT 25

// How an entity appears in text: each feature's share, and its likeliest values.
WITH 'New York Mets' AS name
MATCH (entity:Entity)-[:HAS_PROFILE]->(profile) WHERE name IN [entity.name, entity.id]
RETURN entity.kb AS kb, entity.id AS entity, profile.method AS method, profile.feature AS feature,
  profile.theta AS theta, profile.values[..10] AS values, profile.phi[..10] AS phi
ORDER BY kb, entity, method, theta DESC, feature

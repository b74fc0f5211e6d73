// The entities that most often have one value of a feature: here, those that win.
WITH 'gov-nsubj' AS feature, 'win' AS value
MATCH (entity:Entity)-[:HAS_PROFILE]->(profile:Profile {feature: feature}) WHERE value IN profile.values
WITH entity, profile, [at IN range(0, size(profile.values) - 1) WHERE profile.values[at] = value][0] AS at
RETURN entity.kb AS kb, entity.id AS entity, entity.name AS name, profile.method AS method,
  profile.counts[at] AS mentions, profile.phi[at] AS phi
ORDER BY mentions DESC, entity LIMIT 25

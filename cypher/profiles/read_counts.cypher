MATCH (profile:Profile {run: $run}) WHERE profile.counts IS NOT NULL
OPTIONAL MATCH (entity:Entity)-[:HAS_PROFILE]->(profile)
RETURN collect(coalesce(entity.id, '')) AS entity, collect(profile.feature) AS feature,
  collect(profile.values) AS value, collect(profile.counts) AS count, collect(profile.documents) AS documents

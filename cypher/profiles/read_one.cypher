MATCH (owner)-[:HAS_PROFILE]->(profile:Profile {run: $run}) WHERE elementId(owner) = $element
RETURN profile.feature AS feature, profile.count AS count, profile.theta AS theta,
  profile.values[..$top] AS values, profile.phi[..$top] AS phi
ORDER BY count DESC, feature

MATCH ()-[edge:DEFINES {run: $run}]->()
RETURN CASE WHEN edge.confidence >= 1 THEN 9 ELSE toInteger(edge.confidence * 10) END AS bin, count(*) AS count

// Only plain letters, because the name is written into a query's text.
MATCH (one:Entity)<-[:DEFINES]-() WITH one LIMIT 2000
MATCH (one)<-[:REFERS_TO]-(string)-[:REFERS_TO]->(other)
WHERE string.name =~ '[A-Za-z ]+' AND EXISTS { (other)<-[:DEFINES]-() }
RETURN string.name AS name ORDER BY name = 'apple' DESC, name LIMIT 1

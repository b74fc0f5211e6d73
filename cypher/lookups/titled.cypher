// Through the names' index, because titles have none. A title that is given with a qualifier must match whole.
MATCH (string:LexicalString {key: $key, load: $load})-[:REFERS_TO]->()<-[edge:DEFINES|MIGHT_DEFINE]-(gloss)
USING INDEX SEEK string:LexicalString(key) WHERE coalesce(edge.run, 0) = $run
WITH DISTINCT gloss, toLower(coalesce(gloss.title, $title)) AS title
WHERE title = toLower($title) OR title STARTS WITH toLower($title) + ' ('
RETURN gloss.id AS id ORDER BY id

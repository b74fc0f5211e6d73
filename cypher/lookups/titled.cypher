// Through the names' index, because titles have none. A title that is given with a qualifier must match whole.
MATCH (string:LexicalString {key: $key, load: $load})-[:REFERS_TO]->()<-[:DEFINES|MIGHT_DEFINE {run: $run}]-(gloss)
USING INDEX SEEK string:LexicalString(key)
WITH DISTINCT gloss, toLower(coalesce(gloss.title, $title)) AS title
WHERE title = toLower($title) OR title STARTS WITH toLower($title) + ' ('
RETURN gloss.id AS id ORDER BY id

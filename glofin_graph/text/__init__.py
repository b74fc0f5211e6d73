"""Names, head phrases, word counts and sentence vectors."""

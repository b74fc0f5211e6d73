CREATE INDEX glofin_string IF NOT EXISTS FOR (string:LexicalString) ON (string.key)

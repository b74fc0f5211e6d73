"""Neo4j, the only store: the managed server, the connection, and reading and writing records."""

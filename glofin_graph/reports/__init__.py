"""Records → files that people and other tools read."""

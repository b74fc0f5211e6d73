"""Finds which gloss defines which entity. Pure functions of records and arrays."""

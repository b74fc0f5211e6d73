"""Finds definitions for the entities of a knowledge base, aligns knowledge bases and links text, in Neo4j."""

from glofin_graph.errors import GlofinError, InputError, StoreError, UsageError
from glofin_graph.workspace import Workspace

__all__ = ["GlofinError", "InputError", "StoreError", "UsageError", "Workspace"]

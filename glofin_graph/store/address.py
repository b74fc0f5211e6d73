"""Where a Neo4j database is, and how to log in."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol


class Managed(Protocol):
    """What a connection may ask of a server that the product runs itself."""

    folder: Path

    def require_room(self) -> None: ...

    def kill_if_failed(self) -> bool: ...


@dataclass(frozen=True)
class Address:
    uri: str = field(repr=False)
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None
    variables: str = "GLOFIN_NEO4J"
    """The prefix of the environment variables that error messages point to."""
    managed: Managed | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls, variables: str = "GLOFIN_NEO4J", uri: str | None = None) -> Address | None:
        def setting(name: str) -> str | None:
            return os.environ.get(f"{variables}_{name}") or None

        uri = uri or setting("URI")
        if uri is None:
            return None
        return cls(uri, setting("USERNAME") or "neo4j", setting("PASSWORD"), setting("DATABASE"), variables)

    def __str__(self) -> str:
        """The URI without any credentials typed into it."""
        return re.sub(r"(^|(?<=://))(?!\w[\w+]*://).*@", "", self.uri)

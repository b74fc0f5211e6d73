"""Runs a user's own Cypher."""

from collections.abc import Mapping
from typing import Any

from neo4j.exceptions import ClientError

from glofin_graph.errors import UsageError
from glofin_graph.store.connection import Connection, Row


def run_cypher(connection: Connection, text: str, parameters: Mapping[str, Any], *, write: bool) -> list[Row]:
    """Unless `write` is set, the server itself refuses any change."""
    with connection.session(read_only=not write) as session:
        try:
            return session.run(text, dict(parameters)).data()
        except ClientError as error:
            if "AccessMode" in (error.code or ""):
                raise UsageError("This query would change the graph. Pass --write to allow that.") from None
            raise

"""Counts in messages."""

import re


def many(count: int, things: str) -> str:
    """'1,200 matched entities', or '1 matched entity'."""
    if count == 1:
        things = re.sub(r"(ies|(?<=ss|ch)es|s)\b", lambda ending: "y" * (ending[0] == "ies"), things, count=1)
    return f"{count:,} {things}"

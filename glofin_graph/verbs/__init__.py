"""The verbs of `Workspace`: each reads the store, calls an engine and writes back.

These modules import engines inside their functions, so that a quick command never waits for a slow import. Those
with a public verb keep their annotations as text, or else `inspect.signature` would fail on the types of such imports.
"""

from collections.abc import Callable
from functools import wraps
from os import PathLike
from typing import TYPE_CHECKING, Concatenate, Protocol

if TYPE_CHECKING:
    from glofin_graph.store.catalog import Store


class HasStore(Protocol):
    """All that a verb needs of the workspace. The store connects when it is first used."""

    @property
    def store(self) -> Store: ...


type Verb[**Arguments, Result] = Callable[Concatenate[HasStore, Arguments], Result]
type AnyPath = str | PathLike[str]


def reads[**Arguments, Result](verb: Verb[Arguments, Result]) -> Verb[Arguments, Result]:
    """The verb sees one whole state of the store: it runs again if another command changed that meanwhile."""

    @wraps(verb)
    def consistent(workspace: HasStore, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return workspace.store.reading(lambda: verb(workspace, *args, **kwargs))

    return consistent


def writes[**Arguments, Result](verb: Verb[Arguments, Result]) -> Verb[Arguments, Result]:
    """The verb is the store's only writer while it runs."""

    @wraps(verb)
    def exclusive(workspace: HasStore, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with workspace.store.writing():
            return verb(workspace, *args, **kwargs)

    return exclusive

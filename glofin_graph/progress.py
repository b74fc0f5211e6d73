"""Long steps announce themselves here; whoever shows progress installs a listener."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[int], None]
Listener = Callable[[str, int | None], AbstractContextManager[Advance]]

log = logging.getLogger("glofin_graph")


@contextmanager
def _log_step(title: str, total: int | None) -> Iterator[Advance]:
    log.info(title)
    yield lambda done: None


listener: ContextVar[Listener] = ContextVar("listener", default=_log_step)


def step(title: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Enter a long step. Call the value with the number of units just finished."""
    return listener.get()(title, total)

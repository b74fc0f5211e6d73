"""Work in blocks, on this machine's cores or on a Dask cluster."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context, ContextVar
from functools import partial, wraps
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from glofin_graph.errors import GlofinError, UsageError

if TYPE_CHECKING:
    import polars as pl
    from distributed import Client


CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_LEAST_SLICE, _MOST_SLICE = 4_000, 65_000

_cluster: ContextVar[Client | None] = ContextVar("cluster", default=None)
_in_slice = ContextVar("in_slice", default=False)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def using(scheduler: str | None) -> Iterator[None]:
    """Run `map_blocks` on the Dask scheduler at this address. None changes nothing."""
    if scheduler is None:
        yield
        return
    try:
        import dask.config
        from distributed import Client
    except ImportError:
        raise UsageError("A scheduler needs Dask: run pip install '.[cluster]' in the checkout.") from None
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GlofinError(
            f"No Dask scheduler answers at {scheduler} ({error}). Give the address that `dask scheduler` prints."
        ) from None
    # Shared values travel inside tasks on purpose (see `_on_cluster`), which Dask would warn about.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise GlofinError(f"The scheduler has no workers. Start one: dask worker {scheduler}") from None
        token = _cluster.set(client)
        try:
            yield
        finally:
            _cluster.reset(token)


def map_blocks[Shared, Block, Result](
    work: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
) -> Iterator[Result]:
    """Yield `work(shared, block)` for each block, in order, with only a few blocks in memory at a time.

    On a cluster all three are pickled, and a block whose worker dies is run again.
    """
    client = _cluster.get()
    return on_threads(partial(work, shared), blocks) if client is None else _on_cluster(client, work, shared, blocks)


def sliced[Rows: (pl.Series, pl.DataFrame), Made: (pl.Series, pl.DataFrame)](
    work: Callable[[Rows], Made],
) -> Callable[[Rows], Made]:
    """For work that treats each row alone: do it in slices, on all the cores.

    polars gives a column of texts one core, and holds every intermediate column whole.
    """

    def on_slice(rows: Rows) -> Made:
        _in_slice.set(True)
        return work(rows)

    @wraps(work)
    def in_slices(rows: Rows) -> Made:
        import polars as pl

        if len(rows) < 2 * _LEAST_SLICE or _in_slice.get():
            return work(rows)
        size = min(_MOST_SLICE, max(_LEAST_SLICE, -(-len(rows) // cores())))
        slices = (rows[start : start + size] for start in range(0, len(rows), size))
        return pl.concat(on_threads(on_slice, slices), rechunk=True)

    return in_slices


def each_text(texts: pl.Series, expression: Callable[[pl.Expr], pl.Expr]) -> pl.Series:
    """An expression's value for each of the texts, in slices."""
    import polars as pl

    def values(part: pl.Series) -> pl.Series:
        return part.to_frame().select(expression(pl.first())).to_series()

    return sliced(values)(texts)


def on_threads[Block, Result](work: Callable[[Block], Result], blocks: Iterable[Block]) -> Iterator[Result]:
    """Yield `work(block)` for each block, in order. It is always done on this machine."""
    workers, rest = cores(), iter(blocks)
    first = list(islice(rest, 2))
    if len(first) == 1:  # a new thread would have polars compile its patterns again
        yield Context().run(work, first[0])
        return
    with ThreadPoolExecutor(workers) as pool:
        yield from _in_order((pool.submit(work, block) for block in chain(first, rest)), 2 * workers)


def _on_cluster[Shared, Block, Result](
    client: Client, work: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]
) -> Iterator[Result]:
    from distributed import KilledWorker

    # Scattered data dies with its workers; the result of a task can be made again. Bytes keep Dask from
    # looking for tasks inside the values.
    held = client.submit(pickle.loads, pickle.dumps((work, shared)), pure=False)
    tasks = (client.submit(_run, held, pickle.dumps(block), pure=False) for block in blocks)
    try:
        yield from _in_order(tasks, 3 * max(sum(client.nthreads().values()), 1))
    except ModuleNotFoundError as error:
        raise GlofinError(f"A Dask worker lacks {error.name}. Install this version of glofin-graph on each.") from error
    except KilledWorker as error:
        raise GlofinError("Every Dask worker that took one task died. Give the workers more memory.") from error
    except CancelledError as error:
        raise GlofinError("The Dask scheduler went away. Run the command again once it is back.") from error


def _run[Result](held: tuple[Callable[[Any, Any], Result], Any], block: bytes) -> Result:
    work, shared = held
    return work(shared, pickle.loads(block))


def _in_order(tasks: Iterator[Any], ahead: int) -> Iterator[Any]:
    running: deque[Any] = deque()
    try:
        for task in tasks:
            running.append(task)
            if len(running) > ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for task in running:
            task.cancel()

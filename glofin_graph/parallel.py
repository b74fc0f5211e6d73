"""The one executor behind the E step, the sentence encoder and the linker's map step."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Shared = TypeVar("Shared")
Block = TypeVar("Block")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_blocks(work: Callable[[Shared, Block], Result], shared: Shared, blocks: Iterable[Block]) -> Iterator[Result]:
    """Yield `work(shared, block)` for each block, in order, with only a few blocks in memory at a time."""
    workers = cores()
    with ThreadPoolExecutor(workers) as pool:
        running: deque[Future[Result]] = deque()
        for block in blocks:
            running.append(pool.submit(work, shared, block))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

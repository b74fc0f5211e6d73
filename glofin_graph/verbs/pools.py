"""Which pool a verb means when it is not told."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from glofin_graph.errors import UsageError

if TYPE_CHECKING:
    from glofin_graph.store.catalog import Record, Store

DEMO_PREFIX = "glofin-demo-"


def pool_to_match(store: Store, kb: str, pool: str | None) -> Record:
    """The named pool, or the only one. The demo's pool fits only the demo's KBs."""
    names = [record.name for record in store.records("glosses")]
    fitting = [name for name in names if name.startswith(DEMO_PREFIX) == kb.startswith(DEMO_PREFIX)]
    none = "No pool is loaded. Load one with `glofin load glosses NAME PATH`."
    return store.require("glosses", pool or _only(fitting, none))


def match_runs(store: Store, kb: str) -> dict[str, Record]:
    """The KB's current matches, by pool."""
    store.require("kb", kb)
    return {run.details["pool"]: run for run in store.records("matches") if run.details["kb"] == kb}


def matched(store: Store, kbs: Sequence[str], pool: str | None) -> list[Record]:
    """Each KB's matches with the named pool, or with the only pool that they all have matches with."""
    runs = [match_runs(store, kb) for kb in kbs]
    if pool is not None:
        store.require("glosses", pool)
    for kb, by_pool in zip(kbs, runs, strict=True):
        if not by_pool or (pool is not None and pool not in by_pool):
            option = f" --pool {pool}" if pool else ""
            raise UsageError(
                f"{kb} has no matches{f' with {pool}' if pool else ''} yet. Run `glofin match {kb}{option}`."
            )
    none = f"{' and '.join(kbs)} have not been matched to the same pool. Run `glofin match KB --pool POOL` for each."
    chosen = pool or _only(set(runs[0]).intersection(*runs), none)
    return [by_pool[chosen] for by_pool in runs]


def _only(pools: Iterable[str], none: str) -> str:
    names = sorted(pools)
    if len(names) != 1:
        raise UsageError(f"Several pools fit: {', '.join(names)}. Choose one with --pool." if names else none)
    return names[0]

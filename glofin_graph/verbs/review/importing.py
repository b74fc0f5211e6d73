"""Storing the decisions of a sheet, or of the file that the report saved."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from glofin_graph.errors import UsageError
from glofin_graph.files import user_path
from glofin_graph.plurals import many
from glofin_graph.verbs import AnyPath, HasStore, writes
from glofin_graph.verbs.align import realign
from glofin_graph.verbs.pools import match_runs

if TYPE_CHECKING:
    from collections.abc import Sequence

    from glofin_graph.curation.rows import Place
    from glofin_graph.store.catalog import Record, Store

_SHOWN = 5


@dataclass(frozen=True)
class Reviewed:
    accepted: int = 0
    rejected: int = 0
    held_back: int = 0
    """Further decisions, which are stored but do not apply, as what they are about has changed."""
    reversed: int = 0
    """Earlier decisions that no longer stand."""
    notes: list[str] = field(default_factory=list)


@writes
def review_import(
    workspace: HasStore,
    kb: str | None,
    sheet: AnyPath,
    *,
    pool: str | None = None,
    encoding: str = "utf-8",
    exported_from: str | None = None,
) -> Reviewed:
    """Store a sheet's decisions, all or none. They change the stored matches and alignments, and teach the next ones.

    `kb` may be None, for a sheet names its own. `exported_from` is the name that `kb` had when the sheet was made.
    """
    from glofin_graph.curation.sorting import by_kb
    from glofin_graph.readers.tables.review import read_sheet
    from glofin_graph.store.decisions.importing import import_matches, import_pairs

    store, path = workspace.store, user_path(sheet)
    if kb is not None:
        store.require("kb", kb)
    elif exported_from:
        raise UsageError("--exported-from needs the KB to import into: `glofin review import KB FILE`.")
    rows = read_sheet(path, encoding)
    matches, pairs = by_kb(path, rows.matches, rows.pairs, kb, exported_from)
    imports = [
        import_matches(store, name, of_kb, match_runs(store, name), _pools(store, name, pool))
        for name, of_kb in matches.items()
    ]
    imports += [import_pairs(store, *kbs, of_kbs) for kbs, of_kbs in pairs.items()]
    if not imports:
        return Reviewed()
    changed = {run.id for name in matches for run in match_runs(store, name).values()}
    outdated = [
        record
        for record in sorted(store.records("alignment"), key=lambda record: record.id)
        if changed.intersection(record.needs) or _aligned(record) in pairs
    ]
    # If the command is stopped now, no alignment that the decisions contradict is left standing.
    store.commit([statement for part in imports for statement in part.statements], retire=outdated)
    for record in outdated:
        realign(store, record)

    verdicts = [verdict for part in imports for verdict in part.verdicts]
    held_back = [place for part in imports for place in part.held_back]
    reversals = [place for part in imports for place in part.reversals]
    edited = [place for part in imports for place in part.edited]
    notes = [
        *_note("Reversed {} ({}).", "earlier decisions", reversals),
        *_note("Held back {} ({}), as the entity, category or gloss has changed or gone.", "decisions", held_back),
        *_note("Did not take the edited text of {} ({}). Edit the pool's file instead.", "glosses", edited),
        *(f"Updated the alignment of {left} and {right}." for left, right in sorted(set(map(_aligned, outdated)))),
    ]
    return Reviewed(sum(verdicts), verdicts.count(False), len(held_back), len(reversals), notes)


def _aligned(alignment: Record) -> tuple[str, str]:
    left, right = sorted([alignment.details["left"], alignment.details["right"]])
    return left, right


def _pools(store: Store, kb: str, pool: str | None) -> list[Record]:
    """Where to look for a sheet's glosses, in order. A reload of either side has removed the matches."""
    first = [*filter(None, [pool]), *match_runs(store, kb)]
    return [store.require("glosses", name) for name in dict.fromkeys(first)] or store.records("glosses")


def _note(sentence: str, things: str, places: Sequence[Place]) -> list[str]:
    distinct = list(dict.fromkeys(places))
    listed = ", ".join(map(str, distinct[:_SHOWN])) + (", …" if len(distinct) > _SHOWN else "")
    return [sentence.format(many(len(places), things), listed)] if places else []

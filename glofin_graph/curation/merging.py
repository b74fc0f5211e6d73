"""Joins a sheet's decisions to the earlier ones."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from glofin_graph.curation.decisions import MatchDecision, PairDecision
from glofin_graph.curation.glosses import Gloss
from glofin_graph.curation.identity import Identity
from glofin_graph.curation.rows import Place


@dataclass
class Merged[Decision: (MatchDecision, PairDecision)]:
    new: list[tuple[Decision, Place]]
    """Each once, in the sheet's order."""
    withdrawn: list[Decision] = field(default_factory=list)
    """Earlier acceptances that a new one rules out, as the rejections that they become."""
    replaced: set[str] = field(default_factory=set)
    """The nodes of the earlier decisions that go."""
    reversals: list[Place] = field(default_factory=list)
    """For each earlier decision that no longer stands, the row that overrules it."""


def merge_matches(
    new: Sequence[tuple[MatchDecision, Place]], earlier: Sequence[MatchDecision], now: Mapping[str, Sequence[Gloss]]
) -> Merged[MatchDecision]:
    """A gloss defines one entity at most. `now` gives the present glosses for an earlier decision's hash."""
    merged = Merged(_distinct(new, [((d.gloss.hash, _which(d.entity, d.entity_now)), d.accepted) for d, _ in new]))
    accepted = [(decision, place) for decision, place in merged.new if decision.accepted]
    _distinct(accepted, [(d.gloss.hash, _which(d.entity, d.entity_now)) for d, _ in accepted])
    by_gloss = defaultdict(list)
    for decision, place in merged.new:
        by_gloss[decision.gloss.hash].append((decision, place))
    for old in earlier:
        hashes = {old.gloss.hash, *(gloss.hash for gloss in now.get(old.gloss.hash, ()))}
        rows = [row for hash in sorted(hashes) for row in by_gloss.get(hash, ())]
        same = [(d, place) for d, place in rows if _which(d.entity, d.entity_now) == _which(old.entity, old.entity_now)]
        if same:
            merged.replaced.add(old.node)
            merged.reversals += [place for d, place in same[:1] if d.accepted != old.accepted]
        elif old.accepted and (rivals := [place for d, place in rows if d.accepted and d.entity_now]):
            _withdraw(merged, old, rivals[0])
    return merged


def merge_pairs(new: Sequence[tuple[PairDecision, Place]], earlier: Sequence[PairDecision]) -> Merged[PairDecision]:
    """An equivalence withdraws an earlier one of either category. Two in one sheet stand, for a KB may declare them."""

    def sides(pair: PairDecision) -> tuple[Hashable, Hashable]:
        return ("left", _which(pair.left, pair.left_now)), ("right", _which(pair.right, pair.right_now))

    def verdict(pair: PairDecision) -> str | None:
        return pair.relation if pair.accepted else None

    merged = Merged(_distinct(new, [(sides(pair), verdict(pair)) for pair, _ in new]))
    by_sides = {sides(pair): (pair, place) for pair, place in merged.new}
    equivalences = ((pair, place) for pair, place in merged.new if pair.holds and verdict(pair) == "equivalent")
    taken = {side: place for pair, place in equivalences for side in sides(pair)}
    for old in earlier:
        if sides(old) in by_sides:
            pair, place = by_sides[sides(old)]
            merged.replaced.add(old.node)
            merged.reversals += [place] * (verdict(pair) != verdict(old))
        elif verdict(old) == "equivalent" and (rivals := [taken[side] for side in sides(old) if side in taken]):
            _withdraw(merged, old, rivals[0])
    return merged


def _which(was: Identity, now: str | None) -> Hashable:
    return now or (was.id, was.name, was.categories)


def _distinct[Decision: (MatchDecision, PairDecision)](
    rows: Sequence[tuple[Decision, Place]], claims: Sequence[tuple[Hashable, Hashable]]
) -> list[tuple[Decision, Place]]:
    """Each row claims an answer to a question. Keep the first for each question, and refuse another answer."""
    first: dict[Hashable, tuple[Hashable, tuple[Decision, Place]]] = {}
    for row, (question, answer) in zip(rows, claims, strict=True):
        earlier, (_, place) = first.setdefault(question, (answer, row))
        if earlier != answer:
            about = "gloss" if isinstance(row[0], MatchDecision) else "pair"
            raise row[1].error(f"this contradicts {place}, which is about the same {about}. Clear one of them.")
    return [row for _, row in first.values()]


def _withdraw[Decision: (MatchDecision, PairDecision)](merged: Merged[Decision], old: Decision, place: Place) -> None:
    merged.replaced.add(old.node)
    merged.withdrawn.append(replace(old, accepted=False))
    merged.reversals.append(place)

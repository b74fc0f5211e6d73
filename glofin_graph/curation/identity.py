"""Finds an entity or a category again, after its KB has changed.

Ids are renumbered, reused and reformatted, so the name must fit too. Categories and facts tell namesakes apart.
`Things.follow` gives the one thing that is plainly the same, or none.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from glofin_graph.curation.settings import FACT_LENGTH, FACTS_KEPT, RENAMED_WITNESSES, SAME_CATEGORIES, WITNESSES
from glofin_graph.text.names import fold, name_key

ELEMENT_ID = r"^\d+:[0-9a-f-]{36}:\d+$"
Witnesses = tuple[tuple[str, str], ...]
"""Some ids of a KB, each with the name that it had."""


@dataclass(frozen=True)
class Thing:
    """An entity or a category. Each of its `facts` is made by `fact`, the most telling first."""

    id: str
    name: str
    categories: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()

    @property
    def marks(self) -> tuple[str, ...]:
        """All that can tell it from a twin."""
        return (*self.facts, fact("spelled", self.name), fact("in", ", ".join(sorted(self.categories))))

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.categories)})" if self.categories else self.name


@dataclass(frozen=True)
class Identity:
    """What is remembered of a thing. If it had a twin (a namesake in like categories), `facts` are its own alone."""

    id: str
    name: str
    categories: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    twinned: bool = False
    version: str | None = None
    """The state of the KB in which `id` meant this thing."""
    witnesses: Witnesses = ()


def fact(kind: str, value: str) -> str:
    """As a sheet's cell can hold it, beside others."""
    return " ".join(f"{kind}: {value}".replace("|", " ").split())[:FACT_LENGTH].strip()


def spread[Item](items: Sequence[Item]) -> Sequence[Item]:
    """The items to keep as witnesses."""
    return items[:: max(1, -(-len(items) // WITNESSES))]


class Things:
    """Some things of one KB, each with all its namesakes. `names` are those that will be asked about."""

    def __init__(self, things: Iterable[Thing], names: Iterable[str] = (), version: str | None = None) -> None:
        self.version = version
        self.by_id = {thing.id: thing for thing in things}
        own = (name for thing in self.by_id.values() for name in (thing.name, *thing.aliases))
        texts = pl.DataFrame({"text": list({*names, *own})}, {"text": pl.String})
        keyed = texts.with_columns(key=name_key(pl.col("text")), whole=fold(pl.col("text")))
        self._keys = {text: (key, whole) for text, key, whole in keyed.iter_rows()}
        self._by_key: dict[str, list[Thing]] = defaultdict(list)
        for thing in self.by_id.values():
            self._by_key[self._keys[thing.name][0]].append(thing)

    def named(self, name: str) -> list[Thing]:
        return [thing for thing in self._by_key.get(self._keys[name][0], []) if self.is_same_name(name, thing.name)]

    def twins(self, thing: Thing, among: Iterable[Thing] | None = None) -> list[Thing]:
        others = (other for other in (self.named(thing.name) if among is None else among) if other.id != thing.id)
        namesakes = (other for other in others if self.is_same_name(thing.name, other.name))
        return [other for other in namesakes if _alike(thing.categories, other.categories)]

    def identity(self, thing: Thing, among: Iterable[Thing] | None = None) -> Identity:
        """What to remember of a thing, to tell it from its twins here or `among` others."""
        twins = self.twins(thing, among)
        shared = {mark for twin in twins for mark in twin.marks}
        facts = [mark for mark in thing.marks if mark not in shared] if twins else thing.facts
        kept = tuple(dict.fromkeys(facts))[:FACTS_KEPT]
        return Identity(thing.id, thing.name, thing.categories, kept, bool(twins), self.version)

    def bearing(self, id: str, name: str) -> Thing | None:
        """The thing with that id, if it has that name or alias."""
        thing = self.by_id.get(id)
        return thing if thing and any(self.is_same_name(name, own) for own in (thing.name, *thing.aliases)) else None

    def is_candidate(self, id: str, title: str) -> bool:
        """Whether the thing with that id has the title as a name or alias, whatever qualifies either."""
        thing = self.by_id[id]
        return self._keys[title][0] in (self._keys[name][0] for name in (thing.name, *thing.aliases))

    def follow(self, was: Identity) -> Thing | None:
        """The thing that is plainly the same."""
        own = self.bearing(was.id, was.name)
        named = {*self.named(was.name), *filter(None, [own])}
        alike = [thing for thing in named if _alike(was.categories, thing.categories)]
        # Neo4j gives a deleted node's element id to a new node, even while all other ids stay.
        kept_ids = self.has_kept_ids(was.version, was.witnesses)
        lasting_id = kept_ids and not re.match(ELEMENT_ID, was.id)
        if not alike:  # it has moved to another category, if more than its name says so
            is_named_id = was.id == was.name or was.id.startswith(f"{was.name} (")
            return own if own and lasting_id and not is_named_id and _agrees(was.facts, own.facts) else None
        if len(alike) == 1 and not was.twinned:
            return alike[0] if _agrees(was.facts, alike[0].facts) or (alike[0] is own and lasting_id) else None

        shared = {thing: len(set(was.facts).intersection(thing.marks)) for thing in alike}
        most = max(shared.values())
        leaders = [thing for thing in alike if shared[thing] == most]
        if len(leaders) == 1 and 2 * most > len(was.facts):
            return leaders[0]
        if own in leaders and kept_ids and (lasting_id or _agrees(was.facts, own.marks)):
            return own
        return None

    def has_kept_ids(self, version: str | None, witnesses: Witnesses) -> bool:
        """Whether the KB's ids, on the whole, mean what they did."""
        if version and version == self.version:
            return True
        present = [(name, self.by_id[id].name) for id, name in witnesses if id in self.by_id]
        renamed = sum(then != now and not self.is_same_name(then, now) for then, now in present)
        return renamed <= RENAMED_WITNESSES * len(present) and 2 * len(present) >= len(witnesses)

    def meant_by(self, was: Identity, now: str | None) -> set[str]:
        """The id that a thing has `now`; or, if it could not be followed, the ids of all that it may have become."""
        return {now} if now else {thing.id for thing in self.named(was.name)} | {was.id}

    def is_same_name(self, one: str, other: str) -> bool:
        """'Mercury' is 'mercury' and 'Mercury (planet)', but that is not 'Mercury (element)'."""
        (key, whole), (other_key, other_whole) = self._keys[one], self._keys[other]
        return whole == other_whole or (key == other_key and key in (whole, other_whole))


def _alike(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether categories were only gained, only lost, or nearly all kept."""
    if one == other:
        return True
    a, b = (set(filter(None, ", ".join(names).casefold().split(", "))) for names in (one, other))  # as a sheet has them
    return a <= b or b <= a or len(a & b) >= SAME_CATEGORIES * len(a | b)


def _agrees(then: Sequence[str], now: Sequence[str]) -> bool:
    """Whether most facts are kept, if both have any."""
    return not then or not now or 2 * len(set(then).intersection(now)) > min(len(then), len(now))

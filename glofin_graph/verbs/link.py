"""Linking documents to a KB's entities, and the profiles that this learns."""

from __future__ import annotations

import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from glofin_graph.errors import InputError, StoreError, UsageError
from glofin_graph.files import user_path
from glofin_graph.verbs import AnyPath, HasStore, reads
from glofin_graph.verbs.outputs import output_path

if TYPE_CHECKING:
    import polars as pl

    from glofin_graph.documents import Profiles
    from glofin_graph.linking.linker import Linker
    from glofin_graph.store.catalog import Store
    from glofin_graph.store.connection import Row
    from glofin_graph.verbs.linkable import Linkable

Method = Literal["joint", "paper"]
_SHOWN_OWNERS = 10


@dataclass(frozen=True)
class Linked:
    kb: str
    method: str
    documents: int
    mentions: int
    linked_mentions: int
    entities: int
    profiles: Literal["learned", "applied", "none"]
    """It is "none" when there were none to apply and no entity to learn about."""
    proposals: pl.DataFrame
    """Frequent names that the KB lacks: name, mentions, documents, category and confidence."""
    ignored_files: list[str]
    """Files in the given folders that are in no format of documents, or are scanned or broken."""
    links: pl.DataFrame | None
    """One row for each mention, unless they were written to a file."""


@dataclass(frozen=True)
class Distribution:
    feature: str
    count: int
    theta: float
    phi: dict[str, float]


@dataclass(frozen=True)
class Profile:
    kb: str
    method: str
    kind: Literal["entity", "category"]
    id: str
    name: str
    features: list[Distribution]


def link(
    workspace: HasStore,
    kb: str,
    *documents: AnyPath,
    out: AnyPath | None = None,
    mentions: AnyPath | None = None,
    proposals: AnyPath | None = None,
    method: Method = "joint",
    retrain: bool = False,
    pool: str | None = None,
    random_seed: int = 0,
    spacy_model: str | None = None,
    encoder: str | None = None,
    encoding: str = "utf-8",
    scheduler: str | None = None,
) -> Linked:
    """Link the noun phrases of documents, or the given `mentions`, to a KB's entities.

    The first call on a KB learns and stores its profiles. Later calls apply them unchanged, unless told to `retrain`.
    """
    import polars as pl

    from glofin_graph import parallel
    from glofin_graph.linking.corpus import Corpus
    from glofin_graph.linking.linker import Linker
    from glofin_graph.linking.methods import METHODS
    from glofin_graph.linking.proposals import UnknownNames
    from glofin_graph.readers.documents.mentions import MentionTable
    from glofin_graph.readers.documents.shards import find_files, read_documents
    from glofin_graph.reports.links import write_links
    from glofin_graph.text.vectors import Encoder
    from glofin_graph.verbs.linkable import linkable

    _check_method(method)
    if random_seed < 0:
        raise UsageError("--random-seed must not be negative.")
    paths, table = list(map(user_path, documents)), None if mentions is None else user_path(mentions)
    files, ignored = find_files(paths)
    links_path, proposals_path = _outputs(workspace, [*files, *filter(None, [table])], out, proposals)
    marked = None if table is None else MentionTable(table, encoding)

    def leave_out(error: InputError) -> None:
        if error.path in paths:
            raise error
        ignored.append(Path(error.path))

    store = workspace.store
    ready = linkable(store, kb, method, pool)
    kept = None if retrain else ready.fitted
    with parallel.using(scheduler), tempfile.TemporaryDirectory(prefix="glofin-") as folder:
        linker = Linker(ready.index, METHODS[method], Corpus(Path(folder), kept.features if kept else None))
        shards = read_documents(files, encoding, spacy_model, leave_out)
        count = linker.read(marked.mark(shards) if marked else shards, ready.meanings(Encoder(encoder)))
        if not count:
            raise InputError(paths[0], "it holds no documents.")
        learned, fitted = (None, kept) if kept else linker.learn(random_seed)
        unknown, entities = UnknownNames(fitted.votes), Counter[str | None]()
        parts = _tallied(linker.links(fitted, unknown), entities)
        links = pl.concat(parts) if links_path is None else None
        if links_path is not None:
            write_links(parts, links_path)
    proposed = unknown.proposals()
    if proposals_path is not None:
        write_links([proposed], proposals_path)
    stored = learned is not None and _keep(store, ready, linker, learned, retrain)
    total, unlinked = entities.total(), entities.pop(None, 0)
    state: Literal["learned", "applied", "none"] = "applied" if kept else "learned" if stored else "none"
    ignored_files = list(map(os.fspath, ignored))
    return Linked(kb, method, count, total, total - unlinked, len(entities), state, proposed, ignored_files, links)


@reads
def profile(
    workspace: HasStore, kb: str, name: str, *, category: bool = False, method: Method | None = None, top: int = 10
) -> Profile:
    """The θ and φ of the entity or category with this id or name: each feature with its `top` values."""
    from glofin_graph.store.profiles import find_owners, profiles_name, read_profile
    from glofin_graph.text.names import key_of

    if top < 1:
        raise UsageError("--top must be at least 1.")
    store = workspace.store
    record = store.require("kb", kb)
    methods = [_check_method(method)] if method else get_args(Method)
    run = next(filter(None, (store.find("profiles", profiles_name(kb, each)) for each in methods)), None)
    if run is None:
        option = f" --method {method}" if method else ""
        raise UsageError(f"{kb} has no profiles yet. Learn them with `glofin link {kb} DOCS -o links.tsv{option}`.")
    owners = find_owners(store.connection, record, run, name, key_of(name))
    owner = _meant([owner for owner in owners if not category or owner["kind"] == "category"], kb, name)
    features = [
        Distribution(row["feature"], row["count"], row["theta"], dict(zip(row["values"], row["phi"], strict=True)))
        for row in read_profile(store.connection, run, owner, top)
    ]
    return Profile(kb, run.details["method"], owner["kind"], owner["id"], owner["name"], features)


def _check_method(method: str) -> str:
    if method not in get_args(Method):
        raise UsageError(f"--method: {method!r} is not one of {', '.join(get_args(Method))}.")
    return method


def _outputs(workspace: HasStore, inputs: Sequence[Path], *outputs: AnyPath | None) -> list[Path | None]:
    from glofin_graph.reports.links import check_path

    paths = [None if output is None else output_path(workspace, output, inputs=inputs) for output in outputs]
    given = list(filter(None, paths))
    for path in given:
        check_path(path)
    if len({path.resolve() for path in given}) < len(given):
        raise UsageError(f"{given[0]} cannot hold both the links and the proposals. Choose another name for one.")
    return paths


def _tallied(parts: Iterable[pl.DataFrame], entities: Counter[str | None]) -> Iterator[pl.DataFrame]:
    for part in parts:
        entities.update(dict(part["entity"].value_counts().rows()))
        yield part


def _keep(store: Store, ready: Linkable, linker: Linker, profiles: Profiles, retrain: bool) -> bool:
    """Store the profiles, unless they are about no entity or another command learned some first."""
    from glofin_graph.linking.profiles.distributions import category_distributions, entity_distributions
    from glofin_graph.store.profiles import profiles_name, write_profiles
    from glofin_graph.verbs.linkable import storing_profiles

    if not profiles.counts["entity"].count():
        return False
    kb = ready.record
    name = profiles_name(kb.name, linker.method.name)
    tables = entity_distributions(profiles), category_distributions(profiles, linker.index)
    with store.writing():
        if store.require("kb", kb.name).id != kb.id:
            raise StoreError(f"{kb.name} was reloaded meanwhile, so the profiles were not stored. Link again.")
        if store.find("profiles", name) and not retrain:
            return False
        with storing_profiles(store, ready), store.staging("profiles", name, [kb]) as draft:
            write_profiles(store.connection, draft.id, kb, linker.method.name, *tables)
            draft.details.update(
                kb=kb.name, method=linker.method.name, entities=tables[0]["owner"].drop_nulls().n_unique()
            )
    return True


def _meant(owners: list[Row], kb: str, name: str) -> Row:
    """An id comes before a name, and a name before an alias."""
    if not owners:
        raise UsageError(f"{kb} has no entity or category with the id or name {name!r}.")
    by_id = [owner for owner in owners if owner["id"] == name]
    profiled = [owner for owner in by_id or owners if owner["features"]]
    if not profiled:
        raise UsageError(
            f"{name!r} has no profile: the documents that {kb} learned from never mention it. "
            "Link some that do, with --retrain."
        )
    meant = [owner for owner in profiled if owner["name"].casefold() == name.casefold()] or profiled
    if by_id or len(meant) == 1:
        return min(profiled if by_id else meant, key=lambda owner: owner["kind"] != "entity")
    listed = "".join(f"\n  {owner['id']}  {owner['name']} ({owner['kind']})" for owner in meant[:_SHOWN_OWNERS])
    raise UsageError(f"{len(meant)} things with a profile are called {name!r}. Give an id, such as:{listed}")

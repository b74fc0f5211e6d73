"""Loading a pool: from files of glosses, from running text, or from a wiki."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glofin_graph.errors import InputError, UsageError
from glofin_graph.files import user_path
from glofin_graph.plurals import many
from glofin_graph.readers.options import ReadOptions
from glofin_graph.readers.wiki.address import WikiAddress
from glofin_graph.verbs import AnyPath, HasStore, load
from glofin_graph.verbs.storing import Loaded, check_origin
from glofin_graph.verbs.titles import index_if_large
from glofin_graph.verbs.wiki import WikiOptions, WikiRequest, fetch_pool

if TYPE_CHECKING:
    from glofin_graph.kb.records import GlossPool, KnowledgeBase
    from glofin_graph.readers.source import Reading

WIKI_OPTIONS = tuple(field.name for field in fields(WikiOptions))
DOCUMENT_OPTIONS = ("encoding", "strict", "encoder")


def load_glosses(
    workspace: HasStore,
    name: str,
    source: Any = None,
    *,
    documents: AnyPath | Sequence[AnyPath] | None = None,
    wiki: str | None = None,
    for_kb: str | Sequence[str] = (),
    categories: str | Sequence[str] = (),
    yes: bool | Callable[[WikiRequest], bool] = False,
    contact: str | None = None,
    refresh: bool = False,
    replace: bool = False,
    force: bool = False,
    origin: str | None = None,
    **options: Any,
) -> Loaded:
    """Store a pool of glosses under a name, as `load_kb` stores a KB. It comes from one of three places:

    - `source`: files, a data frame or a `GlossPool`, read with `options`;
    - `documents`: files or folders, which are searched for definitions of the names of the loaded KB `for_kb`;
    - `wiki`: a Wikipedia's language or a MediaWiki's URL, to which those names are sent. That needs `yes`: True, or
      a function that is shown what would be sent. `categories` narrows the names, `contact` tells the wiki how to
      reach you, and `refresh` asks again for what the cache holds.
    """
    kbs = listed(for_kb)
    asking = WikiOptions(listed(categories), yes, contact, refresh)
    if sum(place is not None for place in (source, documents, wiki)) != 1:
        raise UsageError("Give one of these: the files of the glosses, --documents PATH, or --wiki LANGUAGE.")
    if wiki is None:
        refuse({name: getattr(asking, name) for name in WIKI_OPTIONS}, "goes with --wiki")
    if source is not None:
        refuse({"for_kb": kbs}, "goes with --documents or --wiki")
        refuse({"encoder": options.get("encoder")}, "goes with --documents")
        loaded = load.load_glosses(workspace, name, source, replace=replace, force=force, origin=origin, **options)
        index_if_large(workspace.store, name)
        return loaded
    if not kbs:
        raise UsageError("Say whose names to look for, with --for KB.")
    load.check_name(name)
    if wiki is not None:
        refuse(options, "is for files, not for --wiki")
        address = WikiAddress.of(wiki)
        place = address.endpoints[0]
    else:
        refuse({key: value for key, value in options.items() if key not in DOCUMENT_OPTIONS}, "is not for --documents")
        paths = [user_path(path) for path in listed(documents)]
        place = ", ".join(sorted(str(path.resolve()) for path in paths))
    store, origin = workspace.store, origin or f"{place} (for {', '.join(sorted(kbs))})"
    check_origin(store, "glosses", name, origin, replace)
    knowledge = store.reading(lambda: [_read_kb(workspace, kb) for kb in kbs])
    reading = _find_pool(knowledge, paths, **options) if wiki is None else fetch_pool(knowledge, address, asking)
    return load.store_pool(workspace, name, reading, origin, replace=replace, force=force)


def refuse(options: Mapping[str, Any], reason: str) -> None:
    """No option is accepted and then ignored."""
    for name, value in options.items():
        if value:
            flag = {"for_kb": "for", "categories": "category"}.get(name, name.replace("_", "-"))
            raise UsageError(f"--{flag} {reason}.")


def listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | PathLike) else list(given)


def _read_kb(workspace: HasStore, name: str) -> KnowledgeBase:
    from glofin_graph.store.knowledge import read_kb

    return read_kb(workspace.store.connection, workspace.store.require("kb", name), facts=False)


def _find_pool(
    kbs: Sequence[KnowledgeBase], paths: Sequence[Path], encoder: str | None = None, **read_options: Any
) -> Reading[GlossPool]:
    from glofin_graph.definitions.finder import find_definitions
    from glofin_graph.kb.records import GlossPool
    from glofin_graph.readers.documents.folders import Folders
    from glofin_graph.readers.source import Reading
    from glofin_graph.text.vectors import Encoder

    folders = Folders(paths, ReadOptions(**read_options))
    found = find_definitions(kbs, folders, Encoder(encoder))
    summary = (
        f"Names in {many(folders.read, 'documents')}: {found.defined:,} defined, "
        f"{found.only_mentioned:,} only mentioned and {found.absent:,} absent."
    )
    if found.glosses.is_empty():
        problems = [f"{error}" for error in folders.skipped[:3]]
        raise InputError(paths[0], " ".join(["no definition was found.", summary, *folders.notes, *problems]))
    return Reading(GlossPool.build(found.glosses), folders.skipped, [summary, *folders.notes], folders.details)

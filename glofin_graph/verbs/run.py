"""The main job: load, match, align and report."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glofin_graph.errors import InputError, UsageError
from glofin_graph.files import bundled, user_path
from glofin_graph.matching.options import MatchOptions
from glofin_graph.readers.options import ReadOptions
from glofin_graph.readers.wiki.address import WikiAddress
from glofin_graph.verbs import AnyPath, HasStore
from glofin_graph.verbs.align import align_if_changed
from glofin_graph.verbs.export import export
from glofin_graph.verbs.glosses import DOCUMENT_OPTIONS, WIKI_OPTIONS, listed, load_glosses, refuse
from glofin_graph.verbs.load import check_name, load_kb
from glofin_graph.verbs.match import Matched, match_if_changed
from glofin_graph.verbs.outputs import output_path
from glofin_graph.verbs.pools import DEMO_PREFIX
from glofin_graph.verbs.report import write_report
from glofin_graph.verbs.storing import Loaded

if TYPE_CHECKING:
    from glofin_graph.kb.records import Alignment

Sources = AnyPath | Sequence[AnyPath] | Mapping[str, Any]

_POOLS = "--glosses, --documents or --wiki"
_OF_GLOSSES = ("gloss_id_column", "title_column", "text_column", "gloss_aliases_column", "source_column")


@dataclass(frozen=True)
class Run:
    loaded: list[Loaded]
    matched: list[Matched]
    alignment: Alignment | None
    files: list[Path]


def run(
    workspace: HasStore,
    kbs: Sources,
    glosses: Sources | None = None,
    out: AnyPath | None = None,
    *,
    documents: AnyPath | Sequence[AnyPath] | None = None,
    wiki: str | None = None,
    replace: bool = False,
    force: bool = False,
    scheduler: str | None = None,
    **options: Any,
) -> Run:
    """Load one or two KBs and a pool, match each KB, align the two, and write the results into the folder `out`.

    The pool comes from `glosses`, `documents` or `wiki`, as in `load_glosses`. Two KBs are also aligned without one.
    A source is a path or "NAME=PATH", or they are given as {name: source}. `options` are those of `match` and of
    loading. Stored matches and alignments are kept, unless something that they rest on has changed.
    """
    if out is None:
        raise UsageError("Say where the results go, with `out`.")
    reading = _taken(options, [field.name for field in fields(ReadOptions)])
    asking = _taken(options, WIKI_OPTIONS)
    encoder = MatchOptions.given(**options).encoder  # a wrong option is refused before anything is loaded
    named_kbs = _named(kbs)
    pool = _pool(list(named_kbs), glosses, documents, wiki, reading, asking, encoder)
    if pool is None:
        refuse({**options, "encoder": None, "scheduler": scheduler}, f"is for matching, which needs {_POOLS}")
    names = [f"matches-{name}.tsv" for name in named_kbs if pool] + ["alignment.tsv"] * (len(named_kbs) - 1)
    sources = [*named_kbs.values(), *(pool.paths if pool else [])]
    inputs = [source for source in sources if isinstance(source, Path)]
    files = [output_path(workspace, user_path(out) / name, inputs=inputs) for name in [*names, "report.html"]]
    files[-1].parent.mkdir(parents=True, exist_ok=True)

    loaded = [load_kb(workspace, name, kb, replace=replace, force=force, **reading) for name, kb in named_kbs.items()]
    if pool:  # a wiki may take long, and other commands need not wait for it
        loaded.append(load_glosses(workspace, pool.name, replace=replace, force=force, **pool.arguments))
    pool_name, results, alignment = pool.name if pool else None, [], None
    with workspace.store.writing():
        if pool:
            for name, file in zip(named_kbs, files, strict=False):
                results.append(match_if_changed(workspace, name, pool.name, scheduler=scheduler, **options))
                export(workspace, name, file, pool=pool.name)
        if len(named_kbs) == 2:
            left, right = named_kbs
            alignment = align_if_changed(workspace, left, right, files[-2], pool_name, encoder)
        write_report(workspace.store, list(named_kbs), pool_name, alignment, files[-1])
    return Run(loaded, results, alignment, files)


def demo(workspace: HasStore, out: AnyPath = "glofin-demo", **options: Any) -> Run:
    """The main job on the bundled cut of WordNet, under names that start with "glofin-demo-"."""
    example = bundled("examples") / "wordnet"
    kbs = {f"{DEMO_PREFIX}{name}": example / name for name in ("taxonomy", "topics")}
    return run(workspace, kbs, {f"{DEMO_PREFIX}glosses": example / "glosses.tsv"}, out, replace=True, **options)


@dataclass(frozen=True)
class _Pool:
    name: str
    arguments: dict[str, Any]  # of `load_glosses`
    paths: list[Any]


def _pool(
    kbs: list[str],
    glosses: Sources | None,
    documents: AnyPath | Sequence[AnyPath] | None,
    wiki: str | None,
    reading: dict[str, Any],
    asking: dict[str, Any],
    encoder: str | None,
) -> _Pool | None:
    given = sum(source is not None for source in (glosses, documents, wiki))
    if len(kbs) not in (1, 2) or given > 1:
        raise UsageError(f"A run takes one or two KBs, and one of {_POOLS}.")
    if not given and len(kbs) == 1:
        raise UsageError(f"Say where the definitions come from, with {_POOLS}. Or give a second --kb to align the two.")
    if wiki is None:
        refuse(asking, "goes with --wiki")
    if glosses is not None:
        if len(named := _named(glosses)) != 1:
            raise UsageError("A run takes one pool of glosses.")
        ((name, source),) = named.items()
        return _Pool(name, {"source": source, **reading}, [source])
    refuse({option: reading.get(option) for option in _OF_GLOSSES}, "goes with --glosses")
    name = "+".join(kb[:44] for kb in kbs)
    if wiki is not None:
        WikiAddress.of(wiki)
        return _Pool(f"{name}-wiki", {"wiki": wiki, "for_kb": kbs, **asking}, [])
    if documents is not None:
        paths = [_existing(path) for path in listed(documents)]
        shared = {option: value for option, value in reading.items() if option in DOCUMENT_OPTIONS}
        return _Pool(f"{name}-documents", {"documents": paths, "for_kb": kbs, "encoder": encoder, **shared}, paths)
    return None


def _taken(options: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    return {name: options.pop(name) for name in names if name in options}


def _existing(path: AnyPath) -> Path:
    if not user_path(path).exists():
        raise InputError(Path(path), "there is no such file or folder.")
    return user_path(path)


def _named(sources: Sources) -> dict[str, Any]:
    """Each source is a path, unless it was given in memory."""
    if not isinstance(sources, Mapping | str | PathLike | list | tuple):
        raise UsageError("Give a source that is in memory a name, as in {'terms': frame}.")
    given = sources.items() if isinstance(sources, Mapping) else map(_name_and_path, listed(sources))
    pairs = [(name, _existing(source) if isinstance(source, str | PathLike) else source) for name, source in given]
    for name, _ in pairs:
        check_name(name)
    if len(named := dict(pairs)) < len(pairs):
        raise UsageError(f"Two sources would both be named {pairs[-1][0]!r}. Name them, as in --kb NAME=PATH.")
    return named


def _name_and_path(source: AnyPath) -> tuple[str, Path]:
    name, _, rest = str(source).partition("=")
    if rest and not Path(source).exists() and not re.search(r"[/\\]", name):
        return name, Path(rest)
    path = user_path(source).resolve()
    stem = path.name if path.is_dir() else Path(re.sub(r"(?i)\.(gz|bz2)$", "", path.name)).stem
    if not path.is_dir() and stem.lower() in ("entities", "glosses"):
        stem = path.parent.name or stem
    return re.sub(r"[^\w.+ -]+", "-", stem).strip(" .+-")[:100], Path(source)

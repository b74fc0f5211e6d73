"""RDF in any syntax → a table of triples. pyoxigraph parses them all, and fetches nothing.

The columns are `subject`, `predicate`, `object`, whether that is a `literal`, and its `language`.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO
from urllib.parse import quote

import numpy as np
import polars as pl
import pyoxigraph as ox

from glofin_graph.readers import streams
from glofin_graph.readers.source import Source
from glofin_graph.readers.xml_limits import checked_xml

BLANK = "_ "  # starts the label of a blank node, and no IRI

_BASE = "file:///"  # for relative IRIs, so that ids do not depend on where a file lies
_BATCH_TRIPLES = 20_000
_BATCH_LINES = 1000  # a bad line has its batch parsed again
_NOT_JSON_MARKS = bytes(set(range(256)) - set(b'[{]}"'))
_TRIPLE_TERM_ENDS = re.compile(rb"(?:\)>>(?:\s|#[^\n]*+)*+)++")


def read_triples(sources: Sequence[Source]) -> pl.DataFrame:
    """One graph, with the number of each triple's `file`. Blank nodes and relative IRIs belong to their own file."""
    folder = os.path.commonpath([source.path.absolute().parent for source in sources])
    parts = []
    for file, source in enumerate(sources):
        name = source.path.absolute().relative_to(folder).as_posix() if len(sources) > 1 else ""
        tables = read_lines(source, file=file) if source.format == "ntriples" else _read_document(source, name, file)
        parts += [table.with_columns(file=pl.lit(file, pl.UInt16)) for table in tables]
    return pl.concat(parts)


def read_lines(source: Source, wanted: pl.Expr | bool = True, file: int = 0) -> Iterator[pl.DataFrame]:
    """N-Triples or N-Quads. A bad line costs nothing else. Only the lines whose `text` is `wanted` are parsed."""
    records = 0
    for lines in streams.line_tables(source):
        lines = lines.remove(pl.col("text").str.contains(r"^\s*(?:#|$)"))
        records += lines.height
        batches = lines.filter(wanted).iter_slices(_BATCH_LINES)
        yield _table(chain.from_iterable(_good_quads(source, batch) for batch in batches), file)
    source.finish(records - len(source.skipped))


def _good_quads(source: Source, lines: pl.DataFrame) -> list[ox.Quad]:
    quads = _parsed(lines["text"].str.join("\n").cast(pl.Binary).item())
    if len(quads) == lines.height:  # a stray quotation mark may join two lines into one triple
        return quads
    quads = []
    for line, text in lines.iter_rows():
        if not (found := _parsed(text.encode())):
            source.skip("this is not a triple. Check its quotation marks, its brackets and its final dot.", line)
        quads += found
    return quads


def _parsed(content: bytes) -> list[ox.Quad]:
    """Nothing, if there is a fault."""
    if content.count(b")>>") > streams.MAX_NESTING:
        return []
    try:
        return list(ox.parse(content, ox.RdfFormat.N_QUADS, lenient=True))
    except SyntaxError, ValueError:
        return []


def _read_document(source: Source, name: str, file: int) -> Iterator[pl.DataFrame]:
    """Turtle, RDF/XML and JSON-LD cannot be read past a fault, so one refuses the file."""
    content: IO[bytes] | bytes
    if source.format == "jsonld":
        syntax, content = ox.RdfFormat.JSON_LD, _checked_json(source)
    elif source.format == "rdfxml":
        syntax, content = ox.RdfFormat.RDF_XML, streams.as_file(checked_xml(source))
    else:
        syntax, content = ox.RdfFormat.TURTLE, streams.as_file(_checked_turtle(source))
    try:
        quads = ox.parse(content, syntax, base_iri=_BASE + quote(name), lenient=True)
        yield _table([], file)
        for first in quads:
            yield _table(chain([first], islice(quads, _BATCH_TRIPLES)), file)
    except MemoryError as error:
        limit = streams.MAX_LINE_BYTES >> 20
        raise source.error(f"a text is longer than {limit} MB. Is a quotation mark not closed?") from error
    except (SyntaxError, ValueError) as error:
        if "remote context" in str(error):
            raise source.error("its @context is in another file, and nothing is fetched. Paste it in.") from error
        reason = re.sub(r"^Parser error [^:]*: ", "", error.args[0])[:200]
        fix = " Mend it; or if each line is one triple, --format ntriples skips the bad ones." * (
            source.format == "turtle"
        )
        line = getattr(error, "lineno", None)
        raise source.error(f"this is not valid {syntax.name}: {reason}.{fix}", line) from error


def _table(quads: Iterable[ox.Quad], file: int) -> pl.DataFrame:
    subjects, predicates, objects = [], [], []
    languages: list[str | None] = []
    blank, named, literal = f"{BLANK}{file} ", ox.NamedNode, ox.Literal
    for quad in quads:
        subject, value = quad.subject, quad.object
        if type(value) is literal:
            objects.append(value.value)
            languages.append(value.language or "")
        elif type(value) is ox.Triple:
            continue
        else:
            objects.append(value.value if type(value) is named else blank + value.value)
            languages.append(None)
        subjects.append(subject.value if type(subject) is named else blank + subject.value)  # type: ignore[union-attr]
        predicates.append(quad.predicate.value)
    columns = {"subject": subjects, "predicate": predicates, "object": objects, "language": languages}
    language = pl.col("language")
    return (
        pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
        .with_columns(
            pl.col("predicate").cast(pl.Categorical),
            pl.col("object").str.strip_chars(),
            literal=language.is_not_null(),
            language=language.str.to_lowercase().replace("", None),
        )
        .remove(pl.col("object") == "")
    )


def _checked_turtle(source: Source) -> Iterator[bytes]:
    """pyoxigraph crashes on triples that are nested deep, and their ends stand in one run."""
    line, run = 1, b""
    for block in streams.blocks(source):
        streams.decoded(source, block, line)
        line += block.count(b"\n")
        if run or b")>>" in block:
            text, run = run + block, b""
            for ends in _TRIPLE_TERM_ENDS.finditer(text):
                if (depth := ends[0].count(b")>>")) > streams.MAX_NESTING:
                    raise source.error(f"it nests more than {streams.MAX_NESTING} triples. Flatten it.")
                run = b")>>" * depth * (ends.end() == len(text))
        yield block


def _checked_json(source: Source) -> bytes:
    """pyoxigraph crashes on JSON that is nested deep."""
    content = b"".join(streams.chunks(source))
    streams.decoded(source, content, 1)
    # Without the escapes, every second piece between quotation marks is a string.
    bare = content.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_JSON_MARKS)
    marks = np.frombuffer(b"".join(bare.replace(b'""', b"").split(b'"')[::2]), np.uint8)
    if np.where(np.isin(marks, list(b"[{")), 1, -1).cumsum().max(initial=0) > streams.MAX_NESTING:
        raise source.error(f"it nests more than {streams.MAX_NESTING} deep. Flatten it, or convert it to Turtle.")
    return content

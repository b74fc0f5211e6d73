"""A KB's matches, as a table or as Turtle that can be merged into the KB."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pyoxigraph as ox

from glofin_graph.reports.rdf import iri, term, write_turtle
from glofin_graph.reports.tables import TABLE_EXTENSIONS, check_extension, extension, write_table

_EXTENSIONS = (*TABLE_EXTENSIONS, ".ttl")
_DIGITS = 4


def check_format(path: Path) -> None:
    check_extension(path, _EXTENSIONS)


def write_matches(kb: str, matches: pl.DataFrame, path: Path) -> None:
    """`matches` is the table of `Workspace.matches`."""
    matches = matches.with_columns(pl.col("confidence").round(_DIGITS))
    if extension(path) == ".ttl":
        write_turtle(_definitions(kb, matches), path)
    else:
        write_table(matches, path)


def _definitions(kb: str, matches: pl.DataFrame) -> Iterator[ox.Triple]:
    """Each definition, and an OWL annotation of it, which is where Protégé looks for its source."""
    is_a, definition, decimal = term("rdf:type"), term("skos:definition"), term("xsd:decimal")
    annotations = [
        *(is_a, term("owl:annotatedSource"), term("owl:annotatedProperty"), term("owl:annotatedTarget")),
        *(term("dcterms:source"), term("glofin:pool"), term("glofin:confidence"), term("glofin:method")),
    ]
    axiom = term("owl:Axiom")
    for annotation in (definition, *annotations[4:]):
        yield ox.Triple(annotation, is_a, term("owl:AnnotationProperty"))
    rows = matches.sort("entity", "gloss").select("entity", "text", "gloss", "pool", "confidence", "method")
    for number, (entity, text, gloss, pool, confidence, method) in enumerate(rows.iter_rows()):
        subject, literal, note = ox.NamedNode(iri(kb, entity)), ox.Literal(text), ox.BlankNode(f"match{number}")
        yield ox.Triple(subject, definition, literal)
        values: list[ox.NamedNode | ox.Literal] = [axiom, subject, definition, literal]
        values += [ox.NamedNode(iri(pool, gloss)), ox.Literal(pool)]
        values += [ox.Literal(f"{confidence:.{_DIGITS}f}", datatype=decimal), ox.Literal(method)]
        for annotation, value in zip(annotations, values, strict=True):
            yield ox.Triple(note, annotation, value)

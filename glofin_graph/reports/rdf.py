"""IRIs for a KB's ids, and Turtle."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import pyoxigraph as ox

from glofin_graph.reports.tables import write_bytes

SKOS = "http://www.w3.org/2004/02/skos/core#"
GLOFIN = "urn:glofin:vocabulary:"
PREFIXES = {
    "skos": SKOS,
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "dcterms": "http://purl.org/dc/terms/",
    "glofin": GLOFIN,
}

_IRI = re.compile(r"[a-z][a-z0-9+.-]*://|(?:urn|tag|info|mailto|doi):", re.IGNORECASE)
_OBO_ID = re.compile(r"([A-Z][A-Za-z_]*):([A-Z]?[0-9]+)")
_FREEBASE_ID = re.compile(r"/[mg]/[0-9a-z_]+")


def namespace(kb: str) -> str:
    """The start of the IRIs that are made up for ids that have none."""
    return f"urn:glofin:{quote(kb, safe='')}:"


def iri(kb: str, id: str) -> str:
    """The id's own IRI where it is one or stands for one (OBO, Freebase); otherwise one in the KB's namespace."""
    if _IRI.match(id):
        base, mark, fragment = id.partition("#")
        for own in (id, _escaped(base) + mark + _escaped(fragment)):
            try:
                return ox.NamedNode(own).value
            except ValueError:
                continue
    if found := _OBO_ID.fullmatch(id):
        return f"http://purl.obolibrary.org/obo/{found[1]}_{found[2]}"
    if _FREEBASE_ID.fullmatch(id):
        return f"http://rdf.freebase.com/ns/{id[1:].replace('/', '.')}"
    return namespace(kb) + quote(id, safe="")


def term(name: str) -> ox.NamedNode:
    """`skos:definition` → its node, for any prefix in PREFIXES."""
    prefix, local = name.split(":")
    return ox.NamedNode(PREFIXES[prefix] + local)


def write_turtle(triples: Iterable[ox.Triple], path: Path) -> None:
    write_bytes(ox.serialize(triples, format=ox.RdfFormat.TURTLE, prefixes=PREFIXES) or b"", path)


def _escaped(part: str) -> str:
    return quote(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", part), safe="%/:?@!$&'()*+,;=")

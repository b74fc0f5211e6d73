"""Past a limit, a file is refused quickly and in little memory; below them, no input crashes a reader."""

import bz2
import json
import subprocess
import sys
import zipfile
from contextlib import suppress

import pyoxigraph as ox
import pytest
import xlsxwriter
from formats import samples
from formats.samples import PREFIXES, glosses_in, kb_in, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from linking.samples import OBAMA, conllu, knowledge, run

from glofin_graph.errors import InputError
from glofin_graph.readers.documents.shards import read_documents

# A crash in a library would end the whole test run, so the files are read in a process of their own.
READ_UNDER_CAPS = """
import json, resource, sys
from pathlib import Path
from glofin_graph.errors import InputError
from glofin_graph.readers import read_kb
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
for path in map(Path, sys.argv[1:]):
    try:
        read_kb([path])
    except InputError as error:
        print(json.dumps([path.name, error.problem]))
"""
XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:x="x:">{}</rdf:RDF>'
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


def test_files_past_the_limits_are_refused_under_caps(tmp_path):
    classes = " ".join(f":C{n}" for n in range(5000))
    files = {
        "line.tsv": ("name\ttype\n" + "x" * (17 << 20), "longer than 16 MB"),
        "packed.txt.bz2": (bz2.compress(b"name\ttype\n") + bz2.compress(b" " * (1 << 20) + b"\n") * 9000, "expands"),
        "laughs.rdf": (f"<!DOCTYPE r [{LAUGHS}]>" + XML.format(""), "entities pass the limit"),
        "hidden.rdf": (f"<!DOCTYPE r [<!-- {LAUGHS} -->]>" + XML.format(""), "entities pass the limit"),
        "repeats.rdf": (
            f'<!DOCTYPE r [<!ENTITY e "{"x" * 4000}">]>' + XML.format(f"<x:A><x:p>{'&e;' * 10**6}</x:p></x:A>"),
            "amplification",
        ),
        "deep.rdf": (XML.format("<x:A><x:p>" * 50_000 + "</x:p></x:A>" * 50_000), "nests"),
        "deep.jsonld": ('{"x:p":' * 50_000 + "1" + "}" * 50_000, "nests"),
        "deep.ttl": ("<a> <p> " + "<<( <a> <p> " * 50_000 + "1" + ")>>" * 50_000 + " .\n", "nests"),
        "deep.jsonl": ('{"name":' * 50_000 + "1" + "}" * 50_000, "'name' must be text"),
        "deeper.jsonl": ('{"name":' * 10**6 + "1" + "}" * 10**6, "not a JSON object"),
        "wide.csv": ("name" + ",x" * 5000 + "\na" * 20_000, "nearly all empty"),
        "quotes.csv": ("name,type\n" + 'a","b\n' * 200_000, "Too much of the file is bad"),
        "open.ttl": ('<a> <p> """' + "text\n" * (4 << 20), "longer than 16 MB"),
        "deep.nt": ("<a> <p> " + "<<( <a> <p> " * 50_000 + "<o>" + ")>>" * 50_000 + " .\n", "not a triple"),
        "garbage.nt": ("no way .\n" * 500_000, "Too much of the file is bad"),
        "pairs.ttl": (f"{PREFIXES}[] a owl:AllDisjointClasses ; owl:members ({classes}) .", "constraints"),
    }
    expected = {saved(tmp_path, name, content): problem for name, (content, problem) in files.items()}
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "name")
        sheet.write("XFD1048576", "stray")
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (65 << 20))
    expected |= {tmp_path / "far.xlsx": "stray cells", tmp_path / "packed.xlsx": "expands"}

    done = subprocess.run(
        [sys.executable, "-c", READ_UNDER_CAPS, *expected], capture_output=True, text=True, check=True, timeout=300
    )
    problems = dict(map(json.loads, done.stdout.splitlines()))
    for path, problem in expected.items():
        assert problem in problems[path.name]


def test_nesting_just_below_the_limits_is_read(tmp_path):
    deep = XML.format('<x:A rdf:about="x:a"><x:p>' * 490 + "</x:p></x:A>" * 490)
    assert kb_in(tmp_path, "a.rdf", deep).records.entities.height == 1
    deep = '{"@id": "x:a", "@type": "x:A", "x:p":' * 99 + "1" + "}" * 99
    assert kb_in(tmp_path, "a.jsonld", deep).records.entities.height == 1


def test_a_hierarchy_a_thousand_deep_is_read(tmp_path):
    chain = "".join(f":C{n + 1} rdfs:subClassOf :C{n} .\n" for n in range(1000))
    assert kb_in(tmp_path, "a.ttl", PREFIXES + chain).records.parents.nnz == 1000


def as_rdf(syntax):
    return ox.serialize(ox.parse(samples.TURTLE, ox.RdfFormat.TURTLE), format=syntax)


SEEDS = {
    "a.tsv": samples.ENTITIES.encode(),
    "a.csv": samples.ENTITIES_CSV.encode(),
    "a.jsonl": samples.ENTITIES_JSONL.encode(),
    "a.json": f"[{','.join(samples.ENTITIES_JSONL.splitlines())}]".encode(),
    "a.graphml": b'<graphml><graph><node id="a"><data key="name">A</data></node><edge source="a" target="a"/></graph>'
    b"</graphml>",
    "a.ttl": samples.TURTLE.encode(),
    "a.nt": as_rdf(ox.RdfFormat.N_TRIPLES),
    "a.rdf": as_rdf(ox.RdfFormat.RDF_XML),
    "a.jsonld": as_rdf(ox.RdfFormat.JSON_LD),
    "a.obo": samples.OBO.encode(),
    "nell.csv": (samples.NELL_BELIEFS + samples.NELL_ONTOLOGY).encode(),
    "freebase": samples.FREEBASE.encode(),
    "data.noun": samples.WORDNET.encode(),
}
PEOPLE = knowledge("o: Barack Obama|Obama", "u: United States")
MARKS = [
    *(bytes([mark]) for mark in b"\"'\\\t\r\n ,;|<>[]{}():.#@!&\0\xff"),
    b"",
    b"1",
    b"-",
    b'"""',
    b"\\u",
    "é𝔘".encode(),
]
EDITS = st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 5, 40, 9999]), st.sampled_from(MARKS)), max_size=4)


def damaged(content, edits):
    for place, removed, inserted in edits:
        at = int(place * len(content))
        content = content[:at] + inserted + content[at + removed :]
    return content


@pytest.mark.parametrize("name", SEEDS)
@settings(max_examples=20)
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, name, edits):
    content, folder = damaged(SEEDS[name], edits), tmp_path_factory.getbasetemp()
    with suppress(InputError):
        entities = kb_in(folder, name, content).records.entities
        assert entities["id"].is_unique().all()
        assert not entities["id"].has_nulls()
    with suppress(InputError):
        glosses = glosses_in(folder, name, content).records.glosses
        assert glosses["id"].is_unique().all()
        assert not glosses["text"].has_nulls()


@pytest.mark.parametrize("method", ["joint", "paper"])
@settings(max_examples=40)
@given(edits=EDITS, heads=st.lists(st.integers(0, 15), max_size=15))
def test_a_damaged_treebank_is_linked_or_refused(tmp_path_factory, method, edits, heads):
    """Its heads may also form cycles, or no tree at all."""
    words = [word.split("/") for word in OBAMA["ud"].split()]
    for word, head in zip(words, heads, strict=False):
        word[2] = str(head)
    content = damaged(conllu(" ".join(map("/".join, words)), OBAMA["spacy"]).encode(), edits)
    with suppress(InputError):
        for shard in read_documents([saved(tmp_path_factory.getbasetemp(), "a.conllu", content)]):
            texts, links = dict(zip(shard.ids, shard.texts, strict=True)), run(PEOPLE, shard, method=method)[0]
            assert all(texts[doc][a:b] == text for doc, a, b, text in links["doc", "start", "end", "text"].rows())

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linking.samples import conllu, does, knowledge, run

from glofin_graph.errors import GlofinError, InputError
from glofin_graph.readers.documents import spacy_trees as parsing
from glofin_graph.readers.documents.mentions import MentionTable
from glofin_graph.readers.documents.shards import find_files, read_documents

TWO = conllu(does("The New York Mets"), does("Tom Seaver"), id="a") + conllu(does("Cubs"), id="b")
KB = knowledge("mets: New York Mets|Mets", "seaver: Tom Seaver", "york: New York")


def written(folder, name, content):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def read(*paths, **options):
    return list(read_documents(find_files(paths)[0], **options))


def marked(folder, table):
    shards = MentionTable(written(folder, "m.tsv", table)).mark(read(written(folder, "a.conllu", TWO)))
    return run(KB, *shards)[0].select("mention", "text", "entity").rows()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", TWO),
        ("a.CONLLU.gz", gzip.compress(TWO.encode())),
        ("a.conllu", "\ufeff" + TWO.replace("\n", "\r\n")),
        ("a.conllu", "\n# a title\n" + TWO.replace("\n\n", "\n\n \n").rstrip()),
    ],
)
def test_conllu_as_people_save_it(tmp_path, name, content):
    (shard,) = read(written(tmp_path, name, content))
    assert shard.ids == ["a", "b"]
    assert shard.texts == ["The New York Mets won\nTom Seaver won\n", "Cubs won\n"]


def test_ranges_empty_nodes_and_spacing_give_back_the_text(tmp_path):
    rows = [
        "1-2 Ann's _ _ _ _ _ _ _ _",
        "1 Ann Ann PROPN _ _ 3 nmod:poss _ _",
        "2 's 's PART _ _ 1 case _ _",
        "3 dog dog NOUN _ _ 0 root _ SpaceAfter=No",
        "3.1 is be AUX _ _ _ _ _ _",
        "4 ! ! PUNCT _ _ 3 punct _ _",
    ]
    (shard,) = read(written(tmp_path, "a.conllu", "\n".join(rows).replace(" ", "\t")))
    assert (shard.ids, shard.texts) == ([str(tmp_path / "a.conllu")], ["Ann's dog!\n"])
    assert shard.tokens["head"].to_list() == [2, 0, 2, 2]


@pytest.mark.parametrize(
    ("token", "words", "spans"),
    [
        ("du", "de le", ["du", "du"]),
        ("zum", "zu dem", ["zum", "zum"]),
        ("della", "di la", ["del", "la"]),
        ("Dámelo", "Da me lo", ["Dá", "me", "lo"]),
        ("DON'T", "do n't", ["DO", "N'T"]),
    ],
)
def test_a_multiword_token_keeps_the_text_as_it_is_written(tmp_path, token, words, spans):
    last = len(spans) + 1
    rows = [
        "1 port port NOUN _ _ 0 root _ _",
        f"2-{last} {token} _ _ _ _ _ _ _ _",
        *(f"{number} {word} _ ADP _ _ {last + 1} case _ _" for number, word in enumerate(words.split(), 2)),
        f"{last + 1} Havre Havre PROPN _ _ 1 nmod _ SpaceAfter=No",
        f"{last + 2} . . PUNCT _ _ 1 punct _ _",
    ]
    (shard,) = read(written(tmp_path, "a.conllu", "\n".join([*rows, "", *rows]).replace(" ", "\t")))
    (text,) = shard.texts
    assert text == f"port {token} Havre.\n" * 2
    assert [text[start:end] for start, end in shard.tokens["start", "end"].rows()] == ["port", *spans, "Havre", "."] * 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", TWO.replace("\t", " "), "line 2: CoNLL-U has 10 columns"),
        ("a.conllu", TWO.replace("\t5\tnsubj", "\t9\tnsubj"), "line 5: the head '9'"),
        ("a.conllu", TWO.replace("\t5\tnsubj", "\t_\tnsubj"), "line 5: the head '_'"),
        ("a.conllu", TWO.replace("3\tYork", "7\tYork"), "line 4: word 7 is out of turn"),
        ("a.conllu", TWO.replace("3\tYork", "x\tYork"), "line 4: 'x' is not"),
        ("a.conllu", TWO.replace("id = b", "id = a"), "line 12: the id 'a' was already used"),
        ("a.jsonl", '\n{"text": "a"', "line 2: this is not JSON"),
        ("a.jsonl", '{"body": "a"}', 'line 1: there is no "text"'),
        ("a.jsonl", '{"text": "a", "id": {"page": 1}}', 'line 1: "id" must be text or a number'),
        pytest.param(
            "a.jsonl",
            '{"text": "a", "title": ' + '{"a":' * 50_000 + "1" + "}" * 50_001,
            "line 1: this is not JSON",
            id="deep",
        ),
        ("a.txt", "one\nMartínez".encode("cp1252"), "line 2: this is not utf-8"),
        ("a.png", "", "the extension names no format"),
    ],
)
def test_a_bad_document_is_named_with_its_line(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(written(tmp_path, name, content))


def test_folders_are_searched_and_other_files_are_reported(tmp_path):
    wanted = [written(tmp_path, name, "") for name in ("a.txt", "sub/b.jsonl.gz")]
    other, _ = written(tmp_path, "c.png", ""), written(tmp_path, ".git/d.txt", "")
    assert find_files([tmp_path, wanted[0]]) == (wanted, [other])


def test_mentions_by_word_by_name_and_by_character(tmp_path):
    by_word = (
        "id\tdoc\tsentence\tstart\tend\thead\tname\nm1\ta\t1\t1\t4\t4\t\nm2\ta\t1\t2\t3\t\t\nm3\tb\t1\t1\t1\t1\tmets\n"
    )
    assert marked(tmp_path, by_word) == [
        ("m1", "The New York Mets", "mets"),
        ("m2", "New York", "york"),
        ("m3", "Cubs", "mets"),
    ]
    assert marked(tmp_path, "id\tdoc\tstart\tend\nm\ta\t22\t32\n") == [("m", "Tom Seaver", "seaver")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("m\tc\t1\t1\t1\t1", "no document has the id 'c'"),
        ("m\ta\t3\t1\t1\t1", "has no sentence 3"),
        ("m\ta\t1\t0\t1\t1", "words 0 to 1 are not among the 5"),
        ("m\ta\t1\t1\t2\t4", "the head 4 lies outside"),
        ("m\ta\t1\tx\t2\t2", "`start` is 'x'"),
        ("m\ta\t1\t\t2\t2", "`start` is empty"),
        ("ok\ta\t1\t1\t1\t1", "the id 'ok' is used twice"),
    ],
)
def test_a_bad_mention_is_named_with_its_line(tmp_path, row, message):
    with pytest.raises(InputError, match=f"m.tsv, line 3: .*{message}"):
        marked(tmp_path, f"id\tdoc\tsentence\tstart\tend\thead\nok\ta\t1\t4\t4\t4\n{row}\n")


@given(st.text(alphabet="ab .\n\r\t", max_size=60))
def test_paragraphs_lose_no_word_however_they_are_cut(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parsing, "MAX_PARAGRAPH", 8)
        parts = list(parsing.paragraphs(text))
    assert all(text[start:].startswith(part) and len(part) <= 8 for start, part in parts)
    assert "".join("".join(part.split()) for _, part in parts) == "".join(text.split())


def test_offsets_count_the_raw_text_as_it_is(tmp_path, parser):
    text = "İ 🙂  Straße\r\n\r\n  The New York\r\nMets   won, and Tom Seaver smiled.\t"
    records = [{"id": 7, "text": text}, {"text": " "}, {"id": "half", "text": "\ud83d The Mets won."}]
    lines = written(tmp_path, "b.jsonl", "\n".join(map(json.dumps, records)))
    links = run(KB, *read(written(tmp_path, "a.txt", text), lines))[0].drop_nulls("entity")
    for doc in (str(tmp_path / "a.txt"), "7"):
        spans = links.filter(doc=doc).select("start", "end").rows()
        assert [text[start:end] for start, end in spans] == ["New York\r\nMets", "Tom Seaver"]
    assert links.filter(doc="half").select("start", "entity").rows() == [(6, "mets")]


def test_markup_is_not_linked_and_offsets_count_a_markdown_file(tmp_path, parser):
    page = (
        "# News\n\n```\nMets = 1\n```\n\nThe [Mets](https://example.org/Mets/Tom) &amp; **Tom Seaver** won.\r\n\r\n"
        "- Ann left _New York_.\n"
    )
    html = "<nav><a href='/'>Mets</a></nav><p>The <b>New York Mets</b> won.</p>"
    links = run(KB, *read(written(tmp_path, "a.md", page), written(tmp_path, "b.html", html)))[0].drop_nulls("entity")
    names = ["Mets", "Tom Seaver", "New York", "New York Mets"]
    assert links["text"].to_list() == names
    assert links["start"].to_list()[:3] == [page.index("[Mets") + 1, page.index("Tom Seaver"), page.index("New York")]


def test_the_obama_sentence_from_raw_text(tmp_path, parser):
    text = "Barack Obama, president of the United States, spoke today in the Rose Garden."
    counts = run(knowledge("o: Barack Obama"), *read(written(tmp_path, "a.txt", text)), method="paper")[1].counts
    found = set(counts.filter(entity="o").select("feature", "value").rows())
    assert {("proper-head", "Obama"), ("nn", "Barack"), ("gov-nsubj", "speak"), ("appos", "president")} < found
    assert {("common-head", "president"), ("prep_of", "States")} < found


def test_a_missing_model_says_how_to_get_one(tmp_path):
    with pytest.raises(GlofinError, match=r"spacy download|\[text\]"):
        read(written(tmp_path, "a.txt", "Hello."), spacy_model=str(tmp_path / "absent"))

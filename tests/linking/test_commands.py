import gzip
import json

import polars as pl
import pytest
from linking.samples import CATEGORIES, ENTITIES, conllu, does, season
from store.test_stored_formats import restore_format_1

from glofin_graph import UsageError, files
from glofin_graph.readers.documents import shards as documents
from glofin_graph.verbs import linkable, linking_files

PROFILES = "MATCH (p:Profile) OPTIONAL MATCH (o)-->(p) RETURN o.id AS id, properties(p) AS p ORDER BY id, p.feature"


@pytest.fixture
def corpus(workspace, tmp_path):
    (tmp_path / "kb").mkdir()
    (tmp_path / "kb/entities.tsv").write_text(ENTITIES)
    (tmp_path / "kb/categories.tsv").write_text(CATEGORIES)
    workspace.load_kb("ball", tmp_path / "kb")
    (tmp_path / "season.conllu").write_text("".join(season(20)))
    (tmp_path / "news.conllu").write_text(conllu(does("The Mets", "moved=move")))
    return tmp_path / "season.conllu"


def test_link_writes_the_corpus_and_profile_prints_what_it_learned(glofin, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "SHARD_WORDS", 100)
    said = glofin("link", "ball", corpus, "-o", tmp_path / "l.tsv", "--proposals", tmp_path / "p.csv").stdout
    links = pl.read_csv(tmp_path / "l.tsv", separator="\t")
    assert links.columns[:8] == ["mention", "entity", "confidence", "doc", "start", "end", "text", "cluster"]
    assert links.height == 120
    assert set(links.filter(text="He")["entity"]) == {"seaver"}
    assert "in 20 documents" in said
    assert set(pl.read_csv(tmp_path / "p.csv")["name"]) == {"Expos", "Sox"}

    glofin("link", "ball", corpus, "-o", tmp_path / "l.jsonl.gz")
    assert pl.read_ndjson(gzip.decompress((tmp_path / "l.jsonl.gz").read_bytes())).equals(links)

    assert "pitch: 1.000" in glofin("profile", "ball", "seaver").stdout
    group = json.loads(glofin("profile", "ball", "group", "--feature", "gov-nsubj", "--json").stdout)
    assert (group["kind"], list(group["features"][0]["phi"])) == ("category", ["win", "lose"])


def test_only_the_first_link_and_retrain_change_the_profiles(workspace, cypher, corpus):
    news = corpus.with_name("news.conllu")
    assert workspace.link("ball", corpus).profiles == "learned"
    learned = cypher(PROFILES)
    applied = workspace.link("ball", news)
    assert (applied.profiles, applied.links["entity"].to_list()) == ("applied", ["mets"])
    assert cypher(PROFILES) == learned

    workspace.link("ball", news, method="paper")
    assert [row for row in cypher(PROFILES) if row["p"]["method"] == "joint"] == learned

    workspace.link("ball", news, retrain=True)
    phi = {each.feature: each.phi for each in workspace.profile("ball", "METS").features}
    assert phi["gov-nsubj"] == {"move": 1.0}
    assert cypher("MATCH (p:Profile {method: 'joint'}) RETURN count(DISTINCT p.run) AS runs") == [{"runs": 1}]


def test_a_corpus_with_no_entity_teaches_nothing(workspace, corpus):
    corpus.with_name("none.conllu").write_text(conllu("Go/VERB/0/root"))
    assert workspace.link("ball", corpus.with_name("none.conllu")).profiles == "none"
    assert workspace.link("ball", corpus).profiles == "learned"


def test_a_bad_document_loses_neither_profiles_nor_earlier_links(glofin, cypher, corpus, tmp_path):
    glofin("link", "ball", corpus, "-o", tmp_path / "l.tsv")
    before = cypher(PROFILES), (tmp_path / "l.tsv").read_text()
    (tmp_path / "bad.conllu").write_text("1 Mets")
    failed = glofin("link", "ball", corpus, tmp_path / "bad.conllu", "--retrain", "-o", tmp_path / "l.tsv", exit_code=1)
    assert "bad.conllu, line 1" in failed.stderr
    assert (cypher(PROFILES), (tmp_path / "l.tsv").read_text()) == before


def test_a_broken_pdf_is_counted_in_a_folder_and_refused_by_name(workspace, glofin, corpus, tmp_path):
    (tmp_path / "docs").mkdir()
    corpus.rename(tmp_path / "docs/season.conllu")
    (tmp_path / "docs/scan.pdf").write_text("not a PDF")
    assert workspace.link("ball", tmp_path / "docs").ignored_files == [str(tmp_path / "docs/scan.pdf")]
    assert (
        "scan.pdf" in glofin("link", "ball", tmp_path / "docs/scan.pdf", "-o", tmp_path / "l.tsv", exit_code=1).stderr
    )


def test_profiles_that_the_first_release_stored_are_applied(workspace, cypher, tmp_path):
    restore_format_1(workspace)
    stored = cypher(PROFILES)
    (tmp_path / "news.conllu").write_text(conllu(does("Google")))
    linked = workspace.link("shop", tmp_path / "news.conllu")
    assert (linked.profiles, linked.links["name"].to_list()) == ("applied", ["Google"])
    assert "win" in str(workspace.profile("shop", "Google"))
    assert cypher(PROFILES) == stored


def test_a_loaded_kbs_relations_and_descriptions_are_evidence(workspace, tmp_path):
    rows = [
        "a\tSalem\t",
        "b\tSalem\t",
        "o\tOregon\t",
        "t\tTamil Nadu\t",
        "c\tcrane\ta wading bird that nests in marshes",
        "m\tcrane\ta machine that hoists heavy loads",
    ]
    (tmp_path / "kb").mkdir()
    (tmp_path / "kb/entities.tsv").write_text("\n".join(["id\tname\tdescription", *rows]))
    (tmp_path / "kb/relations.tsv").write_text("subject\trelation\tobject\na\tin\to\nb\tin\tt\n")
    workspace.load_kb("world", tmp_path / "kb")
    stories = {"1": ("Oregon", "nested"), "2": ("Tamil Nadu", "hoisted")}
    texts = (conllu(does("Salem"), does(at), does("crane", verb, "NOUN"), id=id) for id, (at, verb) in stories.items())
    (tmp_path / "docs.conllu").write_text("".join(texts))
    assert workspace.link("world", tmp_path / "docs.conllu").links["entity"].to_list() == list("aocbtm")


def test_the_kb_is_read_again_only_after_a_write(workspace, cypher, corpus, tmp_path, monkeypatch):
    news, reads, read_kb = corpus.with_name("news.conllu"), [], linkable.read_kb
    monkeypatch.setattr(linkable, "read_kb", lambda *given: reads.append(1) or read_kb(*given))
    monkeypatch.setattr(files, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(linkable, "LARGE", 1)
    monkeypatch.setattr(linking_files, "_LARGE_BYTES", 0)
    monkeypatch.setattr(linkable, "_BRIEF_SECONDS", float("inf"))
    workspace.link("ball", corpus)
    links = workspace.link("ball", news).links
    assert workspace.link("ball", news).links.equals(links)
    workspace.close()
    assert workspace.link("ball", news).links.equals(links)
    assert len(reads) == 1

    (index,) = (tmp_path / "linking").glob("index-*.pickle")
    made = index.stat().st_mtime_ns
    cypher("CREATE (:Note)")
    assert workspace.link("ball", news).links.equals(links)
    assert (len(reads), index.stat().st_mtime_ns) == (2, made)

    workspace.close()
    index.write_bytes(b"damaged")
    assert workspace.link("ball", news).links.equals(links)
    workspace.close()
    for part in index.parent.glob("*.table"):
        part.unlink()
    assert workspace.link("ball", news).links.equals(links)
    cypher("MATCH (e:Entity {id: 'mets'}) SET e.name = 'The Amazins'")
    assert workspace.link("ball", news).links["name"].to_list() == ["The Amazins"]
    assert len({file.name.partition(".")[0] for file in index.parent.iterdir()}) == 2 and not index.exists()
    workspace.drop("kb", "ball", force=True)
    assert not (tmp_path / "linking").exists()


def test_reloading_the_kb_removes_its_profiles(workspace, cypher, corpus, tmp_path):
    workspace.link("ball", corpus)
    (tmp_path / "kb/entities.tsv").write_text(ENTITIES + "expos\tMontreal Expos\tExpos\tteam\n")
    assert workspace.load_kb("ball", tmp_path / "kb").removed
    assert cypher(PROFILES) == []


def test_glosses_that_match_found_are_evidence(workspace, tmp_path):
    (tmp_path / "entities.tsv").write_text("id\tname\taliases\tcategories\na\tcrane\tgrus\tx\nb\tcrane\tjib\tx\n")
    (tmp_path / "docs.conllu").write_text(conllu(does("The crane", "nested", "NOUN")))
    workspace.load_kb("things", tmp_path / "entities.tsv")
    bird, machine = "A wading bird that nests in marshes.", "A machine that hoists heavy loads."
    for pool, (grus, jib) in {"right": (bird, machine), "swapped": (machine, bird)}.items():
        (tmp_path / f"{pool}.tsv").write_text(f"id\ttitle\ttext\n1\tgrus\t{grus}\n2\tjib\t{jib}\n")
        workspace.load_glosses(pool, tmp_path / f"{pool}.tsv")
        workspace.match("things", pool, method="embedding")
    with pytest.raises(UsageError, match="Several pools"):
        workspace.link("things", tmp_path / "docs.conllu")
    linked = [workspace.link("things", tmp_path / "docs.conllu", pool=pool) for pool in ("right", "swapped")]
    assert [each.links["entity"][0] for each in linked] == ["a", "b"]


def test_the_browser_queries_show_the_profiles(workspace, glofin, corpus):
    workspace.link("ball", corpus)
    assert "gov-nsubj" in glofin("query", "entity-profile").stdout
    assert "New York Mets" in glofin("query", "entities-by-profile").stdout


def test_wrong_calls_say_what_to_do(glofin, corpus, tmp_path):
    def refusal(*arguments):
        return glofin(*arguments, exit_code=2).stderr

    assert "glofin link ball" in refusal("profile", "ball", "Mets")
    assert ".tsv" in refusal("link", "ball", corpus, "-o", tmp_path / "l.html")
    (tmp_path / "docs.jsonl").write_text('{"text": "Mine."}')
    assert "is an input of this command" in refusal(
        "link", "ball", tmp_path / "docs.jsonl", "-o", tmp_path / "docs.jsonl"
    )
    assert "was loaded from" in refusal("link", "ball", corpus, "-o", tmp_path / "kb/entities.tsv")
    assert "both" in refusal("link", "ball", corpus, "-o", tmp_path / "l.tsv", "--proposals", tmp_path / "l.tsv")
    glofin("link", "ball", corpus, "-o", tmp_path / "l.tsv")
    assert "no entity or category" in refusal("profile", "ball", "Yankees")
    assert "never mention it" in refusal("profile", "ball", "Brandon League")
    assert "It has " in refusal("profile", "ball", "Mets", "--feature", "gov-dobj")

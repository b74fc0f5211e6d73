"""Inexact names and facts: what is learned about them without labels, and what a curator is told."""

import itertools

import numpy as np
import polars as pl
import pytest

from glofin_graph.kb.facts import MAX_FACTS, Facts
from glofin_graph.kb.records import GlossPool, KnowledgeBase
from glofin_graph.matching import matcher, settings
from glofin_graph.matching.methods import settle
from glofin_graph.matching.options import MatchOptions
from glofin_graph.matching.posing import pose
from glofin_graph.text.differences import differences
from glofin_graph.text.variants import normal_form


def table(rows, columns):
    return pl.DataFrame(rows, columns.split(), orient="row") if rows else None


@pytest.fixture
def matches(encoder):
    """{entity: its surest match}, from rows of entities, glosses, relations and properties."""

    def run(entities, glosses, relations=None, properties=None):
        facts = table(relations, "subject relation object"), table(properties, "entity property value")
        kb = KnowledgeBase.build(pl.DataFrame(entities), None, None, *facts)
        problem = pose(kb, GlossPool.build(table(glosses, "id title text")).glosses, MatchOptions())
        found = settle(problem, matcher.match(problem, encoder), "joint").filter("chosen").sort("confidence")
        return {match["entity"]: match for match in found.to_dicts()}

    return run


def named(*names):
    return [{"id": name, "name": name} for name in names]


PARTS = [
    f"{place} {part}"
    for place, part in itertools.product(
        ["cabin", "boiler", "rudder", "galley", "anchor", "bilge", "winch", "turbine"],
        ["valve", "hatch", "gasket", "lever", "bolt", "hinge", "gauge", "filter", "cable", "flange"],
    )
]


@pytest.mark.parametrize("pool_has_both", [False, True])
def test_whether_an_added_word_makes_another_thing_is_learned(matches, pool_has_both):
    longer = PARTS[::4]
    exact = [name for name in PARTS if name not in longer]
    titles = [*exact, *(f"{name} assembly" for name in (PARTS if pool_has_both else longer))]
    found = matches(named(*PARTS), [(title, title, "A part of a ship.") for title in titles])
    assert all(found[name]["gloss"] == name for name in exact)
    taken = [name for name in longer if name in found and found[name]["gloss"] == f"{name} assembly"]
    assert len(taken) <= 2 if pool_has_both else len(taken) >= len(longer) - 2


@pytest.mark.parametrize(
    ("one", "other", "contrast"),
    [
        ("hepatitis B", "hepatitis C", True),
        ("North Korea", "South Korea", True),
        ("World War II", "World War 1", True),
        ("organic acid", "inorganic acid", True),
        ("endocytosis", "exocytosis", True),
        ("Hodgkin lymphoma", "non-Hodgkin lymphoma", True),
        ("retina layer", "retinal layer", False),
        ("masseter", "masseter muscle", False),
    ],
)
def test_which_differences_are_contrasts(one, other, contrast):
    forms = normal_form(pl.Series([one, other]))
    assert differences(forms, forms.reverse())["contrast"].to_list() == [contrast, contrast]


def test_look_alikes_get_nothing_though_nothing_else_is_offered(matches):
    pairs = [("hepatitis B", "hepatitis C"), ("upper lip", "lower lip"), ("copper sulfate", "copper sulfite")]
    glosses = [(title, title, f"A thing that is known as {title}.") for _, title in pairs]
    assert matches(named(*(name for name, _ in pairs)), glosses) == {}


def test_the_facts_decide_between_namesakes_and_are_cited(matches):
    entities = [{"id": id, "name": "Newport", "categories": ["city"]} for id in "ab"] + named("Wales", "Rhode Island")
    glosses = [("w", "Newport", "Newport is a city in Wales."), ("r", "Newport", "Newport is a city in Rhode Island.")]
    found = matches(entities, glosses, [("a", "IN", "Wales"), ("b", "IN", "Rhode Island")])
    assert {entity: match["gloss"] for entity, match in found.items()} == {"a": "w", "b": "r"}
    assert "For: the gloss names 'Wales' (IN)." in found["a"]["reasons"]


@pytest.mark.parametrize("released", ["1984", "1984-12-14", "14.12.1984"])
def test_a_year_picks_the_remake(matches, released):
    glosses = [(year, f"Dune ({year} film)", f"Dune is a {year} science fiction film.") for year in ("1984", "2021")]
    found = matches([{"id": "d", "name": "Dune", "categories": ["film"]}], glosses, None, [("d", "released", released)])
    assert found["d"]["gloss"] == "1984" and found["d"]["confidence"] > 0.9
    assert "For: the gloss gives its year, 1984 (released)." in found["d"]["reasons"]


def test_an_imported_term_keeps_its_gloss_from_others_and_gets_none(matches):
    entities = [{"id": "ours", "name": "valves", "context": False}, {"id": "theirs", "name": "Valve", "context": True}]
    assert "theirs" not in matches(entities, [("g", "Valve", "A device that controls the flow of a fluid.")])


@pytest.mark.parametrize("title", ["Stock keeping unit (SKU)", "SKU (stock keeping unit)"])
@pytest.mark.parametrize("name", ["SKU", "stock keeping unit"])
def test_a_bracketed_abbreviation_is_a_name(matches, title, name):
    assert name in matches(named(name), [("g", title, "A code that identifies one product.")])


@pytest.mark.parametrize("loosely_read", [2000, 0])
def test_untitled_glosses_in_french(matches, monkeypatch, loosely_read):
    monkeypatch.setattr(settings, "MAX_LOOSELY_READ", loosely_read)
    glosses = [
        ("v", None, "En géologie, un volcan est une montagne qui rejette de la lave."),
        ("g", None, "Les glaciers sont des masses de glace, parfois posées sur un volcan."),
    ]
    found = matches(named("Volcan", "Glacier", "Lave"), glosses)
    assert {entity: match["gloss"] for entity, match in found.items()} == {"Volcan": "v", "Glacier": "g"}


def test_a_hub_keeps_only_its_most_specific_facts():
    spokes = [f"spoke {number}" for number in range(5000)]
    relations = [*((spoke, "near", "hub") for spoke in spokes), ("hub", "in", "Peru")]
    kb = KnowledgeBase.build(
        pl.DataFrame(named("hub", "Peru", *spokes)), None, None, table(relations, "subject relation object")
    )
    facts = Facts.of(kb, pl.Series(np.flatnonzero(kb.entities["id"] == "hub"))).named
    assert facts.height == MAX_FACTS and facts["value"][0] == "Peru"


@pytest.mark.parametrize("held", [1, 2])
@pytest.mark.parametrize("given_as", ["relation", "description"])
@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("Tom Hall", "Tom Hall is an English footballer. He plays as a defender for {}.", ["Burnley", "Aston Villa"]),
        ("Main Street", "Main Street is a street with many shops. It lies in {}.", ["York", "Leeds", "Sheffield"]),
        ("retention", "The number of days for which the {} system keeps a record.", ["payroll", "accounts receivable"]),
    ],
)
def test_glosses_from_one_template_go_to_the_entities_whose_facts_they_give(
    matches, name, text, values, given_as, held
):
    ours = {f"of {value}": value for value in values[:held]}
    entities, glosses = (
        [{"id": id, "name": name} for id in ours],
        [(value, name, text.format(value)) for value in values],
    )
    facts = [(id, given_as, value) for id, value in ours.items()]
    if given_as == "relation":
        found = matches(entities + named(*ours.values()), glosses, relations=facts)
    else:
        found = matches(entities, glosses, properties=facts)
    assert {entity: match["gloss"] for entity, match in found.items()} == ours


def test_a_year_late_in_the_text_parts_two_glosses(matches):
    years = ["1950", "1984"]
    glosses = [(year, "Tom Hall", f"Tom Hall is an English footballer. He was born in {year}.") for year in years]
    entities = [{"id": year, "name": "Tom Hall"} for year in years]
    found = matches(entities, glosses, properties=[(year, "born", year) for year in years])
    assert [found[year]["gloss"] for year in years] == years


@pytest.mark.parametrize(
    "text",
    ["TBD", "n/a", "?", "To be defined.", "Order", "See purchase order.", "Order may refer to:", "No definition"],
)
def test_a_gloss_that_defines_nothing_is_not_matched_and_shuts_out_no_other(matches, text):
    empty = ("empty", "Order", text)
    assert matches(named("order"), [empty]) == {}
    assert matches(named("order"), [empty, ("real", "Orders", "A request to buy goods.")])["order"]["gloss"] == "real"


@pytest.mark.parametrize(
    ("name", "text"), [("TBD", "To be determined."), ("glimpse", "see briefly"), ("N/A", "Not applicable")]
)
def test_a_short_definition_is_no_placeholder(matches, name, text):
    assert matches(named(name), [("g", name, text)])[name]["gloss"] == "g"


def test_a_compound_turned_round_is_another_thing_unless_it_is_marked_as_inverted(matches):
    titles = ["chocolate milk", "Pressure, blood", "bone of the hand"]
    found = matches(named("milk chocolate", "blood pressure", "hand bone"), [(t, t, "A known thing.") for t in titles])
    assert sorted(found) == ["blood pressure", "hand bone"]

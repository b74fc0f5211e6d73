"""RDF in any syntax → facts: what the vocabularies of OWL, RDFS, SKOS and OBO say about terms."""

from collections.abc import Iterator, Sequence
from itertools import chain

import polars as pl

from glofin_graph.parallel import map_blocks
from glofin_graph.readers import streams
from glofin_graph.readers.class_expressions import class_expression_facts
from glofin_graph.readers.languages import best_first, in_language
from glofin_graph.readers.ntriples import BLANK, read_ntriples, split_statements, wanted_triples
from glofin_graph.readers.rdf_documents import jsonld_as_quads, rdfxml_as_quads
from glofin_graph.readers.reading import Source, counted
from glofin_graph.readers.terms import Facts, stated
from glofin_graph.readers.turtle import turtle_as_quads
from glofin_graph.readers.vocabulary import CLASS_TYPES, NOT_TERMS, OWN_WORDS, PREDICATES, SKOS_CONCEPT, UNIVERSAL

_AS_QUADS = {"turtle": turtle_as_quads, "rdfxml": rdfxml_as_quads, "jsonld": jsonld_as_quads}

_subject, _predicate, _object = pl.col("subject"), pl.col("predicate"), pl.col("object")


def read_rdf(sources: Sequence[Source]) -> Facts:
    """The files are one graph: an IRI is the same thing in each of them, and a blank node is not."""
    triples = pl.concat(
        part.with_columns(_apart(_subject, number), pl.when("literal").then(_object).otherwise(_apart(_object, number)))
        if number
        else part
        for number, source in enumerate(sources)
        for part in _triples(source)
    )
    said = _ByPredicate(triples)
    not_terms = pl.concat(
        [
            said.links("type").filter(_object.str.contains(NOT_TERMS)).select("subject"),
            said.links("of_property").select("subject"),
            said.links("note", "xl_name", "xl_alias").select(subject="object"),
        ]
    )
    expressions = class_expression_facts(sources[0], triples)
    texts, foreign = _texts(said, sources[0].options.language)
    facts = pl.concat([*_structure(said), expressions.lazy(), *texts])
    facts = facts.remove(pl.col("id").str.starts_with(BLANK) | pl.col("id").is_in(UNIVERSAL))
    link = pl.col("fact").is_in(["parent", "disjoint", "type"])
    facts = facts.remove(link & (pl.col("value").str.starts_with(BLANK) | pl.col("value").is_in(UNIVERSAL)))
    facts = facts.join(not_terms, left_on="id", right_on="subject", how="anti", maintain_order="left")
    rows, untranslated = pl.collect_all([facts, foreign.join(not_terms, on="subject", how="anti")], engine="in-memory")
    tags = ", ".join(untranslated["language"].unique().sort().head(10))
    advice = f"in other languages than {sources[0].options.language!r} ({tags}); --language picks one."
    return Facts(
        rows,
        counted(untranslated["subject"].n_unique(), f"term has text only {advice}", f"terms have text only {advice}"),
    )


def _triples(source: Source) -> Iterator[pl.DataFrame]:
    if source.format == "ntriples":
        yield from read_ntriples(source, PREDICATES)
        return
    good = 0
    for triples, statements, bad in map_blocks(_from_quads, source, chain(_AS_QUADS[source.format](source), [b""])):
        for _ in range(bad):
            source.skip("an IRI holds '<', '>' or a line break. Percent-encode it.", None)
        good += statements
        yield triples
    source.finish(good)


def _from_quads(source: Source, quads: bytes) -> tuple[pl.DataFrame, int, int]:
    """The wanted triples, and how many statements were good and bad."""
    terms, bad = split_statements(streams.line_table(source, quads, 1))
    return wanted_triples(terms, PREDICATES), terms.height, len(bad)


def _apart(nodes: pl.Expr, file: int) -> pl.Expr:
    return nodes.str.replace(f"^{BLANK}", f"{BLANK}{file} ")


class _ByPredicate:
    def __init__(self, triples: pl.DataFrame) -> None:
        self.parts, self.none = triples.partition_by("predicate", "literal", as_dict=True), triples.clear()

    def has(self, predicate: str) -> bool:
        return any(key[0] == predicate for key in self.parts)

    def links(self, *predicates: str) -> pl.LazyFrame:
        return self._find(predicates, literal=False).lazy()

    def literals(self, *predicates: str) -> pl.DataFrame:
        return self._find(predicates, literal=True)

    def _find(self, predicates: Sequence[str], *, literal: bool) -> pl.DataFrame:
        return pl.concat(self.parts.get((predicate, literal), self.none) for predicate in predicates)


def _structure(said: _ByPredicate) -> list[pl.LazyFrame]:
    types, subclasses, disjoint = said.links("type"), said.links("subclass"), said.links("disjoint", "complement")
    broader = pl.concat(
        [
            said.links("broader").select("subject", "object"),
            said.links("narrower").select(subject="object", object="subject"),
        ]
    )
    classes = pl.concat([types.filter(_object.is_in(CLASS_TYPES)), subclasses, disjoint]).select("subject")
    concepts = pl.concat(
        [
            types.filter(object=SKOS_CONCEPT).select("subject"),
            said.links("in_scheme").select("subject"),
            broader.select("subject"),
            broader.select(subject="object"),
        ]
    )
    # A class or a concept may have a type of its own; that does not make it an instance.
    typed = types.remove(_object.str.contains(OWN_WORDS) & ~_object.str.contains("#(?:NamedIndividual|Thing)$"))
    typed = typed.join(classes, on="subject", how="anti")
    # An equivalent in an ontology that is not here adds nothing.
    same = said.links("equivalent").join(classes, left_on="object", right_on="subject", how="semi")
    deprecated = said.literals("deprecated").lazy().filter(_object.str.to_lowercase().is_in(["true", "1"]))
    return [
        stated(classes, "class", "subject"),
        stated(concepts, "concept", "subject"),
        stated(typed.join(concepts, on="subject", how="anti"), "instance", "subject"),
        stated(typed.remove(_object.str.contains(OWN_WORDS)), "type", "subject", "object"),
        stated(pl.concat([subclasses, same]), "parent", "subject", "object"),
        stated(same, "parent", "object", "subject"),
        stated(broader, "parent", "subject", "object"),
        stated(disjoint, "disjoint", "subject", "object"),
        stated(deprecated, "obsolete", "subject"),
        stated(subclasses.filter(_object.str.ends_with("oboInOwl#ObsoleteClass")), "obsolete", "subject"),
        stated(types.filter(_object.str.ends_with("owl#DeprecatedClass")), "obsolete", "subject"),
    ]


def _texts(said: _ByPredicate, language: str) -> tuple[list[pl.LazyFrame], pl.LazyFrame]:
    """Names, aliases and glosses in the language, and the subjects that have names or glosses only in others."""

    def texts(*predicates: str, by_node: str) -> pl.LazyFrame:
        """SKOS-XL labels and some definitions are nodes that hold their text."""
        held = said.literals("text").lazy().rename({"subject": "node"}).drop("predicate")
        nodes = said.links(by_node).select("subject", "predicate", node="object").join(held, on="node").drop("node")
        return pl.concat([said.literals(*predicates).lazy(), nodes])

    fits = in_language(language)
    # Where a file has definitions, its comments are only comments.
    has_definitions = said.has("definition")
    names = best_first(texts("name", "label", by_node="xl_name"), language, _predicate == "label")
    glosses = texts("definition" if has_definitions else "comment", by_node="definition")
    best = best_first(glosses.filter(fits), language)
    facts = [
        stated(names.filter(fits | _subject.is_first_distinct()), "name", "subject", "object"),
        stated(texts("alias", by_node="xl_alias").filter(fits), "alias", "subject", "object"),
        stated(best, "gloss", "subject", "object"),
    ]
    foreign = pl.concat(
        rows.remove(fits).join(rows.filter(fits), on="subject", how="anti") for rows in (names, glosses)
    )
    return facts, foreign

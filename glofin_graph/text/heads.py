"""The phrase that a bare sentence defines (paper 3.2), found by the patterns of English definitions."""

import polars as pl

from glofin_graph.text.names import name_key

_OPENING = 400  # characters; a subject with its dates and other names ends within them
_VERB = r"\s(?:is|are|was|were|refers? to|means|denotes|describes|has|have|consists?|comprises|began|became)\b"
_OTHER_VERB = r"^([\p{Lu}\d].{2,}?),?\s(?:[a-z]+(?:ed|es|ts|ns|ms|ds|ks|ze)|took|won|can|may|will)\b"
_SENTENCE_END = r"([a-z0-9]{4}\"?)\. \p{Lu}.*"
_TERM = r"^([^:;]{1,80}?)\s*(?::|\s[-–—]+|\t)\s"
_ASIDE = r"\s*(?:\([^()]*\)|\[[^\[\]]*\])"
_FIELD = r"^(?:In|Within|According to|Under|For) [^,]{1,60},\s*"
_OTHER_NAME = (
    r"(?:known|called|referred to|abbreviated|shortened|styli[sz]ed|credited)"
    r"(?: (?:\w+ly|also|worldwide))?(?: (?:as|to|by (?:his|her|their|the|its) (?:\w+ )?name(?: of)?))?"
    r"(?: simply| just)?,? ([^,;()]+)"
)
_ARTICLE = r"^(?:The|An?|the|an?)\s+(?:(?:term|word|phrase|name)\s+)?"
_HONORIFIC = r"^(?:(?:Sir|Dame|Lord|Dr\.?|Saint|Professor|General|Captain) )+"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III|IV|Inc|Ltd|LLC|plc|Co|Corp|Corporation|Company|Limited|[A-Z]?[A-Z]BE|CH|FRS)\.?)+$"
_NICKNAME = r"""["“']([^"“”]+)["”']"""
_PERSON = r"\bborn\b|\d{4}\s*[-–—]|(?:is|was) an? [^.]*?\b[a-z]{2,}(?:er|or|ist|ress|ian)\b"


def with_heads(glosses: pl.DataFrame, names: pl.Series) -> pl.DataFrame:
    """Give each gloss that has no `title` its head phrase."""
    untitled = glosses["title"].is_null().arg_true()
    if untitled.is_empty():
        return glosses
    return glosses.with_columns(
        glosses["title"].clone().scatter(untitled, find_heads(glosses["text"][untitled], names))
    )


def find_heads(texts: pl.Series, names: pl.Series) -> pl.Series:
    """Each text's head phrase: the first reading that is one of the `names`, or else its plain subject."""
    readings = _readings(texts)
    known = names.to_frame("name").select(key=name_key(pl.col("name"))).unique()
    named = (
        readings.with_row_index()
        .unpivot(index="index", value_name="head")
        .drop_nulls()
        .unique(["index", "head"], keep="first", maintain_order=True)
        .with_columns(key=name_key(pl.col("head")))
        .join(known, on="key", how="semi", maintain_order="left")
        .unique("index", keep="first")
    )
    found = readings.with_row_index().join(named, on="index", how="left", maintain_order="left")
    return found.select(pl.coalesce("head", "term", "bare")).to_series()


def _readings(texts: pl.Series) -> pl.DataFrame:
    """One column for each way to read the opening, the most literal first."""
    opening, clause, subject, bare, short = map(pl.col, ("opening", "clause", "subject", "bare", "short"))
    plain = (
        opening.str.replace_all(_ASIDE, "")
        .str.replace_all(_ASIDE, "")
        .str.replace(_FIELD, "")
        .str.replace(_SENTENCE_END, "$1")
    )
    term = opening.str.extract(_TERM)
    person = opening.str.contains(_PERSON) & short.str.contains(r"^\p{Lu}\S*(?: \S+){1,4}$") & (subject == bare)
    surname = short.str.extract(r"((?: (?:van|von|de|del|der|di|da|le|la))* \S+)$")

    def without_article(phrase: pl.Expr) -> pl.Expr:
        return phrase.str.strip_chars(' "“”').str.replace(_ARTICLE, "")

    return (
        texts.str.slice(0, _OPENING)
        .str.strip_chars()
        .to_frame("opening")
        .lazy()
        .with_columns(clause=pl.coalesce(plain.str.extract(f"^(.+?),?{_VERB}"), plain.str.extract(_OTHER_VERB)))
        .with_columns(
            subject=clause.str.replace(r"(?:[,;]| or | \(| (?:also|\w+ly|better|best) (?:known|called)).*", "")
        )
        .with_columns(bare=without_article(subject))
        .with_columns(short=bare.str.replace(_HONORIFIC, "").str.replace(_SUFFIX, ""))
        .with_columns(person=person)
        .select(
            whole=clause,
            term=pl.when(~term.str.contains(_VERB) & ~term.str.contains(r"\([^)]*$")).then(term),
            subject=subject,
            bare=bare,
            other=without_article(
                opening.str.replace(f"{_VERB}.*", "").str.extract(_OTHER_NAME).str.replace(" or .*", "")
            ),
            alternative=without_article(clause.str.extract(r" or (?:simply )?([^,;]+)")),
            short=short,
            undotted=bare.str.replace_all(".", "", literal=True),
            named=bare.str.extract(r"^(.+ .*\p{Lu}.*) [a-z]+$"),
            initial=pl.when("person").then(short.str.extract(r"^(\S+ \p{Lu})\S+ ") + surname),
            nickname=pl.when("person").then(short.str.extract(_NICKNAME) + surname),
            first_name=pl.when("person").then(short.str.extract(r"^(\S+)") + surname),
            middle_name=pl.when("person").then(short.str.extract(r"^\S+ (\S+) ") + surname),
            official=bare.str.extract(r"^(?:\p{Lu}\S+ )?(?:City|Republic|Kingdom|State|Commonwealth) of (?:the )?(.+)"),
            singular=pl.when(~opening.str.contains(r"^[^.]*?\s(?:is|was)\b")).then(bare.str.strip_suffix("s")),
        )
        .collect()
    )

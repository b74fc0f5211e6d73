"""Parses a definition: its subject, what is said of that, and the words that tell what sort of thing it is.

The patterns are English. A text in another language is taken from its start.
"""

import polars as pl

from glofin_graph.parallel import sliced
from glofin_graph.text.languages.english import defining
from glofin_graph.text.languages.english import definitions as english
from glofin_graph.text.names import fold, qualifier, without_qualifier, words
from glofin_graph.text.stems import each_word
from glofin_graph.text.variants import normal_words

MAX_DEFINITION_CHARACTERS = 200
_MAX_SUBJECT_CHARACTERS = 160
_SENTENCE_END = r"([a-z0-9]{4}\"?)\. \p{Lu}.*"
_ASIDE = r"\s*(?:\([^()]*\)|\[[^\[\]]*\])"


def without_asides(texts: pl.Expr) -> pl.Expr:
    """Without brackets, two deep."""
    return texts.str.replace_all(_ASIDE, "").str.replace_all(_ASIDE, "")


def first_sentence(texts: pl.Expr) -> pl.Expr:
    return texts.str.replace(_SENTENCE_END, "$1")


def years(texts: pl.Expr) -> pl.Expr:
    return texts.str.extract_all(r"\b(?:1\d{3}|20\d\d)\b").cast(pl.List(pl.Int32))


def defines_nothing(titles: pl.Expr, texts: pl.Expr) -> pl.Expr:
    """A placeholder ('TBD', '?', the title again), a pointer ('See invoice.'), or a list of the title's meanings."""
    short = pl.when(texts.str.len_bytes() <= MAX_DEFINITION_CHARACTERS).then(texts.str.strip_chars())
    return pl.any_horizontal(
        ~short.str.contains(r"[\p{L}\p{N}]"),
        fold(short).str.contains(f"^(?:{defining.PLACEHOLDER})$"),
        short.str.strip_chars_end(".").str.to_lowercase() == titles.str.to_lowercase(),
        short.str.contains(defining.POINTER),
        short.str.contains(defining.DISAMBIGUATES),
        qualifier(titles) == defining.DISAMBIGUATION,
    ).fill_null(False)


def statement(texts: pl.Expr) -> pl.Expr:
    """'X is a Y' → a struct of the `subject` and what is `said` of it, less a copula; nulls if there is no verb."""
    parts = texts.str.extract_groups(rf"(?s)^(?<subject>.+?),?\s(?<said>(?:{english.VERB})\b.*)")
    return parts.struct.with_fields(pl.field("said").str.replace(rf"^(?:{english.COPULA})\b\s*", ""))


@sliced
def definitions(glosses: pl.DataFrame) -> pl.Series:
    """'Help (album)': 'Help (1965) is a record by …' → '(album) a record by …'.

    Without its subject, a gloss cannot resemble an entity merely by repeating the name that they share.
    """
    text = pl.col("text").fill_null("").str.head(2000).str.replace_all(r"\s+", " ")
    parts = glosses.select("title", text=text, parts=statement(without_asides(text))).unnest("parts")
    subject, said = pl.col("subject"), pl.col("said")
    named = words(subject).list.set_intersection(words(without_qualifier(pl.col("title")))).list.len() > 0
    plain = ~subject.str.contains(english.RELATIVE) | subject.str.contains(",") & subject.str.contains(r"^\p{Lu}")
    is_subject = named & plain & (subject.str.len_chars() <= _MAX_SUBJECT_CHARACTERS) & (said.str.len_chars() > 2)
    definition = pl.when(is_subject).then(said).otherwise("text").str.head(MAX_DEFINITION_CHARACTERS)
    return parts.select(
        definition=pl.concat_str("(" + qualifier(pl.col("title")) + ") ", definition, ignore_nulls=True)
    ).to_series()


def defining_phrase(definitions: pl.Expr) -> pl.Expr:
    """The first noun phrase, such as 'large black bird' or 'poet, critic and editor'."""
    opening = without_asides(definitions.str.to_lowercase()).str.strip_chars_start()
    phrase = opening.str.replace(english.EMPTY_OPENING, "").str.replace(f"(?:{english.PHRASE_END}).*", "")
    return phrase.str.replace(english.PARTICIPLES, "").str.extract(r"^\s*((?:\S+ ?){0,12})")


def label(definitions: pl.Expr) -> pl.Expr:
    """The words of a leading bracket: the title's qualifier, or a field such as '(botany)'."""
    return words(definitions.str.extract(r"^\(([^()]*)\)"))


@sliced
def cues(definitions: pl.Series) -> pl.Series:
    """For each definition, its words as `role:word`. A word counts for more where it heads the defining phrase."""
    parts = definitions.to_frame("text").select(
        all=words(pl.col("text")), phrase=words(defining_phrase(pl.col("text"))), label=label(pl.col("text"))
    )
    parts = parts.with_columns(each_word(parts[name], normal_words).alias(f"normal_{name}") for name in parts.columns)
    word, normal_phrase, normal_label = pl.element(), pl.col("normal_phrase"), pl.col("normal_label")
    phrase, opening = pl.col("phrase"), pl.col("all").list.slice(pl.col("label").list.len(), 3)
    roles = [
        pl.col("normal_all").list.eval("word:" + word),
        pl.concat_list(normal_phrase, normal_label).list.eval("phrase:" + word),
        pl.concat_list(normal_phrase.list.tail(1), normal_label.list.tail(1)).list.eval("head:" + word),
        "first:" + phrase.list.first(),
        "ending:" + phrase.list.last().str.tail(3),
        "opening:" + opening.list.head(1).list.join(" "),
        "opening:" + opening.list.head(2).list.join(" "),
        "opening:" + opening.list.join(" "),
    ]
    return parts.select(cues=pl.concat_list(roles).list.drop_nulls().list.unique()).to_series()


@sliced
def main_nouns(definitions: pl.Series) -> pl.Series:
    """The last words of each defining phrase and of its label: 'actor' in 'film and stage actor'."""
    phrases = words(defining_phrase(pl.col("text"))), label(pl.col("text"))
    return definitions.to_frame("text").select(pl.concat_list(part.list.tail(1) for part in phrases)).to_series()


@sliced
def head_nouns(definitions: pl.Series) -> pl.Series:
    """For each definition, the phrases that may name its subject's category: 'bird', 'black bird'."""
    phrase = defining_phrase(pl.col("text"))
    parts = definitions.to_frame("text").select(phrase=phrase, label=label(pl.col("text")))
    last = words(pl.col("phrase"))
    ends = [part.list.join(" ") for part in (last.list.tail(1), last.list.tail(2), pl.col("label").list.tail(2))]
    items = pl.col("phrase").str.extract_all(english.LIST_ITEM).list.eval(pl.element().str.extract(r"(\w+)"))
    return parts.select(
        heads=pl.concat_list(*ends, items, pl.col("label").list.tail(1)).list.filter(pl.element() != "").list.unique()
    ).to_series()

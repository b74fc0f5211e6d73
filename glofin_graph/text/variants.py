"""The other ways to write a name: plurals, spellings, word orders, shorter forms and acronyms."""

import threading
import unicodedata
from collections.abc import Mapping
from functools import cache

import polars as pl

from glofin_graph.parallel import sliced
from glofin_graph.text.languages.english import names as english
from glofin_graph.text.names import fold, without_qualifier
from glofin_graph.text.stems import each_word

_GREEK = {
    letter: f" {unicodedata.name(letter).split()[-1].lower().replace('lamda', 'lambda')} "
    for letter in "αβγδεζηθικλμνξοπρστυφχψω"
}
_LOADING = threading.Lock()
_GREEK_WORD = r"\p{Greek}{2}"
_CAPITALISED = r"\p{Lu}[\p{L}'’-]*\.?"


def name_words(names: pl.Expr) -> pl.Expr:
    """A name's words in their order, without case, accents or punctuation: 'U.S. Army's' → ['us', 'army']."""
    visible = names.str.replace_all(r"\p{Cf}|['’]s\b|['’]S\b", "").str.replace_all("&", " and ", literal=True)
    undotted = visible.str.replace_all(r"\b(\p{Lu})\.(\p{Lu})\.(?:(\p{Lu})\b\.?)?(?:(\p{Lu})\b\.?)?", "$1$2$3$4 ")
    return fold(undotted).str.extract_all(r"\S+")


def normal_words(words: pl.Series) -> pl.Series:
    """Word by word, the form that its variants share: singular, in American spelling, with Greek letters spelled."""
    if words.is_empty():  # compiling the patterns would be most of a small job's time
        return words
    word = pl.col("word")
    table = words.to_frame("word").with_columns(word.replace(english.SAME_WORDS))
    plurals = table.filter(word.str.contains(english.PLURAL_ENDING), word.str.len_chars() > 3)["word"].unique()
    table = table.select(word.replace(plurals, _singulars(plurals)))
    for british, american in english.SPELLINGS.items():
        table = table.select(word.str.replace(british, american))
    spelled = word.str.replace_many(_GREEK).str.replace_all(r" +", " ").str.strip_chars()
    table = table.select(word=pl.when(word.str.contains(_GREEK_WORD)).then(word).otherwise(spelled))
    numbered = word.replace(english.SAME_WORDS | english.NUMBERS).str.replace(english.ORDINAL_ENDING, "$1")
    return table.select(numbered).to_series()


@sliced
def normal_form(names: pl.Series) -> pl.Series:
    """Each name's normal words, in their order, as one text. Letters and digits are parted: 'IL6' → 'il 6'."""

    def parted(words: pl.Series) -> pl.Series:
        return normal_words(words).str.replace_all(r"(\p{L})(\d)", "$1 $2").str.replace_all(r"(\d)(\p{L})", "$1 $2")

    return each_word(names.to_frame("name").select(name_words(pl.col("name"))).to_series(), parted).list.join(" ")


def abbreviated(forms: pl.Series) -> pl.Series:
    """Normal forms, with a few phrases as they are usually shortened: 'united state army' → 'us army'."""
    padded = {f" {phrase} ": f" {short} " for phrase, short in english.SAME_PHRASES.items()}
    return (" " + forms + " ").str.replace_many(padded).str.strip_chars()


def spelling_key(forms: pl.Expr) -> pl.Expr:
    """Of normal forms: the same for 'e-mail' and 'email', but not for '1.2' and '12'."""
    return forms.str.replace_all(r"(\d) (\d)", "$1.$2").str.replace_all(" ", "", literal=True)


def order_key(forms: pl.Expr) -> pl.Expr:
    """Of normal forms: the same for 'bone of the hand' and 'hand bone'. Numbers keep their order."""
    words = forms.str.replace_all(rf"\b(?:{'|'.join(english.FILLERS - {'a'})}) |\b\d+\b", "").str.extract_all(r"\S+")
    return words.list.sort().list.join(" ") + "|" + forms.str.extract_all(r"\b\d+\b").list.join(" ")


@sliced
def variant_key(names: pl.Series) -> pl.Series:
    """One key for a name's plurals, spellings and word orders."""
    return normal_form(names).to_frame("form").select(order_key(pl.col("form"))).to_series()


def uninverted(names: pl.Expr) -> pl.Expr:
    """'Austen, Jane' → 'Jane Austen'; null for a name without exactly one comma."""
    inverted = r"^([^,]+), ([^,]+)$"
    return pl.when(names.str.contains(inverted)).then(names.str.replace(inverted, "$2 $1"))


def without_legal_suffix(names: pl.Expr) -> pl.Expr:
    """'Siemens AG' → 'Siemens'; null for a name that has none."""
    forms = "|".join(r"\.?".join(form) for form in sorted(english.LEGAL_FORMS))
    return names.str.extract(rf"^(.*?[\p{{Lu}}\d].*?)(?:,? (?:& )?(?i:{forms})\.?)+$")


def shorter_forms(names: pl.Expr) -> dict[str, pl.Expr]:
    """By what they leave out, the shorter ways to write a name. Each is null where it does not apply."""

    def rewritten(pattern: str, replacement: str) -> pl.Expr:
        return pl.when(names.str.contains(pattern)).then(names.str.replace(pattern, replacement))

    honorifics, generations = ("|".join(sorted(words)) for words in (english.HONORIFICS, english.GENERATIONS))
    return {
        "suffix": pl.coalesce(without_legal_suffix(names), names.str.extract(rf"^(.+?),? (?i:{generations})\.?$")),
        "honorific": names.str.extract(rf"^(?i:{honorifics})\.? (\p{{Lu}}\S+ \p{{Lu}}.*)$"),
        "article": names.str.extract(rf"^(?i:{'|'.join(sorted(english.ARTICLES))}) (.+)$"),
        "place": names.str.extract(r"^(\p{Lu}[^,]*), \p{Lu}.*$"),
        "bracket": names.str.extract(r"^([^()]+\w)\([^()]+\)$"),
        "middle initial": rewritten(rf"^({_CAPITALISED}) (?:\p{{Lu}}\.? ?)+ ({_CAPITALISED})$", "$1 $2"),
        "middle name": rewritten(rf"^({_CAPITALISED}) (\p{{Lu}})\p{{L}}+ ({_CAPITALISED})$", "$1 $2 $3"),
        "given name": rewritten(rf"^(\p{{Lu}})\p{{L}}+ ({_CAPITALISED})$", "$1 $2"),
        "given names": rewritten(rf"^(\p{{Lu}})\p{{L}}+ (\p{{Lu}})\p{{L}}*\.? ({_CAPITALISED})$", "$1 $2 $3"),
    }


def initials(forms: pl.Expr) -> pl.Expr:
    """Of normal forms: 'department of energy' → 'de', and null for a single word."""
    bare = forms.str.replace_all(rf"\b(?:{'|'.join(sorted(english.CONNECTIVES))}) ", "")
    return pl.when(bare.str.contains(" ", literal=True)).then(bare.str.replace_all(r"(\S)\S* ?", "$1"))


def is_code(names: pl.Expr) -> pl.Expr:
    """By its spelling alone, whether a name is a code or an acronym, such as TP53, CAT or U.S.A."""
    return without_qualifier(names).str.contains(r"^\p{Lu}(?:[.-]?[\p{Lu}\d]){1,6}\.?$")


def _singulars(words: pl.Series) -> pl.Series:
    """The dictionary's singular. A word that it does not know loses a plain -s."""
    lemmas = dictionary() if len(words) else {}
    known = pl.Series([_lemma(lemmas, word) for word in words], dtype=pl.String).str.to_lowercase()
    same_word = known.str.head(1) == words.str.head(1)  # the dictionary also takes 'was' to 'be'
    return known.zip_with(same_word.fill_null(True), words).fill_null(words.str.replace(english.REGULAR_PLURAL, "$1"))


def _lemma(lemmas: Mapping[str, str], word: str) -> str | None:
    """The dictionary knows 'Americans' for a plural, but takes 'americans' for a word of its own."""
    return word[:-1] if lemmas.get(word.title()) == word[:-1].title() else lemmas.get(word)


def dictionary() -> Mapping[str, str]:
    """Each English word form with its lemma."""
    with _LOADING:  # else each thread would load it
        return _dictionary()


@cache
def _dictionary() -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")

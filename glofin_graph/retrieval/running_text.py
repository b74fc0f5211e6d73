"""Finds names in running text: as they are written or in a variant, also in scripts that put no spaces between words.

Names are kept as sorted keys, which serve as a trie: from each word of the text, a span grows for as long as some key
begins with it. So the work follows the text, and hardly the number of names.
"""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from glofin_graph.text.names import fold, without_qualifier
from glofin_graph.text.variants import is_code, normal_form, shorter_forms, uninverted

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]"

_LETTER = rf"[\p{{L}}\p{{N}}\p{{M}}--{UNSPACED}]"
_WORD = rf"{UNSPACED}\p{{M}}*|(?:\p{{Lu}}\.){{2,}}|{_LETTER}+(?:[+#]+(?:\B|$))?"
PIECE = rf"{_WORD}|\s+|(?s:.)"  # any text is a run of these
_PAUSE = r"[.,;:!?()\[\]|。，、；：！？]|\n\s*\n"
_ABBREVIATED = r"^(?:\p{Lu}\p{Ll}?|Mrs|Prof)$"  # a full stop after it is no pause
_SHORTER = ("suffix", "honorific", "middle initial")
_TEXTS_AT_ONCE = 40_000  # all the words of a large pool would not fit in memory


def find_names(texts: pl.Series, names: pl.Series) -> pl.DataFrame:
    """Every occurrence, nested and overlapping ones too, in order, whatever its letter case.

    The columns are `text` and `name` (rows), `start` and `end` (characters, the end excluded), and `source`, which is
    "exact" or "variant".
    """
    finder, firsts = NameFinder.of(names), range(0, max(len(texts), 1), _TEXTS_AT_ONCE)
    return pl.concat(_occurrences(finder, texts[first : first + _TEXTS_AT_ONCE], first) for first in firsts)


def _occurrences(finder: NameFinder, texts: pl.Series, first_row: int) -> pl.DataFrame:
    form = pl.col("form")
    words = (
        texts.to_frame("form")
        .with_row_index("group", first_row)
        .with_columns(form.str.extract_all(PIECE))
        .explode("form")
        .drop_nulls()
        .with_columns(end=form.str.len_chars().cum_sum().over("group"))
        .filter(form != " ")
    )
    spans = finder.find(words).join(finder.key_of_name.to_frame("key").with_row_index("name"), on="key")
    first, last = words[spans["first"]], words[spans["last"]]
    start = first["end"] - first["form"].str.len_chars()
    found = spans.select("name", "source", text=first["group"], start=start, end=last["end"])
    return found.select("text", "start", "end", "name", "source").sort("text", "start", "end", "name")


def exact_key(forms: pl.Expr) -> pl.Expr:
    """`fold`, with a space around each letter of an unspaced script. It is empty for punctuation."""
    key = fold(forms).str.replace_all(rf"{UNSPACED}\p{{M}}*", " $0 ").str.replace_all("  ", " ").str.strip_chars()
    return pl.when(forms.str.contains(r"[\p{L}\p{N}]")).then(key).otherwise(pl.lit(""))


@dataclass(frozen=True, eq=False)
class NameFinder:
    """`keys` has each distinct exact `key`, sorted, and the `pauses` (commas and the like) that its names hold.

    `variants` has each `variant`, sorted, and the rows of the `keys` that it stands for.
    """

    keys: pl.DataFrame
    variants: pl.DataFrame
    key_of_name: pl.Series

    @classmethod
    def of(cls, names: pl.Series) -> NameFinder:
        name = pl.col("name")
        table = names.to_frame("name").select(without_qualifier(name).fill_null(""))
        table = table.with_columns(key=exact_key(name), pauses=name.str.count_matches(_PAUSE))
        keys = table.group_by("key").agg(pl.col("pauses").max()).sort("key").rechunk()
        table = table.select(name, key=(pl.col("key").rank("dense") - 1))
        shorter = shorter_forms(name)
        closed = pl.when(name.str.contains(r"\p{L}-\p{Ll}")).then(name.str.replace_all(r"(\p{L})-(\p{Ll})", "$1$2"))
        forms = [
            pl.when(~(is_code(name) & name.str.ends_with("S"))).then(name),  # AIDS is no plural
            uninverted(name),
            closed,
            *(shorter[kind] for kind in _SHORTER),
        ]
        written = pl.concat(table.select("key", form=form).drop_nulls() for form in forms)
        variants = written.select(variant=_variant_key(written["form"]), keys="key")
        variants = variants.filter(pl.col("variant").str.contains(r"\p{L}"))  # a lone 4 is no variant of "fourth"
        return cls(keys, variants.unique().group_by("variant").agg("keys").sort("variant").rechunk(), table["key"])

    def find(self, words: pl.DataFrame) -> pl.DataFrame:
        """The spans of `words` that are names: `first` and `last` (rows), `key` (a row of `keys`) and `source`.

        `words` has a `form` for each word or mark of the text, and a `group` that no span leaves. An optional `lemma`
        may stand for the last word of an exact name.
        """
        form = pl.col("form")
        after_abbreviation = (form == ".") & form.shift().str.contains(_ABBREVIATED).fill_null(False)
        pause = form.str.contains(_PAUSE) & ~form.str.contains(r"[\p{L}\p{N}]") & ~after_abbreviation
        words = words.with_row_index("row").with_columns(
            exact=_by_distinct(words["form"], _exact_key),
            lemma=_by_distinct(words["lemma"], _exact_key) if "lemma" in words.columns else None,
            variant=_by_distinct(words["form"], _variant_key),
            pauses=pause.cum_sum(),
            hyphenated=form.shift(-1).is_in(["-", "‐"]),
        )
        possessive = form.str.contains(r"^['’][sS]$") | ((form == "s") & form.shift().is_in(["'", "’"]))
        exact = _spans(self.keys["key"], words.with_columns(word="exact", hyphenated=False))
        varied = _spans(self.variants["variant"], words.filter(~possessive).with_columns(word="variant", lemma=None))
        varied = varied.with_columns(key=self.variants["keys"].gather(varied["key"])).explode("key").drop_nulls()
        spans = pl.concat([exact.with_columns(source=pl.lit("exact")), varied.with_columns(source=pl.lit("variant"))])
        crossed = words["pauses"].gather(spans["last"]) - words["pauses"].gather(spans["first"])
        return (
            spans.filter(crossed <= self.keys["pauses"].gather(spans["key"]))
            .unique(["first", "last", "key"], keep="first", maintain_order=True)
            .sort("first", "last", maintain_order=True)
        )


def rows_among(keys: pl.Series, wanted: pl.Series) -> pl.Series:
    """The row of each wanted text among the sorted keys; null where it is absent."""
    if keys.is_empty():
        return pl.repeat(None, len(wanted), dtype=pl.UInt32, eager=True)
    row, following = _following(keys, wanted)
    return pl.select(pl.when(following == wanted).then(row)).to_series()


def _spans(keys: pl.Series, words: pl.DataFrame) -> pl.DataFrame:
    """`first`, `last` and `key` for each run of a group's words that spells one of the sorted keys."""
    words = words.filter(pl.col("word") != "").with_columns(goes_on=pl.col("group") == pl.col("group").shift(-1))
    growing = words.select(first="row", at=pl.int_range(pl.len()), opening=pl.lit(""))
    found = [pl.DataFrame(schema=dict.fromkeys(["first", "last", "key"], pl.UInt32))]
    while growing.height and len(keys):
        here = words[growing["at"]]
        whole = growing["opening"] + here["word"]
        endings = [whole, growing["opening"] + here["lemma"]] if here["lemma"].count() else [whole]
        for ending in endings:
            key = _by_distinct(ending, lambda texts: rows_among(keys, texts))
            found.append(growing.select("first", last=here["row"], key=key).drop_nulls())
        grown = growing.with_columns(pl.col("at") + 1, opening=whole)
        spaced = grown.with_columns(pl.col("opening") + " ").filter(here["goes_on"])
        growing = pl.concat([spaced, grown.filter(here["goes_on"] & here["hyphenated"])])
        growing = growing.filter(_by_distinct(growing["opening"], lambda texts: _opens_a_key(keys, texts)))
    return pl.concat(found)


def _opens_a_key(keys: pl.Series, texts: pl.Series) -> pl.Series:
    return pl.select(pl.lit(_following(keys, texts)[1]).str.starts_with(pl.lit(texts))).to_series()


def _following(keys: pl.Series, texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    """For each text, the first key that does not sort before it, and its row. The last key stands in for none."""
    rows = keys.search_sorted(texts, side="left").clip(upper_bound=len(keys) - 1)
    return rows, keys.gather(rows)


def _by_distinct(texts: pl.Series, compute: Callable[[pl.Series], pl.Series]) -> pl.Series:
    distinct = texts.drop_nulls().unique().to_frame("text")
    computed = distinct.with_columns(value=compute(distinct["text"]))
    return texts.to_frame("text").join(computed, on="text", how="left", maintain_order="left")["value"]


def _exact_key(forms: pl.Series) -> pl.Series:
    return forms.to_frame("form").select(exact_key(pl.col("form"))).to_series()


def _variant_key(forms: pl.Series) -> pl.Series:
    parted = forms.str.replace_all(r"(\p{Ll})(\p{Lu}\p{Ll})", "$1 $2")  # LaGuardia
    return _exact_key(normal_form(parted).fill_null(""))

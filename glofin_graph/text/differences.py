"""The words by which two names differ, and whether those make them the names of different things."""

import polars as pl

from glofin_graph.parallel import sliced
from glofin_graph.text.languages.english import names as english
from glofin_graph.text.stems import stem_words

_LEAST_ROOT = 4  # letters after a prefix
_NUMBER = r"^(?:\d+|[a-z])$"  # a lone letter numbers things too: vitamin C


def differences(left: pl.Series, right: pl.Series) -> pl.DataFrame:
    """Row by row, for two columns of normal forms.

    left, right: the words that only this side has, sorted.
    kin: how many more differ only in their endings.
    contrast: the sides differ by numbers, opposites or prefixes, or by a negation.
    numbered: only one side has a number of its own.
    """
    sides = pl.DataFrame({"left": content_words(left), "right": content_words(right)})
    own = sides.select(
        left=pl.col("left").list.set_difference("right"), right=pl.col("right").list.set_difference("left")
    ).with_row_index()
    crossed = own.explode("left").explode("right").drop_nulls()
    judged = crossed.select("left", "right").unique()
    judged = judged.with_columns(contrast=_contrast(), kin=roots(judged["left"]) == roots(judged["right"]))
    related = crossed.join(judged.filter(pl.col("contrast") | pl.col("kin")), on=["left", "right"])
    kin = related.filter("kin", ~pl.col("contrast")).group_by("index").agg(left_kin="left", right_kin="right")

    def has(side: str, test: pl.Expr) -> pl.Expr:
        return pl.col(side).list.eval(test).list.any()

    number, negation = pl.element().str.contains(_NUMBER), pl.element().is_in(english.NEGATIONS)
    return own.join(kin, on="index", how="left", maintain_order="left").select(
        *(pl.col(side).list.set_difference(pl.col(f"{side}_kin").fill_null([])).list.sort() for side in sides.columns),
        kin=pl.col("left_kin").list.len().fill_null(0),
        contrast=pl.col("index").is_in(related.filter("contrast")["index"].implode())
        | (has("left", negation) != has("right", negation)),
        numbered=has("left", number) != has("right", number),
    )


@sliced
def content_words(forms: pl.Series) -> pl.Series:
    """Of normal forms, the words that are more than grammar."""
    grammar = rf"\b(?:{'|'.join(sorted(english.CONNECTIVES))}) "
    return forms.str.replace_all(grammar, "").str.extract_all(r"\S+").fill_null([])


def roots(words: pl.Series) -> pl.Series:
    """The same for a noun and its adjective, which a stemmer keeps apart: retina, retinal."""
    return stem_words(words.str.replace(english.WORD_CLASS_ENDING, "$1"))


def _contrast() -> pl.Expr:
    left, right = pl.col("left"), pl.col("right")
    groups = {word: str(at) for at, group in enumerate(english.OPPOSITES) for word in group}
    opposite = left.replace_strict(groups, default="left") == right.replace_strict(groups, default="right")
    longest_first = "|".join(sorted(english.PREFIXES, key=lambda prefix: (-len(prefix), prefix)))
    left_root, right_root = (word.str.extract(rf"^(?:{longest_first})(.{{{_LEAST_ROOT},}})$") for word in (left, right))
    prefixed = (left_root == right_root) | (left_root == right) | (left == right_root)
    return opposite | prefixed.fill_null(False) | (left.str.contains(_NUMBER) & right.str.contains(_NUMBER))

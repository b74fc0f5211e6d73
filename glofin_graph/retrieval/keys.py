"""Pairs of names that share a key: the same name, or a variant of it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import polars as pl

from glofin_graph.errors import GlofinError
from glofin_graph.parallel import each_text, sliced
from glofin_graph.retrieval import settings
from glofin_graph.retrieval.names import Names
from glofin_graph.text.variants import initials, is_code, normal_form, order_key, shorter_forms, spelling_key

SWAPPED = "swapped"
_COMPOUND = r"^\p{L}\p{Ll}{2,}[ -]\p{Ll}{3,}$"  # a shorter word is mostly a code, which may stand anywhere
_FORM = pl.col("form")
Keying = Callable[[Names], pl.DataFrame]


def exact_pairs(left: Names, right: Names) -> pl.DataFrame:
    """`left` and `right` rows that are equal but for case, accents, punctuation and a trailing (qualifier)."""
    return _met(left, right, _EXACT)


def variant_pairs(left: Names, right: Names) -> pl.DataFrame:
    """`left` and `right` rows with their `variation`: 'spelling', 'order', or what a shorter form leaves out.

    Only one of the two is ever shortened, so 'Portland, Maine' meets 'Portland' but not 'Portland, Oregon'.
    A bare compound that is turned round is SWAPPED, and mostly another thing: 'chocolate milk', 'milk chocolate'.
    """
    pairs = _met(left, right, _VARIANTS).unique(["left", "right"], keep="first", maintain_order=True)
    ours, theirs = (
        names.written[pairs[side]].str.contains(_COMPOUND) for side, names in (("left", left), ("right", right))
    )
    swapped = (pl.col("variation") == "order") & pl.lit(ours & theirs)
    return pairs.with_columns(variation=pl.when(swapped).then(pl.lit(SWAPPED)).otherwise("variation"))


def acronym_pairs(left: Names, right: Names) -> pl.DataFrame:
    """`left` and `right` rows of which one is a code, made of the other's initials. Most are so by chance."""
    return _met(left, right, _ACRONYMS)


def _exact(names: Names) -> pl.DataFrame:
    return names.keys.to_frame("key").with_row_index("row")


def _spelled(names: Names) -> pl.DataFrame:
    return _keyed(names.forms, spelling_key)


def _ordered(names: Names) -> pl.DataFrame:
    """With its qualifier too, for 'Revenue (net)' has the words of 'net revenue'."""
    qualified = names.written.to_frame("name").with_row_index("row").filter(names.written != names.bare)
    whole = qualified.with_columns(form=normal_form(qualified["name"])).select("row", key=order_key(_FORM))
    return pl.concat([_keyed(names.forms, order_key), whole])


def _shortened(names: Names) -> pl.DataFrame:
    @sliced
    def keys(rows: pl.DataFrame) -> pl.DataFrame:
        forms = rows.select("row", **shorter_forms(pl.col("name")))
        forms = forms.unpivot(index="row", variable_name="variation").drop_nulls()
        return forms.with_columns(form=normal_form(forms["value"])).select("row", "variation", key=spelling_key(_FORM))

    return keys(names.bare.to_frame("name").with_row_index("row"))


def _codes(names: Names) -> pl.DataFrame:
    coded = each_text(names.written, is_code)
    return _keyed(names.forms.set(~coded.fill_null(False), ""), spelling_key)


def _initials(names: Names) -> pl.DataFrame:
    return _keyed(names.forms, initials)


class Meeting(NamedTuple):
    """Two names are a pair where a `first` key of either is a `second` key of the other."""

    first: Keying
    second: Keying
    variation: str | None = None  # unless the keys come with their own


_EXACT = (Meeting(_exact, _exact),)
_VARIANTS = (
    Meeting(_spelled, _spelled, "spelling"),
    Meeting(_shortened, _spelled),
    Meeting(_ordered, _ordered, "order"),
)
_ACRONYMS = (Meeting(_codes, _initials),)
MEETINGS = _EXACT + _VARIANTS + _ACRONYMS


def _met(left: Names, right: Names, meetings: tuple[Meeting, ...]) -> pl.DataFrame:
    @cache
    def keys(keying: Keying, names: Names) -> pl.DataFrame:
        return keying(names)

    def sides(meeting: Meeting, names: Names, others: Names) -> tuple[pl.DataFrame, pl.DataFrame]:
        first = keys(meeting.first, names)  # often there is none, and the others' keys need not be made
        return first, keys(meeting.second, others) if first.height else first["row", "key"]

    found = []
    for meeting in meetings:
        ways = [_joined(*sides(meeting, left, right))]
        if meeting.first is not meeting.second:
            ways.append(_joined(*reversed(sides(meeting, right, left))))
        pairs = pl.concat(ways)
        found.append(pairs.with_columns(variation=pl.lit(meeting.variation)) if meeting.variation else pairs)
    return pl.concat(found)


def _keyed(forms: pl.Series, key: Callable[[pl.Expr], pl.Expr]) -> pl.DataFrame:
    filled = forms.to_frame("form").with_row_index("row").filter(_FORM != "")
    return filled.select("row", key=each_text(filled["form"], key))


def _joined(left: pl.DataFrame, right: pl.DataFrame) -> pl.DataFrame:
    left, right = left.join(right, on="key", how="semi"), right.join(left, on="key", how="semi")
    counts = left.group_by("key").len("left").join(right.group_by("key").len("right"), on="key")
    pairs = counts["left"].cast(pl.Int64) * counts["right"]
    if pairs.sum() > settings.MAX_PAIRS:
        key, here, there = counts.row(pairs.arg_max() or 0)
        raise GlofinError(
            f"There are {pairs.sum():,} candidate pairs, and the limit is {settings.MAX_PAIRS:,}. The name {key!r} "
            f"alone stands {here:,} times on one side and {there:,} on the other. Remove it if it is a placeholder, "
            "or split the pool."
        )
    joined = left.rename({"row": "left"}).join(right.rename({"row": "right"}), on="key")
    return joined.select("left", "right", pl.exclude("left", "right", "key")).sort("left", "right", maintain_order=True)

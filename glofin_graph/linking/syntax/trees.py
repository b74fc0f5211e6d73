"""Dependency trees in one scheme, whichever they came in: Stanford's collapsed labels, as in the paper (3.2)."""

from dataclasses import dataclass

import polars as pl

from glofin_graph.retrieval.running_text import exact_key
from glofin_graph.text.languages.english.grammar import COPULA

_STANFORD = {
    **dict.fromkeys(["compound", "flat", "flat:name", "flat:foreign"], "nn"),
    **dict.fromkeys(["nmod:poss", "det:poss"], "poss"),
    **dict.fromkeys(["obl:tmod", "obl:npmod", "obl:unmarked", "obl"], "npadvmod"),
    **dict.fromkeys(["acl:relcl", "relcl"], "rcmod"),
    "compound:prt": "prt",
    "det:predet": "predet",
    "cc:preconj": "preconj",
    "nmod:desc": "title",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "obl:agent": "agent",
    "obj": "dobj",
    "dative": "iobj",
    "nummod": "num",
}
_LABEL, _HEAD, _ROW = pl.col("label"), pl.col("head"), pl.col("row")


@dataclass(frozen=True)
class Trees:
    """A shard's tokens as lists. `key` is a word's share of a name's key, and empty for punctuation.

    `stand_in` is the word that heads a name now, for the first word that headed it in Universal Dependencies.
    """

    doc: list[int]
    sentence: list[int]
    start: list[int]
    end: list[int]
    form: list[str]
    written: list[str]
    lemma: list[str]
    key: list[str]
    lemma_key: list[str]
    pos: list[str]
    tag: list[str]
    label: list[str]
    head: list[int]
    stand_in: list[int]
    children: list[tuple[int, ...]]

    @classmethod
    def of(cls, collapsed: pl.DataFrame) -> Trees:
        words = pl.concat([collapsed["form"], collapsed["lemma"]]).unique()
        keys = words.to_frame().select(exact_key(pl.first()))
        columns = collapsed.select(
            *("doc", "start", "end", "form", "written", "lemma", "pos", "tag", "label", "head", "stand_in"),
            sentence=(pl.col("word") == 1).cum_sum(),
            key=pl.col("form").replace_strict(words, keys.to_series(), return_dtype=pl.String),
            lemma_key=pl.col("lemma").replace_strict(words, keys.to_series(), return_dtype=pl.String),
        ).to_dict(as_series=False)
        children: list[tuple[int, ...]] = [()] * collapsed.height  # lists would keep the garbage collector busy
        for row, head in enumerate(columns["head"]):
            if head != row:
                children[head] += (row,)
        return cls(**columns, children=children)

    def capitalised(self, row: int) -> bool:
        return self.form[row][:1].isupper()

    def opens_sentence(self, row: int) -> bool:
        while row and self.sentence[row - 1] == self.sentence[row] and not self.key[row - 1]:
            row -= 1
        return not row or self.sentence[row - 1] != self.sentence[row]

    def top(self, first: int, last: int) -> int:
        """The word that heads a span: of those that depend on nothing inside it, the last noun, or else the last."""
        span = range(first, last + 1)
        outward = [row for row in span if self.key[row] and (self.head[row] == row or self.head[row] not in span)]
        nouns = [row for row in outward if self.pos[row] in ("NOUN", "PROPN")]
        return (nouns or outward or [last])[-1]

    def words(self, first: int, last: int) -> list[str]:
        return " ".join(self.key[first : last + 1]).split()


def collapse(tokens: pl.DataFrame) -> pl.DataFrame:
    """Names are headed by their last word, prepositions become labels, and a predicate governs its subject."""
    tokens = tokens.with_columns(_LABEL.str.to_lowercase(), row=pl.int_range(pl.len(), dtype=pl.Int32))
    tokens = _fold_case_markers(_head_names_last(_join_symbols(tokens)))
    tokens = tokens.with_columns(_LABEL.replace(_STANFORD).str.replace(r":.*", ""))
    return _raise_predicates(_fold_prepositions(tokens))


def _child(tokens: pl.DataFrame, chosen: pl.Expr, which: pl.Expr) -> pl.Expr:
    """For each word, `which` of its chosen dependents; null if it has none."""
    found = tokens.filter(chosen, _HEAD != _ROW).group_by("head").agg(found=which)
    return pl.lit(tokens.join(found, left_on="row", right_on="head", how="left", maintain_order="left")["found"])


def _join_symbols(tokens: pl.DataFrame) -> pl.DataFrame:
    """Tokenizers part "C#" into a letter and a mark. The letter becomes the whole name, with the mark's place."""
    form, start, end = pl.col("form"), pl.col("start"), pl.col("end")
    touches = (start == end.shift()) & (pl.col("doc") == pl.col("doc").shift())
    goes_on = (touches & form.str.contains(r"^\w")).shift(-1, fill_value=False)
    is_symbol = form.str.contains(r"^[#+]+$") & touches & form.shift().str.contains(r"\p{L}\d*$") & ~goes_on
    tokens = tokens.with_columns(symbol=is_symbol.fill_null(False))
    symbol, named = pl.col("symbol"), pl.col("symbol").shift(-1, fill_value=False)
    whole, raised = form + form.shift(-1), named & (_HEAD == _ROW + 1)
    head = pl.when(raised).then(_HEAD.shift(-1)).when(symbol).then(_ROW - 1).otherwise(_HEAD)
    return tokens.with_columns(
        *(pl.when(named).then(whole).otherwise(column).alias(column) for column in ("form", "written", "lemma")),
        end=pl.when(named).then(end.shift(-1)).otherwise(end),
        pos=pl.when(named).then(pl.lit("PROPN")).when(symbol).then(pl.lit("PUNCT")).otherwise("pos"),
        label=pl.when(raised).then(_LABEL.shift(-1)).when(symbol).then(pl.lit("punct")).otherwise(_LABEL),
        head=head - symbol.gather(head).cast(pl.Int32),
    )


def _head_names_last(tokens: pl.DataFrame) -> pl.DataFrame:
    flat = _LABEL.str.starts_with("flat") & (pl.col("pos") == "PROPN") & (_ROW > _HEAD)
    tokens = tokens.with_columns(stand_in=_child(tokens, flat, _ROW.max()).fill_null(_ROW))
    stand_in = pl.col("stand_in")
    heir, deposed = (stand_in.gather(_HEAD) == _ROW) & (_HEAD != _ROW), stand_in != _ROW
    return tokens.with_columns(
        head=pl.when(deposed)
        .then(stand_in)
        .when(heir)
        .then(stand_in.gather(_HEAD.gather(_HEAD)))
        .otherwise(stand_in.gather(_HEAD)),
        label=pl.when(deposed).then(pl.lit("flat")).when(heir).then(_LABEL.gather(_HEAD)).otherwise(_LABEL),
    )


def _fold_case_markers(tokens: pl.DataFrame) -> pl.DataFrame:
    """Universal Dependencies hangs a preposition from its noun."""
    marker = _child(tokens, (_LABEL == "case") & (pl.col("pos") != "PART"), pl.col("form").last().str.to_lowercase())
    marked = _LABEL.is_in(["nmod", "obl", "obl:arg"]) & marker.is_not_null()
    return tokens.with_columns(label=pl.when(marked).then("prep_" + marker).otherwise(_LABEL))


def _fold_prepositions(tokens: pl.DataFrame) -> pl.DataFrame:
    """spaCy hangs a noun from its preposition."""
    governed = _LABEL == "pobj"
    named = pl.when(_LABEL == "agent").then(_LABEL).otherwise("prep_" + pl.col("form").str.to_lowercase())
    spent = _child(tokens, governed, _ROW.first()).is_not_null()
    return tokens.with_columns(
        head=pl.when(governed).then(_HEAD.gather(_HEAD)).otherwise(_HEAD),
        label=pl.when(governed).then(named.gather(_HEAD)).when(spent).then(pl.lit("case")).otherwise(_LABEL),
    )


def _raise_predicates(tokens: pl.DataFrame) -> pl.DataFrame:
    """spaCy hangs both sides of "X is Y" from the verb."""
    copula = pl.col("lemma").gather(_HEAD).str.to_lowercase() == COPULA
    predicate = _child(tokens, _LABEL.is_in(["attr", "acomp"]) & copula, _ROW.first())
    subject = _child(tokens, _LABEL == "nsubj", _ROW.first())
    tokens = tokens.with_columns(heir=pl.when(subject.is_not_null()).then(predicate))
    heir = pl.col("heir")
    deposed, raised = heir.is_not_null(), heir.gather(_HEAD) == _ROW
    follows = (_LABEL == "nsubj") & heir.gather(_HEAD).is_not_null()
    above = _HEAD.gather(_HEAD)
    return tokens.with_columns(
        head=pl.when(deposed)
        .then(heir)
        .when(raised)
        .then(pl.when(above == _HEAD).then(_ROW).otherwise(above))
        .when(follows)
        .then(heir.gather(_HEAD))
        .otherwise(_HEAD),
        label=pl.when(deposed).then(pl.lit("cop")).when(raised).then(_LABEL.gather(_HEAD)).otherwise(_LABEL),
    )

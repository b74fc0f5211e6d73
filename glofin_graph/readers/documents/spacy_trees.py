"""Raw text, parsed by spaCy."""

import os
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from glofin_graph.documents import TOKEN_COLUMNS, Shard
from glofin_graph.errors import GlofinError
from glofin_graph.readers.documents.markdown_offsets import places_in_source
from glofin_graph.retrieval.running_text import PIECE, UNSPACED

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_MODEL = "en_core_web_sm"
UNUSED_COMPONENTS = ["ner"]
BATCH_PARAGRAPHS = 32
MAX_VOCABULARY = 500_000  # a pipeline remembers every word it meets, so at this many it is loaded afresh
MAX_PARAGRAPH = 20_000  # characters; the parser's memory grows with them

_STRINGS = {"form": "ORTH", "lemma": "LEMMA", "pos": "POS", "tag": "TAG", "label": "DEP"}
_PARAGRAPH = re.compile(r"\S(?:.*\S)?(?:[^\S\n]*\n[^\S\n]*\S(?:.*\S)?)*")
_SEGMENTING = ("zh", "ja", "th")  # the languages whose pipelines find the words of an unspaced script
_idle: defaultdict[str, list[Language]] = defaultdict(list)
_loading = threading.Lock()


@dataclass(frozen=True)
class Text:
    """One document, and where it starts."""

    id: str
    path: Path
    line: int | None
    text: str
    markdown: str | None = None  # what the text was read from; offsets count this

    @property
    def words(self) -> int:
        return len(self.text) // 5 + 1


def model_name(named: str | None) -> str:
    return named or os.environ.get("GLOFIN_SPACY_MODEL") or DEFAULT_MODEL


def parse_texts(model: str, documents: list[Text]) -> Shard:
    """Offsets count the characters of each text exactly as it was given."""
    places = [(doc, *part) for doc, document in enumerate(documents) for part in paragraphs(document.text)]
    # Line breaks and tabs become spaces, one for one, because the parser was not trained on them.
    texts = (re.sub(r"\s", " ", text) for _, _, text in places)
    attributes: list[int | str] = [*_STRINGS.values(), "HEAD", "IDX", "SENT_START", "IS_SPACE"]
    with _borrow(model) as pipeline:
        arrays = [parsed.to_array(attributes) for parsed in pipeline.pipe(texts, batch_size=BATCH_PARAGRAPHS)]
        table = np.concatenate([np.empty((0, len(attributes)), np.uint64), *arrays])
        codes, inverse = np.unique(table[:, : len(_STRINGS)], return_inverse=True)
        strings = pl.Series([pipeline.vocab.strings[code] for code in codes.tolist()], dtype=pl.String)
        segments = pipeline.lang in _SEGMENTING
    step, offset, opens, blank = table[:, len(_STRINGS) :].astype(np.int64).T
    doc, base = np.repeat(np.array([place[:2] for place in places]).reshape(-1, 2), list(map(len, arrays)), axis=0).T

    row, kept = np.arange(len(table)), blank == 0
    head = row + step
    head = np.where(kept[head], head, head[head])
    head = np.where(kept[head], head, row)
    columns = {name: strings.gather(inverse[:, column]) for column, name in enumerate(_STRINGS)}
    numbers = {"doc": doc, "block": (opens == 1).cumsum(), "head": kept.cumsum()[head] - 1, "start": base + offset}
    tokens = pl.DataFrame({**columns, **numbers}).filter(kept)
    tokens = (tokens if segments else _letter_by_letter(tokens)).with_columns(
        written="form",
        sentence=pl.col("block").rle_id().over("doc") + 1,
        word=pl.int_range(1, pl.len() + 1).over("doc", "block"),
        end=pl.col("start") + pl.col("form").str.len_chars(),
    )
    return Shard(
        [document.id for document in documents],
        [document.markdown or document.text for document in documents],
        _placed_in_markdown(tokens.select(TOKEN_COLUMNS.names()).cast(TOKEN_COLUMNS), documents),
    )


def _letter_by_letter(tokens: pl.DataFrame) -> pl.DataFrame:
    """A pipeline for a spaced language takes a whole Chinese clause for a word. Part it, so that names can be found."""
    form, split = pl.col("form"), pl.col("split")
    tokens = tokens.with_row_index("token").with_columns(split=form.str.contains(UNSPACED))
    if not tokens["split"].any():
        return tokens
    parts = pl.when(split).then(form.str.extract_all(PIECE)).otherwise(pl.concat_list(form))
    tokens = tokens.with_columns(form=parts).explode("form")
    row, length = pl.int_range(pl.len()), form.str.len_chars()
    governor = tokens["token"].search_sorted(tokens["head"].cast(pl.UInt32), side="left")
    pos = pl.when(form.str.contains(r"^\p{Lu}")).then(pl.lit("PROPN")).otherwise(pl.lit("X"))
    opens = (pl.col("block") != pl.col("block").shift()) | form.shift().str.contains("^[。！？]$")
    return tokens.with_columns(
        start=pl.col("start") + length.cum_sum().over("token") - length,
        block=opens.fill_null(True).cum_sum(),
        head=pl.when(split).then(row).otherwise(governor),
        lemma=pl.when(split).then(form).otherwise("lemma"),
        pos=pl.when(split).then(pos).otherwise("pos"),
        tag=pl.when(split).then(pl.lit("XX")).otherwise("tag"),
        label=pl.when(split).then(pl.lit("dep")).otherwise("label"),
    )


def _placed_in_markdown(tokens: pl.DataFrame, documents: list[Text]) -> pl.DataFrame:
    doc, start, end = (tokens[column].to_numpy().copy() for column in ("doc", "start", "end"))
    for number, document in enumerate(documents):
        if document.markdown:
            starts, ends = places_in_source(document.text, document.markdown)
            rows = doc == number
            start[rows], end[rows] = starts[start[rows]], ends[end[rows] - 1]
    return tokens.with_columns(start=start, end=end)


def paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Runs of lines with their offsets. An overlong run is cut after a sentence or, failing that, a word."""
    for found in _PARAGRAPH.finditer(text):
        start, end = found.span()
        while end - start > MAX_PARAGRAPH:
            limit = start + MAX_PARAGRAPH
            breaks = (text.rfind(mark, start, limit) + len(mark) for mark in (".\n", ". ", "\n", " "))
            cut = next((place for place in breaks if place > start + 1), limit)
            yield start, text[start:cut]
            start = cut
        yield start, text[start:end]


@contextmanager
def _borrow(model: str) -> Iterator[Language]:
    """A pipeline that no other thread is using."""
    with _loading:
        pipeline = _idle[model].pop() if _idle[model] else load_pipeline(model)
    yield pipeline
    if len(pipeline.vocab) < MAX_VOCABULARY:
        _idle[model].append(pipeline)


def load_pipeline(model: str) -> Language:
    try:
        import spacy
    except ImportError:
        raise GlofinError(
            "Raw text needs spaCy: run pip install '.[text]' in the checkout. Files in CoNLL-U need no parser."
        ) from None
    try:
        pipeline = spacy.load(os.path.expanduser(model), exclude=UNUSED_COMPONENTS)  # noqa: PTH111 - may be a name
    except OSError:
        raise GlofinError(
            f"spaCy has no model '{model}'. Run `python -m spacy download {DEFAULT_MODEL}`,"
            " or name a model or its folder with --spacy-model or GLOFIN_SPACY_MODEL."
        ) from None
    if not any("token.dep" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
        raise GlofinError(f"The spaCy model '{model}' has no parser. Name one that has, such as {DEFAULT_MODEL}.")
    return pipeline

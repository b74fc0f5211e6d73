"""Texts as sentence vectors, for both matching and linking."""

import os
from collections.abc import Sequence

import numpy as np

from glofin_graph.arrays import Floats, unit
from glofin_graph.errors import GlofinError
from glofin_graph.files import cache_folder
from glofin_graph.parallel import cores, map_blocks
from glofin_graph.progress import step
from glofin_graph.text.model_files import DEFAULT_MODEL
from glofin_graph.text.sentence_model import Word, find_model, load_model
from glofin_graph.text.vector_cache import open_cache

_BLOCK = 512
_STORED = np.dtype("<f2")


class Encoder:
    """A sentence model, by its name on the Hugging Face hub or its folder. It is loaded when first needed."""

    def __init__(self, model: str | None = None) -> None:
        self.name = model or os.environ.get("GLOFIN_ENCODER") or DEFAULT_MODEL

    @property
    def fingerprint(self) -> str:
        """Identifies the model by its content, wherever it is kept."""
        return find_model(self.name).fingerprint

    def encode(self, texts: Sequence[str | Word]) -> Floats:
        """One unit float32 row for each text, or word in a text. A row depends on its own text alone."""
        distinct: dict[str | Word, int] = {}
        rows = np.fromiter((distinct.setdefault(text, len(distinct)) for text in texts), np.int64, len(texts))
        return unit(self._stored(list(distinct))[rows].astype(np.float32))

    def _stored(self, texts: list[str | Word]) -> Floats:
        missing = np.ones(len(texts), dtype=bool)
        with open_cache(cache_folder() / "vectors" / f"{self.fingerprint}.sqlite") as cache:
            # With every vector cached, the network is never loaded.
            dimensions = cache.vector_bytes() // _STORED.itemsize or load_model(self.name).dimensions
            vectors = np.empty((len(texts), dimensions), dtype=_STORED)
            for row, vector in cache.read(list(map(_cached_as, texts))):
                vectors[row], missing[row] = np.frombuffer(vector, dtype=_STORED), False
            rows = np.flatnonzero(missing)
            if rows.size:
                load_model(self.name)  # once, before the threads all ask for it
                size = min(_BLOCK, -(-len(rows) // cores()))  # a few texts fill the cores too
                places = [rows[start : start + size] for start in range(0, len(rows), size)]
                blocks = [[texts[row] for row in place] for place in places]
                encoded = map_blocks(_encode_block, (self.name, self.fingerprint), blocks)
                with step("Encoding sentences", len(rows)) as advance:
                    for place, block, found in zip(places, blocks, encoded, strict=True):
                        vectors[place] = found
                        cache.write(list(map(_cached_as, block)), [vector.tobytes() for vector in found])
                        advance(len(block))
        return vectors


def _cached_as(text: str | Word) -> str:
    return text if isinstance(text, str) else f"\0{text.start}-{text.end}\0{text.text}"


def _encode_block(wanted: tuple[str, str], texts: list[str | Word]) -> Floats:
    name, fingerprint = wanted
    if find_model(name).fingerprint != fingerprint:  # on a cluster, each worker finds the model for itself
        raise GlofinError(
            f"A Dask worker's copy of the sentence model '{name}' differs from this machine's. Give every worker the "
            "same files, and start it again."
        )
    model = load_model(name)
    return np.array([model.vector(text) for text in texts], dtype=_STORED)

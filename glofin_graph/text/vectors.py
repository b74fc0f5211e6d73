"""Texts as sentence vectors, for both matching and linking."""

import os
from collections.abc import Sequence

import numpy as np

from glofin_graph.arrays import Floats, unit
from glofin_graph.files import cache_folder
from glofin_graph.parallel import map_blocks
from glofin_graph.progress import step
from glofin_graph.text.sentence_model import load_model
from glofin_graph.text.vector_cache import open_cache

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_BLOCK = 512
_STORED = np.dtype("<f2")


class Encoder:
    """A sentence model, by its name on the Hugging Face hub or its folder. It is loaded when first needed."""

    def __init__(self, model: str | None = None) -> None:
        self.name = model or os.environ.get("GLOFIN_ENCODER") or DEFAULT_MODEL

    @property
    def fingerprint(self) -> str:
        """Identifies the model by its content, wherever it is kept."""
        return load_model(self.name).fingerprint

    def encode(self, texts: Sequence[str]) -> Floats:
        """One unit float32 row for each text. A row depends on its own text alone."""
        distinct: dict[str, int] = {}
        rows = np.fromiter((distinct.setdefault(text, len(distinct)) for text in texts), np.int64, len(texts))
        return unit(self._stored(list(distinct))[rows].astype(np.float32))

    def _stored(self, texts: list[str]) -> Floats:
        vectors = np.empty((len(texts), load_model(self.name).dimensions), dtype=_STORED)
        missing = np.ones(len(texts), dtype=bool)
        with open_cache(cache_folder() / "vectors" / f"{self.fingerprint}.sqlite") as cache:
            for row, vector in cache.read(texts):
                vectors[row], missing[row] = np.frombuffer(vector, dtype=_STORED), False
            rows = np.flatnonzero(missing)
            if rows.size:
                places = [rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK)]
                blocks = [[texts[row] for row in place] for place in places]
                encoded = map_blocks(_encode_block, self.name, blocks)
                with step("Encoding sentences", len(rows)) as advance:
                    for place, block, found in zip(places, blocks, encoded, strict=True):
                        vectors[place] = found
                        cache.write(block, [vector.tobytes() for vector in found])
                        advance(len(block))
        return vectors


def _encode_block(name: str, texts: list[str]) -> Floats:
    model = load_model(name)
    return np.array([model.vector(text) for text in texts], dtype=_STORED)

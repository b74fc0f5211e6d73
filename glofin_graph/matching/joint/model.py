"""All that a fit learns, and its form as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats
from glofin_graph.errors import UsageError
from glofin_graph.matching.joint.classifier import FOLDS, Features, Fold
from glofin_graph.matching.joint.towers import Tower
from glofin_graph.matching.joint.weights import Weights
from glofin_graph.text.vectors import Encoder

Arrays: TypeAlias = Mapping[str, np.ndarray[Any, Any]]

_FORMAT = "joint 1"
_REFIT = "Match again without --reuse-model."


@dataclass(frozen=True, eq=False)
class Model:
    spellings: Mapping[str, str]
    features: Features
    folds: list[Fold]
    name_weights: Floats
    gloss_weights: Floats
    weights: Weights
    twin_rate: float

    def to_arrays(self, encoder: Encoder) -> Arrays:
        arrays = {
            "format": np.array(_FORMAT),
            "encoder": np.array([encoder.name, encoder.fingerprint]),
            "spellings": np.array(list(self.spellings.items()), dtype=str).reshape(-1, 2),
            "centre": self.features.centre,
            "whitening": self.features.whitening,
            "cues": np.array(self.features.cues.to_list(), dtype=str),
            "categories": np.array(self.features.categories.to_list(), dtype=str),
            "name_weights": self.name_weights,
            "gloss_weights": self.gloss_weights,
            "twin_rate": np.array(self.twin_rate),
            **vars(self.weights),
        }
        for number, fold in enumerate(self.folds):
            arrays |= {f"reference{number}": fold.reference, f"shares{number}": fold.shares}
            for side, tower in ("glosses", fold.glosses), ("kinds", fold.kinds):
                arrays[f"{side}_dense{number}"] = tower.dense
                arrays[f"{side}_sparse{number}"] = tower.sparse.astype(np.float16)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays, encoder: Encoder) -> "Model":
        if str(arrays.get("format")) != _FORMAT:
            raise UsageError(f"The saved model is not one of this version's method 'joint'. {_REFIT}")
        name, fingerprint = arrays["encoder"]
        if fingerprint != encoder.fingerprint:
            raise UsageError(f"The saved model was fitted with another sentence model, '{name}'. {_REFIT}")

        def tower(side: str, number: int) -> Tower:
            return Tower(arrays[f"{side}_dense{number}"], arrays[f"{side}_sparse{number}"].astype(np.float32))

        cues, categories = (pl.Series(arrays[key].tolist(), dtype=pl.String) for key in ("cues", "categories"))
        return cls(
            dict(arrays["spellings"].tolist()),
            Features(arrays["centre"], arrays["whitening"], cues, categories),
            [
                Fold(tower("glosses", n), tower("kinds", n), arrays[f"reference{n}"], arrays[f"shares{n}"])
                for n in range(FOLDS)
            ],
            arrays["name_weights"],
            arrays["gloss_weights"],
            Weights(arrays["given_all"], arrays["given_forms"], arrays["prior"]),
            float(arrays["twin_rate"]),
        )

"""The faults of the KB that a fit comes across: wrong categories, and one thing held twice."""

import numpy as np
import polars as pl
from scipy.special import expit

from glofin_graph.arrays import Floats, Ints
from glofin_graph.matching.faults import DUPLICATE, WRONG_CATEGORY
from glofin_graph.matching.joint.classifier import kind_fit, likeliest_kinds
from glofin_graph.matching.joint.inference import Beliefs, Scene, Signals
from glofin_graph.matching.joint.model import Model
from glofin_graph.matching.joint.reasons import kind_names, pick
from glofin_graph.matching.joint.twins import Twins
from glofin_graph.matching.joint.weights import SIGNALS

LEAST_SCORE = 0.2
_WRONG_RATE = 0.05  # of entities in a wrong category, before the evidence
_LEAST_TWIN_RATE = 0.3  # worth a curator's look even in a KB that has few twins
_SURE_OF_OWN_GLOSS = 10.0


def find_suspects(scene: Scene, model: Model, signals: Signals, twins: Twins, beliefs: Beliefs) -> pl.DataFrame:
    found = [
        _contradicted_by_pool(scene, model, signals, beliefs),
        _contradicted_by_own_gloss(scene, model),
        _duplicates(scene, model, twins, beliefs),
    ]
    return pl.concat(found, how="diagonal_relaxed")


def _contradicted_by_pool(scene: Scene, model: Model, signals: Signals, beliefs: Beliefs) -> pl.DataFrame:
    """One more explanation joins the competition: that the gloss is the entity's, and the category is wrong."""
    evidence, claims = scene.evidence, scene.claims
    resemblance = claims.mean @ (signals.names + signals.gloss)
    uncategorised = signals.features[:, len(SIGNALS) :] @ model.weights.prior + model.weights.sharpened[0] * resemblance
    as_it_is = signals.features @ model.weights.sharpened
    owned = np.select([claims.accepted, claims.rejected], [_SURE_OF_OWN_GLOSS, -np.inf], 0)
    wanted = np.exp(np.minimum(as_it_is + owned, 30)) * beliefs.free
    wrong = _WRONG_RATE * np.exp(np.minimum(uncategorised + owned, 30)) * beliefs.free
    score = wrong / (1 + np.bincount(claims.meaning, wanted + wrong)[claims.meaning])
    suspect = np.flatnonzero(score > LEAST_SCORE)
    pair = claims.pair[suspect]
    gloss = evidence.pairs.gloss[pair]
    named = np.where(evidence.naming.excluded[pair] > 0.5, evidence.naming.nearest.category[pair], -1)
    table = _contradictions(scene, model, gloss, evidence.pairs.entity[pair], score[suspect], named)
    return table.with_columns(gloss=evidence.pairs.glosses["id"][gloss])


def _contradicted_by_own_gloss(scene: Scene, model: Model) -> pl.DataFrame:
    evidence, naming = scene.evidence, scene.evidence.own_naming
    gloss, kind = (
        evidence.pairs.glosses.height + np.arange(len(evidence.glossed)),
        evidence.kinds.of_entity[evidence.glossed],
    )
    signals = {"ratio": kind_fit(model.folds, scene.inputs, gloss, kind), **naming.signals()}
    fit = np.column_stack([signals[name] for name in SIGNALS]) @ model.weights.sharpened[: len(SIGNALS)]
    score = expit(np.log(_WRONG_RATE) - fit) * evidence.kinds.stated[kind]
    rows = np.flatnonzero(score > LEAST_SCORE)
    named = np.where(naming.excluded[rows] > 0.5, naming.nearest.category[rows], -1)
    return _contradictions(scene, model, gloss[rows], evidence.glossed[rows], score[rows], named)


def _contradictions(scene: Scene, model: Model, gloss: Ints, entity: Ints, score: Floats, named: Ints) -> pl.DataFrame:
    """`named` is the category that the gloss names and that excludes the entity's, or -1."""
    evidence = scene.evidence
    example = np.unique(evidence.kinds.of_entity, return_index=True)[1]
    likeliest = likeliest_kinds(
        model.folds, scene.inputs, gloss, np.bincount(evidence.kinds.of_entity) * evidence.kinds.stated
    )
    table = evidence.pairs.entities[entity].select(
        "id",
        "name",
        held=kind_names(scene, entity),
        text=evidence.definitions[gloss].str.replace(r"^(.{80,}?) .*", "$1 …"),
        named=pick(evidence.kinds.names, named),
        likeliest=kind_names(scene, example[likeliest]).set(
            pl.Series(likeliest == evidence.kinds.of_entity[entity]), None
        ),
    )
    instead = pl.coalesce(
        pl.format("names '{}', which excludes that", "named"),
        pl.format("reads like '{}'", "likeliest"),
        pl.lit("does not fit that"),
    )
    detail = pl.format("'{}' is in '{}', but its gloss {}: \"{}\"", "name", "held", instead, "text")
    return table.select(kind=pl.lit(WRONG_CATEGORY), entity="id", score=score, detail=detail)


def _duplicates(scene: Scene, model: Model, twins: Twins, beliefs: Beliefs) -> pl.DataFrame:
    pairs, claims = scene.evidence.pairs, scene.claims
    chance = twins.chance(max(model.twin_rate, _LEAST_TWIN_RATE), beliefs.log_odds, beliefs.free)
    ends = np.sort([twins.winner, twins.other], axis=0)
    both = pl.DataFrame({"a": ends[0], "b": ends[1], "score": beliefs.winner[twins.winner] * chance})
    both = (
        both.filter(~claims.rejected[twins.other])
        .group_by("a", "b")
        .agg(pl.col("score").sum())
        .filter(pl.col("score") > LEAST_SCORE)
    )
    a, b = (claims.pair[both[end].to_numpy()] for end in "ab")
    left, right = (pairs.entities["id"][pairs.entity[end]] for end in (a, b))
    detail = pl.format(
        "Two entities named '{}', in '{}' and in '{}', fit the same gloss, and neither has another.",
        *(pl.lit(pairs.table["name"][a]), *(pl.lit(kind_names(scene, pairs.entity[end])) for end in (a, b))),
    )
    return both.select(
        kind=pl.lit(DUPLICATE),
        entity=left,
        other=right,
        gloss=pairs.glosses["id"][pairs.gloss[a]],
        score="score",
        detail=detail,
    )

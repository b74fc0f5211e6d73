"""Fits the model without labels: on the seeds first, then on its own beliefs."""

from dataclasses import replace

import numpy as np

from glofin_graph.arrays import Floats
from glofin_graph.matching.joint.classifier import Examples, fit_folds
from glofin_graph.matching.joint.inference import Scene
from glofin_graph.matching.joint.model import Model
from glofin_graph.progress import step

ROUNDS = 2
EM_STEPS = 25
_EM_ROUNDS = 12  # of message passing
_LEAST_EXAMPLE = 0.1


def learn(scene: Scene, model: Model, entity_count: int) -> tuple[Model, float]:
    """The fitted model, and the mean change of a probability in the last step."""
    evidence, claims = scene.evidence, scene.claims
    change = 0.0
    rounds = 1 if "refit" in scene.without else ROUNDS
    with step("Fitting the joint model", rounds) as advance:
        for done in range(rounds):
            believed = scene.infer(model)[2].true[claims.of_pair]
            taught = believed if done else believed * evidence.pairs.seeds
            model = replace(
                model,
                folds=[] if "classifier" in scene.without else fit_folds(scene.inputs, _examples(scene, taught)),
                name_weights=evidence.by_names.fit(taught, evidence.kind),
                gloss_weights=evidence.by_gloss.fit(taught, evidence.kind),
            )
            if "weights" not in scene.without:
                model, change = _weigh(scene, model, entity_count)
            advance(1)
    return model, change


def _examples(scene: Scene, probability: Floats) -> Examples:
    """The believed pairs, with repeats counted once, and the glosses that the KB came with."""
    evidence, claims = scene.evidence, scene.claims
    pairs, own = evidence.pairs, len(evidence.glossed)
    gloss = np.concatenate([pairs.gloss, pairs.glosses.height + np.arange(own)])
    kind = np.concatenate([evidence.kind, evidence.kinds.of_entity[evidence.glossed]])
    share = 1 / np.bincount(claims.of_pair)[claims.of_pair]
    weight = np.concatenate([probability * share, np.ones(own)])
    used = np.concatenate([probability > _LEAST_EXAMPLE, np.ones(own, dtype=bool)]) & evidence.kinds.stated[kind]
    return Examples(gloss[used], kind[used], weight[used], np.pad(pairs.accepted, (0, own))[used])


def _weigh(scene: Scene, model: Model, entity_count: int) -> tuple[Model, float]:
    rows = scene.claims.uncrowded
    features = np.asfortranarray(scene.signals(model).features[rows])
    meaning, entity = scene.claims.meaning[rows], scene.claims.entity[rows]
    weights, twin_rate = model.weights, model.twin_rate
    twins = scene.twins(features @ weights.combined, rows)
    true: Floats = np.zeros(len(rows))
    change = 0.0
    for _ in range(EM_STEPS if len(rows) else 0):
        beliefs = scene.believe(features @ weights.combined, rows, twins, twin_rate, _EM_ROUNDS)
        true, change = beliefs.true, float(np.abs(beliefs.true - true).mean())
        weights = weights.improved(features, meaning, entity, beliefs.winner, true)
        twin_rate = twins.rate(beliefs.winner, beliefs.free, beliefs.winner.sum() / entity_count)
    return replace(model, weights=weights, twin_rate=twin_rate), change

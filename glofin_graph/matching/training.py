"""Fits a model without labels: on the seeds first, then on its own posterior."""

import numpy as np

from glofin_graph.arrays import Floats, Ints
from glofin_graph.matching import settings
from glofin_graph.matching.assignment import Edges, assign
from glofin_graph.matching.duplicate_entities import Duplicates
from glofin_graph.matching.features.feature import Examples
from glofin_graph.matching.model import Model
from glofin_graph.progress import step


def fit(model: Model) -> None:
    """Each round fits the features to the pairs that are believed, and then the weights to the features."""
    with step("Learning from the clear matches", settings.TRAINING_ROUNDS) as advance:
        scores = model.score()
        for done in range(settings.TRAINING_ROUNDS):
            log_odds, edges = model.log_odds(scores), model.edges(scores)
            share, teaching = 1 / np.bincount(edges.of_pair)[edges.of_pair], edges.only(_teaching(edges))
            probability = model.assign(log_odds, edges).probability[edges.of_pair]
            taught = probability if done else probability * model.problem.pairs.seeds
            for feature in model.features:
                feature.observe(probability)
                feature.fit(Examples(taught, share, edges.accepted[edges.of_pair]))
            scores = model.score()
            _fit_weights(model, np.asfortranarray(teaching.mean @ model.weights.columns(scores)), teaching)
            advance(1)


def _fit_weights(model: Model, columns: Floats, edges: Edges) -> None:
    """EM. The E step is the assignment, and the M step moves the weights and the rate of duplicate entities."""
    duplicates = Duplicates.among(model.problem, edges.group, edges.pair, columns @ model.weights.combined)
    for _ in range(settings.EM_STEPS if len(columns) else 0):
        log_odds = columns @ model.weights.combined
        posterior = assign(edges, log_odds, duplicates, model.duplicate_rate, settings.EM_COMPETITION_ROUNDS)
        model.weights = model.weights.improved(columns, edges, posterior)
        coverage = float(posterior.winner.sum()) / model.problem.kb.entities.height
        model.duplicate_rate = duplicates.rate(posterior.winner, posterior.free, coverage)


def _teaching(edges: Edges) -> Ints:
    """The edges that the weights are learned from: those of exact names that not too many share."""
    crowd = np.maximum(np.bincount(edges.group)[edges.group], np.bincount(edges.entity)[edges.entity])
    return np.flatnonzero(edges.exact & ~np.isin(edges.group, edges.group[crowd > settings.MAX_CROWD]))

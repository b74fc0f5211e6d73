"""What a similarity is worth for these two KBs, learned from the example pairs and their rivals."""

import numpy as np
import polars as pl

from glofin_graph.alignment import settings
from glofin_graph.alignment.problem import Problem
from glofin_graph.alignment.table import among
from glofin_graph.arrays import Floats


def learned_score(
    problem: Problem, pairs: pl.DataFrame, similarity: Floats, trust: Floats, prior: settings.Spread
) -> Floats:
    """The similarity x is normal, with mean μ₁ for equivalent pairs, μ₀ for their rivals, and one variance σ².

        score = trust · (μ₁ − μ₀) / σ² · (x − (μ₁ + μ₀) / 2)

    A pair counts in the fit by its `trust`, from 0 to 1, and the prior as PRIOR_PAIRS pairs.
    """
    examples = problem.examples
    true = among(pairs, examples)
    rival = ~true & (np.isin(pairs["left"], examples["left"]) | np.isin(pairs["right"], examples["right"]))
    means, variances, pseudo = [], [], settings.PRIOR_PAIRS
    for weights, expected in (trust * true, prior.equivalent), (trust * rival, prior.rival):
        total = weights.sum() + pseudo
        means.append((weights @ similarity + pseudo * expected) / total)
        variances.append((weights @ (similarity - means[-1]) ** 2 + pseudo * prior.deviation**2) / total)
    slope = np.maximum(means[0] - means[1], 0) / np.mean(variances)
    score: Floats = trust * np.clip(slope * (similarity - np.mean(means)), prior.least, settings.MOST_LEARNED)
    return score

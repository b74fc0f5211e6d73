"""The default matcher, `joint`. It is given retrieved pairs; it scores them, assigns, decides and explains."""

from collections.abc import Sequence

from threadpoolctl import threadpool_limits

from glofin_graph.matching import saved_model, settings
from glofin_graph.matching.decision import decide, pair_probabilities
from glofin_graph.matching.explanations import explain
from glofin_graph.matching.features import FEATURES
from glofin_graph.matching.features.feature import Arrays, Feature
from glofin_graph.matching.kb_faults import faults_of_the_fit
from glofin_graph.matching.model import Model
from glofin_graph.matching.prepared import PreparedProblem
from glofin_graph.matching.problem import Outcome, Problem
from glofin_graph.matching.training import fit
from glofin_graph.text.vectors import Encoder


def match(
    problem: Problem, encoder: Encoder, saved: Arrays | None = None, features: Sequence[type[Feature]] = FEATURES
) -> Outcome:
    """Fit a model to the problem, or apply the one that an earlier outcome `saved`."""
    if problem.pairs.is_empty():
        return Outcome.empty()
    learned = {} if saved is None else saved_model.opened(saved, encoder)
    # The folds fill the cores. The other products are too small for BLAS's threads, which crawl on a busy machine.
    with threadpool_limits(1, user_api="blas"):
        prepared = PreparedProblem.of(problem, encoder, dict(learned["spellings"].tolist()) if learned else None)
        model = Model.of(prepared, features, learned)
        if not learned:
            fit(model)
        model.observe()
        return predict(model, fitted=not learned)


def predict(model: Model, *, fitted: bool) -> Outcome:
    pairs = model.problem.pairs
    scores = model.score()
    log_odds, edges = model.log_odds(scores), model.edges(scores)
    posterior = model.assign(log_odds, edges)
    decision = decide(pairs.gloss, pair_probabilities(pairs, edges, posterior, log_odds), pairs.exact)
    reasons = explain(model, scores, edges, posterior, decision)
    return Outcome(
        chosen=decision.chosen[pairs.problem_order],
        confidence=decision.confidence[pairs.problem_order],
        reasons=reasons[pairs.problem_order],
        details={
            "stopped": f"ran its {settings.TRAINING_ROUNDS} rounds" if fitted else "applied the saved model",
            "encoder": model.problem.encoder.name,
            "seeds": int(pairs.seeds.sum()),
            "threshold": round(decision.threshold, 2),
            "duplicate_rate": round(model.duplicate_rate, 3),
            "weights": {name: round(weight, 2) for name, weight in model.weights.by_name().items()},
        },
        model=saved_model.save(model),
        faults=faults_of_the_fit(model, scores, edges, posterior),
    )

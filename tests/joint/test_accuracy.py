"""Floors under the default matcher on the bundled example, and proof that each learned part holds them up."""

from unittest.mock import patch

import numpy as np
import pytest

from benchmarks.joint import SWITCHED_OFF, scores
from benchmarks.joint_sets import example
from glofin_graph.matching import matcher, settings
from glofin_graph.matching.decision import decide
from glofin_graph.matching.features import FEATURES
from glofin_graph.text.definitions import definitions
from glofin_graph.text.vectors import Encoder

# F1 on the ambiguous glosses and on all, and the greatest calibration error
FLOORS = {"taxonomy": (91.4, 96.8, 2.2), "topics": (90.6, 96.7, 1.6)}


def holds(name, **options):
    (ambiguous, everything, error), floor = scores(example(name), **options), FLOORS[name]
    return ambiguous >= floor[0] and everything >= floor[1] and error <= floor[2]


@pytest.mark.parametrize("name", FLOORS)
def test_the_floors_hold(name):
    assert holds(name), scores(example(name))


def test_little_is_lost_where_most_vectors_of_the_clear_glosses_are_only_estimated():
    task, encode = example("topics"), Encoder.encode
    problem, asked = task.problem(), set()
    with (
        patch.object(settings, "MAX_ENCODED_CLEAR_GLOSSES", 400),
        patch.object(Encoder, "encode", lambda encoder, texts: asked.update(texts) or encode(encoder, texts)),
    ):
        ambiguous, everything, _ = task.score(problem, matcher.match(problem, Encoder()))
    assert ambiguous >= 89.3 and everything >= 96.3  # in use, the estimates learn from a hundred times as many
    assert len(asked.intersection(definitions(problem.glosses))) < 0.7 * problem.glosses.height


@pytest.mark.parametrize("part", ["competition", "learned weights", "the second round"])
def test_a_broken_step_falls_through_them(part):
    with patch.multiple(settings, **SWITCHED_OFF[part]):
        assert not holds("topics")


@pytest.mark.parametrize("broken", ["category_fit", "other_names"])
def test_so_does_a_feature_that_is_left_out(broken):
    assert not holds("topics", features=[feature for feature in FEATURES if feature.name != broken])


def test_the_threshold_is_half_the_expected_f1():
    gloss = np.repeat(np.arange(2000), 2)
    sure, unsure = (decide(gloss, np.tile(pair, 2000), gloss >= 0) for pair in ([0.86, 0.14], [0.36, 0.24]))
    assert (sure.threshold, unsure.threshold) == pytest.approx((0.43, 0.25), abs=0.01)
    assert unsure.chosen.sum() == 2000

import itertools

import numpy as np
import pytest

import target_practice
from target_practice import widgets
from target_practice.rl import scorers
from target_practice.widgets.kit import BadValue


def readouts(**values):
    return target_practice.run("scorers", **values).readouts


def scores(**values):
    return [readouts(**values)[f"score_{name}"] for name in scorers.SCORERS]


@pytest.mark.parametrize(
    ("chooser", "scorer"), list(itertools.product(scorers.CHOOSERS, scorers.SCORERS))
)
def test_a_batch_agrees_with_plain_python(chooser, scorer):
    estimates = np.random.default_rng(0).normal(size=(3, 4, 5, 3))
    batched = scorers.next_value(*estimates, chooser=chooser, scorer=scorer)
    for i, j in np.ndindex(4, 5):
        q = dict(zip(scorers.CHOOSERS, estimates[:, i, j].tolist(), strict=True))
        q["min"] = list(map(min, q["live"], q["second"], strict=True))
        assert batched[i, j] == q[scorer][q[chooser].index(max(q[chooser]))]


def test_unknown_roles_and_unequal_shapes_are_refused():
    with pytest.raises(ValueError, match="chooser must be one of live, frozen, second"):
        scorers.next_value([1], [1], [1], chooser="min", scorer="live")
    with pytest.raises(ValueError, match="same shape"):
        scorers.next_value([1, 2], [1], [1, 2], chooser="live", scorer="live")


def test_the_default_example():
    assert readouts()["choice"] == 0
    assert scores() == [14, 13, 9, 9]
    assert readouts()["target"] == pytest.approx(1 + 0.9 * 9)


def test_the_second_estimates_own_error_enters_only_when_it_chooses():
    assert scores(second=[9, 1000]) == scores()
    assert scores(chooser="second") == [9, 8, 11, 9]


def test_a_preset_tells_the_four_remedies_apart():
    preset = widgets.load("scorers").presets["The methods disagree"]
    remedies = [pair for pair, name in scorers.KNOWN_AS.items() if name != "Q-learning"]
    targets = {readouts(**preset | {"chooser": c, "scorer": s})["target"] for c, s in remedies}
    assert len(targets) == 4


def test_a_preset_has_the_minimum_spoil_an_exact_estimate():
    preset = widgets.load("scorers").presets["The minimum harms"]
    assert readouts(**preset | {"scorer": "live"})["error"] == 0
    assert readouts(**preset)["error"] == -3


def test_lists_need_one_number_for_each_action():
    assert readouts(live="1,2,3", frozen="0,0,5", second="4,4,-1")["score_min"] == -1
    with pytest.raises(BadValue, match="they have 3, 2 and 2"):
        readouts(live="1,2,3")
    with pytest.raises(BadValue, match="truth must be one number"):
        readouts(truth="1,2,3")

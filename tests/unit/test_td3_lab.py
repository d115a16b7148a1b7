import numpy as np
import pytest

import target_practice
from target_practice import widgets
from target_practice.publish import frames
from target_practice.rl import actor_critic, centring
from target_practice.widgets.kit import BadValue
from target_practice.widgets.parts.lab_run import lab_run


def run(**values):
    return target_practice.run("td3-lab", **{"runs": 1, "updates": 50} | values)


def rolled_out(policy, states, first_push=None):
    total = 0
    for step in range(400):
        push = policy(states) if step or first_push is None else first_push
        total = total + 0.95**step * (-(states**2) - 0.1 * push**2)
        states = np.clip(states + 0.2 * push, -1, 1)
    return total


@pytest.mark.parametrize("policy", [lambda s: np.tanh(0.3 - 4 * s), lambda s: 0.5 + 0 * s])
def test_the_truth_is_the_return_of_a_noiseless_rollout(policy):
    values, pushes = centring.true_values(policy(centring.GRID), 0.95), np.linspace(-1, 1, 9)
    assert values == pytest.approx(rolled_out(policy, centring.GRID), abs=0.01)
    expected = rolled_out(policy, np.full(9, 0.5), pushes)
    assert centring.true_q(0.5, pushes, values, 0.95) == pytest.approx(expected, abs=0.01)


def test_the_best_values_solve_bellmans_equation():
    best = centring.best_values(0.95)
    q = centring.true_q(centring.GRID[:, None], np.linspace(-1, 1, 401), best, 0.95)
    assert q.max(axis=1) == pytest.approx(best, abs=1e-3)


def test_identical_twins_stay_identical_and_are_ddpg():
    single, twins = (actor_critic.Agent(actor_critic.Recipe(twin), 0) for twin in (False, True))
    for critics in twins.critics, twins.critic_targets:
        critics.weights[1] = critics.weights[0]
    for _ in range(230):
        single.step()
        twins.step()
    assert np.allclose(twins.critics.weights, single.critics.weights, rtol=0, atol=1e-12)


def test_each_trick_changes_the_custom_agent_alone():
    off = {"twin": False, "smooth": False, "delay": 1}
    plain = run(**off).readouts
    assert plain["bias_custom"] == plain["bias_ddpg"]
    for trick in {"twin": True}, {"smooth": True}, {"delay": 2}:
        changed = run(**off | trick).readouts
        assert changed["bias_custom"] != changed["bias_ddpg"] == plain["bias_ddpg"]


def test_scrubbing_back_shows_what_a_shorter_run_shows():
    lab_run.cache_clear()
    early = run(time=25)
    run()
    again = run(time=25)
    assert again.readouts == early.readouts
    assert [panel.svg() for panel in again.panels] == [panel.svg() for panel in early.panels]


def test_an_added_seed_is_the_only_one_trained():
    lab_run.cache_clear()
    first, widget = run().readouts["bias_ddpg"], widgets.load("td3-lab")
    more = widget.frame(widget.settings({"runs": 2, "updates": 50}))
    assert len(list(more.work)) == 2 + 2 * (actor_critic.RANDOM_STEPS + 50)
    second = run(seed=1).readouts["bias_ddpg"]
    assert more.draw().readouts["bias_ddpg"] == pytest.approx((first + second) / 2)


@pytest.mark.filterwarnings("error")
def test_divergence_is_drawn_and_gives_no_bias():
    frame = run(tau=1, gamma=0.99, updates=500)
    assert (frame.readouts["diverged_ddpg"], frame.readouts["bias_ddpg"]) == (1, None)
    assert "DDPG has diverged in 1 of 1 run" in frame.summary
    assert "Diverged by update" in frame.panels[0].svg()
    assert all("diverged" in panel.svg() for panel in frame.panels[2:])


def test_too_much_training_is_refused_with_the_limit():
    with pytest.raises(BadValue, match="at most 60,000"):
        run(runs=20, updates=3025)


def test_on_ten_seeds_ddpg_overestimates_and_td3_by_under_half_as_much():
    """The guide's seeds, whose frame the build keeps. `benchmarks/td3_claim.py` tries others."""
    found = frames.frame("td3-lab", widgets.load("td3-lab").settings({"runs": 10}))["readouts"]
    assert found["bias_ddpg"] > found["margin_ddpg"]
    assert abs(found["bias_custom"]) < found["bias_ddpg"] / 2

"""The loop around the update: what it stores, how it explores, and what it measures."""

import numpy as np
import pytest
import torch

from target_practice.training.errors import TrainingError
from target_practice.training.evaluation import evaluate, horizon
from target_practice.training.machine import Machine, one_core
from target_practice.training.settings import VARIANTS, Settings
from target_practice.training.tasks import Task
from target_practice.training.trainer import Trainer

LOW, HIGH = np.array([0, -30]), np.array([0.5, 10])


def trained(task, **changes):
    small = {"steps": 24, "hidden": 16, "batch_size": 32, "eval_episodes": 1, "gamma": 0.5}
    trainer = Trainer(Settings(task, **small | changes), Machine())
    with one_core():
        while trainer.step < trainer.settings.steps:
            trainer.train_episode()
    return trainer


def measure(task, gamma, estimate=lambda states: states[:, 0]):
    def act(states):
        return np.zeros((len(states), 2))

    return evaluate([Task(task), Task(task)], [0, 1], act, estimate, gamma=gamma, step=0)


def test_the_defaults_are_those_of_the_authors_code():
    s = Settings("Hopper-v5")
    assert (s.hidden, s.batch_size, s.learning_rate, s.gamma, s.tau) == (
        256,
        256,
        3e-4,
        0.99,
        0.005,
    )
    assert (s.exploration_noise, s.target_noise, s.noise_clip, s.delay) == (0.1, 0.2, 0.5, 2)
    assert (s.random_steps, s.eval_every, s.eval_episodes, s.variant) == (25_000, 10_000, 10, "td3")


@pytest.mark.parametrize(
    ("task", "length", "ends"), [("Endless-v0", 10, []), ("Cuts-v0", 8, []), ("Falls-v0", 4, [4])]
)
def test_only_a_real_end_is_stored_as_one(task, length, ends):
    batch = trained(task).buffer.sample(500, np.random.default_rng(0), "cpu")
    assert (batch.next_states == batch.states + 1).all(), "never the next episode's first state"
    assert batch.next_states.max() == length
    assert batch.next_states[batch.terminated == 1].unique().tolist() == ends
    assert batch.rewards.shape == batch.terminated.shape == (500,)


def test_a_full_buffer_forgets_the_oldest():
    batch = trained("Endless-v0", steps=8, buffer_size=3).buffer.sample(
        99, np.random.default_rng(0), "cpu"
    )
    assert batch.states.unique().tolist() == [5, 6, 7]


def test_one_update_a_step_follows_the_random_steps():
    trainer = trained("Endless-v0", random_steps=10, eval_every=7)
    assert [learner.steps for learner in (trainer.agent.actor, *trainer.agent.critics)] == [
        7,
        14,
        14,
    ]
    assert [evaluation.step for evaluation in trainer.evaluations] == [0, 7, 14, 21, 24]


@pytest.mark.parametrize("variant", ["ddpg", "no-twin", "no-smooth", "no-delay"])
def test_the_variants_of_one_seed_share_their_start(variant):
    def start(**changes):
        trainer = trained("Endless-v0", **changes)
        agent, batch = trainer.agent, trainer.buffer.sample(99, np.random.default_rng(0), "cpu")
        return [agent.actor.live.b3, agent.critics[0].live.b3, batch.actions], trainer.eval_seeds

    torch.testing.assert_close(start(**VARIANTS[variant]), start(), rtol=0, atol=0)
    assert not any(map(torch.equal, start(seed=1)[0], start()[0], strict=True))


def test_random_actions_fill_an_asymmetric_range():
    trainer = trained("Endless-v0")
    shares = (np.array([trainer.explore(np.zeros(1)) for _ in range(2000)]) - LOW) / (HIGH - LOW)
    np.testing.assert_allclose(
        np.quantile(shares, [0, 0.5, 1], axis=0).T, [[0, 0.5, 1]] * 2, atol=0.04
    )


def test_exploration_noise_scales_with_the_range_and_stays_legal():
    trainer = trained("Endless-v0", random_steps=24)
    actions = np.array([trainer.explore(np.zeros(1)) for _ in range(1000)])
    np.testing.assert_allclose(actions.std(axis=0), 0.1 * (HIGH - LOW) / 2, rtol=0.1)
    trainer.agent.actor.live.b3.fill_(-50)
    assert (np.min([trainer.explore(np.zeros(1)) for _ in range(50)], axis=0) == LOW).all()


def test_it_finds_the_best_action_in_an_asymmetric_range():
    agent = trained("Aim-v0", steps=700, random_steps=300, learning_rate=0.01, hidden=32).agent
    miss = (agent.act(np.zeros((1, 1)))[0] - [0.4, -20]) / (HIGH - LOW)
    assert np.abs(miss).max() < 0.08
    assert agent.estimate(np.zeros((1, 1)))[0] == pytest.approx(0, abs=0.15)


def test_actions_may_be_nested_and_of_any_shape():
    trainer = trained("Nested-v0", random_steps=20)
    assert trainer.task.low.tolist() == [1, 1, 1, 1, 0, -30]
    assert trainer.evaluations[-1].returns == [10]


@pytest.mark.parametrize("gamma", [0, 0.5, 0.9, 0.99])
def test_the_time_limit_cuts_the_return_but_not_the_measured_one(gamma):
    result = measure("Endless-v0", gamma)
    assert (result.returns, result.length) == ([10, 10], 10)
    assert 0.99 <= result.measured * (1 - gamma) <= 1
    assert (result.states, result.estimate) == (10, 2), "states 0 to 4 of each episode"


def test_a_real_end_does_cut_the_measured_return():
    result = measure("Falls-v0", 0.5)
    assert result.measured == pytest.approx(np.mean([1.875, 1.75, 1.5, 1]), rel=1e-4)
    assert (result.returns, result.states, result.estimate) == ([4, 4], 8, 1.5)


def test_a_fall_after_the_time_limit_counts_in_the_measured_return():
    expected = np.mean([(1 - 0.9 ** (11 - t)) / 0.1 for t in range(5)])
    assert measure("FallsLate-v0", 0.9).measured == pytest.approx(expected, rel=1e-4)


def test_states_whose_future_the_task_itself_cut_off_are_left_out_of_both_means():
    assert horizon(0.5) == 7
    result = measure("Cuts-v0", 0.5)
    assert (result.states, result.estimate) == (4, 0.5)
    nothing = measure("Cuts-v0", 0.9)
    assert (nothing.states, nothing.estimate, nothing.measured) == (0, None, None)


def test_divergence_is_an_error_and_not_a_curve():
    with pytest.raises(TrainingError, match="diverged"):
        measure("Falls-v0", 0.5, lambda states: states[:, 0] * np.nan)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_run_resumed_on_a_gpu_ends_as_an_unbroken_one():
    settings = Settings("Pendulum-v1", steps=600, random_steps=100, eval_episodes=1)
    whole, resumed = (Trainer(settings, Machine.choose("cuda")) for _ in range(2))
    whole.train_episode()
    resumed.restore(whole.state())
    for trainer in (whole, resumed):
        while trainer.step < settings.steps:
            trainer.train_episode()
    assert resumed.evaluations == whole.evaluations
    assert whole.evaluations[-1].estimate != whole.evaluations[0].estimate

import numpy as np
import pytest

from target_practice.rl import cartpole, dqn


def balance(state, rng):
    return int(state[2] + 0.3 * state[3] > 0)  # upright, but it drifts off the track


def flail(state, rng):
    return int(rng.integers(2))


@pytest.mark.parametrize(("policy", "ends_by"), [(flail, 2), (balance, 0)])
def test_step_for_step_against_gymnasium(policy, ends_by):
    theirs = pytest.importorskip("gymnasium").make("CartPole-v1").unwrapped
    rng, causes = np.random.default_rng(0), set()
    for seed in range(6):
        theirs.reset(seed=seed)
        assert (cartpole.starts(np.random.default_rng(seed), 1)[0] == theirs.state).all()
        for _ in range(1000):
            action = policy(theirs.state, rng)
            ours = cartpole.step(np.array(theirs.state), np.array(action))
            _, reward, terminated, _, _ = theirs.step(action)
            assert np.abs(ours - theirs.state).max() < 1e-13
            assert (cartpole.fallen(ours), reward) == (terminated, 1)
            if terminated:
                causes.add(0 if abs(ours[0]) > cartpole.TRACK else 2)
                break
    assert ends_by in causes


def trained(recipe, seeds, tests=2):
    run = dqn.Run(recipe, seeds)
    list(run.reach(tests))
    return run


@pytest.mark.parametrize("cell", [("live", "frozen"), ("frozen", "min")])
def test_a_seed_gives_the_same_bits_in_any_company(cell):
    alone, stacked = (trained(dqn.Recipe(*cell), seeds) for seeds in ([7], [3, 7, 1]))
    for one, many in zip(alone.learner.twins, stacked.learner.twins, strict=True):
        assert (one.network.weights[0] == many.network.weights[1]).all()
    for one, many in zip(alone.tests, stacked.tests, strict=True):
        assert all(np.array_equal(a[0], b[1]) for a, b in zip(one, many, strict=True))


def test_abandoned_and_interleaved_callers_change_nothing():
    recipe = dqn.Recipe("live", "second")
    run = dqn.Run(recipe, [0])
    list(zip(range(3), run.reach(2), strict=False))
    slow, fast = run.reach(2), run.reach(2)
    for _ in slow:
        list(zip(range(3), fast, strict=False))
    for ours, plain in zip(run.tests, trained(recipe, [0]).tests, strict=True):
        assert all(map(np.array_equal, ours, plain, strict=True))


def test_the_time_limit_restarts_the_episode_but_is_not_stored_as_an_end():
    learner = dqn.Learner(dqn.Recipe("live", "live"), [0])
    learner.age[:] = cartpole.TIME_LIMIT - 1
    learner.step()
    assert (learner.age[0], learner.replay[0, 0, 9]) == (0, 0)
    assert np.abs(learner.state).max() <= 0.05 < np.abs(learner.replay[0, 0, 4:8] * dqn.SCALE).max()


def test_the_frozen_copy_stands_still_between_refreshes():
    learner = dqn.Learner(dqn.Recipe("frozen", "frozen", refresh=5), [0])
    (twin,), refreshed = learner.twins, []
    for _ in range(dqn.FIRST_UPDATE + 10):
        before = twin.frozen.weights.copy()
        learner.step()
        if (before != twin.frozen.weights).any():
            refreshed.append(twin.adam.steps.item())
            assert (twin.frozen.weights == twin.network.weights).all()
    assert refreshed == [5, 10]


def test_the_score_is_the_last_quarter():
    assert dqn.final_score(np.arange(41.0)) == np.mean(range(31, 41))
    assert dqn.final_score(np.array([9.0])) == 9

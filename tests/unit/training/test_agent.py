"""The update, against the numpy target and against a plain TD3 made of torch's own parts."""

import copy

import numpy as np
import pytest
import torch
from torch import nn

from target_practice.rl import td3
from target_practice.training.agent import Agent
from target_practice.training.buffer import Batch
from target_practice.training.errors import TrainingError
from target_practice.training.machine import Machine, one_core
from target_practice.training.networks import policy, q_value
from target_practice.training.settings import VARIANTS, Settings

STATE, SIZE = 5, 64
LOW, HIGH = np.array([-1.0, 0.0, -30.0]), np.array([1.0, 0.5, 10.0])
PLAIN = Machine()


@pytest.fixture(autouse=True)
def as_in_a_run():
    with one_core():
        yield


def make_agent(variant="td3", machine=PLAIN, **changes):
    settings = Settings("none", hidden=32, **VARIANTS[variant] | changes)
    return Agent(settings, STATE, LOW, HIGH, machine, np.random.default_rng(0))


def make_batch(seed, machine=PLAIN):
    rng = np.random.default_rng(seed)
    arrays = (
        rng.normal(size=(SIZE, STATE)),
        rng.uniform(LOW, HIGH, (SIZE, 3)),
        rng.normal(size=SIZE),
        rng.normal(size=(SIZE, STATE)),
        rng.random(SIZE) < 0.3,
    )
    return Batch(*map(machine.tensor, arrays))


def flat(tensors):
    return torch.cat([tensor.detach().cpu().flatten() for tensor in tensors])


def networks(agent):
    learners = [agent.actor, *agent.critics]
    return [flat(weights) for learner in learners for weights in (learner.live, learner.target)]


class Reference:
    """fp32 TD3 from nn.Linear, backward() and optim.Adam. It shares only its first weights."""

    def __init__(self, agent):
        self.settings, self.updates = agent.settings, 0
        self.live = [self.module(learner.live) for learner in (agent.actor, *agent.critics)]
        self.frozen = copy.deepcopy(self.live)
        rate = self.settings.learning_rate
        self.adams = [torch.optim.Adam(net.parameters(), lr=rate) for net in self.live]

    @staticmethod
    def module(w):
        layers = []
        for matrix, bias in ((w.w1.T, w.b1), (w.w2.T, w.b2), (w.w3, w.b3)):
            layer = nn.Linear(*reversed(matrix.shape))
            layer.load_state_dict({"weight": matrix, "bias": bias})
            layers += [layer, nn.ReLU()]
        return nn.Sequential(*layers[:-1])

    def learn(self, batch, rng):
        s, a, r, s2, end = batch
        low, high = PLAIN.tensor(LOW), PLAIN.tensor(HIGH)
        a = (a - (high + low) / 2) / ((high - low) / 2)  # It works in -1 to 1 throughout.
        normal = torch.from_numpy(rng.standard_normal(a.shape, dtype=np.float32))
        with torch.no_grad():
            a2 = self.frozen[0](s2).tanh()
            if self.settings.smooth:
                a2 = (a2 + (0.2 * normal).clamp(-0.5, 0.5)).clamp(-1, 1)
            q2 = torch.hstack([q(torch.hstack([s2, a2])) for q in self.frozen[1:]])
            y = torch.where(end == 1, r, r + 0.99 * q2.amin(1))
        for q, adam in zip(self.live[1:], self.adams[1:], strict=True):
            self.step(adam, nn.functional.mse_loss(q(torch.hstack([s, a]))[:, 0], y))
        self.updates += 1
        if self.updates % self.settings.delay == 0:
            chosen = self.live[0](s).tanh()
            self.step(self.adams[0], -self.live[1](torch.hstack([s, chosen])).mean())
            for live, frozen in zip(self.live, self.frozen, strict=True):
                for new, old in zip(live.parameters(), frozen.parameters(), strict=True):
                    old.data = td3_average(old.data, new.data, self.settings.tau)

    @staticmethod
    def step(adam, loss):
        adam.zero_grad()
        loss.backward()
        adam.step()

    def networks(self):
        return [
            flat([n[0].weight.T, n[0].bias, n[2].weight.T, n[2].bias, n[4].weight, n[4].bias])
            for pair in zip(self.live, self.frozen, strict=True)
            for n in pair
        ]


def td3_average(old, new, tau):
    return torch.from_numpy(td3.polyak(old.numpy(), new.numpy(), tau=tau))


def errors_after_training(agent, updates):
    """For each network, its distance from the reference's, as a share of how far that moved."""
    reference, start = Reference(agent), networks(agent)
    for learner, machine in ((agent, agent.machine), (reference, PLAIN)):
        rng = np.random.default_rng(1)
        for update in range(updates):
            learner.learn(make_batch(update, machine), rng)
    return [
        float((ours - theirs).norm() / (theirs - first).norm())
        for ours, theirs, first in zip(networks(agent), reference.networks(), start, strict=True)
    ]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_learns_as_the_reference_does(variant):
    assert max(errors_after_training(make_agent(variant, tau=0.1), 12)) < 1e-3


def test_a_longer_delay_learns_as_the_reference_does():
    assert max(errors_after_training(make_agent(delay=5, tau=0.1), 12)) < 1e-3


def test_the_fastest_update_on_this_machine_follows_the_plain_fp32_one():
    machine = Machine.choose()
    tolerance = 0.1 if machine.precision == "bf16" else 1e-3
    assert max(errors_after_training(make_agent(machine=machine, tau=0.1), 30)) < tolerance


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("variant", ["td3", "ddpg", "no-twin", "no-smooth", "no-delay"])
def test_a_gpu_learns_and_acts_as_the_reference_does(variant, compiled):
    agent = make_agent(variant, Machine("cuda", compiled=compiled), tau=0.1)
    states = make_batch(0).states.numpy()
    agent.act(states[:1])  # What is recorded now must follow the weights as they change.
    # Few updates: once rounding puts one ReLU on the other side of 0, the gap is a thousandfold.
    assert max(errors_after_training(agent, 10)) < 1e-3
    one_by_one = [agent.act(state[None])[0] for state in states]
    np.testing.assert_allclose(one_by_one, agent.act(states), atol=1e-4)


def test_bf16_follows_fp32_without_a_compiler():
    agent = make_agent(machine=Machine(precision="bf16"), tau=0.1)
    assert 1e-5 < max(errors_after_training(agent, 30)) < 0.1


@pytest.mark.parametrize("seed", range(3))
def test_the_torch_target_is_the_numpy_one(seed):
    agent, rng = make_agent(target_noise=1.0, noise_clip=1.2), np.random.default_rng(seed)
    for update in range(4):  # so that the target networks differ from the live ones
        agent.learn(make_batch(update), rng)
    batch, normal = make_batch(seed), rng.standard_normal((SIZE, 3))
    chosen = policy(agent.actor.target, batch.next_states, agent.bounds).numpy()
    actions = td3.smoothed_action(chosen, normal, sigma=1.0, clip=1.2, low=LOW, high=HIGH)
    assert (actions == LOW).any(), "the second clip must have had work to do"
    q1, q2 = (
        q_value(critic.target, batch.next_states, PLAIN.tensor(actions), agent.bounds).numpy()
        for critic in agent.critics
    )
    expected = td3.clipped_double_q_target(
        batch.rewards.numpy(), q1, q2, batch.terminated.numpy(), gamma=0.99
    )
    y = agent.target(batch, PLAIN.tensor(normal))
    assert y.shape == (SIZE,)
    np.testing.assert_allclose(y, expected, atol=1e-5)


def test_a_real_end_leaves_only_the_reward():
    batch = make_batch(0)
    y, ended = make_agent().target(batch, torch.zeros(SIZE, 3)), batch.terminated == 1
    assert torch.equal(y[ended], batch.rewards[ended])
    assert (y[~ended] != batch.rewards[~ended]).all()


def test_the_actor_and_the_targets_wait_for_the_delay():
    agent, rng = make_agent(), np.random.default_rng(0)

    def moved():
        before = networks(agent)
        agent.learn(make_batch(0), rng)
        return [not torch.equal(a, b) for a, b in zip(before, networks(agent), strict=True)]

    assert moved() == [False, False, True, False, True, False]  # no target is an alias
    assert moved() == [True] * 6


def test_twins_start_apart_and_variants_start_alike():
    twins, single = make_agent("td3"), make_agent("ddpg")
    assert not torch.equal(flat(twins.critics[0].live), flat(twins.critics[1].live))
    assert torch.equal(flat(networks(twins)[:4]), flat(networks(single)))


def test_the_actor_reaches_both_ends_of_an_asymmetric_range():
    agent = make_agent()
    for push, edge in ((-50, LOW), (50, HIGH)):
        agent.actor.live.b3.fill_(push)
        np.testing.assert_allclose(agent.act(np.zeros((1, STATE)))[0], edge)


def test_each_number_in_a_batch_gets_its_own_fresh_noise(monkeypatch):
    agent, rng, seen = make_agent(), np.random.default_rng(0), []
    monkeypatch.setattr(agent, "target", lambda batch, normal: seen.append(normal) or batch.rewards)
    for _ in range(2):
        agent.learn(make_batch(0), rng)
    assert flat(seen).unique().numel() == 2 * SIZE * 3


def test_a_machine_without_bf16_or_a_compiler_gets_plain_fp32(monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    monkeypatch.setenv("CXX", "no-such-compiler")
    assert Machine.choose() == PLAIN
    with pytest.raises(TrainingError, match="--no-compile"):
        Machine.choose(compiled=True)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True})
    assert Machine.choose() == Machine(precision="bf16")

"""Is our TD3 the same algorithm as Stable-Baselines3's? Give both the same dice, and compare.

    .cache/peers/bin/python tests/benchmarks/lockstep.py

Stable-Baselines3 keeps its own loop, environment, buffer, networks and optimiser. It gets only our
starting point and, in order, every random number that our trainer drew. Training amplifies
rounding, so two yardsticks run too: ours from weights that are off by a rounding error, and ours
with one setting slightly wrong.
"""

import argparse
from collections import defaultdict, deque
from copy import deepcopy
from dataclasses import replace
from unittest.mock import patch

import gymnasium as gym
import numpy as np
import torch
from stable_baselines3 import TD3
from stable_baselines3.common.noise import ActionNoise

from target_practice.training.machine import Machine, one_core
from target_practice.training.runfile import Run
from target_practice.training.settings import Settings
from target_practice.training.trainer import Trainer


class Dice:
    """A generator that keeps its draws, in one queue for each use."""

    def __init__(self):
        self.rng, self.drawn = None, defaultdict(deque)

    def keep(self, use, value):
        self.drawn[use].append(value)
        return value

    def again(self, use):
        return self.drawn[use].popleft()

    def integers(self, high, size=None):
        return self.keep("batch" if size else "reset", self.rng.integers(high, size=size))

    def uniform(self, low, high):
        return self.keep("action", self.rng.uniform(low, high))

    def standard_normal(self, shape, **dtype):
        use = "smoothing" if dtype else "exploration"
        return self.keep(use, self.rng.standard_normal(shape, **dtype))


def ours(settings, start, dice, *, compiled=False):
    """Each network's weights at the end."""
    trainer = Trainer(settings, Machine.choose(precision="fp32", compiled=compiled))
    trainer.restore(deepcopy(start))
    dice.rng, trainer.rng = trainer.rng, dice
    while trainer.step < settings.steps:
        trainer.train_episode()
    return [flat(as_linear(each.live)) for each in (trainer.agent.actor, *trainer.agent.critics)]


def theirs(settings, start, dice):
    class Seeded(gym.Wrapper):
        def reset(self, **_):
            return self.env.reset(seed=int(dice.again("reset")) if dice.drawn["reset"] else 0)

    class Noise(ActionNoise):
        def __call__(self):
            random = model.num_timesteps < settings.random_steps  # It would add noise to these too.
            return 0 if random else settings.exploration_noise * dice.again("exploration")

    model = TD3(
        "MlpPolicy",
        Seeded(gym.make(settings.task)),
        policy_kwargs={"net_arch": [settings.hidden] * 2},
        learning_rate=settings.learning_rate,
        learning_starts=settings.random_steps,
        batch_size=settings.batch_size,
        action_noise=Noise(),
        device="cpu",
    )  # Gamma, tau, the delay and the smoothing are its own defaults.
    networks = copy_start(start, model)
    buffer = model.replay_buffer
    model.action_space.sample = lambda: dice.again("action")
    buffer.sample = lambda *_, **__: buffer._get_samples(dice.again("batch"))
    with patch.object(
        torch.Tensor, "normal_", lambda _, __, sd: sd * torch.from_numpy(dice.again("smoothing"))
    ):
        model.learn(settings.steps - model.num_timesteps, reset_num_timesteps=False)
    assert not any(dice.drawn.values()), "The episodes ended at different steps: try fewer updates."
    return [flat(network.parameters()) for network in networks]


def copy_start(start, model):
    """Our weights, Adam state and buffer into `model`. Returns its actor and critics."""
    live = [model.actor.mu, *model.critic.q_networks]
    targets = [model.actor_target.mu, *model.critic_target.q_networks]
    adams = [model.actor.optimizer, model.critic.optimizer, model.critic.optimizer]
    for saved, network, target, adam in zip(start["agent"], live, targets, adams, strict=True):
        parts = [as_linear(saved["tensors"][i : i + 6]) for i in range(0, 24, 6)]
        for p, q, *values in zip(network.parameters(), target.parameters(), *parts, strict=True):
            p.data, q.data, mean, square = (value.contiguous().clone() for value in values)
            step = torch.tensor(float(saved["steps"]))
            adam.state[p] = {"step": step, "exp_avg": mean, "exp_avg_sq": square}
    model._n_updates = start["agent"][1]["steps"]

    buffer, rows = model.replay_buffer, start["buffer"]["rows"].numpy()
    columns = ["observations", "actions", "rewards", "next_observations", "dones"]
    arrays = [getattr(buffer, name).reshape(buffer.buffer_size, -1) for name in columns]
    edges = np.cumsum([array.shape[1] for array in arrays])[:-1]
    for array, values in zip(arrays, np.split(rows, edges, axis=1), strict=True):
        array[: len(rows)] = values
    buffer.pos = model.num_timesteps = len(rows)
    return live


def nudged(start, seed):
    start, rng = deepcopy(start), torch.Generator().manual_seed(seed)
    for saved in start["agent"]:
        for weights in saved["tensors"][:6]:
            weights *= 1 + 1e-7 * torch.randn(weights.shape, generator=rng)
    return start


def as_linear(weights):
    w1, b1, w2, b2, w3, b3 = weights
    return [w1.T, b1, w2.T, b2, w3, b3]


def flat(tensors):
    return torch.cat([tensor.detach().flatten() for tensor in tensors])


def compare(checkpoint, updates):
    if checkpoint:
        start = torch.load(checkpoint)
        settings = Run.from_json(start["run"]).settings
    else:
        settings = Settings("Hopper-v5", random_steps=1_000)
        start = Trainer(settings, Machine()).state()
    first = start["buffer"]["added"]
    settings = replace(settings, steps=max(first, settings.random_steps) + updates)
    dice = Dice()
    networks = ours(settings, start, dice, compiled=True)
    origins = [flat(as_linear(saved["tensors"][:6])) for saved in start["agent"]]
    others = {
        "Stable-Baselines3": [theirs(settings, start, dice)],
        "Ours, nudged five ways": [ours(settings, nudged(start, i), Dice()) for i in range(5)],
        "Ours, with tau 0.0055": [ours(replace(settings, tau=0.0055), start, Dice())],
    }
    print(f"{settings.task}, {updates} updates from step {first:,}. The furthest network is off by")
    for name, results in others.items():
        gaps = sorted(
            max(
                (a - b).norm() / (a - o).norm()
                for a, b, o in zip(networks, r, origins, strict=True)
            )
            for r in results
        )
        print(f"  {', '.join(f'{100 * gap:.2g}%' for gap in gaps)} of the way it moved: {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--checkpoint", help="go on from this TD3 checkpoint, not from step 0")
    parser.add_argument("--updates", type=int, default=300)
    args = parser.parse_args()
    with one_core():
        compare(args.checkpoint, args.updates)

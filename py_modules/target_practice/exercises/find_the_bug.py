"""A whole TD3 target that reads like the paper, runs without an error, and is wrong."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from target_practice.exercises.kit import Exercise, Inputs, Slips
from target_practice.exercises.kit import td3 as known
from target_practice.rl import Bools, Floats, td3

SIGMA, CLIP = 0.2, 0.5


class Critic:
    """A target critic in the next states, simple enough to be worked out by hand."""

    def __init__(self, level: float, slope: float) -> None:
        self.level, self.slope = level, slope

    def __call__(self, actions: Floats) -> Floats:
        return np.asarray(self.level + self.slope * np.sum(actions, axis=-1, keepdims=True))

    def __repr__(self) -> str:
        return f"lambda a: {self.level} + {self.slope} * a.sum(axis=1, keepdims=True)"


def cases(rng: np.random.Generator) -> Iterator[Inputs]:
    tries: list[tuple[Any, Any]]
    for terminated, truncated in known.endings(rng):
        batch = len(terminated)
        if batch <= 2:
            low, high = np.array([0.0]), np.array([4.0])
            plain = batch == 2 or terminated.any() or truncated.any()
            starts = [(1, 1)] if plain else [(2, 1), (2, 4), (4, 1), (0, -1)]
            tries = [([[a], [3]][:batch], [[z], [-1]][:batch]) for a, z in starts]
        else:
            low, high = np.array([-0.4, -7.0]), np.array([0.4, 1.0])
            near_bounds = rng.uniform(2 * low - high, 2 * high - low, (batch, 2)).clip(low, high)
            tries = [
                (near_bounds.round(2).tolist(), rng.normal(0, 2, (batch, 2)).round(2).tolist())
            ]
        for actions, normal in tries:
            yield {
                "rewards": np.arange(1.0, batch + 1),
                "terminated": terminated,
                "truncated": truncated,
                "actions": np.array(actions, float),
                "normal": np.array(normal, float),
                "low": low,
                "high": high,
                "q1": Critic(1, 3),
                "q2": Critic(3, 2),
                "gamma": 0.5,
            }


def reference(
    rewards: Floats, terminated: Bools, actions: Floats, normal: Floats, gamma: float, **case: Any
) -> Floats:
    bounds = {"low": case["low"], "high": case["high"]}
    smoothed = td3.smoothed_action(actions, normal, sigma=SIGMA, clip=CLIP, **bounds)
    q1, q2 = (case[critic](smoothed).ravel() for critic in ("q1", "q2"))
    return td3.clipped_double_q_target(rewards, q1, q2, terminated, gamma=gamma)


def mistaken(slips: Slips, rewards: Floats, q1: Critic, q2: Critic, **case: Any) -> Floats:
    of_action = (case[key] for key in ("actions", "normal", "low", "high"))
    smoothed = known.mistaken_action(slips, *of_action, sigma=SIGMA, clip=CLIP)
    rest = (case[key] for key in ("terminated", "truncated", "gamma"))
    return known.mistaken_target(slips, rewards, q1(smoothed), q2(smoothed), *rest)


STUB = f"""
import numpy as np

SIGMA, CLIP = {SIGMA}, {CLIP}


def td3_target(rewards, terminated, truncated, actions, normal,
               low, high, q1, q2, gamma):
    half_range = (high - low) / 2
    noise = np.clip(SIGMA * normal, -CLIP, CLIP) * half_range
    smoothed = np.clip(actions + noise, low, high)
    smaller = np.minimum(q1(smoothed), q2(smoothed))
    return rewards + gamma * (1 - terminated) * smaller
"""

EXERCISE = Exercise(
    title="Find the bug in this TD3 target",
    task=f"""
This function reads like the paper and raises no error, yet its targets are wrong. Find the bug by
reading, before you run the check. Then mend it, and change nothing else.

- `rewards`: a float array of shape `(batch,)`.
- `terminated`, `truncated`: boolean arrays of shape `(batch,)`: a real end, and a time limit.
- `actions`, `normal`: float arrays of shape `(batch, dims)`: the target actor's next actions, and a
  standard normal draw for each number.
- `low`, `high`: float arrays of shape `(dims,)`. The noise's standard deviation is {SIGMA} of half
  that range, and it is clipped at {CLIP} of it.
- `q1`, `q2`: the target critics in the next states. Each takes actions, and gives scores of shape
  `(batch, 1)`.
- `gamma`: a number from 0 to 1.

It should return one target for each transition, as a list or an array.
""",
    stub=STUB,
    hints=[
        "The function is right for a batch of one.",
        "Write down the shape of every array in the last line, and then the shape of their sum.",
    ],
    solution=STUB.replace("q2(smoothed))", "q2(smoothed))[:, 0]  # (batch,)"),
    cases=cases,
    reference=reference,
    mistaken=mistaken,
    mistakes=known.TARGET_MISTAKES | known.NOISE_MISTAKES,
)

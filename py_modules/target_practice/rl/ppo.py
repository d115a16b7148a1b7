"""PPO's clipped objective (Schulman et al. 2017, equation 7), and a tiny policy that climbs it.

A sample's ratio is π(a | s) / π_old(a | s): how much likelier its action has become.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from target_practice.rl import Floats, same_shape

Slopes = Callable[[Floats], Floats]  # from each sample's ratio to its dL/dr
NUDGE = np.array([[1e-6], [-1e-6]])


def clipped_objective(ratios: ArrayLike, advantages: ArrayLike, *, epsilon: float) -> Floats:
    """L = min(r A, clip(r, 1 − ε, 1 + ε) A), for each sample. Training maximizes its mean."""
    ratios, advantages = same_shape(ratios=ratios, advantages=advantages)
    clipped = ratios.clip(1 - epsilon, 1 + epsilon)
    objective = np.minimum(ratios * advantages, clipped * advantages)
    return np.asarray(objective)


def clipped_slopes(advantages: Floats, *, epsilon: float) -> Slopes:
    """dL/dr, found by nudging r: A where the sample still pushes, and 0 where L is flat."""
    twice = np.array([advantages, advantages])

    def slopes(ratios: Floats) -> Floats:
        worth = clipped_objective(ratios + NUDGE, twice, epsilon=epsilon)
        return np.asarray((worth[0] - worth[1]) / 2e-6)

    return slopes


def normal_ratios(actions: Floats, mean: Floats | float) -> Floats:
    """The ratios once the policy N(0, 1) has become N(mean, 1)."""
    ratios: Floats = np.exp(mean * (actions - mean / 2))
    return ratios


def pushes(slopes: Slopes, actions: Floats, mean: float) -> Floats:
    """dL/dμ for each sample: dL/dr × r × (a − μ)."""
    ratios = normal_ratios(actions, mean)
    push: Floats = slopes(ratios) * ratios * (actions - mean)
    return push


def climb(slopes: Slopes, actions: Floats, *, step_size: float, updates: int) -> Floats:
    """The policy's mean, from 0 and after each step of gradient ascent on the same batch."""
    means = [0.0]
    for _ in range(updates):
        gradient = sum(pushes(slopes, actions, means[-1]).tolist()) / len(actions)
        means.append(means[-1] + step_size * gradient)
    return np.array(means)

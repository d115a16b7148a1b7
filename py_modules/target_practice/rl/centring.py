"""A control task so small that any policy's true value can be computed.

The state is a place in [−1, 1], and the aim is to be at 0. Only an action's first number moves
it. The others do nothing, and so give a critic room to be wrong.
"""

from typing import Any

import numpy as np

from target_practice.rl import Floats

STRIDE, EFFORT = 0.2, 0.1
WORST_REWARD = -1 - EFFORT
GRID = np.linspace(-1, 1, 81)


def move(state: Any, push: Any) -> Any:
    moved = np.maximum(state + STRIDE * push, -1)
    return np.minimum(moved, 1)


def mean_reward(state: Any, push: Any) -> Any:
    return -(state**2) - EFFORT * push**2


def true_values(pushes: Floats, gamma: float) -> Floats:
    """V on `GRID`, for the policy that pushes so there: the solution of V = r + γ P V.

    P shares a next state between the two grid points on either side of it.
    """
    place = (move(GRID, pushes) + 1) / (GRID[1] - GRID[0])
    transitions = np.maximum(0, 1 - np.abs(place[:, None] - np.arange(len(GRID))))
    return np.linalg.solve(np.eye(len(GRID)) - gamma * transitions, mean_reward(GRID, pushes))


def true_q(state: float | Floats, pushes: Floats, values: Floats, gamma: float) -> Floats:
    """What each of these pushes is worth, if the policy with these `values` then takes over."""
    later = np.interp(move(state, pushes), GRID, values)
    return np.asarray(mean_reward(state, pushes) + gamma * later)


def best_values(gamma: float) -> Floats:
    """V of the best policy, by policy iteration over a fine choice of pushes."""
    choices, values = np.linspace(-1, 1, 101), true_values(0 * GRID, gamma)
    for _ in range(8):
        q = true_q(GRID[:, None], choices, values, gamma)
        values = true_values(choices[q.argmax(axis=1)], gamma)
    return values

"""Van Hasselt's (2010) noisy grid, its true values, and agents that walk it."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from target_practice.rl import Bools, Floats, Ints
from target_practice.rl.choosing import epsilon_greedy
from target_practice.rl.tabular import Learner, Update

MOVES = {"up": (0, 1), "right": (1, 0), "down": (0, -1), "left": (-1, 0)}
START = 0  # cells are numbered by rows from the bottom left; the last is the goal


class Grid:
    """Each move pays `step_reward` ± `noise`. Any action in the goal pays and ends the episode."""

    def __init__(
        self,
        size: int = 3,
        walls: Collection[int] = (),
        *,
        step_reward: float = -1,
        goal_reward: float = 5,
        noise: float = 11,
    ) -> None:
        self.size, self.walls, self.goal = size, walls, size * size - 1
        self.step_reward, self.goal_reward, self.noise = step_reward, goal_reward, noise
        cells = range(size * size)
        self.leads_to = np.array([[self.move(c, *move) for move in MOVES.values()] for c in cells])
        self.leads_to[self.goal] = START

    def move(self, cell: int, right: int, up: int) -> int:
        column, row = cell % self.size + right, cell // self.size + up
        inside = 0 <= column < self.size and 0 <= row < self.size
        reached = row * self.size + column
        return reached if inside and reached not in self.walls else cell

    def step(
        self, state: Ints, action: Ints, rng: np.random.Generator
    ) -> tuple[Floats, Ints, Bools]:
        terminated = state == self.goal
        luck = np.where(rng.random(len(state)) < 0.5, -self.noise, self.noise)
        reward = np.where(terminated, self.goal_reward, self.step_reward + luck)
        return reward, self.leads_to[state, action], terminated

    def true_q(self, gamma: float) -> Floats:
        """Value iteration: Q(s, a) ← E[r] + γ max Q(s′, ·), until it stops changing."""
        q = np.zeros(self.leads_to.shape)
        while True:
            improved = self.step_reward + gamma * q.max(axis=1)[self.leads_to]
            improved[self.goal] = self.goal_reward
            if np.abs(improved - q).max() < 1e-10:
                return q
            q = improved

    def shortest_path(self) -> int | None:
        """The fewest moves from the start to the goal, if it can be reached."""
        reached = {START}
        for moves in range(self.size**2):
            if self.goal in reached:
                return moves
            reached |= set(self.leads_to[list(reached)].ravel().tolist())
        return None

    def best_reward_a_step(self) -> float:
        """By taking the shortest path again and again, or by never finishing."""
        moves = self.shortest_path()
        if moves is None:
            return self.step_reward
        return max(self.step_reward, (moves * self.step_reward + self.goal_reward) / (moves + 1))


class Step(NamedTuple):
    state: Ints
    action: Ints
    reward: Floats
    update: Update


class Walker:
    """Runs of one learner in a grid, exploring with ε = 1 / √(visits to the state)."""

    def __init__(
        self, grid: Grid, *, tables: int, runs: int, gamma: float, exponent: float, seed: int
    ) -> None:
        self.grid, self.rng = grid, np.random.default_rng(seed)
        shape = runs, len(grid.leads_to), len(MOVES)
        self.learner = Learner(tables, shape, gamma=gamma, exponent=exponent)
        self.visits = np.zeros((runs, len(grid.leads_to)))
        self.state: Ints = np.full(runs, START)

    def step(self) -> Step:
        state, here = self.state, (self.learner.run, self.state)
        self.visits[here] = visits = self.visits[here] + 1
        action = epsilon_greedy(self.learner.values(state), 1 / np.sqrt(visits), self.rng)
        reward, self.state, terminated = self.grid.step(state, action, self.rng)
        update = self.learner.learn(state, action, reward, self.state, terminated, self.rng)
        return Step(state, action, reward, update)

    def start_value(self) -> float:
        """What the start is believed to be worth, as a mean over the runs."""
        return float(self.learner.values(START).max(axis=-1).mean())

"""The runs of `left-or-right`, made a batch at a time, so that a rough answer comes first."""

import numpy as np

from target_practice.rl import Floats
from target_practice.rl.left_or_right import LEFT, Agents
from target_practice.widgets.kit import Settings

FIRST_BATCH = 100  # runs
BATCH_ENTRIES = 10_000  # runs × actions in a later batch: a step takes about a millisecond


class Experiment:
    """Everything is noted at an episode's start. Index 0 is Q-learning, and 1 is Double Q."""

    def __init__(self, p: Settings) -> None:
        self.p, self.rng = p, np.random.default_rng(p.seed)
        self.runs = np.zeros(p.episodes, int)  # how many have played each episode
        self.chances, self.beliefs = np.zeros((2, 2, p.episodes))  # sums over those
        self.ranked = np.zeros((p.episodes, 3, p.actions))  # see `rank`
        self.steps = 0

    @property
    def progress(self) -> float:
        return float(self.runs.mean() / self.p.runs)

    @property
    def reached(self) -> int:
        """How many episodes have a result."""
        return min(self.steps, len(self.runs))

    def means(self, sums: Floats) -> Floats:
        means: Floats = sums[:, : self.reached] / self.runs[: self.reached]
        return means

    def step(self) -> None:
        """One episode of one batch."""
        batch, episode = divmod(self.steps, len(self.runs))
        if episode == 0:
            self.both = self.new_batch(BATCH_ENTRIES // self.p.actions if batch else FIRST_BATCH)
        if batch == 0:
            self.ranked[episode] = self.rank()
        for i, agents in enumerate(self.both):
            self.chances[i, episode] += agents.chance_of_left().sum()
            self.beliefs[i, episode] += agents.values_at_a()[:, LEFT].sum()
            agents.episode()
        self.runs[episode] += self.both[0].runs
        self.steps += 1

    def new_batch(self, size: int) -> list[Agents]:
        p = self.p
        shared = {key: vars(p)[key] for key in ("actions", "mean", "noise", "epsilon", "alpha")}
        runs = min(size, p.runs - self.runs[0])
        return [Agents(tables, runs=runs, rng=self.rng, **shared) for tables in (1, 2)]

    def rank(self) -> Floats:
        """B's values from best-looking to worst, as means over the batch's runs.

        The rows are Q-learning's table, Double Q's first, and its second in the first's order.
        """
        (single,), (first, second) = (agents.tables_at_b() for agents in self.both)
        scored = np.take_along_axis(second, (-first).argsort(kind="stable"), axis=-1)
        means: Floats = np.mean([-np.sort(-single), -np.sort(-first), scored], axis=1)
        return means

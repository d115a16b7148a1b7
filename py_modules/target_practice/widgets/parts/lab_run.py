"""One agent's training on the centring task, remembered so that any moment can be shown again."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from target_practice.rl import Floats, Singles, centring
from target_practice.rl.actor_critic import Agent, Recipe

EVERY = 25  # updates between moments


class Moment(NamedTuple):
    actor: Singles  # weights
    critics: Singles
    values: Singles  # the policy's true values on the grid


class LabRun:
    """It stops for good once Q₁ is ten times what any rewards could plausibly add up to."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.agent, self.diverged = Agent(recipe, seed), False
        self.limit = 10 * (recipe.noise - centring.WORST_REWARD) / (1 - recipe.gamma)
        self.moments: list[Moment] = []
        self.beliefs: list[float] = []  # means over the grid, one for each moment
        self.returns: list[float] = []
        self.remember()

    def has(self, moment: int) -> bool:
        return self.diverged or moment < len(self.moments)

    def step(self) -> None:
        with np.errstate(all="ignore"):
            self.agent.step()
            if self.agent.updates == len(self.moments) * EVERY:
                self.remember()

    def remember(self) -> None:
        belief, truth = self.agent.belief_and_truth()
        self.diverged = not (np.abs(belief) < self.limit).all()
        if not self.diverged:
            arrays = self.agent.actor.weights, self.agent.critics.weights, truth
            self.moments.append(Moment(*(array.astype(np.float32) for array in arrays)))
            self.beliefs.append(belief.mean())
            self.returns.append(truth.mean())


@lru_cache(maxsize=44)
def lab_run(recipe: Recipe, seed: int) -> LabRun:
    """Kept one by one, so that a new seed or trick trains only what is new."""
    return LabRun(recipe, seed)


def window(moment: int) -> int:
    """How many moments a result is a mean over: the last sixth of the training so far.

    Any agent's policy can collapse for a hundred updates, and one instant would be a lottery.
    """
    return max(1, moment // 6)


def lately(curves: Floats) -> Floats:
    """Each run's result, from curves that are (run, moment)."""
    return np.asarray(curves[:, -window(curves.shape[1] - 1) :].mean(axis=1))


class Team(NamedTuple):
    """One recipe's runs up to a moment. Curves are (run, moment), and NaN after divergence."""

    name: str
    colour: str
    runs: list[LabRun]
    beliefs: Floats
    returns: Floats

    @classmethod
    def at(cls, moment: int, name: str, colour: str, runs: list[LabRun]) -> Team:
        curves = np.full((2, len(runs), moment + 1), np.nan)
        for row, run in enumerate(runs):
            known = min(moment + 1, len(run.moments))
            curves[:, row, :known] = run.beliefs[:known], run.returns[:known]
        return cls(name, colour, runs, *curves)

    @property
    def bias(self) -> Floats:
        return self.beliefs - self.returns

    @property
    def diverged(self) -> list[int]:
        """The update at which each run that has diverged by now was stopped."""
        pairs = zip(self.runs, self.beliefs[:, -1], strict=True)
        return [EVERY * len(run.moments) for run, belief in pairs if np.isnan(belief)]

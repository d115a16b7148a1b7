"""Finished MuJoCo runs as arrays, with one row a seed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from target_practice.rl import Floats, Ints
from target_practice.training.runfile import LAST_EVALUATIONS, Run

TASKS = {"Hopper-v5": "Hopper", "Walker2d-v5": "Walker2d", "HalfCheetah-v5": "HalfCheetah"}
VARIANTS = {
    "td3": "TD3",
    "ddpg": "DDPG",
    "no-twin": "No minimum",
    "no-smooth": "No smoothing",
    "no-delay": "No delay",
}
COLOURS = dict(zip(VARIANTS, ("target", "live", "minimum", "second", "error"), strict=True))
FEWEST_FOR_A_BAND = 3  # seeds: the interval of two is 25 standard errors wide, and fills a chart


class Seeds(NamedTuple):
    """One variant on one task. The curves are (seeds, evaluations)."""

    variant: str
    seeds: list[int]
    steps: Ints
    returns: Floats
    estimates: Floats
    measured: Floats

    @property
    def label(self) -> str:
        return VARIANTS[self.variant]

    @property
    def colour(self) -> str:
        return COLOURS[self.variant]

    @property
    def bias(self) -> Floats:
        return self.estimates - self.measured

    @property
    def enough_for_a_band(self) -> bool:
        return len(self.seeds) >= FEWEST_FOR_A_BAND

    def averaged(self) -> Seeds:
        returns, estimates, measured = map(trailing, (self.returns, self.estimates, self.measured))
        return self._replace(returns=returns, estimates=estimates, measured=measured)


def stack(runs: Sequence[Run]) -> Seeds:
    def curves(field: str) -> Floats:
        return np.array([[getattr(e, field) for e in run.evaluations] for run in runs], float)

    return Seeds(
        variant=runs[0].settings.variant,
        seeds=[run.settings.seed for run in runs],
        steps=np.array([evaluation.step for evaluation in runs[0].evaluations]),
        returns=curves("mean_return"),
        estimates=curves("estimate"),
        measured=curves("measured"),
    )


def by_task(runs: Sequence[Run]) -> dict[str, list[Seeds]]:
    """The tasks and variants that have a run, in the order of `TASKS` and `VARIANTS`."""
    tasks: dict[str, list[Seeds]] = {}
    for task in TASKS:
        for variant in VARIANTS:
            same = [r for r in runs if (r.settings.task, r.settings.variant) == (task, variant)]
            if same:
                tasks.setdefault(task, []).append(stack(same))
    return tasks


def final(curves: Floats) -> Floats:
    """Each seed's mean over its last evaluations."""
    return np.asarray(curves[:, -LAST_EVALUATIONS:].mean(axis=1))


def trailing(curves: Floats) -> Floats:
    """At each evaluation, what `final` would be had the run stopped there."""
    return np.column_stack([final(curves[:, : end + 1]) for end in range(curves.shape[1])])

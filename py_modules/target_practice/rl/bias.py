"""Maximization bias under normal noise, worked out by integration rather than by sampling."""

import math

import numpy as np
from numpy.typing import ArrayLike

from target_practice.rl import Floats

Z = np.linspace(-8, 8, 161)  # noise, in standard deviations


def normal_pdf(z: Floats) -> Floats:
    """φ(z): the density of unit normal noise at z."""
    return np.asarray(np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi))


def normal_cdf(z: Floats) -> Floats:
    """Φ(z): the chance that unit normal noise is below z."""
    return np.array([math.erfc(-x / math.sqrt(2)) / 2 for x in z.tolist()])


CHANCE = normal_pdf(Z) * (Z[1] - Z[0])  # of each Z
BELOW = normal_cdf(Z)  # the chance that one error is below each Z


def correlated(first: Floats, fresh: Floats, correlation: float) -> Floats:
    """Noise of the same size as `first`, with this correlation to it."""
    second: Floats = correlation * first + math.sqrt(1 - correlation**2) * fresh
    return second


def luck_and_regret(actions: ArrayLike, noise: float, gap: float) -> tuple[Floats, Floats]:
    """The mean error of the winning estimate, and the mean true value lost by picking it.

    One action truly leads the others by `gap`, and each estimate has normal noise of SD `noise`.
    Scored by the estimate that chose it, the winner's bias is luck − regret.
    Scored by a second estimate, it is correlation × luck − regret.
    """
    rivals = np.asarray(actions)[..., None] - 1
    lead = gap / noise if noise else math.inf

    # The chance that the best action wins with noise Z, and that one of its rivals does.
    best_wins = CHANCE * normal_cdf(Z + lead) ** rivals
    rival_wins = CHANCE * rivals * normal_cdf(Z - lead) * BELOW ** np.maximum(rivals - 1, 0)

    luck = noise * ((best_wins + rival_wins) * Z).sum(axis=-1)
    regret = gap * rival_wins.sum(axis=-1)
    return luck, regret

"""The bias of clipped double Q, by integration.

All actions are truly worth the same. Two critics have unit normal errors with correlation ρ,
independent from action to action, and the actor takes the first critic's best action.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from target_practice.rl import Floats
from target_practice.rl.bias import BELOW, CHANCE, Z, normal_cdf, normal_pdf


def peak_chances(actions: ArrayLike) -> Floats:
    """The chance that the largest of this many errors is each of Z."""
    count = np.asarray(actions)[..., None]
    chances: Floats = count * CHANCE * BELOW ** (count - 1)
    return chances


def veto(correlation: float) -> Floats:
    """How much the minimum takes off, on average, where the first critic's error is each of Z.

    There, Q1 − Q2 is normal with mean (1 − ρ) Z and variance 1 − ρ². This is the mean of its
    positive part, since min(Q1, Q2) = Q1 − max(Q1 − Q2, 0).
    """
    spread = math.sqrt(1 - correlation**2)
    lead = Z * math.sqrt((1 - correlation) / (1 + correlation))  # the mean, in units of `spread`
    return np.asarray(spread * (lead * normal_cdf(lead) + normal_pdf(lead)))


def luck_and_veto(actions: ArrayLike, correlation: float) -> tuple[Floats, Floats]:
    """The mean error of Q1 at its own peak, and the mean amount that the minimum takes off it."""
    chances = peak_chances(actions)
    return chances @ Z, chances @ veto(correlation)

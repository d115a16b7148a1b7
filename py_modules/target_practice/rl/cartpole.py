"""The cart and pole of Barto, Sutton and Anderson 1983, with Gymnasium's constants.

A state is (place, speed, angle, spin) on the last axis, in metres, radians and seconds.
Action 0 pushes left and action 1 right. Every step pays 1.
"""

import math

import numpy as np

from target_practice.rl import Bools, Floats, Ints

GRAVITY, PUSH, TICK = 9.8, 10.0, 0.02  # m/s², N, s
CART_MASS, POLE_MASS, HALF_POLE = 1.0, 0.1, 0.5  # kg, kg, m
TRACK, TILT = 2.4, math.radians(12)  # an episode ends beyond either
TIME_LIMIT = 200  # steps


def starts(rng: np.random.Generator, count: int) -> Floats:
    return rng.uniform(-0.05, 0.05, (count, 4))


def step(state: Floats, action: Ints) -> Floats:
    """The state one tick later, by Euler's method."""
    angle, spin = state[..., 2], state[..., 3]
    sin, cos, mass = np.sin(angle), np.cos(angle), CART_MASS + POLE_MASS
    shove = (PUSH * (2 * action - 1) + POLE_MASS * HALF_POLE * spin**2 * sin) / mass
    swing = (GRAVITY * sin - cos * shove) / (HALF_POLE * (4 / 3 - POLE_MASS / mass * cos**2))
    rates = np.empty_like(state)
    rates[..., 0::2] = state[..., 1::2]
    rates[..., 1] = shove - POLE_MASS * HALF_POLE / mass * swing * cos
    rates[..., 3] = swing
    next_state: Floats = state + TICK * rates
    return next_state


def fallen(state: Floats) -> Bools:
    return np.asarray((np.abs(state[..., 0]) > TRACK) | (np.abs(state[..., 2]) > TILT))

"""The draws behind `noisy-argmax` and `clipped-double-q`, and how their bias is put in words."""

from functools import lru_cache

import numpy as np

from target_practice.rl import Singles
from target_practice.widgets.kit import num

MOST_ACTIONS = 1024
MOST_DRAWS = 1000


@lru_cache(maxsize=1)
def unit_noise(seed: int) -> Singles:
    """Drawn once a seed, so that a slider moves the same dots and does not reshuffle them."""
    shape = (2, MOST_DRAWS, MOST_ACTIONS)
    return np.random.default_rng(seed).standard_normal(shape, dtype=np.float32)


def versus_truth(error: float) -> str:
    if abs(error) < 0.005:
        return "unbiased"
    return f"{num(abs(error))} too {'high' if error > 0 else 'low'}"

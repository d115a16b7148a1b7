"""The maths: pure numpy functions, the same in the tests, the build and the browser."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Floats = np.ndarray[Any, np.dtype[np.float64]]
Singles = np.ndarray[Any, np.dtype[np.float32]]
Ints = np.ndarray[Any, np.dtype[np.int64]]
Bools = np.ndarray[Any, np.dtype[np.bool_]]


def same_shape(**named: ArrayLike) -> list[Floats]:
    """These as float arrays. Unequal shapes are refused, since numpy would broadcast them."""
    arrays = {name: np.asarray(value, float) for name, value in named.items()}
    if len({array.shape for array in arrays.values()}) > 1:
        shapes = ", ".join(f"{name} is {array.shape}" for name, array in arrays.items())
        raise ValueError(f"These must have the same shape, but {shapes}.")
    return list(arrays.values())

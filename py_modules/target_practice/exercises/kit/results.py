"""Reading, comparing and printing what a learner's function returns."""

import reprlib
from numbers import Number

import numpy as np

from target_practice.rl import Floats

MOST_SHOWN = 40  # numbers in one printed result


class NotNumbers(Exception):
    """A result that cannot be marked. The message completes "Your function returned ..."."""


def as_numbers(result: object) -> Floats:
    """A number, or a list, tuple or array of them, as a new array."""
    if result is None:
        raise NotNumbers("nothing (None). It needs a return statement")
    try:
        array = np.asarray(result)
        exact = array.dtype.kind == "O" and all(isinstance(x, Number) for x in array.flat)
        if exact or array.dtype.kind in "biuf":
            return array.astype(float)
    except TypeError, ValueError, OverflowError:  # ragged, complex or enormous
        pass
    raise NotNumbers(f"{reprlib.repr(result)}, which is not a number or a regular array of them")


def close(expected: Floats, actual: Floats) -> bool:
    """Equal within single precision. Axes of length 1 do not count."""
    expected, actual = expected.squeeze(), actual.squeeze()
    tolerance = 5e-5 + 1e-5 * abs(expected)
    return expected.shape == actual.shape and bool((abs(actual - expected) <= tolerance).all())


def written(value: object) -> str:
    """A value as it would be typed in Python."""
    if isinstance(value, np.ndarray | np.generic):
        if value.size > MOST_SHOWN:
            return f"an array of shape {value.shape}"
        value = value.tolist()
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return f"{value:z.7g}" if isinstance(value, float) else repr(value)

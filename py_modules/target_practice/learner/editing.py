"""The function at a widget's heart, and a learner's version in its place."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from types import ModuleType
from typing import Any

import numpy as np

from target_practice import widgets
from target_practice.exercises.kit import NotNumbers, as_numbers
from target_practice.learner.running import Unusable

Function = Callable[..., Any]


def heart(name: str) -> Function:
    function = widgets.load(name).heart
    if function is None:
        raise Unusable(f"The widget {name} has no function to edit.")
    return function


def source(name: str) -> str:
    """The heart, read from the file that runs."""
    return textwrap.dedent(inspect.getsource(heart(name)))


def surroundings(name: str) -> dict[str, Any]:
    """The names that the heart's module has, and so an edit too."""
    original = heart(name)
    names = {"np": np} | vars(sys.modules[original.__module__])
    return {k: v for k, v in names.items() if k != original.__name__ and not k.startswith("__")}


def helpers(name: str) -> list[str]:
    """The source of each of our other functions that the heart calls."""
    names = surroundings(name)
    called = [names.get(used) for used in heart(name).__code__.co_names]
    ours = [f for f in called if inspect.isfunction(f) and f.__module__.startswith("target_")]
    return [inspect.getsource(function) for function in ours]


def script_head(name: str, code: str) -> str:
    """An edit as the start of a script: the imports that it takes for granted, and then itself."""
    tree, lines = ast.parse(code), code.strip("\ufeff").rstrip().split("\n")
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    borrowed = sorted(used & surroundings(name).keys() - {"np"})
    imports = ["import numpy as np"] if "np" in used else []
    if borrowed:
        imports.append(f"from {heart(name).__module__} import {', '.join(borrowed)}")
    futures = [n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    first = futures[-1].end_lineno if futures else 0
    return "\n".join([*lines[:first], *imports, "", "", *lines[first or 0 :]]).strip()


def our_namespaces() -> list[ModuleType | type]:
    modules = [m for name, m in sys.modules.items() if name.startswith("target_practice.")]
    classes = {v for m in modules for v in vars(m).values() if isinstance(v, type)}
    return [*modules, *(c for c in classes if c.__module__.startswith("target_practice."))]


def forget_runs() -> None:
    """Empties every `lru_cache`, so that no version is answered from the work of another."""
    for space in our_namespaces():
        for value in list(vars(space).values()):
            if not isinstance(value, type) and hasattr(value, "cache_clear"):
                value.cache_clear()


@contextmanager
def replaced(name: str, function: Function) -> Iterator[None]:
    """While this lasts, the widget `name` calls `function` wherever it would call its heart."""
    original = heart(name)
    guarded = like(original, function)
    places = [(s, key) for s in our_namespaces() for key, v in vars(s).items() if v is original]

    def install(version: Function) -> None:
        for space, key in places:
            setattr(space, key, version)
        forget_runs()

    install(guarded)
    try:
        yield
    finally:
        install(original)


def like(original: Function, edited: Function) -> Function:
    """`edited`, held to the kind of result that `original` gives, so that a widget can draw it."""
    examples: dict[str, Any] = {}  # the original's result, by the shapes of the arguments
    running = False

    def guarded(*arguments: Any, **named: Any) -> Any:
        nonlocal running
        if running:  # the edit builds on the original
            return original(*arguments, **named)

        def example() -> Any:
            return original(*deepcopy(arguments), **deepcopy(named))

        running = True
        try:
            shapes = str([getattr(value, "shape", 0) for value in (*arguments, *named.values())])
            if shapes not in examples:
                examples[shapes] = example()
            own = unshared if examples[shapes] is not None else lambda value: value
            result = edited(*map(own, arguments), **{k: own(v) for k, v in named.items()})
            try:
                return conformed(result, examples[shapes])
            except NotNumbers:  # the original, too, may give another shape or diverge by now
                return conformed(result, example())
        except NotNumbers as fault:
            raise Unusable(f"Your {original.__name__} returned {fault}.") from None
        finally:
            running = False

    return guarded


def unshared(value: Any) -> Any:
    """A widget may keep an array for its next frame, so an edit must not write into it."""
    return value.copy() if isinstance(value, np.ndarray) else value


def conformed(result: Any, example: Any) -> Any:
    """`result` in the types of `example`. Raises NotNumbers."""
    if example is None:
        return None
    if isinstance(example, tuple | list):
        if not isinstance(result, tuple | list | np.ndarray) or len(result) != len(example):
            raise NotNumbers(
                f"a {type(result).__name__}, but the widget needs {len(example)} parts"
            )
        parts = map(conformed, result, example, strict=True)
        return getattr(type(example), "_make", type(example))(parts)
    if not isinstance(example, np.ndarray | np.generic | int | float):
        if type(result) is not type(example):
            raise NotNumbers(f"a {type(result).__name__}, not a {type(example).__name__}")
        return result

    numbers, model = as_numbers(result), np.asarray(example)
    if numbers.shape != model.shape:
        raise NotNumbers(f"shape {numbers.shape}, but the widget needs shape {model.shape}")
    if not np.isfinite(numbers).all() and np.isfinite(model).all():
        raise NotNumbers("NaN or infinity, which cannot be drawn")
    if model.dtype.kind != "f" and (numbers != numbers.round()).any():
        raise NotNumbers("a fraction, but the widget needs whole numbers")
    numbers = numbers.astype(model.dtype, copy=False)
    return numbers if isinstance(example, np.ndarray) else type(example)(numbers.item())

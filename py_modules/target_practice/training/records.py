"""Dataclasses as versioned JSON files that are small, readable, and checked when they are read."""

import json
import math
from dataclasses import asdict, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from target_practice.training.errors import TrainingError

_NAMES = {bool: "true or false", int: "a whole number", float: "a finite number", str: "text"}
_NAMES |= {list: "a list", dict: "an object"}


def to_json(record: Any, **head: Any) -> str:
    """One field a line. The last field is a list, and has a line for each of its entries."""
    *fields, (last, rows) = (head | asdict(record)).items()
    top = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in fields)
    body = ",\n".join(f"  {json.dumps(row, allow_nan=False)}" for row in rows)
    return f'{{\n{top} "{last}": [\n{body}\n ]\n}}\n'


def from_json[T](kind: type[T], text: str | bytes, *, version: int) -> T:
    """Raises ValueError, naming the place, unless every field is there and has its type."""
    data = _checked(dict, json.loads(text), "the file")
    if "format" not in data:
        raise ValueError("format is missing")
    if data["format"] != version:
        raise ValueError(f"it has format {data['format']!r}, and this release reads {version}")
    record: T = _checked(kind, data, "")
    return record


def read[T](kind: type[T], path: Path, *, version: int) -> T:
    try:
        return from_json(kind, path.read_bytes(), version=version)
    except (ValueError, OverflowError, RecursionError) as error:
        cause = str(error).rstrip(".")
        raise TrainingError(f"{path} is not a {kind.__name__.lower()} file: {cause}.") from error


def rounded(value: Any) -> float:
    """Five significant digits keep a file small at any scale of reward."""
    return float(f"{value:.5g}")


def _checked(kind: Any, value: Any, place: str) -> Any:
    arguments, origin = get_args(kind), get_origin(kind)
    if origin is UnionType:  # X | None
        return None if value is None else _checked(arguments[0], value, place)
    if origin is list:
        items = enumerate(_checked(list, value, place))
        return [_checked(arguments[0], item, f"{place}[{i}]") for i, item in items]
    if is_dataclass(kind) and isinstance(kind, type):
        found, fields = _checked(dict, value, place), {}
        for name, field in get_type_hints(kind).items():
            inner = f"{place}.{name}".lstrip(".")
            if name not in found:
                raise ValueError(f"{inner} is missing")
            fields[name] = _checked(field, found[name], inner)
        return kind(**fields)
    kind = origin or kind
    if kind in (int, float) and type(value) in (int, float) and value % 1 == 0:
        return kind(value)  # Some tools save 1.0 as 1, and others 1 as 1.0.
    if type(value) is not kind or (kind is float and not math.isfinite(value)):
        raise ValueError(f"{place} must be {_NAMES[kind]}, not {json.dumps(value)[:40]}")
    return value

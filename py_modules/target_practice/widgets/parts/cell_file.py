"""One cell of the CartPole table: its seeds' curves, and the file that holds them."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from target_practice.paths import DATA
from target_practice.rl import Floats, dqn, scorers

FORMAT = 1
SEEDS, STEPS = 30, 20_000  # of the site's own recording
CELLS = [(chooser, scorer) for chooser in scorers.CHOOSERS for scorer in scorers.SCORERS]
FILES = "combinations/*.json"  # under `paths.DATA`


class Cell(NamedTuple):
    """A row for each seed. The curves have a column for each test, from step 0."""

    returns: Floats
    largest_q: Floats
    starts: Floats  # with `pushes`, the first episode of the last test
    pushes: list[str]

    @classmethod
    def of(cls, tests: list[dqn.Test]) -> Cell:
        returns = np.array([test.returns for test in tests]).T
        largest_q = np.array([test.largest_q for test in tests]).T
        return cls(returns, largest_q, tests[-1].start, tests[-1].pushes)

    def first(self, seeds: int) -> Cell:
        return Cell(*(field[:seeds] for field in self))  # type: ignore[arg-type]

    @property
    def scores(self) -> Floats:
        return dqn.final_score(self.returns)


def file_name(chooser: str, scorer: str) -> str:
    return f"{chooser}-{scorer}.json"


def settings(recipe: dqn.Recipe, seeds: int, steps: int) -> dict[str, Any]:
    return {**recipe._asdict(), "seeds": seeds, "steps": steps, "test_every": dqn.TEST_EVERY}


def dumps(cell: Cell, settings: dict[str, Any], made_with: dict[str, str]) -> str:
    """JSON with a line for each seed."""
    runs = (
        {
            "seed": seed,
            "returns": returns.tolist(),
            "largest_q": [float(f"{q:.4g}") for q in largest_q],
            "start": start.tolist(),
            "pushes": pushes,
        }
        for seed, (returns, largest_q, start, pushes) in enumerate(zip(*cell, strict=True))
    )
    head = json.dumps({"format": FORMAT, "settings": settings, "made_with": made_with})
    lines = ",\n".join(json.dumps(run, separators=(",", ":"), allow_nan=False) for run in runs)
    return f'{head.removesuffix("}")}, "runs": [\n{lines}\n]}}\n'


def loads(text: str) -> tuple[dict[str, Any], Cell]:
    """The settings and the runs. Raises ValueError."""
    try:
        file = json.loads(text.removeprefix("\ufeff"))
        if file["format"] != FORMAT:
            raise ValueError(f"its format is {file['format']}, and this release reads {FORMAT}")
        runs, keys = file["runs"], ("returns", "largest_q", "start")
        returns, largest_q, starts = (np.array([run[key] for run in runs], float) for key in keys)
        return file["settings"], Cell(returns, largest_q, starts, [run["pushes"] for run in runs])
    except (KeyError, TypeError) as error:
        raise ValueError("it is not a recording of a cell") from error


@lru_cache(maxsize=len(CELLS))
def recorded(chooser: str, scorer: str) -> Cell:
    path = DATA / "combinations" / file_name(chooser, scorer)
    return loads(path.read_text(encoding="utf-8"))[1]

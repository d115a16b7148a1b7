"""The table of choosers by scorers, from the recorded runs."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from target_practice.rl import Bools, Floats, cartpole, dqn, scorers
from target_practice.rl.statistics import Estimate, estimate
from target_practice.widgets.kit import Axis, Canvas, Panel, Table, count, num
from target_practice.widgets.parts.cell_file import CELLS, recorded
from target_practice.widgets.parts.marks import compact, with_margin

COLOURS = {"live": "live", "frozen": "frozen", "second": "second", "min": "minimum"}
GAMMA = dqn.Recipe._field_defaults["gamma"]
LEFT, TOP, WIDE, TALL = 20, 34, 80, 96  # px


class Result(NamedTuple):
    score: Estimate
    largest_q: float  # in any seed, at any time
    typical_q: float  # the median seed's largest
    diverged: int  # seeds


def name_of(chooser: str, scorer: str) -> str:
    return scorers.KNOWN_AS.get((chooser, scorer), f"{chooser}/{scorer}")


def diverged(largest_q: Floats, gamma: float) -> Bools:
    """Past ten times the most that rewards of 1 can add up to, or no longer a number."""
    return ~(largest_q <= 10 / (1 - gamma))


@lru_cache(maxsize=4)
def results(seeds: int) -> dict[tuple[str, str], Result]:
    table = {}
    for key in CELLS:
        cell = recorded(*key).first(seeds)
        peaks = np.sort(cell.largest_q.max(axis=1))
        median = (peaks[seeds // 2] + peaks[(seeds - 1) // 2]) / 2
        lost = int(diverged(peaks, GAMMA).sum())
        table[key] = Result(estimate(cell.scores), peaks[-1], median, lost)
    return table


@lru_cache(maxsize=len(CELLS))
def table_picture(seeds: int, opened: tuple[str, str]) -> Panel:
    interval = " ± 95% interval" * (seeds > 1)
    panel = Panel(f"Final return{interval}, {count(seeds, 'seed')}", height=TOP + 3 * TALL + 2)
    panel.text(LEFT + 2 * WIDE, 7, "who scores", "muted")
    for column, scorer in enumerate(scorers.SCORERS):
        panel.text(LEFT + (column + 0.5) * WIDE, 23, scorer, f"{COLOURS[scorer]} bold")
    for row, chooser in enumerate(scorers.CHOOSERS):
        panel.parts.append(f'<g transform="translate(8 {TOP + (row + 0.5) * TALL}) rotate(-90)">')
        panel.text(0, 0, f"{chooser} picks", f"{COLOURS[chooser]} bold small")
        panel.parts.append("</g>")
    for index, (key, result) in enumerate(results(seeds).items()):
        left, top = LEFT + index % 4 * WIDE, TOP + index // 4 * TALL
        draw_cell(panel, left, top, key, result, opened=key == opened)
    return panel


def draw_cell(
    panel: Panel, left: int, top: int, key: tuple[str, str], result: Result, *, opened: bool
) -> None:
    score, colour, middle = result.score, COLOURS[key[1]], left + WIDE / 2
    corners = left + 2, top + 2, left + WIDE - 2, top + TALL - 2
    panel.box(*corners, f"{colour} shade-1" if opened else "muted shade-0", corner=5)
    panel.box(*corners, f"{colour} ring thick" if opened else "muted ring thin soft", corner=5)
    name = scorers.KNOWN_AS.get(key, "")
    lines = name.split(" ", 1) if len(name) > 10 else [name]
    for number, line in enumerate(lines):
        panel.text(middle, top + 25 + 12 * number - 6 * len(lines), line, "ink small bare")
    panel.text(middle, top + 41, with_margin(score, 0), "ink bold bare")

    scale = Axis(0, cartpole.TIME_LIMIT)
    scale.pixels = left + 9, left + WIDE - 9
    bar = Canvas(panel.parts, scale, panel.y)
    bar.box(0, top + 51, scale.high, top + 57, "muted shade-1")
    bar.box(0, top + 51, float(score.mean), top + 57, f"{colour} shade-5")
    if score.margin > 0:
        bar.line(float(score.low), top + 54, float(score.high), top + 54, "ink")

    size = f"|Q| to {compact(result.largest_q)}"
    style = "over bold" if result.diverged else "muted"
    panel.text(middle, top + 70, size, f"{style} small bare")
    if result.diverged:
        panel.text(middle, top + 83, f"{result.diverged} diverged", "over small bare")
    spoken = f"Open {name_of(*key)}: return {with_margin(score, 0)}, {size}"
    panel.button(*corners, spoken, chooser=key[0], scorer=key[1], time="end")


@lru_cache(maxsize=1)
def table_numbers(seeds: int) -> Table:
    table = results(seeds)
    return Table(
        "The recorded cells",
        {
            "Chooser": [chooser for chooser, _ in table],
            "Scorer": [scorer for _, scorer in table],
            "Known as": [scorers.KNOWN_AS.get(key, "") for key in table],
            "Final return": [result.score.mean for result in table.values()],
            "95% interval ±": [result.score.margin for result in table.values()],
            "Largest |Q|": [result.largest_q for result in table.values()],
            f"Seeds past {num(10 / (1 - GAMMA))}": [result.diverged for result in table.values()],
        },
    )

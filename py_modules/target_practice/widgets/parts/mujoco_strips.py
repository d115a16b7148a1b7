"""The MuJoCo runs with a strip each, so that no curve lies over another."""

from collections.abc import Sequence

import numpy as np

from target_practice.rl import Floats
from target_practice.widgets.kit import Axis, Canvas, Panel, round_span
from target_practice.widgets.parts.marks import compact
from target_practice.widgets.parts.mujoco_charts import HEIGHT, axis_name
from target_practice.widgets.parts.mujoco_runs import Seeds

LEFT, RIGHT, TOP, BOTTOM = 44, 34, 34, 52  # pixels around the strips
BETWEEN_ROWS, BETWEEN_COLUMNS = 5, 26
NAMES = {
    "return": ("What each run earned", "Return"),
    "error": ("Each critic's error", "Estimate − truth"),
}


def strips(groups: Sequence[Seeds], metric: str, average: bool, others: Sequence[Seeds]) -> Panel:
    """A column for each variant and a row for each seed, on one scale that would hold `others`."""

    def curves(group: Seeds) -> Floats:
        shown = group.averaged() if average else group
        return shown.returns if metric == "return" else shown.bias

    seeds = sorted({seed for g in groups for seed in g.seeds})
    title, name = NAMES[metric]
    panel = Panel(title, HEIGHT)
    panel.text(2, 9, axis_name(name, average), "muted", "start")
    panel.text(panel.x.high / 2, HEIGHT - 26, "Environment steps", "muted")
    panel.text(2, HEIGHT - 9, "Every strip has the same scale. Grey line: zero.", "muted", "start")

    low, high = round_span(np.vstack([curves(g) for g in (*groups, *others)]))
    last = groups[0].steps[-1]
    xs = [Axis(0, last) for _ in groups]
    ys = {seed: Axis(low, high, ticks=(0, high)) for seed in seeds}
    share(xs, LEFT, panel.x.high - RIGHT, BETWEEN_COLUMNS)
    share([*reversed(ys.values())], HEIGHT - BOTTOM, TOP, -BETWEEN_ROWS)

    for seed, y in ys.items():
        panel.text(2, y((low + high) / 2), f"seed {seed}", "muted small", "start")
    draw_scale(panel, xs[-1](last) + 4, ys[seeds[0]])
    for group, x in zip(groups, xs, strict=True):
        panel.text(x(last / 2), TOP - 9, group.label, f"{group.colour} bold")
        for step in 0, last / 2, last:
            panel.text(x(step), HEIGHT - BOTTOM + 10, compact(step), "muted small")
        for seed, curve in zip(group.seeds, curves(group), strict=True):
            strip = Canvas(panel.parts, x, ys[seed])
            strip.level(0, "muted thin soft")
            strip.band(group.steps, 0, curve, f"{group.colour} faint")
            strip.curve(group.steps, curve, f"{group.colour} thin")
    return panel


def draw_scale(panel: Panel, left: float, y: Axis) -> None:
    """A bracket from zero to the top of one strip, with its two values."""
    zero, top, right = y(0), y(y.high), left + 3
    panel.curve([left, right, right, left], [zero, zero, top, top], "muted thin")
    for value, text in y.labelled_ticks().items():
        panel.text(right + 3, y(value), text, "muted small", "start")


def share(axes: Sequence[Axis], start: float, end: float, gap: float) -> None:
    """Gives each axis an equal part of the pixels from `start` to `end`."""
    each = (end - start + gap) / len(axes)
    for index, axis in enumerate(axes):
        axis.pixels = start + index * each, start + (index + 1) * each - gap

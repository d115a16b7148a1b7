"""Placing things on a plot whose marks move: labels, knobs, and curves that run off it."""

from typing import Literal

import numpy as np

from target_practice.rl import Floats, Ints
from target_practice.widgets.kit import Axis, Canvas

Side = Literal["above", "below", "left", "right"]
LETTER, LINE = 6.7, 13.5  # px: a generous width for one letter, and the height of a label
NUDGES = [sign * 3.5 * k for k in range(40) for sign in (1, -1)][1:]


class Labels:
    """Labels beside points of a plot. Each stays inside it, and clear of those before it."""

    def __init__(self, plot: Canvas, *, headroom: float = 0) -> None:
        self.plot = plot
        (self.left, self.right), (top, self.bottom) = plot.x.pixels, sorted(plot.y.pixels)
        self.top = top - headroom
        self.taken: list[tuple[float, float, float, float]] = []  # centre, half width and height

    def avoid(self, x: float, y: float, radius: float = 7) -> None:
        self.taken.append((self.plot.x(x), self.plot.y(y), radius, radius))

    def add(self, x: float, y: float, text: str, style: str, side: Side, gap: float = 9) -> None:
        at_x, at_y, wide, high = self.plot.x(x), self.plot.y(y), len(text) * LETTER / 2, LINE / 2
        across = {"left": -1, "right": 1}.get(side, 0)
        down = {"above": -1, "below": 1}.get(side, 0)
        if across and not self.left <= at_x + across * (gap + 2 * wide) <= self.right:
            across = -across
        middle = min(max(at_x + across * (gap + wide), self.left + wide), self.right - wide)
        rivals = [(cy, h + high) for cx, cy, w, h in self.taken if abs(cx - middle) < w + wide]
        for nudge in NUDGES:
            height = at_y + down * (gap + high) + (down or -1) * nudge
            height = min(max(height, self.top + high), self.bottom - high)
            if all(abs(height - cy) >= room for cy, room in rivals):
                break
        self.taken.append((middle, height, wide, high))
        dx, dy = middle - across * wide - at_x, height - at_y
        self.plot.text(x, y, text, style, ("middle", "start", "end")[across], dx=dx, dy=dy)


def measured_from(axis: Axis, origin: float, low: float, high: float, scale: float = 1) -> Axis:
    """An axis for a knob whose value, from low to high, is drawn at origin + scale × value."""
    own = Axis(low, high, ticks=())
    own.pixels = axis.unclipped(origin + scale * low), axis.unclipped(origin + scale * high)
    return own


def area(plot: Canvas, xs: Floats | Ints, ys: Floats, style: str) -> None:
    """Between a curve and 0, as far up as the plot goes."""
    over = ys - plot.y.high
    if (cuts := np.flatnonzero(np.diff(over > 0))).size:
        crossings = xs[cuts] + (xs[cuts + 1] - xs[cuts]) * over[cuts] / -np.diff(over)[cuts]
        xs = np.insert(xs.astype(float), cuts + 1, crossings)
        ys = np.insert(ys, cuts + 1, plot.y.high)
    plot.shape(np.concatenate([xs[:1], xs, xs[-1:]]), np.concatenate([[0], ys, [0]]), style)


def curve_within(plot: Canvas, xs: Floats | Ints, ys: Floats, style: str) -> None:
    """A curve that leaves through the top or bottom of the plot, rather than sliding along it."""
    held = ys.clip(plot.y.low, plot.y.high)
    inside = held == ys
    if inside.all():
        plot.curve(xs, ys, style)
        return
    joints = np.flatnonzero(np.diff(np.concatenate([[False], inside, [False]])))
    for first, stop in joints.reshape(-1, 2):
        piece = slice(max(first - 1, 0), stop + 1)
        x, y, raw = xs[piece].astype(float), held[piece], ys[piece]
        for end, inner in (0, 1), (-1, -2):
            if y[end] != raw[end]:
                x[end] += (x[inner] - x[end]) * (y[end] - raw[end]) / (raw[inner] - raw[end])
        plot.curve(x, y, style)

"""Series over time: a still panel that the page can swap for a chart with hover and zoom."""

from collections.abc import Sequence
from typing import NamedTuple

from target_practice.rl import Floats, Ints
from target_practice.widgets.kit.drawing import Axis, Panel


class Series(NamedTuple):
    name: str
    x: Floats | Ints
    y: Floats
    style: str
    label: str = ""  # written at the end of the line
    band: tuple[Floats, Floats] | None = None
    group: str = ""  # the option of a `Subset(hides=True)` that shows it


class Chart(Panel):
    """Later lines lie over earlier ones, and all of them over the bands.

    `right` is the room, in pixels, for the labels at the lines' ends.
    `key` is one short line under the chart that says how to read it.
    """

    def __init__(
        self,
        title: str,
        x: Axis,
        y: Axis,
        series: Sequence[Series],
        *,
        height: float = 240,
        right: float = 70,
        key: str = "",
    ) -> None:
        super().__init__(title, height)
        self.lines = series
        self.plot = plot = self.axes(x, y, right=right, bottom=58 if key else 38)
        if key:
            self.text(2, height - 9, key, "muted", "start")
        for line in series:
            if line.band:
                with self.series(line.group):
                    plot.band(line.x, *line.band, f"{line.style.split()[0]} faint")
        for line in series:
            with self.series(line.group):
                plot.curve(line.x, line.y, line.style)
        named = [line for line in series if line.label]
        nudges = plot.apart([line.y[-1] for line in named])
        for line, nudge in zip(named, nudges, strict=True):
            with self.series(line.group):
                style = f"{line.style.split()[0]} bold"
                plot.text(x.high, line.y[-1], line.label, style, "start", dx=6, dy=nudge)

    def svg(self) -> str:
        return f'{super().svg()}<div class="zoomable" data-keep hidden></div>'

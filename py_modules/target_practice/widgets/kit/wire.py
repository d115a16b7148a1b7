"""A frame as the page receives it: JSON data, with its visible parts already HTML."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from target_practice.widgets.kit.chart import Chart
from target_practice.widgets.kit.drawing import WIDTH
from target_practice.widgets.kit.frame import Frame
from target_practice.widgets.kit.text import escape
from target_practice.widgets.kit.widget import Settings, Widget


def plain(value: Any) -> Any:
    """What JSON can hold. A number that is not finite becomes null."""
    if isinstance(value, np.ndarray | np.generic):
        finite = value.dtype.kind != "f" or np.isfinite(np.asarray(value)).all()
        return value.tolist() if finite else plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def wire(widget: Widget, settings: Settings, frame: Frame, progress: float = 1) -> dict[str, Any]:
    texts = widget.texts(settings)
    return {
        "params": texts,
        "caption": caption(widget, texts),
        "picture": picture(frame),
        "words": words(frame),
        "summary": frame.summary,
        "readouts": plain(frame.readouts),
        "tables": [plain(table._asdict()) for table in frame.tables],
        "charts": [chart(i, p) for i, p in enumerate(frame.panels) if isinstance(p, Chart)],
        "timeline": plain(frame.timeline),
        "progress": float(progress),
    }


def picture(frame: Frame) -> str:
    """Ids let a redraw keep the focus. Two panels may have a button in the same place."""
    panels = enumerate(frame.panels)
    return "".join(panel.html().replace(' id="set-', f' id="set{i}-') for i, panel in panels)


def caption(widget: Widget, texts: Mapping[str, str]) -> str:
    """The lead setting, and those that are not at their defaults."""
    lead, *rest = widget.params
    shown = [lead, *(param for param in rest if texts[param.name] != param.write(param.default))]
    return "; ".join(f"{param.label}: {texts[param.name] or 'none'}" for param in shown)


def words(frame: Frame) -> str:
    formula = "".join(f"<p>{line}</p>" for line in frame.formula)
    summary = f'<p class="summary">{escape(frame.summary)}</p>'
    return (f'<div class="formula">{formula}</div>' if formula else "") + summary


def chart(index: int, panel: Chart) -> dict[str, Any]:
    axes = {"x": panel.plot.x, "y": panel.plot.y}
    (left, right), (bottom, top) = panel.plot.x.pixels, panel.plot.y.pixels
    return {
        "panel": index,
        "margins": [left, WIDTH - right, top, panel.height - bottom],
        "series": [plain(line._asdict()) for line in panel.lines],
        **{side: {"label": a.label, "range": [a.low, a.high]} for side, a in axes.items()},
    }

"""A widget as HTML: its controls and its figure, in one state."""

import json
from urllib.parse import urlencode

from target_practice import widgets
from target_practice.publish import frames, listing
from target_practice.publish.templates import packed, render
from target_practice.widgets.kit import Settings, Subset, Widget

IN_THE_PAGE = ("params", "caption", "summary", "readouts", "timeline", "progress", "recorded")


def query(widget: Widget, settings: Settings) -> str:
    """The settings that are not at their defaults, as in a link."""
    defaults = widget.texts(widget.settings({}))
    changed = {key: text for key, text in widget.texts(settings).items() if text != defaults[key]}
    return urlencode(changed, safe=",")


def shadow(name: str, settings: Settings) -> str:
    widget, frame = widgets.load(name), frames.frame(name, settings)
    spec = {
        "name": name,
        "defaults": widget.texts(widget.settings({})),
        "lead": widget.params[0].name,
        "hides": {p.name: [*p.options] for p in widget.params if isinstance(p, Subset) and p.hides},
        "kept": [*widget.kept],
        "complete": bool(widget.views),
        "recorded": bool(widget.data) and not widget.trains,
        "frames": f"{name}.frames",
    }
    others = [param for param in widget.params[1:] if param.control != "player"]
    return render(
        "widget.html",
        name=name,
        widget=widget,
        frame=frame,
        style=packed("widget.css").read_text(encoding="utf-8"),
        still=json.dumps({"spec": spec, "frame": {key: frame[key] for key in IN_THE_PAGE}}),
        presets={key: query(widget, widget.settings(v)) for key, v in widget.presets.items()},
        heart=listing.heart(name),
        shown=query(widget, settings),
        beside=[widget.param(param) for param in widget.beside],
        folded=[param for param in others if param.name not in widget.beside],
    )


def element(name: str, settings: Settings) -> str:
    attributes = {"name": name, "params": query(widgets.load(name), settings), "state": "still"}
    return render(
        "element.html", tag="tp-widget", attributes=attributes, shadow=shadow(name, settings)
    )

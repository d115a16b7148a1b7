"""A widget's declaration, from which come its controls, links, validation and reference."""

import re
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from target_practice.widgets.kit.frame import Frame, Simulation
from target_practice.widgets.kit.params import Param
from target_practice.widgets.kit.reading import BadValue, quoted

Settings = SimpleNamespace  # one attribute for each parameter
Values = Mapping[str, object]

TRACKING = re.compile(r"(utm|mc|pk|mtm|_?hs|_ga|_gl)(_.*|enc|mi)?|.*cl(k)?id|igshid|si|ref")


class Widget(NamedTuple):
    title: str  # the one question that it answers
    frame: Callable[[Settings], Frame | Simulation]
    params: Sequence[Param]  # the first is the lead control
    presets: Mapping[str, Values]  # changes from the defaults, named for what they show
    readouts: Mapping[str, str]  # what each one means
    beside: Sequence[str] = ()  # controls that stay in view; the rest are folded away
    kept: Sequence[str] = ()  # controls that its presets leave as they are
    stops: Sequence[object] = ()  # at most 12 lead values that answer before Python has loaded
    check: Callable[[Settings], None] | None = None  # raises BadValue for values that clash
    heart: Callable[..., Any] | None = None  # the function in `rl` that a reader may edit
    data: Sequence[str] = ()  # patterns of the files that it reads, under `paths.DATA`
    trains: bool = False  # networks drift between machines, so its stills are "recorded"
    views: Sequence[Values] = ()  # all its states: it is then explored without Python

    def param(self, typed: str) -> Param:
        name = tidy_name(typed)
        for param in self.params:
            if param.name == name:
                return param
        known = ", ".join(param.name for param in self.params)
        raise BadValue(f"There is no parameter {quoted(typed)}. This widget has: {known}.", typed)

    def settings(self, values: Values) -> Settings:
        """The defaults with these changes. Raises BadValue."""
        settings, problems = self.salvage(values, {})
        if problems:
            raise BadValue(" ".join(dict.fromkeys(problems.values())), *problems)
        return settings

    def salvage(self, changes: Values, before: Values) -> tuple[Settings, dict[str, str]]:
        """`before` with each usable change made, and a message for each change that is not."""
        base = {param.name: param.default for param in self.params}
        base |= {name: self.param(name).parse(value) for name, value in before.items()}
        usable, problems, typed_as = {}, {}, {}
        for typed, value in changes.items():
            if TRACKING.fullmatch(tidy_name(typed)):
                continue
            try:
                param = self.param(typed)
                usable[param.name], typed_as[param.name] = param.parse(value), typed
            except BadValue as problem:
                problems[typed] = str(problem)
        while self.check and usable:
            try:
                self.check(Settings(**base | usable))
                break
            except BadValue as clash:
                for name in usable.keys() & clash.names or set(usable):
                    problems[typed_as[name]] = str(clash)
                    del usable[name]
        return Settings(**base | usable), problems

    def texts(self, settings: Settings) -> dict[str, str]:
        """Settings in the form that they have in a link."""
        return {p.name: p.write(getattr(settings, p.name)) for p in self.params}

    def finish(self, settings: Settings) -> Frame:
        frame = self.frame(settings)
        if isinstance(frame, Simulation):
            for _ in frame.work:
                pass
            frame = frame.draw()
        readouts = {name: np.asarray(value).tolist() for name, value in frame.readouts.items()}
        return frame._replace(readouts=readouts)


def tidy_name(typed: str) -> str:
    """Forgives case, spaces, and the `amp;` that is left where a link's `&` was escaped."""
    return re.sub(r"^(amp;)+", "", typed.strip().lower()).strip().replace("-", "_")


class RunKey:
    """Settings as a key for `lru_cache`, blind to those that only change how a run is shown."""

    def __init__(self, settings: Settings, *, ignore: Sequence[str]) -> None:
        self.settings = settings
        self.values = tuple(item for item in vars(settings).items() if item[0] not in ignore)

    def __hash__(self) -> int:
        return hash(self.values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RunKey) and self.values == other.values

"""The jobs of the disposable worker: marking an answer, and one widget with an edited heart."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from target_practice import exercises, widgets, worker
from target_practice.learner import editing, marking
from target_practice.learner.running import Program, Unusable, undone
from target_practice.widgets.kit.widget import Values
from target_practice.worker import Job


def load_exercise(name: str) -> Job:
    """Not a generator: our own imports then happen before the clock of a first turn starts."""
    marking.answer_key(exercises.find(name))
    return iter(())


def load_widget(name: str) -> Job:
    widgets.load(name)
    return iter(())


def mark(name: str, code: str) -> Job:
    verdict = marking.check(name, code)
    yield verdict._asdict() | {"message": verdict.message}


class Edit:
    """A learner's code in a widget's heart. A worker holds one at a time."""

    current: Edit | None = None

    def __init__(self, name: str, code: str) -> None:
        if Edit.current:
            Edit.current.remove()
        self.name, self.installed = name, ExitStack()
        self.program = Program(code, editing.surroundings(name))
        Edit.current = self

    def install(self) -> dict[str, Any]:
        function = editing.heart(self.name).__name__
        self.installed.enter_context(undone())
        self.program.run()
        self.installed.enter_context(editing.replaced(self.name, self.program.function(function)))
        return {"function": function, "head": editing.script_head(self.name, self.program.code)}

    def remove(self) -> None:
        self.installed.close()
        self.program.names.clear()
        Edit.current = None

    def attempt(self, work: Callable[[], dict[str, Any] | None]) -> dict[str, Any] | None:
        """The work's message, or one with a `failure`."""
        try:
            with self.program.listening():
                return work()
        except BaseException as error:
            if isinstance(error, MemoryError):
                self.program.names.clear()  # frees whatever it has piled up
            editing.forget_runs()  # one may have stopped in mid-step
            headline, lines = self.program.explain(error)
            if not lines and not isinstance(error, Unusable | KeyboardInterrupt | MemoryError):
                headline = f"The widget could not use your function. {headline}"
            printed = self.program.printed.take()
            return {"failure": {"headline": headline, "lines": lines, "printed": printed}}


def warm(name: str, code: str, before: Values) -> Job:
    edit = Edit(name, code)
    yield edit.attempt(edit.install)


def check(name: str, code: str, changes: Values, before: Values) -> Job:
    return worker.check(name, changes, before)


def answer(name: str, code: str, changes: Values, before: Values) -> Job:
    """As `worker.answer`. The last message has what was printed, or else a `failure`."""
    edit, frames = Edit.current, worker.answer(name, changes, before)
    assert edit, "`warm` comes first"
    while True:
        message = edit.attempt(lambda: next(frames))
        if message and message.get("progress") == 1:
            yield message | {"printed": edit.program.printed.take()}
            return
        yield message
        if message and "failure" in message:
            return

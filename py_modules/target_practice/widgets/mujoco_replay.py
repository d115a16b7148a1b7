"""One recorded episode of each trained agent, with its critic's running comment."""

from bisect import bisect_right
from functools import cache
from typing import NamedTuple

import numpy as np

from target_practice.paths import DATA
from target_practice.rl import Floats
from target_practice.training.replayfile import Replay, read_replay
from target_practice.widgets.kit import (
    Axis,
    Choice,
    Frame,
    Panel,
    Settings,
    Table,
    Time,
    Widget,
    bracketed,
    count,
    num,
    round_span,
    signed,
    tint,
)
from target_practice.widgets.kit.drawing import WIDTH
from target_practice.widgets.parts.body_picture import draw_body
from target_practice.widgets.parts.mujoco_runs import COLOURS, TASKS, VARIANTS

FOLDER = DATA / "replays"
POINTS = 250  # on a whole episode's curve: about one a pixel, since more only slow the playing
PLAYERS = ("ddpg", "td3")
RECORDED = {task: name for task, name in TASKS.items() if (FOLDER / task).exists()}


class Episode(NamedTuple):
    """A replay, and its numbers as arrays over its frames."""

    replay: Replay
    steps: Floats
    estimates: Floats
    measured: Floats

    def frame_at(self, step: int) -> int:
        """The index of the last frame at or before `step`."""
        return bisect_right(self.steps, step) - 1


@cache
def episodes(task: str) -> dict[str, Episode]:
    found = {}
    for variant in PLAYERS:
        replay = read_replay(FOLDER / task / f"{variant}.json")
        numbers = np.array([(f.step, f.estimate, f.measured) for f in replay.frames])
        found[variant] = Episode(replay, *numbers.T)
    return found


def frame(p: Settings) -> Frame:
    both = episodes(p.task)
    last = max(episode.replay.length for episode in both.values())
    now = min(p.time, last)
    values = round_span(np.hstack([(e.estimates, e.measured) for e in both.values()]))
    shown = {variant: e.frame_at(now) for variant, e in both.items()}
    moments = {variant: e.replay.frames[shown[variant]] for variant, e in both.items()}
    return Frame(
        panels=[picture(e, shown[variant], last, values) for variant, e in both.items()],
        readouts={
            "estimate": {variant: moment.estimate for variant, moment in moments.items()},
            "measured": {variant: moment.measured for variant, moment in moments.items()},
            "episode_return": {variant: e.replay.episode_return for variant, e in both.items()},
            "length": {variant: e.replay.length for variant, e in both.items()},
        },
        formula=[error(e, shown[variant]) for variant, e in both.items()],
        summary=" ".join(f"{VARIANTS[v]} {ending(e.replay)}." for v, e in both.items()),
        tables=[table(episode) for episode in both.values()],
        timeline=(now, last),
    )


def picture(episode: Episode, index: int, last: int, values: tuple[float, float]) -> Panel:
    """The body, above the critic's estimate and the return that followed, up to frame `index`."""
    replay = episode.replay
    variant, seeds = replay.settings.variant, len(replay.among)
    colour, moment = COLOURS[variant], replay.frames[index]
    median = "the median" if seeds % 2 else "the lower median"
    which = {1: "the only run", 2: "the lower of 2"}.get(seeds, f"{median} of {seeds}")
    panel = Panel(f"{VARIANTS[variant]}: seed {replay.settings.seed}, {which}", height=370)
    draw_body(panel, replay, index, colour)
    fell = replay.terminated and index == len(replay.frames) - 1
    seconds = f"{moment.step * replay.step_seconds:.1f} s"
    status = f"Fell after {seconds}" if fell else f"After {seconds}"
    earned = replay.episode_return if index == len(replay.frames) - 1 else moment.collected
    panel.text(2, 9, f"{status}, earned {num(earned, 0)}", "ink bold", "start")
    panel.text(WIDTH - 2, 9, "Grey poses are earlier.", "muted small", "end")

    time, heights = Axis(0, last, "Step of the episode"), Axis(*values, "Discounted return")
    plot = panel.axes(time, heights, top=212, right=78)
    drawn = np.r_[: index : max(1, len(episode.steps) // POINTS), index]
    steps, said, followed = (numbers[drawn] for numbers in episode[1:])
    plot.over_and_under(steps, followed, said, "shade-3")
    plot.curve(steps, followed, "truth dashed")
    plot.curve(steps, said, colour)
    plot.dot(moment.step, moment.measured, "truth", 3)
    plot.dot(moment.step, moment.estimate, colour, 3.5)
    names = [
        (moment.estimate, f"critic {num(moment.estimate, 0)}", f"{colour} bold"),
        (moment.measured, f"truth {num(moment.measured, 0)}", "truth bold"),
    ]
    plot.labels(moment.step, names, dx=8)
    return panel


def error(episode: Episode, index: int) -> str:
    variant = episode.replay.settings.variant
    said, followed = round(episode.estimates[index]), round(episode.measured[index])
    so_far = (episode.estimates.round() - episode.measured.round())[: index + 1].mean()
    terms = tint(COLOURS[variant], num(said)), "−", tint("truth", bracketed(followed)), "="
    now = "\N{NO-BREAK SPACE}".join([*terms, signed(said - followed)])
    return f"{VARIANTS[variant]}'s error has averaged <b>{signed(so_far, 0)}</b>, and is now {now}"


def ending(replay: Replay) -> str:
    how = "falls after" if replay.terminated else "keeps going for all"
    return f"{how} {count(replay.length, 'step')}, and earns {num(replay.episode_return, 0)}"


def table(episode: Episode) -> Table:
    name = VARIANTS[episode.replay.settings.variant]
    numbers = {f"{name} estimate": episode.estimates, f"{name} measured": episode.measured}
    return Table(f"{name}'s episode", {"Step": episode.steps, **numbers})


WIDGET = Widget(
    title="What does the critic expect, and what happens next?",
    frame=frame,
    data=["replays/*/*.json"],
    params=[
        Choice("task", "Task", "Hopper-v5", RECORDED, help="The simulated body."),
        Time("Step", speeds=(125, 20, 500), stride=4),
    ],
    stops=[*RECORDED],
    kept=["task"],
    presets={"How it ends": {}, "The first step": {"time": 0}},
    readouts={
        "estimate": "The critic's estimate at the step that is shown, by variant.",
        "measured": "The discounted return that followed that step.",
        "episode_return": "The whole episode's return.",
        "length": "Its number of steps.",
    },
)  # fmt: skip

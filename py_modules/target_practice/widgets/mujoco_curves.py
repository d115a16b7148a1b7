"""Our recorded torch runs: the return, and what the critic promised against what followed."""

from collections.abc import Sequence

import numpy as np

from target_practice.paths import DATA
from target_practice.rl import Floats
from target_practice.rl.statistics import estimate
from target_practice.training.runfile import read_runs
from target_practice.widgets.kit import (
    Axis,
    Chart,
    Choice,
    Frame,
    Panel,
    Series,
    Settings,
    Subset,
    Table,
    Widget,
    count,
    num,
    round_span,
    signed,
)
from target_practice.widgets.parts import mujoco_results
from target_practice.widgets.parts.marks import compact
from target_practice.widgets.parts.mujoco_results import FEWEST_FOR_A_BAND, final_returns
from target_practice.widgets.parts.mujoco_runs import TASKS, VARIANTS, Seeds, by_task, final

RECORDED = by_task(read_runs(DATA / "mujoco"))
METRICS = {"return": "Return", "estimate": "Estimate and truth"}
HEIGHT = 280


def frame(p: Settings) -> Frame:
    groups = RECORDED[p.task]

    def final_means(curves: str) -> dict[str, float]:
        return {g.variant: float(final(getattr(g, curves)).mean()) for g in groups}

    returns, biases = final_means("returns"), final_means("bias")
    if p.metric == "return":
        panels, subject = return_panels(p.task, groups), "Final return"
        results = [num(value, 0) for value in returns.values()]
    else:
        panels, subject = estimate_panels(groups), "The critic's final error"
        results = [signed(value, 0) for value in biases.values()]
    facts = (
        f"{g.label} {result} ({count(len(g.seeds), 'seed')})"
        for g, result in zip(groups, results, strict=True)
    )
    return Frame(
        panels=panels,
        readouts={
            "runs": {g.variant: len(g.seeds) for g in groups},
            "final_return": returns,
            "final_estimate": final_means("estimates"),
            "final_measured": final_means("measured"),
            "final_bias": biases,
        },
        formula=[how_to_read(p, groups)],
        summary=f"{subject} on {TASKS[p.task]}: {'; '.join(facts)}.",
        tables=[every_evaluation(p, groups), *mujoco_results.tables(RECORDED)],
    )


def return_panels(task: str, groups: Sequence[Seeds]) -> list[Panel]:
    lines = [line for g in groups for line in seeds_and_mean(g, g.returns)]
    return [chart("What the agent earned", "Return", lines), final_returns(task, groups, HEIGHT)]


def estimate_panels(groups: Sequence[Seeds]) -> list[Panel]:
    beliefs = [line for g in groups for line in promise_and_outcome(g)]
    errors = [line for g in groups for line in seeds_and_mean(g, g.bias)]
    steps = groups[0].steps
    zero = Series("No error", steps, np.zeros(len(steps)), "truth dashed", "no error")
    return [
        chart("What the critic says, and what the agent gets", "Discounted return", beliefs),
        chart("The critic's error", "Estimate − truth", [*errors, zero]),
    ]


def seeds_and_mean(g: Seeds, curves: Floats) -> list[Series]:
    singles = [
        Series(f"{g.label}, seed {seed}", g.steps, curve.round(1), f"{g.colour} thin soft")
        for seed, curve in zip(g.seeds, curves, strict=True)
        if len(curves) > 1
    ]
    mean, name = estimate(curves), f"{g.label}, {count(len(curves), 'seed')}"
    band = (mean.low.round(1), mean.high.round(1)) if len(curves) >= FEWEST_FOR_A_BAND else None
    lines = [*singles, Series(name, g.steps, mean.mean.round(1), g.colour, g.label, band)]
    return [line._replace(group=g.variant) for line in lines]


def promise_and_outcome(g: Seeds) -> list[Series]:
    """Two means over the seeds, with the gap between them shaded."""
    promised, followed = g.estimates.mean(axis=0).round(1), g.measured.mean(axis=0).round(1)
    says, gets = f"{g.label} says", f"{g.label} gets"
    if g.variant.startswith("no-"):  # its name leaves no room for a verb
        says, gets = g.label, ""
    lines = [
        Series(f"{g.label}, estimate", g.steps, promised, g.colour, says, (followed, promised)),
        Series(f"{g.label}, truth", g.steps, followed, f"{g.colour} thin dashed", gets),
    ]
    return [line._replace(group=g.variant) for line in lines]


def chart(title: str, label: str, lines: Sequence[Series]) -> Chart:
    last = lines[0].x[-1]
    ticks = {step: compact(step) for step in np.linspace(0, last, 5)}
    steps = Axis(0, last, "Environment steps", ticks=ticks)
    room = 14 + 6.6 * max(len(line.label) for line in lines)
    heights = Axis(*round_span(np.hstack([line.y for line in lines])), label)
    return Chart(title, steps, heights, lines, height=HEIGHT, right=room)


def how_to_read(p: Settings, groups: Sequence[Seeds]) -> str:
    sizes = [len(g.seeds) for g in groups]
    text = ""
    if p.metric == "estimate":
        text += "The gap between what a critic says and the dashed truth is shaded. "
    if max(sizes) > 1:
        text += "Faint lines are single seeds, under their mean. "
    if max(sizes) >= FEWEST_FOR_A_BAND:
        text += "A band or bar is the mean's 95% confidence interval, as far as it fits the axes. "
    if min(sizes) < FEWEST_FOR_A_BAND:
        text += f"No confidence interval is drawn for fewer than {FEWEST_FOR_A_BAND} seeds."
    return text.strip()


def every_evaluation(p: Settings, groups: Sequence[Seeds]) -> Table:
    columns: dict[str, object] = {"Step": groups[0].steps}
    for g in groups:
        both = {"estimate": g.estimates, "measured": g.measured}
        for name, curves in ({"return": g.returns} if p.metric == "return" else both).items():
            for seed, curve in zip(g.seeds, curves, strict=True):
                columns[f"{g.label} seed {seed} {name}"] = curve.round(2)
    return Table(f"Every evaluation on {p.task}", columns)


WIDGET = Widget(
    title="Does the critic lie on a real task, and does it matter?",
    frame=frame,
    data=["mujoco/*/*.json", "published.json"],
    views=[{"task": task, "metric": metric} for task in RECORDED for metric in METRICS],
    params=[
        Choice(
            "task", "Task", "Hopper-v5", {task: TASKS[task] for task in RECORDED},
            help="The simulated body that learns to move forward.",
        ),
        Choice(
            "metric", "Show", "return", METRICS,
            help="What the agent earned, or its critic's estimate against the measured return.",
        ),
        Subset(
            "variants", "Curves", ["td3", "ddpg"],
            {g.variant: VARIANTS[g.variant] for groups in RECORDED.values() for g in groups},
            hides=True,
            help="The variants that are drawn, where the task has runs of them.",
        ),
    ],
    beside=["metric", "variants"],
    presets={"The payoff": {}, "The critic's lie": {"metric": "estimate"}},
    readouts={
        "runs": "The number of finished runs, by variant.",
        "final_return": "The mean return over seeds and the last 10 evaluations, by variant.",
        "final_estimate": "The same mean of the critic's estimate.",
        "final_measured": "The same mean of the discounted return that followed.",
        "final_bias": "`final_estimate` minus `final_measured`.",
    },
)  # fmt: skip

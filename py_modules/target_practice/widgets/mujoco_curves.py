"""Our recorded torch runs: the return, and what the critic promised against what followed."""

from collections.abc import Sequence

import numpy as np

from target_practice.paths import DATA
from target_practice.rl.statistics import estimate
from target_practice.training.runfile import LAST_EVALUATIONS, read_runs
from target_practice.widgets.kit import (
    Axis,
    Chart,
    Choice,
    Frame,
    Panel,
    Series,
    Settings,
    Subset,
    Switch,
    Table,
    Widget,
    count,
    num,
    round_span,
    signed,
)
from target_practice.widgets.parts import mujoco_results
from target_practice.widgets.parts.marks import compact
from target_practice.widgets.parts.mujoco_results import final_returns
from target_practice.widgets.parts.mujoco_runs import (
    FEWEST_FOR_A_BAND,
    TASKS,
    VARIANTS,
    Seeds,
    by_task,
    final,
)

RECORDED = by_task(read_runs(DATA / "mujoco"))
METRICS = {"return": "Return", "estimate": "Estimate and truth"}
HEIGHT = 300
TOO_FEW = f"No confidence interval is drawn for fewer than {FEWEST_FOR_A_BAND} seeds."


def frame(p: Settings) -> Frame:
    groups = RECORDED[p.task]

    def final_means(curves: str) -> dict[str, float]:
        return {g.variant: float(final(getattr(g, curves)).mean()) for g in groups}

    returns, biases = final_means("returns"), final_means("bias")
    drawn = [g.averaged() for g in groups] if p.average else groups
    if p.metric == "return":
        lines = seeds_and_means(p, drawn, "returns")
        earned = chart(p, "What the agent earned", "Return", lines, seeds_key(lines))
        panels, subject = [earned, final_returns(p.task, groups, HEIGHT)], "Final return"
        results = [num(value, 0) for value in returns.values()]
    else:
        panels, subject = estimate_panels(p, drawn), "The critic's final error"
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
        formula=[] if all(g.enough_for_a_band for g in groups) else [TOO_FEW],
        summary=f"{subject} on {TASKS[p.task]}: {'; '.join(facts)}.",
        tables=[
            every_evaluation(p, groups),
            *mujoco_results.tables(RECORDED),
            mujoco_results.each_seed(p.task, groups),
        ],
    )


def estimate_panels(p: Settings, groups: Sequence[Seeds]) -> list[Panel]:
    beliefs = [line for g in groups for line in promise_and_outcome(g)]
    errors = seeds_and_means(p, groups, "bias")
    steps = groups[0].steps
    zero = Series("No error", steps, np.zeros(len(steps)), "truth dashed", "no error")
    gap = "Shaded: the gap between the two, over all seeds."
    return [
        chart(p, "The critic's estimate, and the truth", "Discounted return", beliefs, gap),
        chart(p, "The critic's error", "Estimate − truth", [zero, *errors], seeds_key(errors)),
    ]


def seeds_key(lines: Sequence[Series]) -> str:
    banded = any(line.band for line in lines)
    return "Thin: a seed. Thick: their mean." + (" Band: its 95% interval." if banded else "")


def seeds_and_means(p: Settings, groups: Sequence[Seeds], field: str) -> list[Series]:
    """Every seed lies under every mean, and the first group's mean on top."""
    singles, means = [], []
    for g in reversed(groups):
        curves = getattr(g, field)
        for seed, curve in zip(g.seeds, curves.round(1), strict=True):
            name, style = f"{g.label}, seed {seed}", f"{g.colour} thin soft"
            singles.append(Series(name, g.steps, curve, style, group=g.variant))
        mean, name = estimate(curves), f"{g.label}, mean of {count(len(curves), 'seed')}"
        banded = p.average and g.enough_for_a_band  # a jagged band hides the seeds
        band = (mean.low.round(1), mean.high.round(1)) if banded else None
        style = f"{g.colour} thick" if p.average else g.colour
        means.append(Series(name, g.steps, mean.mean.round(1), style, g.label, band, g.variant))
    return singles + means


def promise_and_outcome(g: Seeds) -> list[Series]:
    """Two means over the seeds, with the gap between them shaded."""
    promised, followed = g.estimates.mean(axis=0).round(1), g.measured.mean(axis=0).round(1)
    critic, truth = f"{g.label} critic", f"{g.label} truth"
    if g.variant.startswith("no-"):  # its name leaves no room for more
        critic, truth = g.label, ""
    lines = [
        Series(f"{g.label}, estimate", g.steps, promised, g.colour, critic, (followed, promised)),
        Series(f"{g.label}, truth", g.steps, followed, f"{g.colour} thin dashed", truth),
    ]
    return [line._replace(group=g.variant) for line in lines]


def chart(p: Settings, title: str, label: str, lines: Sequence[Series], key: str) -> Chart:
    last = lines[0].x[-1]
    ticks = {step: compact(step) for step in np.linspace(0, last, 5)}
    steps = Axis(0, last, "Environment steps", ticks=ticks)
    room = 14 + 6.6 * max(len(line.label) for line in lines)
    curves = [y for line in lines for y in (line.y, *(line.band or ()))]
    headroom = [1.1 * line.y[-1] for line in lines if line.label]  # keeps labels off the buttons
    span = round_span(np.hstack([*curves, headroom]))
    heights = Axis(*span, f"{label} (mean of last {LAST_EVALUATIONS})" if p.average else label)
    return Chart(title, steps, heights, lines, height=HEIGHT, right=room, key=key)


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
    views=[
        {"task": task, "metric": metric, "average": average}
        for task in RECORDED for metric in METRICS for average in (True, False)
    ],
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
        Switch(
            "average", f"Average the last {LAST_EVALUATIONS} evaluations", True,
            help="Each point is then the final result of a run that stopped there.",
        ),
    ],
    beside=["metric", "variants", "average"],
    kept=["task"],
    presets={
        "The payoff": {},
        "Before averaging": {"average": False},
        "The critic's lie": {"metric": "estimate"},
    },
    readouts={
        "runs": "The number of finished runs, by variant.",
        "final_return": "The mean return over seeds and the last 10 evaluations, by variant.",
        "final_estimate": "The same mean of the critic's estimate.",
        "final_measured": "The same mean of the discounted return that followed.",
        "final_bias": "`final_estimate` minus `final_measured`.",
    },
)  # fmt: skip

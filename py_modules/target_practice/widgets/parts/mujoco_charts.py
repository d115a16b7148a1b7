"""The MuJoCo runs from their first step to their last, as charts and as a table."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from target_practice.rl.statistics import estimate
from target_practice.training.runfile import LAST_EVALUATIONS
from target_practice.widgets.kit import Axis, Chart, Series, Switch, Table, count, round_span
from target_practice.widgets.parts.marks import compact
from target_practice.widgets.parts.mujoco_runs import FEWEST_FOR_A_BAND, Seeds

HEIGHT = 300
AVERAGE = Switch(
    "average", f"Average the last {LAST_EVALUATIONS} evaluations", True,
    help="Each point is then the final result of a run that stopped there.",
)  # fmt: skip


def returns(groups: Sequence[Seeds], average: bool, others: Sequence[Seeds] = ()) -> Chart:
    """The axes would hold `others` too, so they stay still when a reader turns to one of those."""
    lines, unseen = (seeds_and_means(each, "returns", average) for each in (groups, others))
    return chart("What the agent earned", "Return", lines, seeds_key(lines), average, unseen)


def errors(groups: Sequence[Seeds], average: bool, others: Sequence[Seeds] = ()) -> Chart:
    lines, unseen = (seeds_and_means(each, "bias", average) for each in (groups, others))
    steps = groups[0].steps
    lines.insert(0, Series("No error", steps, np.zeros(len(steps)), "truth dashed", "no error"))
    return chart("The critic's error", "Estimate − truth", lines, seeds_key(lines), average, unseen)


def beliefs(groups: Sequence[Seeds], average: bool) -> Chart:
    lines = [line for g in groups for line in promise_and_outcome(g.averaged() if average else g)]
    key = "Shaded: the gap between the two, over all seeds."
    return chart("The critic's estimate, and the truth", "Discounted return", lines, key, average)


def notes(groups: Sequence[Seeds]) -> list[str]:
    too_few = f"A curve of fewer than {FEWEST_FOR_A_BAND} seeds has no band."
    return [] if all(g.enough_for_a_band for g in groups) else [too_few]


def axis_name(quantity: str, average: bool) -> str:
    return f"{quantity} (mean of last {LAST_EVALUATIONS})" if average else quantity


def seeds_key(lines: Sequence[Series]) -> str:
    banded = any(line.band for line in lines)
    return "Thin: a seed. Thick: their mean." + (" Band: its 95% interval." if banded else "")


def seeds_and_means(groups: Sequence[Seeds], field: str, average: bool) -> list[Series]:
    """Every seed lies under every mean, and the first group's mean on top."""
    singles, means = [], []
    for g in reversed(groups):
        curves = getattr(g.averaged() if average else g, field)
        for seed, curve in zip(g.seeds, curves.round(1), strict=True):
            name, style = f"{g.label}, seed {seed}", f"{g.colour} thin soft"
            singles.append(Series(name, g.steps, curve, style, group=g.variant))
        mean, name = estimate(curves), f"{g.label}, mean of {count(len(curves), 'seed')}"
        banded = average and g.enough_for_a_band  # a jagged band hides the seeds
        band = (mean.low.round(1), mean.high.round(1)) if banded else None
        style = f"{g.colour} thick" if average else g.colour
        means.append(Series(name, g.steps, mean.mean.round(1), style, g.label, band, g.variant))
    return singles + means


def promise_and_outcome(g: Seeds) -> list[Series]:
    """Two means over the seeds, with the gap between them shaded."""
    promised, followed = g.estimates.mean(axis=0).round(1), g.measured.mean(axis=0).round(1)
    critic, truth = f"{g.label} critic", f"{g.label} truth"
    lines = [
        Series(f"{g.label}, estimate", g.steps, promised, g.colour, critic, (followed, promised)),
        Series(f"{g.label}, truth", g.steps, followed, f"{g.colour} thin dashed", truth),
    ]
    return [line._replace(group=g.variant) for line in lines]


def chart(
    title: str,
    label: str,
    lines: Sequence[Series],
    key: str,
    average: bool,
    unseen: Sequence[Series] = (),
) -> Chart:
    held = [*lines, *unseen]
    last = lines[0].x[-1]
    ticks = {step: compact(step) for step in np.linspace(0, last, 5)}
    steps = Axis(0, last, "Environment steps", ticks=ticks)
    room = 12 + 7.2 * max(len(line.label) for line in held)
    headroom = [1.1 * line.y[-1] for line in held if line.label]  # keeps labels off the buttons
    span = round_span(np.hstack([*to_fit(held), headroom]))
    heights = Axis(*span, axis_name(label, average))
    return Chart(title, steps, heights, lines, height=HEIGHT, right=room, key=key)


def to_fit(lines: Sequence[Series]) -> Sequence[ArrayLike]:
    """Every curve, but the bands only of the groups with the most seeds.

    That of a smaller group can be so wide that fitting it would flatten the curves.
    """
    size = Counter({line.name: line.group for line in lines}.values())
    largest = [line for line in lines if size[line.group] == max(size.values())]
    return [line.y for line in lines] + [edge for line in largest for edge in line.band or ()]


def every_evaluation(task: str, groups: Sequence[Seeds], metric: str) -> Table:
    columns: dict[str, object] = {"Step": groups[0].steps}
    for g in groups:
        both = {"estimate": g.estimates, "measured": g.measured}
        for name, curves in ({"return": g.returns} if metric == "return" else both).items():
            for seed, curve in zip(g.seeds, curves, strict=True):
                columns[f"{g.label} seed {seed} {name}"] = curve.round(2)
    return Table(f"Every evaluation on {task}", columns)

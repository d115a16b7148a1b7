"""Where the MuJoCo runs ended, beside the figures that others published."""

import itertools
import json
from collections.abc import Mapping, Sequence

import numpy as np

from target_practice.paths import DATA
from target_practice.rl import Floats
from target_practice.rl.statistics import Estimate, difference, estimate
from target_practice.training.runfile import LAST_EVALUATIONS
from target_practice.widgets.kit import Axis, Canvas, Panel, Table, count, num, signed
from target_practice.widgets.parts.mujoco_runs import TASKS, VARIANTS, Seeds, final

PUBLISHED = json.loads((DATA / "published.json").read_text(encoding="utf-8"))
MARKS = {"TD3 paper": ("▲", 11), "CleanRL": ("△", 21)}  # and how far below its row each stands
DOT = 7  # a seed's radius, in pixels
READOUTS = {
    "runs": "The number of finished runs, by variant.",
    "final_return": "The mean return over seeds and the last 10 evaluations, by variant.",
    "final_estimate": "The same mean of the critic's estimate.",
    "final_measured": "The same mean of the discounted return that followed.",
    "final_bias": "`final_estimate` minus `final_measured`.",
}


def readouts(groups: Sequence[Seeds]) -> dict[str, object]:
    def final_means(curves: str) -> dict[str, float]:
        return {g.variant: float(final(getattr(g, curves)).mean()) for g in groups}

    return {
        "runs": {g.variant: len(g.seeds) for g in groups},
        "final_return": final_means("returns"),
        "final_estimate": final_means("estimates"),
        "final_measured": final_means("measured"),
        "final_bias": final_means("bias"),
    }


def summary(task: str, groups: Sequence[Seeds], metric: str) -> str:
    if metric == "return":
        subject, ends = "Final return", [num(final(g.returns).mean(), 0) for g in groups]
    else:
        subject, ends = (
            "The critic's final error",
            [signed(final(g.bias).mean(), 0) for g in groups],
        )
    facts = (
        f"{g.label} {end} ({count(len(g.seeds), 'seed')})"
        for g, end in zip(groups, ends, strict=True)
    )
    return f"{subject} on {TASKS[task]}: {'; '.join(facts)}."


def published(task: str, variant: str) -> dict[str, float | None]:
    """The final return by source. Each used an older version of the task."""
    return {source: found[TASKS[task]].get(variant) for source, found in PUBLISHED.items()}


def final_returns(task: str, groups: Sequence[Seeds], height: float) -> Panel:
    """A row for each variant: its seeds, their mean and its interval, and the published means."""
    panel = Panel("Where each seed ended", height)
    others = [{k: v for k, v in published(task, g.variant).items() if v} for g in groups]
    ends = np.hstack([*(final(g.returns) for g in groups), *([*o.values()] for o in others)])
    means = [estimate(final(g.returns)) for g in groups if g.enough_for_a_band]
    bars = [end for mean in means for end in (mean.low, mean.high)]
    marked = np.hstack([ends, bars])
    room = 0.05 * np.ptp(marked) + 1  # the axis leaves out 0, which would crowd the seeds
    name = f"Return over the last {LAST_EVALUATIONS} evaluations"
    returns = Axis(marked.min() - room, marked.max() + room, name)
    plot = panel.axes(returns, Axis(0.7 - len(groups), 0.7, ticks=()), left=96, bottom=58)
    for value in returns.ticks:
        plot.upright(value, "grid")
    for row, (group, other) in enumerate(zip(groups, others, strict=True)):
        with panel.series(group.variant):
            draw_row(plot, -row, group, other)
    key = ", ".join(f"{mark} {source}" for source, (mark, _) in MARKS.items())
    panel.text(2, 9, f"Published for that method: {key}", "muted", "start")
    ours = "Rings: seeds, stacked to fit." + (" Bar: mean, 95% interval." if bars else "")
    panel.text(2, height - 9, ours, "muted", "start")
    return panel


def name_row(plot: Canvas, y: float, group: Seeds) -> None:
    plot.level(y, "grid")
    plot.text(plot.x.low, y, group.label, f"{group.colour} bold", "end", dx=-8, dy=-7)
    plot.text(plot.x.low, y, count(len(group.seeds), "seed"), "muted small", "end", dx=-8, dy=7)


def draw_row(plot: Canvas, y: float, group: Seeds, others: Mapping[str, float]) -> None:
    ours, colour = estimate(final(group.returns)), group.colour
    name_row(plot, y, group)
    if group.enough_for_a_band:
        plot.line(float(ours.low), y, float(ours.high), y, f"{colour} thick soft")
        plot.dot(float(ours.mean), y, colour, 3.5)
    ends = final(group.returns)
    nudges = -2 * DOT - piled(plot.x.many(ends))
    for seed, value, dy in zip(group.seeds, ends, nudges, strict=True):
        plot.dot(value, y, f"{colour} hollow thin", DOT, dy=dy)
        plot.text(value, y, str(seed), f"{colour} small bold bare", dy=dy)
    for source, value in others.items():
        mark_published(plot, value, y, source)


def mark_published(plot: Canvas, x: float, y: float, source: str) -> None:
    mark, dy = MARKS[source]
    plot.text(x, y, mark, "muted small bare", dy=dy)


def piled(places: Floats) -> Floats:
    """Each dot's height, in pixels: the least that leaves the earlier ones clear."""
    centres: list[complex] = []
    for x in places:
        spots = (complex(x, height) for height in itertools.count())
        centres.append(next(s for s in spots if all(abs(s - c) > 2 * DOT for c in centres)))
    return np.array(centres).imag


def each_seed(task: str, groups: Sequence[Seeds]) -> Table:
    columns = {
        "Variant": [g.label for g in groups for _ in g.seeds],
        "Seed": [seed for g in groups for seed in g.seeds],
        "Return": [whole(end) for g in groups for end in final(g.returns)],
        "Error": [whole(end) for g in groups for end in final(g.bias)],
    }
    return Table(f"Where each seed ended on {task}", columns)


def tables(tasks: Mapping[str, Sequence[Seeds]]) -> list[Table]:
    returns, errors = [], []
    for task, groups in tasks.items():
        td3 = next((g for g in groups if g.variant == "td3"), None)
        for g in groups:
            who = {"Task": TASKS[task], "Variant": g.label, "Seeds": len(g.seeds)}
            ours = estimate(final(g.returns))
            gap = difference(final(g.returns), final(td3.returns)) if td3 and g is not td3 else None
            mine = cells("Return", ours) | {"SD": whole(ours.sd)} | cells("Gap to TD3", gap)
            returns.append(who | mine | published(task, g.variant))
            errors.append(
                who
                | cells("Estimate", estimate(final(g.estimates)))
                | cells("Truth", estimate(final(g.measured)))
                | cells("Error", estimate(final(g.bias)))
            )
    return [from_rows("Final returns", returns), from_rows("Final errors", errors)]


def published_returns() -> Table:
    rows = [
        {"Source": source, "Variant": label}
        | {name: published(task, variant)[source] for task, name in TASKS.items()}
        for source in PUBLISHED
        for variant, label in VARIANTS.items()
        if published("Hopper-v5", variant)[source]
    ]
    return from_rows("Published returns", rows)


def from_rows(title: str, rows: Sequence[Mapping[str, object]]) -> Table:
    return Table(title, {key: [row[key] for row in rows] for key in rows[0]})


def cells(name: str, found: Estimate | None) -> dict[str, int | None]:
    """A mean and its margin stay numbers, so that a spreadsheet can use the CSV."""
    mean, margin = (whole(found.mean), whole(found.margin)) if found else (None, None)
    return {name: mean, f"{name} ±": margin}


def whole(value: Floats) -> int | None:
    return round(float(value)) if np.isfinite(value) else None

"""Our recorded runs of TD3 with one trick taken away, beside TD3 itself."""

import math

import numpy as np

from target_practice.paths import DATA
from target_practice.rl.statistics import Estimate, difference
from target_practice.training.runfile import read_runs
from target_practice.widgets.kit import (
    Axis,
    Canvas,
    Choice,
    Frame,
    Panel,
    Settings,
    Switch,
    Widget,
    num,
    signed,
)
from target_practice.widgets.parts import mujoco_charts as charts
from target_practice.widgets.parts import mujoco_results as results
from target_practice.widgets.parts.mujoco_runs import TASKS, Seeds, by_task, final
from target_practice.widgets.parts.mujoco_strips import strips
from target_practice.widgets.parts.placing import LETTER

TASK, PAPER = "Hopper-v5", "TD3 paper"
LACKS = {"no-twin": "minimum", "no-smooth": "smoothing", "no-delay": "delay", "ddpg": "all"}
TD3, *OTHERS = by_task(read_runs(DATA / "mujoco"))[TASK]
WITHOUT = {trick: g for variant, trick in LACKS.items() for g in OTHERS if g.variant == variant}
METRICS = {"return": "Return", "error": "Critic's error"}


def frame(p: Settings) -> Frame:
    pair, everyone = [TD3, WITHOUT[p.without]], [TD3, *WITHOUT.values()]
    chart = charts.returns if p.metric == "return" else charts.errors
    curves = (
        strips(pair, p.metric, p.average, OTHERS) if p.apart else chart(pair, p.average, OTHERS)
    )
    return Frame(
        panels=[curves, changes(p)],
        readouts=results.readouts(everyone),
        formula=[] if p.apart else charts.notes(pair),
        summary=results.summary(TASK, pair, p.metric),
        tables=[
            charts.every_evaluation(TASK, pair, p.metric),
            *results.tables({TASK: everyone}),
            results.each_seed(TASK, everyone),
        ],
    )


def change(group: Seeds, metric: str) -> Estimate:
    """Where the group's runs ended, minus where TD3's did."""
    curves = "returns" if metric == "return" else "bias"
    return difference(final(getattr(group, curves)), final(getattr(TD3, curves)))


def papers_change(group: Seeds) -> float:
    returns = results.PUBLISHED[PAPER][TASKS[TASK]]
    return float(returns[group.variant] - returns["td3"])


def changes(p: Settings) -> Panel:
    """A row for each variant: its change and the interval of that, against a line for no change."""
    gaps = {trick: change(g, p.metric) for trick, g in WITHOUT.items()}
    bars = [(e.low, e.high) for e in gaps.values() if np.isfinite(e.margin)]
    papers = [papers_change(g) for g in WITHOUT.values()] if p.metric == "return" else []
    marked = np.hstack([0, *(gap.mean for gap in gaps.values()), *bars, papers])
    room = 0.15 * np.ptp(marked) + 1  # for the numbers over the dots
    low = min(marked.min(), -2 * room)  # a number left of the line must clear its row's name
    across = Axis(low - room, marked.max() + room, f"Final {p.metric} minus TD3's")
    panel = Panel("What changes at the end", charts.HEIGHT)
    plot = panel.axes(across, Axis(0.5 - len(gaps), 0.5, ticks=()), left=102, bottom=58)
    plot.upright(0, f"{TD3.colour} thin dashed")
    plot.text(0, plot.y.high, "same as TD3", f"{TD3.colour} bold", dy=-12)
    for row, (trick, group) in enumerate(WITHOUT.items()):
        area = 1, plot.y(0.5 - row), panel.x.high - 1, plot.y(-0.5 - row)
        if trick == p.without:
            panel.box(*area, f"{group.colour} shade-1", corner=4)
        draw_change(plot, -row, group, gaps[trick])
        if papers:
            results.mark_published(plot, papers[row], -row, PAPER)
        panel.button(*area, f"Draw the curves of: {group.label}", without=trick)
    key = "Dot: mean. Bar: 95% interval." + (" ▲ In the TD3 paper." if papers else "")
    panel.text(2, charts.HEIGHT - 9, key, "muted", "start")
    return panel


def draw_change(plot: Canvas, y: float, group: Seeds, gap: Estimate) -> None:
    results.name_row(plot, y, group)
    mean = float(gap.mean)
    written = signed(mean, 0)
    if np.isfinite(gap.margin):  # one seed has none
        plot.line(float(gap.low), y, float(gap.high), y, f"{group.colour} thick soft")
        written += f" ± {num(float(gap.margin), 0)}"
    plot.dot(mean, y, group.colour)
    reach = len(written) * LETTER / 2 + 3
    overlap = max(0, reach - abs(plot.x(mean) - plot.x(0)))  # with the dashed line
    plot.text(mean, y, written, f"{group.colour} small", dx=math.copysign(overlap, mean), dy=-13)


WIDGET = Widget(
    title="What is each of TD3's tricks worth on Hopper?",
    frame=frame,
    data=["mujoco/*/*.json", "published.json"],
    views=[
        {"without": trick, "metric": metric, "average": average, "apart": apart}
        for trick in WITHOUT for metric in METRICS
        for average in (True, False) for apart in (False, True)
    ],
    params=[
        Choice(
            "without", "Take away", "minimum",
            {trick: "All three (DDPG)" if trick == "all" else trick.title() for trick in WITHOUT},
            help="The trick whose absence is drawn beside TD3.",
        ),
        Choice(
            "metric", "Show", "return", METRICS,
            help="What the agent earned, or its critic's estimate minus the measured return.",
        ),
        charts.AVERAGE,
        Switch(
            "apart", "Draw each run apart", False,
            help="Gives every run a strip of its own, so that it can be followed.",
        ),
    ],
    beside=["metric", "average", "apart"],
    kept=["without"],
    presets={
        "The payoff": {},
        "Run by run": {"apart": True, "average": False},
        "The critic's lie": {"metric": "error"},
    },
    readouts=results.READOUTS,
)  # fmt: skip

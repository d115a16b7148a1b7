"""Our recorded torch runs: the return, and what the critic promised against what followed."""

from target_practice.paths import DATA
from target_practice.training.runfile import read_runs
from target_practice.widgets.kit import Choice, Frame, Settings, Subset, Widget
from target_practice.widgets.parts import mujoco_charts as charts
from target_practice.widgets.parts import mujoco_results as results
from target_practice.widgets.parts.mujoco_runs import TASKS, VARIANTS, by_task

METHODS = {variant: VARIANTS[variant] for variant in ("td3", "ddpg")}
RECORDED = by_task([run for run in read_runs(DATA / "mujoco") if run.settings.variant in METHODS])
METRICS = {"return": "Return", "estimate": "Estimate and truth"}


def frame(p: Settings) -> Frame:
    groups = RECORDED[p.task]
    if p.metric == "return":
        ends = results.final_returns(p.task, groups, charts.HEIGHT)
        panels = [charts.returns(groups, p.average), ends]
    else:
        panels = [charts.beliefs(groups, p.average), charts.errors(groups, p.average)]
    return Frame(
        panels=panels,
        readouts=results.readouts(groups),
        formula=charts.notes(groups),
        summary=results.summary(p.task, groups, p.metric),
        tables=[
            charts.every_evaluation(p.task, groups, p.metric),
            *results.tables(RECORDED),
            results.published_returns(),
            results.each_seed(p.task, groups),
        ],
    )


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
            "variants", "Curves", ["td3", "ddpg"], METHODS, hides=True,
            help="The methods that are drawn.",
        ),
        charts.AVERAGE,
    ],
    beside=["metric", "variants", "average"],
    kept=["task"],
    presets={
        "The payoff": {},
        "Before averaging": {"average": False},
        "The critic's lie": {"metric": "estimate"},
    },
    readouts=results.READOUTS,
)  # fmt: skip

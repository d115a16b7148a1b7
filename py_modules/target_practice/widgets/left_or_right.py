"""A lucky estimate changes what the agent does: Sutton and Barto's Example 6.7."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from target_practice.rl import Floats, tabular
from target_practice.widgets.kit import (
    Axis,
    Canvas,
    Frame,
    Integer,
    Number,
    Panel,
    RunKey,
    Seed,
    Settings,
    Simulation,
    Table,
    Widget,
    count,
    num,
    signed,
    tint,
)
from target_practice.widgets.parts.fork_picture import AGENTS, fork_picture
from target_practice.widgets.parts.fork_run import FIRST_BATCH, Experiment
from target_practice.widgets.parts.limits import refuse_over
from target_practice.widgets.parts.placing import measured_from

MOST_EPISODES = 2000
MOST_WORK = 400_000_000
REACH = 0.35  # of the value axes, which double when the results do not fit
POINTS = 150  # on a curve
TOP_MEAN = 0.2
BARS = 50  # for a learner


@lru_cache(maxsize=2)
def experiment(run: RunKey) -> Experiment:
    return Experiment(run.settings)


def frame(p: Settings) -> Simulation:
    runs = experiment(RunKey(p, ignore=["episode"]))

    def work() -> Iterator[float]:
        while runs.progress < 1:
            runs.step()
            yield runs.progress

    return Simulation(work(), lambda: draw(p, runs))


def draw(p: Settings, runs: Experiment) -> Frame:
    shares, beliefs = runs.means(runs.chances), runs.means(runs.beliefs)
    now = min(p.episode, runs.reached)
    q, double = shares[:, now - 1]
    ranked = runs.ranked[now - 1]
    best = 0.5 + (1 - p.epsilon) * np.sign(p.mean) / 2
    largest = max(abs(p.mean), np.abs(beliefs).max(), runs.ranked.max(), -runs.ranked.min() / 1.7)
    zoom = 2 ** np.ceil(np.log2(max(1, largest / REACH)))
    verdict = "worse than" if p.mean < 0 else "better than" if p.mean > 0 else "as good as"
    return Frame(
        panels=[
            fork_picture(p, now, [q, double]),
            share_curves(p, shares, best, now, int(runs.runs[0])),
            inside_b(p, ranked, now, zoom),
            belief_curves(p, beliefs, now, zoom),
        ],
        readouts={
            "left_q": shares[0],
            "left_double": shares[1],
            "left_best": best,
            "peak_q": shares[0].max(),
            "peak_episode_q": shares[0].argmax() + 1,
            "value_left_q": beliefs[0],
            "value_left_double": beliefs[1],
        },
        formula=[
            f"{tint('live', 'Q-learning')}’s mean target for left = 0 + max Q(B, a)"
            f" = {tint('live', signed(ranked[0, 0]))}",
            f"{tint('second', 'Double Q')}’s mean target for left = 0 + Q₂(B, argmax Q₁(B, a))"
            f" = {tint('second', signed(ranked[2, 0]))}",
        ],
        summary=f"Left is truly worth {num(p.mean)}, which is {verdict} right. In episode "
        f"{now:,}, Q-learning goes left in {q:.0%} of runs and Double Q in {double:.0%}.",
        tables=[
            Table(
                "Share of runs that go left",
                {
                    "Episode": np.arange(runs.reached) + 1,
                    "Q-learning": shares[0],
                    "Double Q": shares[1],
                },
            )
        ],
    )


def over_episodes(
    panel: Panel, p: Settings, y: Axis, curves: Floats, truth: tuple[float, str], now: int
) -> Canvas:
    """Both learners' curves against a truth, with the shown episode marked."""
    plot = panel.axes(Axis(0, p.episodes, "Episode"), y, left=40, right=78)
    reached = curves.shape[1]
    episodes = np.linspace(1, reached, min(reached, POINTS)).round().astype(int)
    labels = [(*truth, "truth")]
    for curve in curves:
        plot.band(episodes, truth[0], curve[episodes - 1], "error shade-1")
    plot.upright(now, "muted thin")
    plot.level(truth[0], "truth dashed")
    for curve, (name, colour) in zip(curves, AGENTS, strict=True):
        plot.curve(episodes, curve[episodes - 1], colour)
        plot.dot(now, curve[now - 1], colour)
        labels.append((curve[-1], name, f"{colour} bold"))
    plot.labels(p.episodes, labels, dx=10)
    return plot


def share_curves(p: Settings, shares: Floats, best: float, now: int, runs: int) -> Panel:
    panel = Panel(f"How often they go left, over {count(runs, 'run')}", height=250)
    y = Axis(0, 1.14, "Share that goes left", ticks={k / 4: f"{25 * k}%" for k in range(5)})
    ideal = f"best {num(100 * best, 1)}%" if p.mean else "a tie"
    plot = over_episodes(panel, p, y, shares, (best, ideal), now)
    plot.handle(now, 1.08, "Episode shown", "ink", sets_x="episode", radius=6)
    return panel


def belief_curves(p: Settings, beliefs: Floats, now: int, zoom: float) -> Panel:
    panel = Panel("What left seems to be worth", height=250)
    y = Axis(-REACH * zoom, REACH * zoom, "Q(A, left); right is worth 0")
    plot = over_episodes(panel, p, y, beliefs, (p.mean, f"truth {num(p.mean)}"), now)
    plot.level(0, "muted thin")
    means = measured_from(y, 0, -TOP_MEAN * zoom, TOP_MEAN * zoom)
    knob = Canvas(panel.parts, plot.x, means if abs(p.mean) <= means.high else y)
    knob.handle(0.8 * p.episodes, p.mean, "True value of left", "truth", sets_y="mean", radius=6)
    return panel


def inside_b(p: Settings, ranked: Floats, now: int, zoom: float) -> Panel:
    panel = Panel(f"B’s estimates in episode {now:,}, best-looking first", height=250)
    y = Axis(
        -1.7 * REACH * zoom,
        REACH * zoom,
        f"Q(B, a), a mean of {count(min(p.runs, FIRST_BATCH), 'run')}",
    )
    plot = panel.axes(Axis(0, 2.1, ticks=()), y, left=40, right=38)
    ranks = np.linspace(0, p.actions - 1, min(p.actions, BARS)).round().astype(int)
    width = 1 / len(ranks)
    places = (np.arange(len(ranks)) + 0.5) * width
    single, first, second = ranked[:, ranks]
    for k, x in enumerate(places):
        plot.bar(x, single[k], 0.75 * width, "live soft" if k else "live")
        plot.bar(1.1 + x, first[k], 0.75 * width, "muted shade-2" if k else "muted shade-5")
    plot.level(0, "muted thin")
    plot.level(p.mean, "truth dashed")
    plot.labels(2.1, [(0, "right", "muted"), (p.mean, "truth", "truth")], dx=5)
    plot.dots(1.1 + places[1:], second[1:], "second soft", radius=min(3, 50 * width))
    plot.dot(1.1 + places[0], second[0], "second", 4.5)
    scores = (0, single[0], "bars choose and score"), (1.1, second[0], "bars choose, dots score")
    for (left, score, how), (name, colour) in zip(scores, AGENTS, strict=True):
        plot.line(left + places[0], score, left + places[0], y.high, f"{colour} thin dotted")
        target = f"target {signed(score)}"
        plot.text(left + places[0], y.high, target, f"{colour} bold", "start", dx=4, dy=8)
        plot.text(left + 0.5, y.low, name, f"{colour} bold", dy=12)
        plot.text(left + 0.5, y.low, how, "muted small", dy=27)
    return panel


def check(p: Settings) -> None:
    refuse_over(MOST_WORK, runs=p.runs, actions=p.actions, episodes=p.episodes)


WIDGET = Widget(
    title="Why does Q-learning keep taking the worse road?",
    frame=frame,
    check=check,
    heart=tabular.q_target,
    params=[
        Integer(
            "actions", "Actions in B", 10, 1, 1000, slider=(1, 50), log=True,
            help="How many ways there are to end the episode after going left. All pay the same.",
        ),
        Integer(
            "episode", "Episode shown", 20, 1, MOST_EPISODES, slider=(1, 300),
            help="The moment that the crowd and B's estimates show. Past the end, the last.",
        ),
        Number(
            "epsilon", "Exploration ε", 0.1, 0, 1, slider=(0, 0.5),
            help="The chance of a random action.",
        ),
        Number(
            "alpha", "Step size α", 0.1, 0, 1, slider=(0.01, 0.2),
            help="How far an estimate moves toward its target.",
        ),
        Number(
            "mean", "True value of left", -0.1, -100, 100, slider=(-TOP_MEAN, TOP_MEAN),
            help="The mean reward of each action in B.",
        ),
        Number(
            "noise", "Reward noise (SD)", 1, 0, 100, slider=(0, 1),
            help="The standard deviation of the rewards in B.",
        ),
        Integer("runs", "Runs", 1000, 1, 100_000, log=True, help="Each curve is their mean."),
        Integer(
            "episodes", "Episodes", 300, 1, MOST_EPISODES, log=True, help="The length of each run.",
        ),
        Seed(),
    ],
    beside=["episode", "epsilon", "alpha"],
    stops=[1, 2, 3, 5, 10, 20, 50],
    presets={
        "Lured left": {},
        "One action, no maximum": {"actions": 1},
        "Fifty chances to be lucky": {"actions": 50, "episode": 150},
        "Double Q misses a good left": {"mean": 0.1, "episode": 100},
    },
    readouts={
        "left_q": "The share of Q-learning's runs that go left, for each episode from the first. "
        "Each run counts by its exact chance of doing so.",
        "left_double": "The same for Double Q, which acts on the mean of its two tables.",
        "left_best": "The share for an agent that knows the truth and still explores.",
        "peak_q": "The largest number in `left_q`.",
        "peak_episode_q": "The episode of that peak, counted from 1.",
        "value_left_q": "Q-learning's Q(A, left) as each episode starts, as a mean over runs.",
        "value_left_double": "The same for Double Q.",
    },
)  # fmt: skip

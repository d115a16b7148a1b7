"""Clipping stops a sample from pushing. It does not stop other samples from moving its ratio."""

from typing import NamedTuple

import numpy as np

from target_practice.rl import Floats, ppo
from target_practice.rl.bias import normal_pdf
from target_practice.widgets.kit import (
    Axis,
    Canvas,
    Choice,
    Frame,
    Integer,
    Number,
    Numbers,
    Panel,
    Settings,
    Table,
    Widget,
    bracketed,
    count,
    num,
    tint,
)
from target_practice.widgets.parts.placing import Labels, Side, curve_within, measured_from

SIGNS = {"same": (1, 1), "opposite": (1, -1), "none": (1,)}  # of each sample's advantage
SAMPLES = ("first", "target"), ("second", "ink")  # name and colour
MOST_EPSILON, MOST_ADVANTAGE, MOST_UPDATES = 0.6, 1.5, 60  # the sliders' ends
HEIGHT = 280


class Batch(NamedTuple):
    """The samples, after the last update."""

    actions: Floats
    advantages: Floats
    ratios: Floats
    worth: Floats
    pushes: Floats


def frame(p: Settings) -> Frame:
    advantages = p.advantage * np.array(SIGNS[p.second], float)
    actions = np.array(p.actions[: len(advantages)])
    slopes = ppo.clipped_slopes(advantages, epsilon=p.epsilon)
    means, free_means = (
        ppo.climb(rule, actions, step_size=p.step_size, updates=p.updates)
        for rule in (slopes, lambda _: advantages)
    )
    paths = ppo.normal_ratios(actions[:, None], means)
    free = ppo.normal_ratios(actions[:1], free_means)
    ratios = paths[:, -1]
    worth = ppo.clipped_objective(ratios, advantages, epsilon=p.epsilon)
    batch = Batch(actions, advantages, ratios, worth, ppo.pushes(slopes, actions, means[-1]))
    stopped = np.flatnonzero((first_slopes(p, paths[0]) == 0) & (p.advantage != 0))
    story = (
        f"The first sample stopped pushing after {count(int(stopped[0]), 'update')}, at a ratio of "
        f"{num(paths[0, stopped[0]])}"
        f"{', but later began again' if len(stopped) <= p.updates - stopped[0] else ''}."
        if len(stopped)
        else "The clip has not stopped the first sample."
    )
    return Frame(
        panels=[objective(p, batch), policy(p, batch, means[-1]), history(p, paths, free)],
        readouts={
            "final_ratio": ratios[0],
            "ratios": ratios,
            "unclipped_ratio": free[-1],
            "mean": means[-1],
            "objective": worth.mean(),
            "pushing_updates": stopped[0] if len(stopped) else p.updates,
        },
        formula=[
            f"{tint('minimum', 'L')} = min(ratio × A, clip(ratio, 1 − ε, 1 + ε) × A), "
            f"where ratio = {tint('live', 'π(a)')} / {tint('frozen', 'old π(a)')}",
            *(written_out(p, batch, i) for i in range(len(actions))),
        ],
        summary=f"{story} After {count(p.updates, 'update')} its ratio is {num(ratios[0])}; "
        f"with no clip it would be {num(free[-1])}.",
        tables=[
            Table(
                "Update by update",
                {
                    "Update": range(p.updates + 1),
                    "Mean μ": means,
                    **{f"Ratio {i + 1}": path for i, path in enumerate(paths)},
                    "r₁ with no clip": free,
                },
            )
        ],
    )


def first_slopes(p: Settings, ratios: Floats) -> Floats:
    return ppo.clipped_slopes(np.full(len(ratios), p.advantage), epsilon=p.epsilon)(ratios)


def written_out(p: Settings, batch: Batch, i: int) -> str:
    (name, colour), ratio, advantage = SAMPLES[i], batch.ratios[i], bracketed(batch.advantages[i])
    clipped = min(max(ratio, 1 - p.epsilon), 1 + p.epsilon)
    return (
        f"{tint(colour, name)}: min({tint(colour, num(ratio))} × {advantage}, "
        f"{num(clipped)} × {advantage}) = {tint('minimum', num(batch.worth[i]))}"
    )


def objective(p: Settings, batch: Batch) -> Panel:
    panel = Panel("The objective goes flat on one side only", HEIGHT)
    zoom = max(1, abs(p.advantage) / MOST_ADVANTAGE)
    ratio_axis = Axis(1 - MOST_EPSILON, 2, "Ratio: new chance ÷ old chance")
    plot = panel.axes(ratio_axis, Axis(-2.2 * zoom, 2.2 * zoom, "Objective L"), left=30)
    low, high = max(1 - p.epsilon, ratio_axis.low), min(1 + p.epsilon, 2)
    plot.box(low, plot.y.low, high, plot.y.high, "frozen shade-1")
    plot.upright(1, "truth dashed thin")
    rs = np.sort(np.append(np.linspace(ratio_axis.low, 2, 33), [low, high]))
    curve_within(plot, rs[[0, 16, -1]], rs[[0, 16, -1]] * p.advantage, "muted dotted")
    for advantage in -p.advantage, p.advantage:
        worth = ppo.clipped_objective(rs, np.full(len(rs), advantage), epsilon=p.epsilon)
        style = "thick" if advantage in batch.advantages else "soft"
        curve_within(plot, rs, worth, f"minimum {style}")

    labels, sign = Labels(plot), 1 if p.advantage >= 0 else -1
    inward: Side = "below" if sign > 0 else "above"
    outward: Side = "above" if sign > 0 else "below"
    labels.avoid(1, p.advantage)
    labels.avoid(high, 0)
    for ratio, worth in zip(batch.ratios, batch.worth, strict=True):
        labels.avoid(ratio, worth, 5)
    for i, (ratio, worth) in enumerate(zip(batch.ratios, batch.worth, strict=True)):
        name, colour = SAMPLES[i]
        plot.dot(ratio, worth, f"{colour} hollow", 4.5)
        text = f"{name} {'pushes' if batch.pushes[i] else 'has stopped'}"
        labels.add(ratio, worth, text, f"{colour} bold", outward if i else inward, 9 + 5 * i)
    labels.add(high, 0, f"1 + ε = {num(1 + p.epsilon)}", "frozen bold", "right", 11)
    ours, mirror = ppo.clipped_objective([0.75] * 2, [p.advantage, -p.advantage], epsilon=p.epsilon)
    labels.add(0.6, ours, f"A = {num(p.advantage)}", "minimum bold", outward, 5)
    if p.advantage:
        other = f"{'' if p.second == 'opposite' else 'if '}A = {num(-p.advantage)}"
        labels.add(0.6, mirror, other, "minimum", inward, 5)
        end = min(1.8, 2.5 * zoom / p.advantage) if sign > 0 else 0.5
        labels.add(end, end * p.advantage, "no clip", "muted", "above", 6)
    Canvas(panel.parts, measured_from(plot.x, 1, 0, 1), plot.y).handle(
        p.epsilon, 0, "Clip range ε", "frozen", sets_x="epsilon"
    )
    heights = measured_from(plot.y, 0, -MOST_ADVANTAGE * zoom, MOST_ADVANTAGE * zoom)
    Canvas(panel.parts, plot.x, heights).handle(
        1, p.advantage, "Advantage", "minimum", sets_y="advantage"
    )
    return panel


def policy(p: Settings, batch: Batch, mean: float) -> Panel:
    panel = Panel("The samples move one shared policy", HEIGHT)
    left, right = min(-2.5, *batch.actions), max(3.5, *batch.actions)
    chances = Axis(-0.03, 0.52, "How likely", ticks=(0, 0.2, 0.4))
    plot = panel.axes(Axis(left, right, "Action: drag a sample"), chances, left=30, right=6)
    xs = np.linspace(left, right, 49)
    old = normal_pdf(xs)
    plot.band(xs, max(1 - p.epsilon, 0) * old, (1 + p.epsilon) * old, "frozen shade-1")
    plot.curve(xs, old, "frozen thin")
    plot.curve(xs, normal_pdf(xs - mean), "live thick")

    labels, side = Labels(plot, headroom=4), 1 if mean >= 0 else -1
    befores, afters = normal_pdf(batch.actions), normal_pdf(batch.actions - mean)
    for action, after in zip(batch.actions, afters, strict=True):
        labels.avoid(action, after, 5)
        labels.avoid(action, 0)
    for i, (action, before, after) in enumerate(zip(batch.actions, befores, afters, strict=True)):
        name, colour = SAMPLES[i]
        plot.line(action, 0, action, after, f"{colour} thin")
        plot.dot(action, before, "frozen", 2.5)
        plot.dot(action, after, f"{colour} hollow", 4)
        text = f"{name} ×{num(batch.ratios[i])}"
        outward: Side = "right" if action >= mean else "left"
        labels.add(action, after + 0.012, text, f"{colour} bold", outward, 12)
    labels.add(
        -0.55 * side, 0.42, "old policy ± ε", "frozen bold", "left" if side > 0 else "right", 4
    )
    labels.add(mean, 0.4, "new policy", "live bold", "above", 6)
    for i, action in enumerate(batch.actions):
        name, colour = SAMPLES[i]
        plot.handle(action, 0, f"The {name} action", colour, sets_x=f"actions[{i}]")
    return panel


def history(p: Settings, paths: Floats, free: Floats) -> Panel:
    panel = Panel("The clip is no bound on the ratio", height=240)
    updates = Axis(0, max(MOST_UPDATES, p.updates), "Updates on the same samples")
    plot = panel.axes(updates, Axis(0, 3.5, "Ratio", ticks=(0, 1, 2, 3)), left=30)
    steps, low, high = np.arange(p.updates + 1), 1 - p.epsilon, 1 + p.epsilon
    plot.box(0, low, updates.high, high, "frozen shade-1")
    plot.band(steps, paths[0].clip(low, high), paths[0], "error soft")
    plot.line(0, 1, p.updates, 1, "truth dashed thin")
    curve_within(plot, steps, free, "muted dotted")
    labels = Labels(plot, headroom=4)
    labels.avoid(p.updates, paths[0, -1])
    for (name, colour), path in zip(SAMPLES, paths, strict=False):
        curve_within(plot, steps, path, colour)
        side: Side = "above" if path[-1] == paths[:, -1].max() else "below"
        side = "right" if p.updates <= 0.7 * updates.high else side
        labels.add(p.updates, path[-1], f"{name} {num(path[-1])}", f"{colour} bold", side, 10)
    labels.add(p.updates, free[-1], f"first, no clip {num(free[-1])}", "muted", "above", 4)
    labels.add(0.55 * updates.high, low, "1 ± ε", "frozen bold", "below", 2)
    plot.handle(p.updates, paths[0, -1], "Updates", "target", sets_x="updates")
    return panel


WIDGET = Widget(
    title="What does PPO's clip really stop?",
    frame=frame,
    heart=ppo.clipped_objective,
    params=[
        Number(
            "epsilon", "Clip range ε", 0.2, 0, 100, slider=(0, MOST_EPSILON),
            help="How far a ratio may move in its sample's favour before the sample stops.",
        ),
        Number(
            "advantage", "Advantage A", 1, -100, 100, slider=(-MOST_ADVANTAGE, MOST_ADVANTAGE),
            step=0.05, help="How much better than expected the first sample's action did.",
        ),
        Integer(
            "updates", "Updates", 40, 0, 1000, slider=(0, MOST_UPDATES),
            help="Gradient steps on the same samples.",
        ),
        Choice(
            "second", "Second sample", "same",
            {"same": "Same A", "opposite": "Opposite A", "none": "None"},
            help="The second sample's advantage, or no second sample.",
        ),
        Numbers(
            "actions", "Sampled actions", [1.5, 0.5], -5, 5, lengths=(2, 2), step=0.05,
            help="The two actions, drawn from the old policy N(0, 1).",
        ),
        Number(
            "step_size", "Step size", 0.05, 0, 10, slider=(0, 0.5), step=0.005,
            help="How far the policy's mean moves for each unit of the gradient.",
        ),
    ],
    beside=["advantage", "updates", "second"],
    stops=[0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6],
    presets={
        "Dragged past the edge": {},
        "One sample stops": {"second": "none"},
        "A bad action": {"second": "none", "advantage": -1},
        "Too tight to learn": {"epsilon": 0.02},
        "One big step": {"second": "none", "step_size": 0.35},
    },
    readouts={
        "final_ratio": "The first action's ratio after the last update.",
        "ratios": "Each sample's ratio after the last update.",
        "unclipped_ratio": "`final_ratio` if the objective were ratio × A, with no clip.",
        "mean": "The policy's mean after the last update. It starts at 0.",
        "objective": "The mean of the clipped objective over the samples.",
        "pushing_updates": "How many updates there were before the clip first stopped the first "
        "sample, or all of them if it never did.",
    },
)  # fmt: skip

"""A critic's values along two numbers of the action, against the true ones."""

from typing import NamedTuple

import numpy as np

from target_practice.rl import Floats, centring
from target_practice.rl.actor_critic import act, pair
from target_practice.rl.networks import Network
from target_practice.widgets.kit import Axis, Canvas, Panel, round_up
from target_practice.widgets.parts.lab_run import EVERY, LabRun
from target_practice.widgets.parts.marks import cross

POINTS = np.linspace(-1, 1, 31)
NAMES = "push: moves the state", "spare: does nothing"


class Slice(NamedTuple):
    """Values as one number of the action varies, while the others stay at the actor's."""

    chosen: float  # the actor's own number
    critics: Floats  # (critic, point)
    truth: Floats


def slices(run: LabRun, moment: int, state: float) -> list[Slice]:
    """Nothing, if the run had diverged by then."""
    if moment >= len(run.moments):
        return []
    agent = run.agent
    actor, weights, values = (array.astype(float) for array in run.moments[moment])
    states = np.full((len(POINTS), 1), state)
    action = act(Network(agent.actor.sizes, actor), states[:1])
    critics, found = Network(agent.critics.sizes, weights), []
    for number in range(min(len(NAMES), agent.recipe.dimensions)):
        actions = action.repeat(len(POINTS), axis=0)
        actions[:, number] = POINTS
        truth = centring.true_q(state, actions[:, 0], values, agent.recipe.gamma)
        found.append(Slice(action[0, number], critics(pair(states, actions))[..., 0], truth))
    return found


def shared_range(every: list[Slice]) -> tuple[float, float]:
    """Stands still unless a curve would leave it."""
    values = np.concatenate([[0], *(np.append(one.critics, one.truth) for one in every)])
    low, high = values.min(), values.max()
    return -3 if low > -3 else -round_up(-low), 7 if high < 7 else round_up(high)


def critic_picture(
    title: str, colour: str, run: LabRun, cuts: list[Slice], heights: tuple[float, float]
) -> Panel:
    """Its top 30 pixels are left free."""
    panel, both = Panel(title, height=270), run.agent.recipe.dimensions > 1
    margins = [(36, 196), (190, 42)] if both else [(36, 42)]
    ticks = Axis(*heights).labelled_ticks()
    for number, (left, right) in enumerate(margins):
        x = Axis(-1, 1, NAMES[number], ticks=(-1, 0, 1))
        y = Axis(*heights, "" if number else "Q(s, a)", ticks=() if number else ticks)
        plot = panel.axes(x, y, left=left, right=right - 16 * (both and not number), top=58)
        for tick in ticks if number else ():
            plot.level(tick, "grid")
        if cuts:
            draw_slice(plot, cuts[number], colour, first=not number, last=number == both)
        else:
            cross(plot, 0, heights[1], colour)
    if not cuts:
        panel.text(170, 130, f"Diverged by update {EVERY * len(run.moments):,}", "over bold large")
        panel.text(170, 152, f"|Q| passed {run.limit:,.0f}, so this run was stopped", "ink")
    return panel


def draw_slice(plot: Canvas, cut: Slice, colour: str, *, first: bool, last: bool) -> None:
    q1, *twin = cut.critics
    plot.over_and_under(POINTS, cut.truth, q1, "faint")
    plot.curve(POINTS, cut.truth, "truth dashed")
    labels = [(cut.truth[-1], "truth", "truth"), (q1[-1], "Q₁", f"{colour} bold")]
    for q2 in twin:
        plot.curve(POINTS, q2, "second thin")
        labels.append((q2[-1], "Q₂", "second"))
    plot.curve(POINTS, q1, f"{colour} thick")

    believed, true = (float(np.interp(cut.chosen, POINTS, y)) for y in (q1, cut.truth))
    plot.line(cut.chosen, believed, cut.chosen, true, "ink thin dotted")
    plot.dot(cut.chosen, true, "truth hollow", 3)
    plot.dot(cut.chosen, believed, "paper", 6.5)
    plot.dot(cut.chosen, believed, colour, 5)
    if last:
        plot.labels(1, labels, dx=9)
    if first:
        plot.text(min(max(cut.chosen, -0.7), 0.7), believed, "actor", f"{colour} bold", dy=-15)

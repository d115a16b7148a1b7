"""An actor that moves before its critic has caught up overshoots. One that waits is slow."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from target_practice.rl import Floats, delay
from target_practice.widgets.kit import (
    Axis,
    Frame,
    Integer,
    Number,
    Panel,
    Seed,
    Settings,
    Table,
    Time,
    Widget,
    bracketed,
    count,
    num,
    tint,
)
from target_practice.widgets.parts.placing import Labels, Side, area, curve_within
from target_practice.widgets.parts.schedule import schedule

STEPS = 200
PAGE = 24  # steps in the schedule at once
DELAYS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64])
REACH = 1.2  # of the action's axes
HEIGHT = 310


class Run(NamedTuple):
    actions: Floats
    slopes: Floats

    def before(self, step: int) -> float:
        """The action at which this step's reading was taken."""
        return float(self.actions[max(step - 1, 0)])


@lru_cache(maxsize=128)
def means(
    delays: tuple[int, ...], start: float, actor_step: float, critic_step: float, noise: float
) -> Floats:
    """Three rows: each delay's cost, the cost of a smaller step instead, and the critic's error."""
    ones = (1,) * len(delays)
    costs, errors = delay.expected(
        delays + ones,
        actor_step / np.array(ones + delays),
        start=start,
        critic_step=critic_step,
        noise=noise,
        steps=STEPS,
    )
    return np.append(costs, errors[: len(delays)]).reshape(3, -1)


def frame(p: Settings) -> Frame:
    noise = (p.noise * np.random.default_rng(p.seed).standard_normal(STEPS)).tolist()
    sizes = {"start": p.start, "actor_step": p.actor_step, "critic_step": p.critic_step}
    run, hasty = (Run(*delay.run(noise, delay=wait, **sizes)) for wait in (p.delay, 1))
    now = min(p.time, STEPS)

    drawn = tuple(DELAYS.tolist())
    table = means(drawn, noise=p.noise, **sizes)
    if p.delay in drawn:
        chosen = table[:, [drawn.index(p.delay)]]
    else:
        chosen = means((p.delay,), noise=p.noise, **sizes)
    waiting, gentle, errors = np.hstack([table, chosen])
    error = errors[-1]
    compared = (
        f", against {num(waiting[0], 3)} and {num(errors[0])} with no delay" if p.delay > 1 else ""
    )
    return Frame(
        panels=[hill(p, run, hasty, now), history(p, run, hasty, now), cost(p, waiting, gentle)],
        readouts={
            "cost": waiting[-1],
            "cost_no_delay": waiting[0],
            "cost_small_step": gentle[-1],
            "critic_error": error,
            "critic_error_no_delay": errors[0],
            "sampled_cost": (run.actions[1:] ** 2).mean(),
            "action": run.actions[now],
            "slope": run.slopes[now],
        },
        formula=written_out(p, run, now, noise),
        summary=f"The actor moves {count(STEPS // p.delay, 'time')} in {STEPS} steps. On average "
        f"it loses {num(waiting[-1], 3)} a step, and follows a slope that is off by "
        f"{num(error)}{compared}.",
        tables=[
            Table(
                "Exact means by delay",
                {
                    "Delay": DELAYS,
                    "Mean of a²": waiting[:-1],
                    "With a smaller step instead": gentle[:-1],
                    "Critic's error at a move": errors[:-1],
                },
            )
        ],
        timeline=(now, STEPS),
    )


def written_out(p: Settings, run: Run, now: int, noise: list[float]) -> list[str]:
    g, slope = tint("live", "g"), tint("live", bracketed(run.slopes[now]))
    critic = f"Critic, every step: {g} ← {g} + {num(p.critic_step, 3)} × (−2a + noise − {g})"
    if now:
        old, reading = run.slopes[now - 1], -2 * run.before(now) + noise[now - 1]
        critic += f" = {num(old)} + {num(p.critic_step, 3)} × ({num(reading)} − {bracketed(old)})"
    when = "every step" if p.delay == 1 else f"every {p.delay} steps"
    actor = f"Actor, {when}: a ← a + {num(p.actor_step, 3)} × {g}"
    if now and now % p.delay == 0:
        actor += f" = {num(run.before(now))} + {num(p.actor_step, 3)} × {slope} = "
    else:
        actor += "; for now it stays at "
    return [f"{critic} = {tint('live', num(run.slopes[now]))}", actor + num(run.actions[now])]


def hill(p: Settings, run: Run, hasty: Run, now: int) -> Panel:
    panel = Panel(f"Step {now}: the actor follows the critic's slope", HEIGHT)
    zoom = max(1, abs(p.start))
    reach, depth = REACH * zoom, zoom**2
    plot = panel.axes(
        Axis(-reach, reach, "Action a", ticks=(-zoom, 0, zoom)),
        Axis(-1.3 * depth, 0.4 * depth, "Value", ticks=(-depth, 0)),
        bottom=112,
    )
    xs = np.linspace(-reach, reach, 31)
    curve_within(plot, xs, -(xs**2), "truth dashed")

    action, slope = min(max(run.before(now), -reach), reach), run.slopes[now]
    value, arms = -(action**2), np.linspace(-0.4, 0.4, 9) * zoom
    arms = (action + arms).clip(-reach, reach) - action
    believed, true = value + slope * arms, value - 2 * action * arms
    plot.band(action + arms, believed, true, "error soft")
    curve_within(plot, action + arms, true, "truth thin")
    curve_within(plot, action + arms, believed, "live thick")
    moved = run.actions[now]
    plot.arrow(action, value, moved, value, "ink")
    plot.dot(action, value, "ink", 5)

    labels = Labels(plot, headroom=4)
    labels.avoid(action, value)
    labels.avoid(p.start, -(p.start**2))
    for row, text, style in (
        (0.72, f"critic's slope g = {num(slope)}", "live bold"),
        (0.9, f"true slope {num(-2 * action)}", "truth"),
    ):
        labels.add(0, -row * depth, text, style, "below", 0)
    labels.add(action - 0.1 * zoom * np.sign(slope), value, "actor", "ink bold", "above", 14)
    if p.delay > 1:
        rival = min(max(hasty.before(now), -reach), reach)
        plot.dot(rival, -(rival**2), "muted hollow", 4)
        labels.add(rival, -(rival**2), "no delay", "muted bold", "right" if rival > 0 else "left")
    inward: Side = "right" if p.start < 0 else "left"
    labels.add(p.start, -(p.start**2) - 0.1 * depth, "start", "muted", inward, 8)
    labels.add(1.08 * zoom, -1.2 * depth, "truth −a²", "truth", "left", 5)
    plot.handle(p.start, -(p.start**2), "Starting action", "muted", sets_x="start")

    first = max(now - 1, 0) // PAGE * PAGE + 1
    schedule(panel, HEIGHT - 59, range(first, min(first + PAGE, STEPS + 1)), p.delay, now)
    return panel


def history(p: Settings, run: Run, hasty: Run, now: int) -> Panel:
    panel = Panel("One run: the actor's path, and the critic's error", HEIGHT)
    zoom = max(1, abs(p.start))
    path = panel.axes(
        Axis(0, STEPS, ticks=()),
        Axis(-REACH * zoom, REACH * zoom, "Action a", ticks=(-zoom, 0, zoom)),
        right=62,
        bottom=140,
    )
    wrong = panel.axes(
        Axis(0, STEPS, "Step"),
        Axis(0, 2 * zoom, "How wrong the critic's slope is", ticks=(0, zoom, 2 * zoom)),
        right=62,
        top=200,
    )
    steps, moves = np.arange(STEPS + 1), np.arange(p.delay, STEPS + 1, p.delay)
    corners = np.repeat(np.append(0, moves), 2)
    stairs = np.append(corners[1:], STEPS), run.actions[corners]
    if p.delay == 1:
        stairs = steps, run.actions
    area(path, *stairs, "error faint")
    path.level(0, "truth dashed")
    if p.delay > 1:
        path.curve(steps, hasty.actions, "muted thin")
    path.curve(*stairs, "ink")

    errors = np.abs(run.slopes[1:] + 2 * run.actions[:-1])
    area(wrong, steps[1:], errors, "error soft")
    wrong.dots(moves, errors[moves - 1], "ink", 2 if p.delay > 2 else 1.3)
    wrong.text(STEPS, wrong.y.high, "● when the actor moves", "ink small", "end", dx=58, dy=9)

    names = [(0.0, "best", "truth"), (run.actions[-1], f"delay {p.delay}", "ink bold")]
    if p.delay > 1:
        names.append((hasty.actions[-1], "no delay", "muted"))
    path.labels(STEPS, names, dx=4)
    for plot in path, wrong:
        plot.upright(now, "target thin")
    path.handle(now, path.y.low, "Step shown", "target", sets_x="time")
    return panel


def cost(p: Settings, waiting: Floats, gentle: Floats) -> Panel:
    """Each holds the mean of a² at each of DELAYS, and then at `p.delay`."""
    panel = Panel("All runs: how long is it worth waiting?", height=260)
    zoom = max(1, abs(p.start), p.noise / 2) ** 2
    delays = Axis(1, 64, "Delay", ticks=(1, 2, 4, 8, 16, 32, 64), log=True)
    plot = panel.axes(delays, Axis(0, 0.42 * zoom, "Value lost each step: the mean of a²"))
    area(plot, DELAYS, waiting[:-1], "error faint")
    plot.level(0, "truth dashed")
    curve_within(plot, DELAYS, gentle[:-1], "muted dotted")
    curve_within(plot, DELAYS, waiting[:-1], "ink")
    labels = Labels(plot, headroom=4)
    labels.avoid(p.delay, waiting[-1])
    labels.add(p.delay, waiting[-1], num(waiting[-1], 3), "ink bold", "above")
    last = int(np.flatnonzero(waiting[:-1] <= 0.9 * plot.y.high).max(initial=0))
    labels.add(float(DELAYS[last]), waiting[last], "with delay", "ink bold", "left")
    labels.add(14, 0.85 * gentle[:6].min(), "dotted: a smaller step instead", "muted", "below", 2)
    plot.handle(p.delay, waiting[-1], "Delay", "ink", sets_x="delay")
    return panel


WIDGET = Widget(
    title="Why should the actor wait for the critic?",
    frame=frame,
    heart=delay.run,
    params=[
        Integer(
            "delay", "Delay", 4, 1, STEPS, slider=(1, 64), log=True,
            help="Critic updates for each actor update. 1 is no delay, and TD3 uses 2.",
        ),
        Number(
            "actor_step", "Actor's step size", 0.3, 0, 2, slider=(0, 0.6), step=0.005,
            help="How far the actor moves for each unit of the critic's slope.",
        ),
        Number(
            "critic_step", "Critic's step size", 0.1, 0, 1, slider=(0.03, 0.5),
            help="The share of the way that the critic moves toward each reading.",
        ),
        Number(
            "noise", "Noise (SD)", 1, 0, 100, slider=(0, 2),
            help="The standard deviation of each reading of the slope.",
        ),
        Number(
            "start", "Starting action", -1, -100, 100, slider=(-1, 1),
            help="Where the actor begins. The best action is 0.",
        ),
        Time("Step", speeds=(8, 2, 40), default=12),
        Seed(),
    ],
    beside=["actor_step", "critic_step", "noise"],
    stops=[1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64],
    presets={
        "Waiting helps": {},
        "No delay overshoots": {"delay": 1, "time": 9},
        "Too long a wait": {"delay": 64, "time": 64},
        "A smaller step instead": {"delay": 1, "actor_step": 0.075},
    },
    readouts={
        "cost": "The mean of a² over the 200 steps and over all runs. Exact.",
        "cost_no_delay": "`cost` at delay 1.",
        "cost_small_step": "`cost` at delay 1, with the actor's step divided by `delay`.",
        "critic_error": "The root-mean-square error of the slope when the actor moves. Exact.",
        "critic_error_no_delay": "`critic_error` at delay 1.",
        "sampled_cost": "The mean of a² in the run that is drawn.",
        "action": "The action after the step that is shown.",
        "slope": "The critic's slope after the step that is shown.",
    },
)  # fmt: skip

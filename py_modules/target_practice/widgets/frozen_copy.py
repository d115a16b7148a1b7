"""A frozen copy holds the target still. It is late with the truth, and keeps what it catches."""

import numpy as np

from target_practice.rl import Floats, copies, td3
from target_practice.widgets.kit import (
    Anchor,
    Axis,
    Canvas,
    Frame,
    Integer,
    Number,
    Panel,
    Settings,
    Table,
    Widget,
    bracketed,
    count,
    num,
    tint,
)
from target_practice.widgets.parts.placing import measured_from

LAST = 200  # update
UPDATES = np.arange(LAST + 1)
CLIMB = 40  # updates that the live value takes to reach the truth
ERROR_REACH = 10  # updates from the passing error's peak to either end
TOP_TAU = 0.2  # of the slider


def frame(p: Settings) -> Frame:
    learning = p.truth + (p.start - p.truth) * np.maximum(1 - UPDATES / CLIMB, 0) ** 2
    error = p.error * np.maximum(1 - abs(UPDATES - p.error_at) / ERROR_REACH, 0)
    live = learning + error

    # Beside the live value, each copy follows the error alone and a single pulse at update 1.
    followed = np.stack([live, error, UPDATES == 1], axis=1)
    hard, hard_error, _ = copies.hard_copy(followed, refresh=p.refresh).T
    soft, soft_error, echo = copies.polyak_copy(followed, tau=p.tau).T
    caught = abs(hard_error).max(), abs(soft_error).max()
    taken = p.now - p.now % p.refresh

    hard_panel = Panel(f"Hard refresh: copy every {count(p.refresh, 'update')}", height=270)
    refreshes = UPDATES[:: p.refresh]
    stairs = np.append(np.repeat(refreshes, 2)[1:], LAST), np.repeat(hard[refreshes], 2)
    plot = history(hard_panel, p, live, *stairs)
    plot.dots(refreshes[1:], plot.y.low, "frozen", radius=min(3, p.refresh / 3))
    plot.text(LAST, plot.y.low, "refresh", "frozen small", "start", dx=10)
    plot.line(0, plot.y.low, p.refresh, plot.y.low, "frozen thick soft")
    plot.handle(
        p.refresh, plot.y.low, "Updates between refreshes", "frozen", sets_x="refresh", radius=6
    )
    error_knob(plot, p, learning)
    soft_panel = Panel(f"Polyak: close {num(100 * p.tau)}% of the gap each update", height=270)
    history(soft_panel, p, live, UPDATES.astype(float), soft)

    return Frame(
        panels=[hard_panel, soft_panel, ingredients(p, taken, echo[p.now : 0 : -1])],
        readouts={
            "live_now": live[p.now],
            "hard_now": hard[p.now],
            "polyak_now": soft[p.now],
            "lag_hard": copies.hard_lag(p.refresh),
            "lag_polyak": copies.polyak_lag(p.tau),
            "half_life": copies.half_life(p.tau),
            "caught_hard": caught[0],
            "caught_polyak": caught[1],
            "error_live": abs(live - p.truth).mean(),
            "error_hard": abs(hard - p.truth).mean(),
            "error_polyak": abs(soft - p.truth).mean(),
        },
        formula=[
            f"{tint('frozen', 'hard copy')} = {tint('live', 'live')} as it was at update {taken}"
            f" = {tint('frozen', num(hard[p.now]))}",
            f"{tint('frozen', 'Polyak copy')} ← τ × {tint('live', 'live')} + (1 − τ) ×"
            f" {tint('frozen', 'copy')} = {num(p.tau, 4)} × {tint('live', bracketed(live[p.now]))}"
            f" + {num(1 - p.tau, 4)} × {tint('frozen', bracketed(soft[p.now - 1]))}"
            f" = {tint('frozen', num(soft[p.now]))}",
        ],
        summary=f"At update {p.now} the live value is {num(live[p.now], 1)}, the hard copy says "
        f"{num(hard[p.now], 1)} and the Polyak copy {num(soft[p.now], 1)}. Of a passing error of "
        f"{num(abs(p.error), 1)}, the hard copy catches {num(caught[0], 1)} and the Polyak copy "
        f"{num(caught[1], 1)}.",
        tables=[
            Table(
                "The live value and its copies",
                {"Update": UPDATES, "Live": live, "Hard copy": hard, "Polyak copy": soft},
            )
        ],
    )


def history(panel: Panel, p: Settings, live: Floats, times: Floats, copy: Floats) -> Canvas:
    """The live value and one copy, whose distance from the truth is shaded."""
    low = min(p.start - 2, p.truth - 5, np.floor(live.min() + 0.05))
    high = max(p.start + 1, p.truth + 5, np.ceil(live.max() - 0.05))
    values = Axis(low, high, "Value of the next state")
    plot = panel.axes(Axis(0, LAST, "Updates"), values, right=48, bottom=42)
    plot.over_and_under(times, p.truth, copy, "shade-2")
    plot.upright(p.now, "muted thin dotted")
    plot.curve(times, copy, "frozen thick")
    plot.curve(UPDATES, live, "live")
    plot.level(p.truth, "truth dashed")
    plot.text(LAST, p.truth, "truth", "truth", "start", dx=7)

    held = copy[np.searchsorted(times, p.now, "right") - 1]
    across, up = min(max(p.now, 20), LAST - 20), 1 if live[p.now] >= held - 0.05 else -1
    marks = (held, "copy", "frozen", 15 * up), (live[p.now], "live", "live", -15 * up)
    for value, name, colour, dy in marks:
        plot.dot(p.now, value, colour)
        dx = 26 if dy > 0 and p.now < 0.75 * LAST else 0  # clear of a rising curve
        plot.text(across, value, f"{name} {num(value, 1)}", f"{colour} bold", dx=dx, dy=dy)
    peak = live[p.error_at]
    clear = all(abs(plot.y(peak) - plot.y(value) - dy) > 12 for value, _, _, dy in marks)
    if abs(plot.y(peak) - plot.y(p.truth)) > 12 and p.error and clear:
        anchor: Anchor = "start" if p.error_at < LAST / 2 else "end"
        dx = 12 if anchor == "start" else -12
        plot.text(p.error_at, peak, "a passing error", "live", anchor, dx=dx)
    return plot


def error_knob(plot: Canvas, p: Settings, learning: Floats) -> None:
    base = learning[p.error_at]
    sizes = measured_from(plot.y, base, plot.y.low - base, plot.y.high - base)
    label = "The passing error: its update and its size"
    Canvas(plot.parts, plot.x, sizes).handle(
        p.error_at, p.error, label, "live", sets_x="error_at", sets_y="error"
    )


def ingredients(p: Settings, taken: int, weights: Floats) -> Panel:
    """`weights` are the Polyak copy's shares of the live values of updates 1 to now."""
    panel = Panel(f"What each copy is made of, at update {p.now}", height=250)
    whole = Axis(0, 1, "Hard: one old live value", ticks={0: "0", 1: "100%"})
    plot = panel.axes(Axis(0, LAST, ticks=()), whole, right=48, top=30, bottom=180)
    plot.upright(p.now, "muted thin dotted")
    plot.line(taken, 0, taken, 1, "frozen thick")
    plot.arrow(p.now, 0.5, taken, 0.5, "muted thin")
    age = f"{count(p.now - taken, 'update')} old"
    if p.now < 0.6 * LAST:
        plot.text(p.now, 0.5, age, "frozen bold", "start", dx=12)
    else:
        plot.text(taken if taken > 0.4 * LAST else p.now, 0.75, age, "frozen bold", "end", dx=-12)
    plot.text(p.now, 0, "now", "ink small", dy=15)
    plot.handle(p.now, 0, "Update shown", "ink", sets_x="now", radius=6)

    top = TOP_TAU if p.tau <= TOP_TAU else 1
    ticks = {share: f"{share:.0%}" for share in (0, top / 2, top)}
    shares = Axis(0, top, "Polyak: a little of every one", ticks=ticks)
    when = Axis(0, LAST, "Update that the live value comes from")
    plot = panel.axes(when, shares, right=48, top=122)
    plot.upright(p.now, "muted thin dotted")
    times = UPDATES[1 : p.now + 1]
    plot.band(times, 0, weights, "frozen soft")
    plot.curve(times, weights, "frozen")
    plot.text(p.now, p.tau, "τ", "frozen bold", "start", dx=12, dy=-2)
    if (rest := 1 - weights.sum()) > 0.005:
        plot.text(LAST, top, f"the other {rest:.0%} is the starting value", "frozen", "end", dy=10)
    plot.handle(p.now, p.tau, "Polyak share τ", "frozen", sets_y="tau", radius=6)
    return panel


WIDGET = Widget(
    title="What does a frozen copy keep out, and what does it keep in?",
    frame=frame,
    heart=td3.polyak,
    params=[
        Integer(
            "refresh", "Updates between refreshes", 50, 1, 100_000, slider=(1, LAST),
            help="How long the hard copy holds each value. At 1 it is the live value.",
        ),
        Number(
            "tau", "Polyak share τ", 0.04, 0.0001, 1, slider=(0.005, TOP_TAU), step=0.005,
            help="The share of its gap to the live value that the Polyak copy closes each update.",
        ),
        Integer(
            "error_at", "Passing error: when", 125, 0, LAST,
            help="The update at which the live value is most wrong. It recovers 10 updates later.",
        ),
        Number(
            "error", "Passing error: size", 4, -1000, 1000, slider=(-4, 4), step=0.1,
            help="How far the live value strays, at the worst.",
        ),
        Integer("now", "Update shown", 40, 1, LAST, help="The moment that is written out."),
        Number(
            "start", "Starting value", 10, -1000, 1000, slider=(9, 19), step=0.1,
            help="Where the live value and both copies begin.",
        ),
        Number(
            "truth", "True value", 14, -1000, 1000, slider=(5, 20), step=0.1,
            help="Where the live value arrives after 40 updates. Its path is given, not learned.",
        ),
    ],
    beside=["tau", "error_at", "now"],
    stops=[1, 5, 10, 20, 25, 30, 40, 50, 60, 100, 125, 200],
    presets={
        "An error passes by": {},
        "An error frozen in": {"error_at": 100, "now": 140},
        "Too stale": {"refresh": 160, "tau": 0.01, "now": 150},
        "No freezing": {"refresh": 1, "tau": 1, "now": 125},
    },
    readouts={
        "live_now": "The live value at update `now`.",
        "hard_now": "The hard copy at that update.",
        "polyak_now": "The Polyak copy at that update.",
        "lag_hard": "The hard copy's mean age in a long run, in updates: (refresh − 1) / 2.",
        "lag_polyak": "The same for the Polyak copy: (1 − τ) / τ.",
        "half_life": "The updates in which the Polyak copy closes half of a gap.",
        "caught_hard": "The most of the passing error that is ever in the hard copy.",
        "caught_polyak": "The same for the Polyak copy.",
        "error_live": "The live value's mean distance from the truth, over updates 0 to 200.",
        "error_hard": "The same for the hard copy.",
        "error_polyak": "The same for the Polyak copy.",
    },
)  # fmt: skip

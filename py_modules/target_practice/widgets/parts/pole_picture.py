"""One CartPole episode: a still with its earlier poses, or a film that the stylesheet plays."""

from functools import lru_cache

import numpy as np

from target_practice.rl import Floats, cartpole
from target_practice.widgets.kit import Axis, Panel, count
from target_practice.widgets.parts.marks import chip

MIDDLE, RAIL, METRE, POLE = 170, 160, 60, 104  # px
REST = 25  # ticks for which a film holds its last pose


@lru_cache(maxsize=8)
def episode(start: tuple[float, ...], pushes: str) -> Floats:
    states = [np.array(start)]
    for push in pushes:
        states.append(cartpole.step(states[-1], np.asarray(int(push))))
    return np.array(states)


def pole_picture(title: str, states: Floats, colour: str, *, playing: bool) -> Panel:
    """The top right corner is left free."""
    panel, steps = Panel(title, height=324), len(states) - 1
    places, angles = MIDDLE + METRE * states[:, 0], np.degrees(states[:, 2])
    ends = [MIDDLE + side * METRE * cartpole.TRACK for side in (-1, 1)]
    panel.line(ends[0], RAIL + 10, ends[1], RAIL + 10, "muted")
    for end in ends:
        panel.line(end, RAIL - 12, end, RAIL + 10, "truth dashed")

    x = Axis(0, cartpole.TIME_LIMIT, "Step of the episode")
    plot = panel.axes(x, Axis(-15, 15, "Tilt", ticks={-12: "−12°", 0: "0", 12: "12°"}), top=206)
    for limit in -12, 12:
        plot.level(limit, "truth dashed thin")
    plot.curve(np.arange(steps + 1), angles, colour)

    cart = [f"translate({place:.1f}px,{RAIL}px)" for place in places.tolist()]
    pole = [f"rotate({angle:.1f}deg)" for angle in angles.tolist()]
    pen = [
        f"translate({across:.1f}px,{up:.1f}px)"
        for across, up in zip(x.many(range(steps + 1)), plot.y.many(angles), strict=True)
    ]
    if not playing:
        for at in range(0, steps, max(1, steps // 16)):
            lean = POLE * np.exp(1j * states[at, 2])
            panel.line(places[at], RAIL, places[at] + lean.imag, RAIL - lean.real, "muted faint")
    tracks = {"cart": cart, "pole": pole, "pen": pen}
    style = {
        name: f"transform:{poses[-1]}"
        + playing * f";animation:{name} {(steps + REST) * cartpole.TICK:.2f}s linear infinite"
        for name, poses in tracks.items()
    }
    panel.parts.append(
        f'<g class="cart" style="{style["cart"]}">'
        '<rect class="fill ink" x="-18" y="-7" width="36" height="15" rx="3"/>'
        f'<rect class="fill {colour}" x="-3" y="{-POLE}" width="6" height="{POLE + 3}" rx="3" '
        f'style="{style["pole"]}"/><circle class="fill paper" r="1.5"/></g>'
        f'<circle class="fill {colour}" r="3.5" style="{style["pen"]}"/>'
    )
    if playing:
        rules = "".join(keyframes(*track) for track in tracks.items())
        panel.parts.append(f"<style>{rules}</style>")

    text = "Stop" if playing else "Watch"
    corners = chip(panel, 2, 2, 70, text, colour, on=True)
    panel.button(*corners, f"{text} the episode", watch=not playing)
    panel.text(165, 15, ending(states), "ink")
    return panel


def keyframes(name: str, poses: list[str]) -> str:
    share = 100 / (len(poses) - 1 + REST)
    frames = "".join(f"{tick * share:.2f}%{{transform:{pose}}}" for tick, pose in enumerate(poses))
    return f"@keyframes {name}{{{frames}}}"


def ending(states: Floats) -> str:
    steps = count(len(states) - 1, "step")
    if not cartpole.fallen(states[-1]):
        return f"Stands for all {steps}"
    return f"{'Falls' if abs(states[-1, 2]) > cartpole.TILT else 'Runs off'} after {steps}"

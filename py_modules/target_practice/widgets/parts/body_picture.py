"""A recorded MuJoCo body from the side. The camera follows it, past a mark at every metre."""

import math

from target_practice.training.replayfile import Replay
from target_practice.widgets.kit import Panel, num
from target_practice.widgets.kit.drawing import WIDTH

FLOOR, CAMERA, METRE = 158, 250, 76  # px
GHOSTS = 3  # earlier poses, so that a still shows the motion
GHOST_SECONDS, GHOST_METRES = 0.25, 1  # how far apart they are, at most


def draw_body(panel: Panel, replay: Replay, index: int, colour: str) -> None:
    """Frame `index`, in the top 180 pixels of the panel."""
    frames = replay.frames
    torso = frames[index].limbs[0]
    metres = (torso[0] + torso[2]) / 2000

    def across(millimetres: float) -> float:
        return CAMERA + METRE * (millimetres / 1000 - metres)

    def pose(index: int, colour: str) -> str:
        """A left limb is on the far side, so it is drawn first, and paler."""
        far, near = "", ""
        for limb, (x1, z1, x2, z2) in zip(replay.limbs, frames[index].limbs, strict=True):
            top, bottom = (FLOOR - METRE * z / 1000 for z in (z1, z2))
            line = (
                f'<path class="dots {colour}" stroke-width="{METRE * limb.radius / 500:.1f}" '
                f'd="M{across(x1):.1f} {top:.1f}L{across(x2):.1f} {bottom:.1f}"/>'
            )
            far, near = (far + line, near) if limb.name.endswith("_left") else (far, near + line)
        return f'<g class="soft">{far}</g>{near}'

    panel.line(0, FLOOR, WIDTH, FLOOR, "muted")
    first, last = metres - (CAMERA - 18) / METRE, metres + (WIDTH - CAMERA - 18) / METRE
    for mark in range(math.ceil(first), math.floor(last) + 1):
        panel.line(across(1000 * mark), FLOOR, across(1000 * mark), FLOOR + 5, "muted thin")
        panel.text(across(1000 * mark), FLOOR + 14, f"{num(mark)} m", "muted small")

    apart = frames_between_ghosts(replay)
    for earlier in range(index - apart, -1, -apart)[:GHOSTS]:
        places = [across(x) for ends in frames[earlier].limbs for x in ends[::2]]
        if min(places) > 0 and max(places) < WIDTH:
            panel.parts.append(f'<g class="faint">{pose(earlier, "ink")}</g>')
    panel.parts.append(f'<g class="body">{pose(index, colour)}</g>')


def frames_between_ghosts(replay: Replay) -> int:
    """A fast body leaves them more often, or none would be in the picture."""
    frames = replay.frames
    seconds = frames[1].step * replay.step_seconds
    metres = abs(frames[-1].limbs[0][0] - frames[0].limbs[0][0]) / 1000 / len(frames)
    return max(1, round(1 / max(seconds / GHOST_SECONDS, metres / GHOST_METRES)))

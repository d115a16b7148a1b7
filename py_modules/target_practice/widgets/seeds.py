"""A few seeds can name either winner: small experiments, drawn from the recorded CartPole runs."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from target_practice.rl import Floats, Ints, cartpole, resampling
from target_practice.rl.statistics import Estimate, difference, estimate, t_critical
from target_practice.widgets.kit import (
    Axis,
    Choice,
    Frame,
    Integer,
    Panel,
    Seed,
    Settings,
    Table,
    Time,
    Widget,
    count,
    num,
    round_up,
    signed,
    tint,
)
from target_practice.widgets.parts.cell_file import CELLS, FILES, SEEDS, recorded
from target_practice.widgets.parts.cell_table import name_of
from target_practice.widgets.parts.marks import chip, with_margin

DRAWS, BINS = 1000, 40
COUNTS = np.arange(1, SEEDS + 1)
OPTIONS = {f"{chooser}-{scorer}": name_of(chooser, scorer) for chooser, scorer in CELLS}


class Side(NamedTuple):
    name: str
    colour: str
    scores: Floats  # of all the recorded seeds
    picks: Ints  # (draw, seed): which of them each draw takes
    drawn: Floats  # their scores


@lru_cache(maxsize=2)
def experiments(a: str, b: str, seed: int) -> tuple[Side, Side, Floats, float]:
    """Both sides, A's lead as (seeds − 1, draw), and its lead over all the recorded seeds.

    Draws are with replacement, so that each stands for an experiment with fresh seeds.
    """
    rng, sides = np.random.default_rng(seed), []
    for option, colour, again in (a, "target", ""), (b, "ink", " again" * (a == b)):
        scores = recorded(*option.split("-")).scores
        picks = (SEEDS * rng.random((DRAWS, SEEDS))).astype(int)
        sides.append(Side(OPTIONS[option] + again, colour, scores, picks, scores[picks]))
    first, second = sides
    leads = np.array([resampling.lead(first.drawn[:, :n], second.drawn[:, :n]) for n in COUNTS])
    return first, second, leads, float(resampling.lead(first.scores, second.scores))


@lru_cache(maxsize=2)
def reversals(a: str, b: str, seed: int) -> Floats:
    *_, leads, full = experiments(a, b, seed)
    return np.array([resampling.share_reversed(row, full) for row in leads])


def frame(p: Settings) -> Frame:
    a, b, leads, full = experiments(p.a, p.b, p.seed)
    draws = min(max(p.time, 1), DRAWS)
    shares, so_far = reversals(p.a, p.b, p.seed), leads[p.seeds - 1, :draws]
    latest = [estimate(side.drawn[draws - 1, : p.seeds]) for side in (a, b)]
    gaps = difference(a.drawn[:draws, : p.seeds], b.drawn[:draws, : p.seeds], axis=1)
    overall, share = difference(a.scores, b.scores), resampling.share_reversed(so_far, full)
    winner, loser = (a, b) if full >= 0 else (b, a)
    standing = (
        f"All {SEEDS} seeds put {winner.name} ahead by {num(abs(full), 1)} ± "
        f"{num(float(overall.margin), 1)}"
    ) + ("." if overall.excludes_zero else ", which could be luck.")
    return Frame(
        panels=[
            one_draw(p, (a, b), draws, so_far[-1]),
            pile(a, b, so_far, full, reach=round_up(max(1, abs(full), 2 * float(overall.sd)))),
            error_bars(p, (a, b), latest),
            by_seeds(p, shares, loser),
        ],
        readouts={
            "other_winner": share,
            "decisive": gaps.excludes_zero.mean(),
            "lead": full,
            "lead_margin": overall.margin,
            "drawn_lead": so_far[-1],
            "error_bars": [latest[0].sd, latest[0].error, latest[0].margin] if p.seeds > 1 else [],
        },
        formula=written_out(p, a, latest[0]),
        summary=f"{standing if full else 'The recorded seeds give both sides the same result.'} "
        f"With {count(p.seeds, 'seed')} each, {loser.name} wins in {share:.0%} of "
        f"{count(draws, 'draw')}, and a 95% interval names a winner in "
        f"{gaps.excludes_zero.mean():.0%}.",
        tables=[
            Table("Final returns", {"Seed": COUNTS - 1, a.name: a.scores, b.name: b.scores}),
            Table("Draws that name the other winner", {"Seeds": COUNTS, "Share": shares}),
        ],
        timeline=(draws, DRAWS),
    )


def one_draw(p: Settings, sides: tuple[Side, Side], draw: int, lead: float) -> Panel:
    panel = Panel(
        f"Draw {draw:,}: {count(p.seeds, 'pick')} from {SEEDS} recorded seeds", height=230
    )
    x = Axis(0, cartpole.TIME_LIMIT, "Final return")
    plot = panel.axes(x, Axis(0, 2, ticks=()), left=12, top=34)
    for base, side in zip((1, 0), sides, strict=True):
        picks, heights = side.picks[draw - 1, : p.seeds], np.linspace(0.12, 0.62, SEEDS) + base
        mean = side.scores[picks].mean()
        plot.level(base, "grid")
        plot.text(0, base + 0.86, side.name, f"{side.colour} bold", "start")
        everyone = side.scores.mean()
        means = f"mean {num(mean, 0)} (all {SEEDS}: {num(everyone, 0)})"
        plot.text(x.high, base + 0.86, means, "muted small", "end")
        plot.dots(side.scores, heights, "muted soft", 2.2)
        plot.line(everyone, base + 0.03, everyone, base + 0.72, "truth dashed")
        plot.line(mean, base + 0.03, mean, base + 0.72, f"{side.colour} thick")
        plot.dots(side.scores[picks], heights[picks], side.colour, 4.5)
    ahead = sides[0 if lead > 0 else 1]
    verdict = f"{ahead.name} by {num(abs(lead), 1)}" if lead else "A tie"
    panel.text(12, 15, verdict, f"{ahead.colour} bold", "start")
    corners = chip(panel, 246, 2, 92, "Draw again", "target", on=True)
    panel.button(*corners, "Draw again", time=draw % DRAWS + 1)
    return panel


def pile(a: Side, b: Side, leads: Floats, full: float, reach: float) -> Panel:
    panel = Panel(f"Who won, in {count(len(leads), 'draw')}", height=230)
    reach = min(reach * (2 if abs(full) > 0.6 * reach else 1), cartpole.TIME_LIMIT)
    edges = np.linspace(-reach, reach, BINS + 1)
    bins = np.clip(np.floor(leads * BINS / (2 * reach)) + BINS // 2, 0, BINS - 1).astype(int)
    heights = np.bincount(bins, minlength=BINS)
    x, tallest = Axis(-reach, reach, f"Lead of {a.name}"), max(10, int(heights.max()))
    plot = panel.axes(x, Axis(0, 1.15 * tallest, ticks=()), left=14, right=14, top=40)
    for side, half, end, wins in (
        (b, slice(0, BINS // 2), -reach, np.mean(leads < 0)),
        (a, slice(BINS // 2, BINS), reach, np.mean(leads > 0)),
    ):
        wrong = (side is b) == (full >= 0)
        xs = edges[half.start : half.stop + 1].repeat(2)
        plot.shape(xs, [0, *heights[half].repeat(2), 0], "over" if wrong else "muted soft")
        style = "over bold" if wrong else "muted bold"
        for dy, text, size in (-32, side.name, ""), (-15, f"{wins:.0%}", " large"):
            plot.text(end, plot.y.high, text, style + size, "start" if end < 0 else "end", dy=dy)
    plot.level(0, "muted thin")
    plot.line(0, 0, 0, tallest, "ink thin")
    plot.line(full, 0, full, 1.06 * tallest, "truth dashed")
    plot.text(full, plot.y.high, f"all {SEEDS}: {signed(full, 1)}", "truth small", dy=2)
    plot.dot(leads[-1], 0, "ink hollow")
    return panel


def error_bars(p: Settings, sides: tuple[Side, Side], latest: list[Estimate]) -> Panel:
    panel = Panel("Three error bars for this one draw", height=220)
    kinds = {0.0: "SD", 1.0: "standard error", 2.0: "95% interval"}
    y = Axis(0, 1.5 * cartpole.TIME_LIMIT, "Final return", ticks=(0, 100, 200, 300))
    plot = panel.axes(Axis(-0.5, 2.5, ticks=kinds), y, bottom=52)
    for shift, side, one in zip((-0.2, 0.2), sides, latest, strict=True):
        mean = float(one.mean)
        for place, half in enumerate(map(float, (one.sd, one.error, one.margin))):
            at = place + shift
            if not math.isnan(half):
                plot.line(at, mean - half, at, mean + half, side.colour)
                for end in mean - half, mean + half:
                    if y.low <= end <= y.high:
                        plot.line(at - 0.05, end, at + 0.05, end, side.colour)
                    else:
                        plot.arrow(at, mean, at, end, side.colour)
                plot.text(at, 0, f"±{num(half, int(half < 10))}", f"{side.colour} small", dy=27)
            plot.dot(at, mean, side.colour if shift < 0 else f"{side.colour} hollow")
    panel.text(174, 212, f"● {sides[0].name}", sides[0].colour, "end")
    panel.text(186, 212, f"○ {sides[1].name}", sides[1].colour, "start")
    if p.seeds == 1:
        plot.text(1, 260, "One seed has no spread to measure", "muted")
    return panel


def by_seeds(p: Settings, shares: Floats, loser: Side) -> Panel:
    panel = Panel(f"How often {loser.name} wins", height=220)
    x = Axis(1, SEEDS, "Seeds on each side", ticks=(1, 3, 5, 10, 20, 30))
    percent = {0: "0", 0.25: "25%", 0.5: "50%", 0.75: "75%"}
    plot = panel.axes(x, Axis(0, 0.75, f"Share of {DRAWS:,} draws", ticks=percent), right=16)
    plot.band(COUNTS, 0, shares, "over faint")
    plot.curve(COUNTS, shares, "over")
    plot.level(0.5, "truth dashed")
    plot.text(SEEDS, 0.75, "dashed: a coin toss", "muted small", "end", dy=-15)
    share = min(shares[p.seeds - 1], 0.75)
    text = f"{shares[p.seeds - 1]:.0%}"
    plot.text(min(max(p.seeds, 3), 29), share, text, "over bold", dy=-17 if share < 0.6 else 18)
    plot.handle(p.seeds, share, "Seeds on each side", "over", sets_x="seeds")
    return panel


def written_out(p: Settings, side: Side, one: Estimate) -> list[str]:
    name = tint(side.colour, side.name)
    if p.seeds == 1:
        return [f"{name}: {with_margin(one)}", "An SD, and so an interval, needs two seeds."]
    sd, error, t = (num(float(x)) for x in (one.sd, one.error, t_critical(p.seeds - 1)))
    return [
        f"{name}: standard error = SD / √n = {sd} / √{p.seeds} = {error}",
        f"95% interval = mean ± t × standard error = {num(float(one.mean), 1)} ± {t} × {error}"
        f" = {tint(side.colour, with_margin(one))}",
    ]


WIDGET = Widget(
    title="Would a few seeds have named the other winner?",
    frame=frame,
    heart=resampling.lead,
    data=[FILES],
    params=[
        Integer("seeds", "Seeds on each side", 3, 1, SEEDS, help="The size of each experiment."),
        Time("Draw", speeds=(2, 20, 200)),
        Choice("a", "Method A", "frozen-frozen", OPTIONS, help="A cell, as chooser-scorer."),
        Choice("b", "Method B", "live-frozen", OPTIONS, help="The cell to compare it with."),
        Seed(),
    ],
    stops=[1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30],
    presets={
        "DQN or Double DQN": {},
        "A narrow win": {"b": "second-frozen"},
        "A clear win": {"b": "second-second"},
        "A method against itself": {"b": "frozen-frozen"},
    },
    readouts={
        "other_winner": "The share of draws whose winner is not that of all 30 seeds.",
        "decisive": "The share of draws whose 95% Welch interval excludes a tie.",
        "lead": "A's final return minus B's, over all 30 seeds.",
        "lead_margin": "Half the width of the 95% Welch interval of `lead`.",
        "drawn_lead": "A's lead in the latest draw.",
        "error_bars": "For A's seeds in that draw: the SD, the standard error, and half the "
        "width of the 95% interval. Empty for one seed.",
    },
)  # fmt: skip

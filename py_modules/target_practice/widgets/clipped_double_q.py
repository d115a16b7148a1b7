"""The actor climbs to one critic's lucky peak, and the smaller of two critics vetoes it."""

import numpy as np

from target_practice.rl import Floats, Ints, bias, choosing, minimum, td3
from target_practice.widgets.kit import (
    Axis,
    Canvas,
    Frame,
    Integer,
    Number,
    Panel,
    Seed,
    Settings,
    Table,
    Widget,
    bracketed,
    count,
    num,
    signed,
    tint,
)
from target_practice.widgets.parts.noisy_estimates import MOST_ACTIONS, unit_noise, versus_truth
from target_practice.widgets.parts.placing import measured_from

TOP_BUMPS = 100  # of the slider
TOP_NOISE = 1.25
DRAWS = 300
POINTS = 140  # on a critic's curve, or at least one a bump
CORRELATIONS = 1 - np.linspace(1, 0, 21) ** 2  # closer together near 1, where the curve is steep
COUNTS = np.array([1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 50, 70, TOP_BUMPS])
VETOES = np.array([minimum.veto(correlation) for correlation in CORRELATIONS])
SCORES = ("Q₁", "live"), ("Q₂", "second"), ("min", "minimum")


def scores(p: Settings, errors: Floats, fresh: Floats) -> Floats:
    """Q1, Q2, and TD3's target from them when there is no reward and no discount."""
    q1, q2 = p.noise * errors, p.noise * bias.correlated(errors, fresh, p.correlation)
    nothing = np.zeros(q1.shape)
    return np.array([q1, q2, td3.clipped_double_q_target(nothing, q1, q2, nothing, gamma=1)])


def frame(p: Settings) -> Frame:
    errors, fresh = unit_noise(p.seed)[:, :DRAWS, : p.actions]
    peaks = errors.argmax(axis=-1)
    at_peaks = scores(p, choosing.value_of(peaks, errors), choosing.value_of(peaks, fresh))
    shown = p.draw - 1
    q1, q2, smaller = at_peaks[:, shown]

    lucks, vetoes = minimum.luck_and_veto(np.append(COUNTS, p.actions), p.correlation)
    singles, minima = p.noise * lucks, p.noise * (lucks - vetoes)
    single, clipped = singles[-1], minima[-1]
    by_correlation = single - p.noise * VETOES @ minimum.peak_chances(p.actions)
    zoom = max(1, p.noise / TOP_NOISE)  # 1 wherever the slider reaches

    alike = Panel("The more alike the critics, the weaker the veto", height=210)
    plot = bias_curves(
        alike,
        Axis(-0.03, 1, "Correlation of the critics’ errors"),
        CORRELATIONS,
        np.full(len(CORRELATIONS), single),
        by_correlation,
        max(zoom, single / 3.2),
    )
    plot.dot(p.correlation, single, "live")
    plot.handle(p.correlation, clipped, "Correlation", "minimum", sets_x="correlation")
    bumpy = Panel("With few bumps to exploit, it cuts too deep", height=210)
    bumps = Axis(0.87, TOP_BUMPS, "Bumps along the action", ticks=(1, 3, 10, 30, 100), log=True)
    plot = bias_curves(bumpy, bumps, COUNTS, singles[:-1], minima[:-1], max(zoom, single / 3.2))
    plot.dot(p.actions, single, "live")
    plot.handle(p.actions, clipped, "Number of bumps", "minimum", sets_x="actions")

    return Frame(
        panels=[
            critics(p, errors[shown], fresh[shown], at_peaks[:, shown], zoom),
            many_draws(at_peaks, [single, p.correlation * single, clipped], shown, zoom),
            alike,
            bumpy,
        ],
        readouts={
            "bias_single": single,
            "bias_second": p.correlation * single,
            "bias_min": clipped,
            "sampled_single": at_peaks[0].mean(),
            "sampled_min": at_peaks[2].mean(),
        },
        formula=[
            f"This draw: min({tint('live', 'Q₁')}, {tint('second', 'Q₂')})"
            f" = min({tint('live', num(q1))}, {tint('second', num(q2))})"
            f" = {tint('minimum', num(smaller))}",
            f"On average: {tint('minimum', 'bias')} = {tint('live', 'Q₁’s luck')} − the veto"
            f" = {tint('live', bracketed(single))} − {num(single - clipped)}"
            f" = {tint('minimum', signed(clipped))}",
        ],
        summary=f"With {count(p.actions, 'bump')} and correlation {num(p.correlation)}, Q₁ at its "
        f"own peak is on average {versus_truth(single)}. The smaller of the two critics is "
        f"{versus_truth(clipped)}.",
        tables=[
            Table(
                "Exact bias by number of bumps",
                {"Bumps": COUNTS, "Q₁ alone": singles[:-1], "Minimum": minima[:-1]},
            )
        ],
    )


def smooth(heights: Floats) -> Floats:
    """A curve through evenly spaced heights that never overshoots, so its peak is one of them."""
    if len(heights) > POINTS:
        return heights
    each = 2 * max(1, POINTS // (2 * len(heights)))
    places = np.arange(len(heights) * each + 1) / each - 0.5
    whole, part = np.divmod(places, 1)
    eased = whole + part**2 * (3 - 2 * part)
    return np.asarray(np.interp(eased, np.arange(len(heights)), heights))


def critics(p: Settings, errors: Floats, fresh: Floats, at_peak: Floats, zoom: float) -> Panel:
    panel = Panel(f"Draw {p.draw}: the actor climbs to Q₁’s peak", height=270)
    values = Axis(-3.2 * zoom, 4.2 * zoom, "Estimated value")
    plot = panel.axes(Axis(-1, 1, "Action"), values, left=30, right=66)
    q1, q2, smaller = scores(p, smooth(errors), smooth(fresh))
    actions = np.linspace(-1, 1, len(q1))
    peak = (2 * int(errors.argmax()) + 1) / p.actions - 1
    thin = " thin" * (p.actions > 30)
    plot.shape(np.append(actions, [1, -1]), np.append(smaller, [values.low] * 2), "minimum shade-1")
    plot.curve(actions, q2, "second" + thin)
    plot.curve(actions, q1, "live" + thin)
    plot.text(
        -1,
        values.low,
        "under both critics: the minimum",
        "minimum small bare",
        "start",
        dx=4,
        dy=-9,
    )
    plot.level(0, "truth dashed")
    plot.line(peak, values.low + 0.6 * zoom, peak, 3.7 * zoom, "muted thin dotted")
    plot.text(min(max(peak, -0.65), 0.65), 3.7 * zoom, "actor’s choice", "ink", dy=-6)
    labels = [(0.0, "truth 0", "truth")]
    for score, (name, colour) in zip(at_peak, SCORES, strict=True):
        plot.line(peak, score, 1, score, f"{colour} thin dotted")
        labels.append((score, f"{name} {num(score, 1 if zoom < 10 else 0)}", f"{colour} bold"))
    plot.arrow(peak, at_peak[0], peak, at_peak[2], "minimum")
    plot.dot(peak, at_peak[0], "live")
    plot.dot(peak, at_peak[1], "second", 3)
    plot.dot(peak, at_peak[2], "minimum ring", 6.5)
    noise_knob(plot, p, peak, float(errors.max()), zoom)
    plot.labels(1, labels)
    panel.box(252, 1, 338, 23, "grid", corner=11)
    panel.text(295, 12, "Next draw ›", "ink small bare")
    panel.button(252, 0, 338, 24, "Next draw", draw=p.draw % DRAWS + 1)
    return panel


def noise_knob(plot: Canvas, p: Settings, peak: float, luck: float, zoom: float) -> None:
    """The peak stands at `luck` times the noise, so pulling it up or down sets the noise."""
    if luck > 0.3:
        noises = measured_from(plot.y, 0, 0, min(TOP_NOISE * zoom, plot.y.high / luck), luck)
        knob = Canvas(plot.parts, plot.x, noises)
        knob.handle(peak, p.noise, "Noise, by the peak’s height", "live", sets_y="noise", radius=6)


def many_draws(at_peaks: Floats, means: list[float], shown: int, zoom: float) -> Panel:
    panel = Panel(f"{DRAWS} draws: three scores for the actor’s choice", height=270)
    values = Axis(-3.2 * zoom, 4.2 * zoom, "Estimated value, and its exact mean")
    plot = panel.axes(Axis(-0.5, 2.5, ticks=()), values, left=30, right=40)
    across = np.linspace(-0.3, 0.3, DRAWS)
    for x, (drawn, (name, colour)) in enumerate(zip(at_peaks, SCORES, strict=True)):
        mean, inside = means[x], (values.low < drawn) & (drawn < values.high)
        plot.box(x - 0.42, 0, x + 0.42, mean, "over shade-2" if mean > 0 else "under shade-2")
        plot.dots(x + across[inside], drawn[inside], f"{colour} soft", radius=1.3)
        plot.line(x - 0.42, mean, x + 0.42, mean, f"{colour} thick")
        plot.dot(x + across[shown], drawn[shown], f"{colour} hollow", 4)
        plot.text(x, values.low, name, f"{colour} bold", dy=12)
        plot.text(x, values.low, f"bias {signed(mean)}", colour, dy=28)
    plot.level(0, "truth dashed")
    plot.text(2.5, 0, "truth", "truth", "start", dx=5)
    return panel


def bias_curves(
    panel: Panel, x: Axis, xs: Floats | Ints, single: Floats, clipped: Floats, zoom: float
) -> Canvas:
    plot = panel.axes(x, Axis(-zoom, 3.2 * zoom, "Exact bias"), left=30, right=68)
    plot.over_and_under(xs, 0, clipped, "shade-2")
    plot.level(0, "truth dashed")
    plot.curve(xs, single, "live")
    plot.curve(xs, clipped, "minimum thick")
    labels = [(clipped[-1], "min", "minimum bold"), (single[-1] + 1e-6, "Q₁ alone", "live bold")]
    plot.labels(x.high, [*labels, (0, "truth", "truth")], dx=10)
    return plot


WIDGET = Widget(
    title="Can a second critic veto a lucky peak?",
    frame=frame,
    heart=td3.clipped_double_q_target,
    params=[
        Number(
            "correlation", "Correlation ρ", 0, 0, 1,
            help="How far the two critics make the same errors. At 1 they are identical.",
        ),
        Number(
            "noise", "Noise (SD)", 1, 0, 100, slider=(0, TOP_NOISE),
            help="The standard deviation of a critic's error at each bump.",
        ),
        Integer(
            "actions", "Bumps along the action", 10, 1, MOST_ACTIONS, log=True,
            slider=(1, TOP_BUMPS),
            help="How many independent errors each critic has. Every action is truly worth 0.",
        ),
        Integer("draw", "Draw shown", 7, 1, DRAWS, help="Which pair of critics is drawn in full."),
        Seed(),
    ],
    beside=["noise", "actions"],
    stops=[0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1],
    presets={
        "The veto works": {},
        "Similar critics": {"correlation": 0.5},
        "Identical twins": {"correlation": 1},
        "Too pessimistic": {"actions": 1, "draw": 6},
    },
    readouts={
        "bias_single": "The mean of Q1 at its own peak, minus the truth. Exact.",
        "bias_second": "The same for Q2 at Q1's peak. Exact.",
        "bias_min": "The same for the smaller of Q1 and Q2 at Q1's peak. Exact.",
        "sampled_single": "`bias_single` as measured on the draws in the picture.",
        "sampled_min": "`bias_min` as measured on the draws in the picture.",
    },
)  # fmt: skip

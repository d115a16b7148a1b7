"""Real networks, trained here: DDPG beside any choice of TD3's tricks, against the truth."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from target_practice.rl import Floats, centring, td3
from target_practice.rl.actor_critic import Recipe
from target_practice.rl.statistics import estimate
from target_practice.widgets.kit import (
    Axis,
    Frame,
    Integer,
    Number,
    Panel,
    Seed,
    Settings,
    Simulation,
    Switch,
    Table,
    Time,
    Widget,
    bracketed,
    count,
    num,
    round_up,
    signed,
    tint,
)
from target_practice.widgets.parts.critic_picture import critic_picture, shared_range, slices
from target_practice.widgets.parts.lab_run import EVERY, LabRun, Team, lab_run, lately, window
from target_practice.widgets.parts.limits import refuse_over
from target_practice.widgets.parts.marks import chip, cross, curves, next_run_button, with_margin

MOST_UPDATES = 60_000  # runs × updates: a few minutes in a browser
NO_TRICKS = {"twin": False, "smooth": False, "delay": 1}


def frame(p: Settings) -> Simulation:
    custom = Recipe(**{name: getattr(p, name) for name in Recipe._fields})
    ddpg = custom._replace(twin=False, smooth=False, delay=1)
    until = min(p.time, p.updates) // EVERY
    runs: list[LabRun] = []  # DDPG's and the reader's, in turn

    def reached() -> int:
        waiting = [len(run.moments) - 1 for run in runs if not run.diverged]
        return min([until, *waiting]) if len(runs) == 2 * p.runs else 0

    def work() -> Iterator[float]:
        for seed in range(p.seed, p.seed + p.runs):
            runs.extend(lab_run(recipe, seed) for recipe in (ddpg, custom))
            yield 0
        for moment in range(reached() + 1, until + 1):
            for run in runs:
                while not run.has(moment):
                    run.step()
                    yield (moment - 1) / until

    picture = lru_cache(maxsize=1)(lambda now, ready: draw(p, runs[:ready], now))
    return Simulation(work(), lambda: picture(reached(), len(runs)))


def name_of(p: Settings) -> str:
    tricks = {"Twin": p.twin, "Smoothing": p.smooth, "Delay": p.delay > 1}
    used = [name for name, on in tricks.items() if on]
    return ("No tricks", "".join(used), "Two tricks", "TD3")[len(used)]


@lru_cache(maxsize=4)
def best_return(gamma: float) -> float:
    return float(centring.best_values(gamma).mean())


def draw(p: Settings, runs: list[LabRun], now: int) -> Frame:
    teams = Team.at(now, "DDPG", "live", runs[::2]), Team.at(now, name_of(p), "target", runs[1::2])
    times, best = EVERY * np.arange(now + 1), best_return(p.gamma)
    horizon = 1 / (1 - p.gamma)
    unit = round_up(max(1, p.noise / 2) * horizon / 4)
    readouts: dict[str, object] = {"best_return": best}
    columns: dict[str, object] = {"Update": times}
    finals: dict[str, object] = {"Seed": range(p.seed, p.seed + len(runs) // 2)}
    for key, team in zip(("ddpg", "custom"), teams, strict=True):
        bias = estimate(lately(team.bias))
        earned = np.asarray(lately(team.returns).mean())
        numbers = {"bias": bias.mean, "margin": bias.margin, "return": earned}
        readouts |= {f"{name}_{key}": None if np.isnan(x) else x for name, x in numbers.items()}
        readouts[f"diverged_{key}"] = len(team.diverged)
        for name, values in ("bias", team.bias), ("return", team.returns):
            columns[f"{team.name} {name}"] = values.mean(axis=0)
            finals[f"{team.name} {name}"] = lately(values)

    over = f"over {count(p.runs, 'seed')}"
    return Frame(
        panels=[
            *critics(p, teams, now),
            history(
                f"How far Q₁ is from the truth, {over}",
                Axis(-unit, 3 * unit, "Bias"),
                (0, "truth"),
                [(team, team.bias) for team in teams],
                p.updates,
            ),
            history(
                f"What the policy really earns, {over}",
                Axis(-round_up(max(horizon / 2, -1.2 * best)), 0, "Return"),
                (best, "best"),
                [(team, team.returns) for team in teams],
                p.updates,
            ),
        ],
        readouts=readouts,
        formula=written_out(p, teams),
        summary=f"After {count(EVERY * now, 'update')}, {verdict(teams[0], 'DDPG')}, and "
        f"{verdict(teams[1], 'TD3' if teams[1].name == 'TD3' else 'your agent')}. "
        + method(now, p.runs),
        tables=[Table("Each seed’s result", finals), Table("Means over the seeds", columns)],
        timeline=(EVERY * now, EVERY * (p.updates // EVERY)),
    )


def critics(p: Settings, teams: tuple[Team, Team], now: int) -> list[Panel]:
    index = (p.shown - 1) % len(teams[0].runs)
    cuts = [slices(team.runs[index], now, p.state) for team in teams]
    heights = shared_range(cuts[0] + cuts[1])
    plain, custom = (
        critic_picture(f"{t.name}: what the actor climbs", t.colour, t.runs[index], cut, heights)
        for t, cut in zip(teams, cuts, strict=True)
    )

    plain.text(2, 15, f"state s = {num(p.state)}", "ink", "start")
    track = plain.axes(
        Axis(-1, 1, ticks=()), Axis(-1, 1, ticks=()), left=112, right=100, top=2, bottom=242
    )
    track.level(0, "muted soft thick")
    track.handle(p.state, 0, "State", "ink", sets_x="state")
    next_run_button(plain, 258, index, range(p.seed, p.seed + p.runs))

    for left, text, on, change in (
        (2, "twin critics", p.twin, {"twin": not p.twin}),
        (116, "smoothing", p.smooth, {"smooth": not p.smooth}),
        (230, "delay", p.delay > 1, {"delay": 1 if p.delay > 1 else 2}),
    ):
        corners = chip(custom, left, 2, 108, f"✓ {text}" if on else text, "target", on=on)
        custom.button(*corners, f"Turn {text} {'off' if on else 'on'}", **change)
    return [plain, custom]


def history(
    title: str, y: Axis, truth: tuple[float, str], lines: list[tuple[Team, Floats]], updates: int
) -> Panel:
    """A thin line for each seed, and a thick one for their mean."""
    panel = Panel(title, height=220)
    plot = panel.axes(Axis(0, updates, "Critic updates"), y, right=74)
    labels = [(truth[0], truth[1], "truth")]
    times = EVERY * np.arange(lines[0][1].shape[1])
    plot.box(times[-window(len(times) - 1)], y.low, times[-1], y.high, "muted shade-1")
    for team, runs in lines:
        curves(plot, times, runs, f"{team.colour} thin {'faint' if len(runs) > 3 else 'soft'}")
    for team, runs in lines:
        mean = runs.mean(axis=0)
        plot.curve(times, mean, team.colour)
        plot.dots(times[-1:], mean[-1:], team.colour, 3)
        for update, run in zip(team.diverged, runs[np.isnan(runs[:, -1])], strict=True):
            cross(plot, update, run[update // EVERY - 1], team.colour)
        labels.append((mean[~np.isnan(mean)][-1], team.name, f"{team.colour} bold"))
    plot.level(truth[0], "truth dashed")
    plot.labels(updates, labels)
    lost = [f"{team.name} {len(team.diverged)}" for team, _ in lines if team.diverged]
    if lost:
        panel.text(338, 9, f"× diverged: {', '.join(lost)}", "over bold", "end")
    return panel


def written_out(p: Settings, teams: tuple[Team, Team]) -> list[str]:
    action = "π′(s′) + noise" if p.smooth else "π′(s′)"
    scores = "Q₁′(s′, a′)", "min(Q₁′, Q₂′)(s′, a′)"
    targets = (scores[0], "π′(s′)"), (scores[p.twin], action)
    lines = []
    for team, (score, chosen) in zip(teams, targets, strict=True):
        belief, truth = lately(team.beliefs).mean(), lately(team.returns).mean()
        bias = f"{num(belief)} − {bracketed(truth)} = {tint(team.colour, signed(belief - truth))}"
        lines.append(
            f"{tint(team.colour, team.name)}: {tint('target', 'y')} = r + {num(p.gamma, 3)} × "
            f"{score}, a′ = {chosen}; {'it diverged' if team.diverged else f'Q₁ − truth = {bias}'}"
        )
    return lines


def method(now: int, runs: int) -> str:
    span = f"Means are over the last {EVERY * window(now):,} updates, shaded. " * (window(now) > 1)
    return span + ("± is a 95% interval." if runs > 1 else "One seed gives no interval.")


def verdict(team: Team, name: str) -> str:
    if team.diverged:
        return f"{name} has diverged in {len(team.diverged)} of {count(len(team.runs), 'run')}"
    return f"{name}’s bias is {with_margin(estimate(lately(team.bias)))}"


def check(p: Settings) -> None:
    refuse_over(MOST_UPDATES, runs=p.runs, updates=p.updates)


WIDGET = Widget(
    title="Does the critic tell its actor the truth?",
    frame=frame,
    check=check,
    heart=td3.clipped_double_q_target,
    trains=True,
    params=[
        Switch(
            "twin", "Twin critics", True,
            help="Train two critics, and build the target from the smaller of their values.",
        ),
        Switch(
            "smooth", "Target smoothing", True,
            help="Add clipped noise (SD 0.2, at most 0.5) to the action that the target scores.",
        ),
        Integer(
            "delay", "Delay", 2, 1, 100, slider=(1, 8),
            help="Critic updates for each update of the actor and the targets. 1 is no delay.",
        ),
        Integer(
            "runs", "Seeds", 3, 1, 20, slider=(1, 10),
            help="Runs of each agent. Adding one keeps those that are already trained.",
        ),
        Time("Update", speeds=(500, 100, 2000), stride=EVERY),
        Number("state", "State shown", 0.5, -1, 1, step=0.05, help="Where the critics are drawn."),
        Integer("shown", "Run shown", 1, 1, 20, help="Whose critics are drawn, counted from 1."),
        Integer(
            "updates", "Updates", 3000, EVERY, 6000, step=EVERY,
            help=f"The length of each run, rounded down to a multiple of {EVERY}.",
        ),
        Number("noise", "Reward noise", 1, 0, 10, slider=(0, 3), step=0.1, help="Its SD."),
        Integer(
            "dimensions", "Numbers in an action", 4, 1, 16,
            help="The first one moves the state, and the rest do nothing.",
        ),
        Number(
            "exploration", "Exploration noise", 0.2, 0, 1,
            help="The SD of the noise on the actions that an agent tries.",
        ),
        Number("gamma", "Discount γ", 0.95, 0, 0.99, help="What a reward is worth a step earlier."),
        Number(
            "tau", "Target speed τ", 0.05, 0.001, 1, step=0.001, log=True,
            help="The share of the way that the target networks move. At 1 they do not lag.",
        ),
        Number(
            "critic_rate", "Critic’s learning rate", 0.003, 0.0001, 1, step=0.0001, log=True,
            help="Adam’s step size for the critics.",
        ),
        Number(
            "actor_rate", "Actor’s learning rate", 0.001, 0.0001, 1, step=0.0001, log=True,
            help="Adam’s step size for the actor.",
        ),
        Seed(),
    ],
    beside=["smooth", "delay", "runs"],
    presets={
        "All three tricks": {},
        "Twin critics alone": NO_TRICKS | {"twin": True},
        "Smoothing alone": NO_TRICKS | {"smooth": True},
        "Delay alone": NO_TRICKS | {"delay": 2},
        "Ten seeds": {"runs": 10},
        "Targets that do not lag": {"tau": 1, "gamma": 0.99, "updates": 1000},
    },
    readouts={
        "bias_ddpg": "DDPG's Q₁ minus its policy's true value: a mean over states, runs, and the "
        "last sixth of the updates up to `time`. Empty once a run has diverged.",
        "bias_custom": "The same with the chosen tricks.",
        "margin_ddpg": "Half the width of the 95% interval of `bias_ddpg`. Empty for one run.",
        "margin_custom": "The same for `bias_custom`.",
        "return_ddpg": "The true value of DDPG's policy, as the same kind of mean.",
        "return_custom": "The same with the chosen tricks.",
        "diverged_ddpg": "How many of DDPG's runs have diverged.",
        "diverged_custom": "The same with the chosen tricks.",
        "best_return": "The true value of the best policy, as a mean over states.",
    },
)  # fmt: skip

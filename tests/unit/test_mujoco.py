"""The MuJoCo runs and replays that the site shows, and the figures that are made from them."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist

from target_practice import widgets
from target_practice.paths import DATA
from target_practice.publish.markdown.catalogue import with_margins
from target_practice.publish.markdown.values import value
from target_practice.training import settings
from target_practice.training.replayfile import read_replay
from target_practice.training.runfile import Evaluation, Run, read_runs, run_path
from target_practice.widgets import mujoco_ablations, mujoco_curves, mujoco_replay
from target_practice.widgets.parts import mujoco_results
from target_practice.widgets.parts.mujoco_runs import by_task, final, trailing

RUNS = read_runs(DATA / "mujoco")
REPLAYS = sorted(DATA.glob("replays/*/*.json"))


def made_up(variant, seed, level):
    """Its return climbs to `level` over the last 10 evaluations; its critic is `seed` too high."""
    heights = [0] * 5 + [level + offset for offset in np.linspace(-9, 9, 10)]
    evaluations = [
        Evaluation(1000 * i, [height - 1, height + 1], 9, height / 10 + seed, height / 10, 9)
        for i, height in enumerate(heights)
    ]
    return Run(
        settings.Settings("Hopper-v5", seed, **settings.VARIANTS[variant]), [], 0, evaluations
    )


def groups_of(**levels):
    runs = [made_up(name, *pair) for name, each in levels.items() for pair in enumerate(each)]
    return by_task(runs)


def peers_of(replay):
    return [r for r in RUNS if replace(r.settings, seed=replay.settings.seed) == replay.settings]


def test_every_run_is_a_default_one_from_committed_code_and_no_seed_is_left_out():
    seeds = {}
    for run in RUNS:
        task, variant, seed = run.settings.task, run.settings.variant, run.settings.seed
        assert run.settings == settings.Settings(task, seed, **settings.VARIANTS[variant])
        assert all(re.fullmatch("[0-9a-f]{40}", entry.commit) for entry in run.provenance)
        assert run_path(DATA / "mujoco", run.settings).exists()
        seeds.setdefault((task, variant), []).append(seed)
    assert all(found == list(range(len(found))) for found in seeds.values())
    pages = [*mujoco_curves.RECORDED.items(), ("Hopper-v5", mujoco_ablations.WITHOUT.values())]
    assert {(task, g.variant): g.seeds for task, groups in pages for g in groups} == seeds


@pytest.mark.parametrize("task", mujoco_curves.RECORDED)
def test_the_readouts_are_those_of_the_files(task):
    readouts = widgets.run("mujoco-curves", task=task).readouts
    for variant, count in readouts["runs"].items():
        files = list((DATA / "mujoco" / task).glob(f"{variant}-[0-9].json"))
        last = [row for file in files for row in json.loads(file.read_text())["evaluations"][-10:]]
        assert count == len(files)
        assert value(f"mujoco-curves?task={task} runs[{variant}]") == str(count)
        returns, errors = (
            [r["returns"] for r in last],
            [r["estimate"] - r["measured"] for r in last],
        )
        assert readouts["final_return"][variant] == pytest.approx(np.mean(returns))
        assert readouts["final_bias"][variant] == pytest.approx(np.mean(errors))


def test_what_the_guide_says_of_single_runs():
    td3, ddpg = mujoco_curves.RECORDED["Hopper-v5"]
    stuck = (td3.steps >= 100_000) & (td3.steps <= 500_000)
    returns, bias, measured = (
        curves[[0, 2]][:, stuck] for curves in (td3.returns, td3.bias, td3.measured)
    )
    assert 250 < returns.min() < returns.max() < 450
    assert abs(bias).max() < 0.15 * measured.mean()
    estimates, errors = ddpg.estimates.mean(axis=0), ddpg.bias.mean(axis=0)
    assert estimates[ddpg.steps <= 100_000].max() > 0.8 * estimates[-10:].mean()
    assert (ddpg.bias[:, ddpg.steps >= 50_000] > 0).all()
    assert (td3.bias[:, td3.steps >= 50_000] < 0).mean(axis=1).min() >= 0.9
    published = mujoco_results.published("Hopper-v5", "td3").values()
    ends, ddpg_ends = final(td3.returns), final(ddpg.returns)
    assert (len(ends), sum(ends > max(published))) == (5, 3)
    assert ends[2] > 0.9 * ends.max()
    assert list(ends.argsort()[:2]) == [0, 1]
    relapsing = td3.returns[1, td3.steps >= 450_000]
    assert relapsing[0] > 3000
    assert sum(relapsing < 2000) > 10
    others = mujoco_results.published("Hopper-v5", "ddpg")
    ours = stats.ttest_1samp(ddpg_ends, 0).confidence_interval()
    assert others["TD3 paper"] < ours.low < others["CleanRL"] < ours.high
    assert trailing(td3.returns)[0, td3.steps <= 850_000].max() < 1000
    assert stats.ttest_1samp(ends, 0).confidence_interval().high > max(published)
    assert ddpg_ends.min() < ends.min() < ddpg_ends.max() < ends.mean() < min(published)
    assert ddpg.steps[errors.argmax()] <= 250_000
    for group in td3, ddpg:  # most of a jump in the error is a drop in the truth
        jumps, said = np.diff(group.bias[:, 10:]), np.diff(group.estimates[:, 10:])
        assert said[jumps > 80].mean() < 0.5 * jumps[jumps > 80].mean()


def test_what_the_guide_says_that_five_seeds_settle():
    td3, ddpg = mujoco_curves.RECORDED["Hopper-v5"]
    assert len(td3.seeds) == len(ddpg.seeds) == 5
    assert stats.ttest_1samp(final(td3.bias), 0).confidence_interval().high < 0
    assert stats.ttest_1samp(final(ddpg.bias), 0).confidence_interval().low > 50
    ends, ddpg_ends = final(td3.returns), final(ddpg.returns)
    lead = stats.ttest_ind(ends, ddpg_ends, equal_var=False).confidence_interval()
    assert 0 < lead.low < 100 < 2000 < lead.high
    assert round(ends.std() / ddpg_ends.std()) == 4


def test_what_the_guide_says_of_walker2d():
    td3, ddpg = mujoco_curves.RECORDED["Walker2d-v5"]
    on_hopper = mujoco_curves.RECORDED["Hopper-v5"]
    assert td3.seeds == ddpg.seeds == [0, 1, 2, 3, 4]
    assert final(ddpg.estimates).min() > final(td3.estimates).max()
    errors = trailing(ddpg.bias).mean(axis=0)
    assert errors[ddpg.steps == 300_000] < errors[ddpg.steps <= 200_000].max() < errors[-1]
    assert final(ddpg.measured).max() < final(td3.measured).min()
    for here, there in zip((td3, ddpg), on_hopper, strict=True):
        assert (final(here.bias) / final(there.bias).mean() > 1).all()
    for theirs in mujoco_results.published("Walker2d-v5", "td3").values():
        assert final(td3.returns).mean() == pytest.approx(theirs, rel=0.1)
    ours = stats.ttest_1samp(final(ddpg.returns), 0).confidence_interval()
    others = mujoco_results.published("Walker2d-v5", "ddpg")
    assert others["CleanRL"] == pytest.approx(ours.low, rel=0.01)
    assert ours.high < others["TD3 paper"]


def test_what_the_guide_says_of_walker2ds_episodes():
    steady, wild = (read_replay(DATA / f"replays/Walker2d-v5/{v}.json") for v in ("td3", "ddpg"))
    assert steady.length == wild.length == 1000
    assert wild.episode_return == pytest.approx(steady.episode_return, rel=0.01)
    truths = [np.mean([frame.measured for frame in each.frames]) for each in (steady, wild)]
    assert truths[0] == pytest.approx(truths[1], rel=0.01)
    assert np.mean([frame.estimate > frame.measured for frame in wild.frames]) > 0.99
    assert all(frame.estimate < frame.measured for frame in steady.frames)

    last = {run.settings: run.evaluations[-1].returns for run in RUNS}
    assert np.sort(last[wild.settings])[[0, -1]] == pytest.approx([200, 3400], abs=50)
    assert max(last[wild.settings]) < wild.episode_return
    assert all(4000 < each < 4200 for each in last[steady.settings])

    def return_and_length(replay):
        rows = [row for run in peers_of(replay) for row in run.evaluations[-10:]]
        return np.mean([(np.mean(row.returns), row.length) for row in rows], axis=0)

    earned, lasted = return_and_length(wild) / return_and_length(steady)
    assert earned / lasted == pytest.approx(0.8, abs=0.02)
    assert lasted < 0.5


def test_what_the_guide_says_that_walker2ds_seeds_settle():
    groups = mujoco_curves.RECORDED["Walker2d-v5"]
    td3, ddpg = (final(group.returns) for group in groups)
    assert 1.9 < td3.min() / ddpg.max() < 2
    lead = stats.ttest_ind(td3, ddpg, equal_var=False)
    assert tuple(lead.confidence_interval()) == pytest.approx((2000, 3200), abs=50)
    assert all(stats.ttest_1samp(final(group.bias), 0).pvalue < 0.05 for group in groups)
    assert stats.variation(td3) < stats.variation(ddpg)
    assert 2 * stats.f(4, 4).sf(td3.var() / ddpg.var()) == pytest.approx(1 / 3, abs=0.02)


def test_what_the_guide_says_of_halfcheetah():
    td3, ddpg = mujoco_curves.RECORDED["HalfCheetah-v5"]
    assert td3.seeds == ddpg.seeds == [0, 1, 2, 3, 4]
    assert -final(td3.bias).max() > final(ddpg.bias).max() >= final(ddpg.bias).min() > 0
    assert (trailing(ddpg.bias)[:, ddpg.steps == 130_000] < 0).all()
    ends, ddpg_ends = final(td3.returns), final(ddpg.returns)
    lead = stats.ttest_ind(ends, ddpg_ends, equal_var=False).confidence_interval()
    assert (lead.high - lead.low) / 2 > 2 * abs(np.mean(lead))
    assert all(stats.ttest_1samp(final(group.bias), 0).pvalue < 0.05 for group in (td3, ddpg))
    assert ends[:3].min() > ddpg_ends[:3].max()
    assert round(ddpg_ends[:3].std() / ends[:3].std()) == 6
    assert set(ends.argsort()[:2]) == set(ddpg_ends.argsort()[-2:]) == {3, 4}
    assert ends.min() < ddpg_ends.max()
    assert 0.5 < stats.tstd(ends) / stats.tstd(ddpg_ends) < 1
    for theirs in mujoco_results.published("HalfCheetah-v5", "td3").values():
        assert ends.mean() / theirs == pytest.approx(1.12, abs=0.01)
    others = mujoco_results.published("HalfCheetah-v5", "ddpg")
    assert ddpg_ends.mean() == pytest.approx(others["CleanRL"], rel=0.02)
    assert others["TD3 paper"] < stats.ttest_1samp(ddpg_ends, 0).confidence_interval().low


def test_what_the_guide_says_of_halfcheetahs_episode():
    replay = read_replay(DATA / "replays/HalfCheetah-v5/td3.json")
    assert 20 * replay.step_seconds == pytest.approx(1)
    errors = np.array([frame.estimate - frame.measured for frame in replay.frames])
    assert errors == pytest.approx(errors.mean(), rel=0.25)
    assert errors.max() < 0


def test_the_dot_plots_axis_holds_an_interval_that_is_wider_than_its_seeds(monkeypatch):
    ends, axes = [1000, 2000, 3000], []
    interval = stats.ttest_1samp(ends, 0).confidence_interval()
    monkeypatch.setattr(mujoco_results, "draw_row", lambda plot, *_: axes.append(plot.x))
    mujoco_results.final_returns("Hopper-v5", groups_of(td3=ends)["Hopper-v5"], 300)
    [axis] = axes
    assert axis.low <= interval.low < 0 < 4000 < interval.high <= axis.high


def test_the_tables_have_students_and_welchs_intervals():
    td3, ddpg = [3000, 3400, 2500, 3300, 3100], [900, 1800, 1500]
    returns, errors = mujoco_results.tables(groups_of(td3=td3, ddpg=ddpg))

    def written(interval):
        return round(np.mean(interval)), round((interval.high - interval.low) / 2)

    def read(table, name):
        return list(zip(table.columns[name], table.columns[f"{name} ±"], strict=True))

    alone = [written(stats.ttest_1samp(each, 0).confidence_interval()) for each in (td3, ddpg)]
    gap = written(stats.ttest_ind(ddpg, td3, equal_var=False).confidence_interval())
    assert read(returns, "Return") == alone
    assert read(returns, "Gap to TD3") == [(None, None), gap]
    assert returns.columns["SD"] == [round(stats.tstd(each)) for each in (td3, ddpg)]
    assert returns.columns["Seeds"] == [5, 3]
    assert returns.columns["TD3 paper"] == [3305, 1062]
    assert read(errors, "Error") == [(2, 2), (1, 2)]


def test_a_table_has_each_seeds_final_return_and_error():
    groups = groups_of(td3=[3000, 3200], ddpg=[900])["Hopper-v5"]
    rows = zip(*mujoco_results.each_seed("Hopper-v5", groups).columns.values(), strict=True)
    assert list(rows) == [("TD3", 0, 3000, 0), ("TD3", 1, 3200, 1), ("DDPG", 0, 900, 0)]


def test_one_seed_has_no_interval():
    returns = mujoco_results.tables(groups_of(td3=[3000, 3200], ddpg=[900]))[0].columns
    names = "Return", "Return ±", "SD", "Gap to TD3", "Gap to TD3 ±"
    assert [returns[name][1] for name in names] == [900, None, None, -2200, None]


def test_a_page_writes_a_margin_beside_its_mean():
    columns = {"Gap": [None, -2200, 1500], "Gap ±": [None, None, 0], "SD": [1, 2, 3]}
    assert with_margins(columns) == {"Gap": [None, -2200, "1,500 ±&nbsp;0"], "SD": [1, 2, 3]}


def drawn(monkeypatch, levels, **params):
    monkeypatch.setattr(mujoco_curves, "RECORDED", groups_of(**levels))
    return mujoco_curves.frame(mujoco_curves.WIDGET.settings(params)).panels[0]


def test_every_seed_is_drawn_under_the_means_and_three_get_a_band(monkeypatch):
    chart = drawn(monkeypatch, {"td3": [100, 200, 600], "ddpg": [10, 30]})
    assert [line.y[-1] for line in chart.lines] == [10, 30, 100, 200, 600, 20, 300]
    *_, of_two, of_three = chart.lines
    interval = stats.ttest_1samp([100, 200, 600], 0).confidence_interval()
    assert [edge[-1] for edge in of_three.band] == pytest.approx(interval, abs=0.06)
    assert chart.plot.y.low <= interval.low < interval.high <= chart.plot.y.high
    assert of_two.band is None
    assert chart.svg().rindex("<polygon") < chart.svg().index("<polyline")


@pytest.mark.parametrize("levels", [[100, 500, 900], [100, 900, 900], [500, 501, 502, 503, 504]])
def test_no_seeds_dot_hides_another(levels):
    panel = mujoco_results.final_returns("Hopper-v5", groups_of(td3=levels)["Hopper-v5"], 300)
    centres = np.array(re.findall(r'cx="(\S+)" cy="(\S+)"[^>]+><text[^>]+>\d<', panel.svg()), float)
    assert len(centres) == len(levels)
    assert pdist(centres).min() > 2 * mujoco_results.DOT - 0.1


def test_each_dot_bears_the_number_of_its_seed():
    [group] = groups_of(td3=[900, 100, 500])["Hopper-v5"]
    svg = mujoco_results.final_returns("Hopper-v5", [group], 300).svg()
    dots = re.findall(r'cx="([\d.]+)"[^>]+><text [^>]+ x="\1"[^>]+>(\d)<', svg)
    assert [seed for _, seed in sorted(dots, key=lambda dot: float(dot[0]))] == ["1", "2", "0"]


@pytest.mark.parametrize("levels", [[100, 200], [100, 200, 600]])
def test_a_key_names_an_interval_only_where_one_is_drawn(monkeypatch, levels):
    monkeypatch.setattr(mujoco_curves, "RECORDED", groups_of(td3=levels))
    panels = mujoco_curves.frame(mujoco_curves.WIDGET.settings({})).panels
    assert ["95%" in panel.svg() for panel in panels] == [len(levels) == 3] * 2


def test_a_line_that_ends_highest_leaves_room_for_its_label(monkeypatch):
    assert drawn(monkeypatch, {"td3": [990]}).plot.y.high > 1050


def test_without_the_average_each_point_is_one_evaluation(monkeypatch):
    chart = drawn(monkeypatch, {"td3": [100, 200, 600]}, average=False)
    assert [line.y[-1] for line in chart.lines] == [109, 209, 609, 309]
    assert list(chart.lines[0].y[4:7]) == [0, 91, 93]


def test_the_average_looks_back_only_and_ends_on_the_final_result():
    curves = np.random.default_rng(0).normal(size=(3, 25))
    sums = [np.convolve(curve, np.ones(10))[:25] for curve in curves]
    assert trailing(curves) == pytest.approx(sums / np.minimum(np.arange(1, 26), 10))
    assert trailing(curves)[:, -1] == pytest.approx(final(curves))


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_replay_is_of_the_median_run(path):
    replay = read_replay(path)
    assert (replay.settings.task, replay.settings.variant) == (path.parent.name, path.stem)
    assert replay.episode_seed == 0  # the default: no episode was picked for its looks
    peers = peers_of(replay)
    assert replay.among == [run.settings.seed for run in peers]
    ranked = sorted(peers, key=lambda run: run.final_return)
    assert ranked[(len(ranked) - 1) // 2].settings == replay.settings


def test_a_replay_shows_the_last_frame_so_far_and_stays_on_its_end():
    for variant in "ddpg", "td3":
        frames = read_replay(DATA / "replays" / "Hopper-v5" / f"{variant}.json").frames
        for time, shown in (0, frames[0]), (frames[3].step - 1, frames[2]), ("end", frames[-1]):
            readouts = widgets.run("mujoco-replay", task="Hopper-v5", time=time).readouts
            assert readouts["estimate"][variant] == shown.estimate
            assert readouts["measured"][variant] == shown.measured


@pytest.mark.parametrize("task", mujoco_replay.RECORDED)
def test_a_body_at_any_speed_leaves_earlier_poses_in_the_picture(task):
    for panel in widgets.run("mujoco-replay", task=task, time=500).panels:
        assert '<g class="faint">' in panel.svg()


def test_what_the_guide_says_of_the_replay():
    first = widgets.run("mujoco-replay", task="Hopper-v5", time=0).readouts
    truths, returns = (sorted(first[name].values()) for name in ("measured", "episode_return"))
    assert 4 * (truths[1] / truths[0] - 1) < returns[1] / returns[0] - 1

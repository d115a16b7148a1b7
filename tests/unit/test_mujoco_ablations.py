"""TD3 without one of its tricks: the figure, and what the guide says of it."""

import json
import re
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from target_practice import widgets
from target_practice.paths import DATA
from target_practice.training.runfile import read_runs
from target_practice.widgets import mujoco_ablations
from target_practice.widgets.mujoco_ablations import TD3, WITHOUT
from target_practice.widgets.parts import mujoco_charts
from target_practice.widgets.parts.mujoco_runs import by_task, final


def ends_in_the_files(variant, metric):
    def measure(row):
        return np.mean(row["returns"]) if metric == "return" else row["estimate"] - row["measured"]

    files = sorted(DATA.glob(f"mujoco/Hopper-v5/{variant}-[0-9].json"))
    runs = [json.loads(file.read_text())["evaluations"] for file in files]
    return [np.mean([measure(row) for row in rows[-10:]]) for rows in runs]


@pytest.mark.parametrize("metric", mujoco_ablations.METRICS)
def test_each_row_has_its_difference_from_td3_with_welchs_interval(metric):
    svg = widgets.run("mujoco-ablations", metric=metric).panels[1].svg().replace("−", "-")
    rows = svg.split('class="button"')[:-1]
    for group, row in zip(WITHOUT.values(), rows, strict=True):
        ours, td3 = (ends_in_the_files(variant, metric) for variant in (group.variant, "td3"))
        gap = round(np.mean(ours) - np.mean(td3))
        text = f"{gap:+,}" if gap else "0"
        if len(ours) > 1:
            low, high = stats.ttest_ind(ours, td3, equal_var=False).confidence_interval()
            text += f" ± {(high - low) / 2:,.0f}"
        assert f">{group.label}<" in row
        assert f">{len(ours)} seed" in row
        assert f">{text}<" in row
        assert ("thick soft" in row, "▲" in row) == (len(ours) > 1, metric == "return")


@pytest.mark.parametrize("field", ["returns", "bias"])
def test_pairing_the_runs_by_seed_changes_no_verdict(field):
    for td3, *others in by_task(read_runs(DATA / "mujoco")).values():
        for group in (g for g in others if len(g.seeds) > 1):
            ours, theirs = final(getattr(group, field)), final(getattr(td3, field))
            welch = stats.ttest_ind(ours, theirs, equal_var=False)
            paired = stats.ttest_rel(ours, theirs[group.seeds])
            assert (paired.pvalue < 0.05) == (welch.pvalue < 0.05), group.variant


def test_the_papers_mark_is_the_papers_own_difference():
    assert mujoco_ablations.papers_change(WITHOUT["minimum"]) == 1837 - 3305


@pytest.mark.parametrize("metric", mujoco_ablations.METRICS)
def test_the_chosen_trick_is_drawn_beside_td3_on_axes_that_stay_still(metric):
    axes = set()
    for trick, group in WITHOUT.items():
        chart = widgets.run("mujoco-ablations", without=trick, metric=metric).panels[0]
        drawn = [line.group for line in chart.lines if "seed " in line.name]
        assert drawn == [group.variant] * len(group.seeds) + ["td3"] * len(TD3.seeds)
        axes.add((chart.plot.y.low, chart.plot.y.high, chart.plot.x.pixels))
    assert len(axes) == 1


def test_the_wide_band_of_a_few_seeds_does_not_stretch_the_axes():
    few = WITHOUT["minimum"]._replace(seeds=[0, 1, 2], returns=TD3.returns[[0, 3, 4]])
    alone, beside = (mujoco_charts.returns(groups, True) for groups in ([TD3], [TD3, few]))
    assert (beside.plot.y.low, beside.plot.y.high) == (alone.plot.y.low, alone.plot.y.high)
    assert min(line.band[0].min() for line in beside.lines if line.band) < beside.plot.y.low


@pytest.mark.parametrize("average", [True, False])
@pytest.mark.parametrize(("metric", "field"), [("return", "returns"), ("error", "bias")])
def test_apart_every_run_has_its_own_strip_and_all_share_one_scale(metric, field, average):
    scales = []
    for trick, group in WITHOUT.items():
        state = {"without": trick, "metric": metric, "average": average, "apart": True}
        strips, changes = widgets.run("mujoco-ablations", **state).panels
        assert strips.height == changes.height  # so the switch stays under the pointer
        lines = re.findall(r'<polyline [^>]*points="([^"]*)"', strips.svg())[1:]  # after the scale
        drawn = [np.array(line.split(), float).reshape(-1, 2) for line in lines]
        runs = [getattr(g.averaged() if average else g, field) for g in (TD3, group)]
        for points, run in zip(drawn, np.vstack(runs), strict=True):
            scale, zero = np.polyfit(run, points[:, 1], 1)
            np.testing.assert_allclose(zero + scale * run, points[:, 1], atol=0.1)
            scales.append(scale)
        for one, other in combinations(drawn, 2):
            assert ((one.max(0) < other.min(0)) | (other.max(0) < one.min(0))).any()
    np.testing.assert_allclose(scales, np.median(scales), rtol=0.05)
    assert max(scales) < 0  # more is higher


def test_what_the_guide_says_of_the_minimum():
    assert list(WITHOUT) == ["minimum", "smoothing", "delay", "all"]
    single, ddpg = WITHOUT["minimum"], WITHOUT["all"]
    assert single.seeds == [0, 1, 2, 3, 4]
    assert (single.bias[:, single.steps >= 50_000] > 0).all()
    errors = final(single.bias)
    assert errors[3] > 3 * np.delete(errors, 3).max()
    assert mujoco_ablations.change(single, "error").low > 0

    ends, td3 = final(single.returns), final(TD3.returns)
    assert final(ddpg.returns).mean() < ends.mean() < td3.mean()
    late, td3_late = (g.returns[:, g.steps > 850_000] for g in (single, TD3))
    assert (late.min(axis=1) < 0.5 * late.max(axis=1)).all()
    assert (td3_late.min(axis=1) > 0.8 * td3_late.max(axis=1)).sum() == 3
    gap = stats.ttest_ind(ends, td3, equal_var=False).confidence_interval()
    assert gap.low < mujoco_ablations.papers_change(single) < 0 < gap.high
    assert ends[:2].min() > ends[2:].max()
    assert round(td3.mean() - ends[:2].mean(), -1) == 150


def test_what_the_guide_says_of_smoothing():
    sharp = WITHOUT["smoothing"]
    assert sharp.seeds == [0, 1, 2, 3, 4]
    ends, td3 = (ends_in_the_files(variant, "return") for variant in ("no-smooth", "td3"))
    assert min(td3) < min(ends) <= max(ends) < max(td3)
    assert (final(sharp.bias) < 0).all()
    error_gap = mujoco_ablations.change(sharp, "error")
    assert abs(error_gap.mean) < 5 < -0.5 * final(TD3.bias).mean() < error_gap.high
    for group, stalled in (sharp, [0, 2]), (TD3, [0, 2]), (WITHOUT["minimum"], []):
        best_by_half_way = group.averaged().returns[:, group.steps <= 500_000].max(axis=1)
        assert list(np.flatnonzero(best_by_half_way < 600)) == stalled
    gap = mujoco_ablations.change(sharp, "return")
    assert gap.low < mujoco_ablations.papers_change(sharp) < 0 < gap.high
    assert round(mujoco_ablations.papers_change(sharp), -2) == -900
    assert round(np.ptp(final(TD3.returns)), -2) == 2100


def test_what_the_guide_says_of_delay():
    hasty = WITHOUT["delay"]
    assert hasty.seeds == [0]
    [end], td3 = (ends_in_the_files(variant, "return") for variant in ("no-delay", "td3"))
    assert np.mean(td3) < end < max(td3)
    assert (final(hasty.bias) < 0).all()
    assert round(mujoco_ablations.papers_change(hasty), -2) == -900

"""Our recorded runs, as a reader explores them."""

import csv

from playwright.sync_api import expect

from target_practice.paths import DATA
from target_practice.training.runfile import read_run
from tests.browser.driving import centre, params, readouts

A_POINT_ON_IT = """(line) => {
  const { x, y } = line.getPointAtLength(line.getTotalLength() / 20);
  const point = new DOMPoint(x, y).matrixTransform(line.getScreenCTM());
  return [point.x, point.y];
}"""


def test_the_curves_give_hover_and_csv_without_python(page, site):
    page.goto(f"{site}embed/mujoco-curves/?variants=ddpg")
    expect(page.locator("tp-widget")).to_have_attribute("state", "live")
    expect(page.locator("[data-series=td3]").first).to_be_hidden()
    expect(page.locator(".panel").last.get_by_text("TD3", exact=True)).to_be_hidden()
    page.mouse.move(*centre(page.locator(".panel > svg").first))
    expect(page.locator(".plot-container")).to_have_count(1)
    page.mouse.move(*page.locator(".js-line").last.evaluate(A_POINT_ON_IT), steps=3)
    expect(page.locator(".hovertext")).to_contain_text("DDPG")

    expect(page.get_by_text("Return (mean of last 10)")).to_be_visible()
    page.get_by_label("Average the last").uncheck()
    expect(page.get_by_text("Return (mean of last 10)")).to_have_count(0)
    page.get_by_label("Estimate and truth").check()
    expect(page.locator(".plot-container")).to_have_count(2)
    page.get_by_text("The numbers").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download CSV: Every evaluation").click()
    rows = csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines())
    recorded = read_run(DATA / "mujoco/Hopper-v5/ddpg-0.json").evaluations
    for row, evaluation in zip(rows, recorded, strict=True):
        assert int(row["Step"]) == evaluation.step
        assert abs(float(row["DDPG seed 0 measured"]) - evaluation.measured) < 0.0051
    assert page.workers == []


def test_every_way_out_of_a_zoom_leads_to_the_views_own_axes(page, site):
    page.goto(f"{site}embed/mujoco-curves/")
    expect(page.locator("tp-widget")).to_have_attribute("state", "live")
    panel = page.locator(".panel").first
    page.mouse.move(*centre(panel))
    expect(panel.locator(".plot-container")).to_have_count(1)
    page.get_by_role("button", name="The critic's lie").click()
    label = panel.get_by_text("DDPG critic")
    expect(label).to_be_visible()
    ticks = sorted(panel.locator(".ytick").all_text_contents())

    for way_out in "Reset axes", "Reset", "The critic's lie":
        page.get_by_label("Estimate and truth").check()
        panel.get_by_role("button", name="Zoom in").click()
        expect(label).not_to_have_css("translate", "none")  # it follows its line
        expect(panel.locator(".ytick").first).to_be_visible()
        expect(panel.get_by_text("750k")).to_be_hidden()
        page.get_by_role("button", name=way_out, exact=True).first.click()
        page.get_by_label("Estimate and truth").check()
        expect(label).to_have_css("translate", "none")
        expect(panel.get_by_text("750k")).to_be_visible()
        assert sorted(panel.locator(".ytick").all_text_contents()) == ticks


def test_a_click_on_a_row_draws_that_variants_curves_without_python(page, site):
    page.goto(f"{site}embed/mujoco-ablations/?metric=error")
    expect(page.locator("tp-widget")).to_have_attribute("state", "live")
    curves = page.locator(".panel").first
    expect(curves).to_contain_text("No minimum")
    page.get_by_role("button", name="Draw the curves of: DDPG").click()
    expect(page.get_by_label("All three")).to_be_checked()
    expect(curves).to_contain_text("DDPG")
    expect(curves).to_contain_text("The critic's error")
    expect(curves).not_to_contain_text("No minimum")
    assert page.workers == []


def test_a_zoomed_chart_gives_way_to_the_strips_and_comes_back(live):
    widget = live("mujoco-ablations")
    panel, apart = widget.locator(".panel").first, widget.get_by_label("Draw each run apart")
    panel.hover()
    panel.get_by_role("button", name="Zoom in").click()
    apart.check()
    expect(panel.get_by_text("seed 4", exact=True)).to_be_visible()
    expect(panel.locator("polyline").first).to_be_visible()
    expect(panel.locator(".ytick")).to_have_count(0)
    apart.uncheck()
    panel.get_by_role("button", name="Zoom in").click()
    expect(panel.locator(".ytick").first).to_be_visible()


def test_a_preset_keeps_the_chosen_robot_and_reset_does_not(live):
    for name, preset in ("mujoco-curves", "The critic's lie"), ("mujoco-replay", "The first step"):
        widget = live(name)
        widget.get_by_label("Walker2d", exact=True).check()
        button = widget.get_by_role("button", name=preset)
        button.click()
        assert params(widget)["task"] == "Walker2d-v5"
        expect(button).to_have_attribute("aria-pressed", "true")
        widget.get_by_role("button", name="Reset", exact=True).click()
        assert params(widget)["task"] == "Hopper-v5"


def test_the_replay_plays_from_the_start_to_the_end(live):
    widget = live("mujoco-replay")
    body, at_the_end = widget.locator(".body").first, readouts(widget)
    last_pose = body.inner_html()
    widget.get_by_role("button", name="The first step").click()
    expect(widget.locator(".clock")).to_contain_text("0 of")
    assert body.inner_html() != last_pose
    assert readouts(widget) != at_the_end

    widget.get_by_label("Speed").select_option("500")
    widget.get_by_role("button", name="Play").click()
    expect(widget.get_by_role("button", name="How it ends")).to_have_attribute(
        "aria-pressed", "true", timeout=60_000
    )
    assert readouts(widget) == at_the_end
    assert body.inner_html() == last_pose

"""The full-screen view, and downloads of the figure and its numbers."""

import csv
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import target_practice
from target_practice import widgets
from tests.browser.driving import drag, params
from tests.browser.embedding.courses import button, hold_back_python, live_in, saved

PANEL_SCALE = "(svg) => svg.getBoundingClientRect().width / 340"
BOXES = """(all) => all.map((part) => part.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x, y, width, height])"""
OUTSIDE = """(card) => [...card.querySelectorAll(".title, .panel, .control, .words, button")]
  .filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  }).map((part) => part.className)"""


def test_full_screen_is_large_and_stays_in_use(new_page, site):
    page = new_page(viewport={"width": 1920, "height": 1080})
    page.goto(f"{site}embed/gae/")
    widget = live_in(page)
    with page.expect_request_finished(lambda request: "presenting" in request.url):
        button(widget, "Full screen").hover()  # fetches ahead, so that the click is in time
    button(widget, "Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    picture = widget.locator(".panel > svg").first
    together = picture.evaluate(PANEL_SCALE)
    assert together * 12 >= 20  # px of label, on a screen of 1080

    button(widget, "Picture 1: " + widget.locator("figcaption").first.inner_text()).click()
    expect(widget.locator(".panel:visible")).to_have_count(1)
    assert picture.evaluate(PANEL_SCALE) > 1.2 * together
    knob = widget.get_by_role("slider", name="Reward 1")
    top = knob.bounding_box()["y"]
    drag(knob, dy=-100)
    assert params(widget)["rewards"] != "0,0,4"
    assert knob.bounding_box()["y"] == pytest.approx(top - 100, abs=10)
    expect(widget.locator(".panel:visible")).to_have_count(1)

    button(widget, "Leave full screen").click()
    page.wait_for_function("!document.fullscreenElement")
    expect(button(widget, "Full screen")).to_be_focused()
    expect(widget.locator(".panel:visible")).to_have_count(2)
    assert picture.evaluate(PANEL_SCALE) < 1.3


def blurred(picture, x, y, width, height):
    """Mean colours of blocks, which the smoothing of edges does not change."""
    blocks, box = (int(width // 12), int(height // 12)), (x, y, x + width, y + height)
    return np.asarray(picture.convert("RGB").resize(blocks, Image.Resampling.BOX, box), int)


def each_still(page, site, attributes=""):
    """Shows the widgets in turn, and yields their names."""
    hold_back_python(page)
    page.goto(f"{site}embed/gae/")
    for name in widgets.names():
        element = f'<tp-widget name="{name}" {attributes}></tp-widget>'
        page.evaluate("(html) => { document.querySelector('main').innerHTML = html }", element)
        page.evaluate("document.querySelector('tp-widget').mounted().then(() => {})")
        yield name


def test_every_saved_figure_matches_the_page(new_page, site, tmp_path):
    page = new_page(viewport={"width": 360, "height": 2000})  # where a panel has its own size
    for name in each_still(page, site):
        shown = Image.open(io.BytesIO(page.screenshot()))
        boxes = page.locator(".panel > svg").evaluate_all(BOXES)
        button(page, "Download").dispatch_event("click")
        svg = saved(button(page, "Figure as SVG"), tmp_path)
        opened = Image.open(saved(button(page, "Figure as PNG"), tmp_path)).reduce(3)
        for group, (x, y, width, height) in zip(
            ElementTree.parse(svg).findall("{*}g"), boxes, strict=True
        ):
            left, top = map(float, re.findall(r"[\d.]+", group.get("transform")))
            difference = blurred(opened, left, top, width, height) - blurred(
                shown, x, y, width, height
            )
            assert np.abs(difference).max() < 64, name


def test_every_widget_fits_a_projector(new_page, site):
    page = new_page(viewport={"width": 1280, "height": 720})
    for name in each_still(page, site, 'view="slide"'):
        assert page.locator(".magnified").evaluate(OUTSIDE) == [], name
        assert page.locator(".panel > svg").first.evaluate(PANEL_SCALE) * 12 > 720 / 70, name


@pytest.mark.parametrize(("theme", "paper"), [("light", (255, 255, 255)), ("dark", (30, 33, 41))])
def test_the_figure_stands_alone_in_its_theme(live, page, tmp_path, theme, paper):
    widget = live("noisy-argmax", f"actions=37&tp.theme={theme}")
    button(widget, "Download").click()
    svg = saved(button(widget, "Figure as SVG"), tmp_path)
    text = svg.read_text(encoding="utf-8")
    assert "Number of actions: 37" in text
    assert not any(needs_css in text for needs_css in ("var(", "class=", "light-dark"))

    png = Image.open(saved(button(widget, "Figure as PNG"), tmp_path)).convert("RGB")
    assert png.width == 3 * int(ElementTree.fromstring(text).get("width"))
    page.goto(svg.as_uri())
    opened = Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("RGB")
    live_colour = (213, 94, 0) if theme == "light" else (245, 128, 58)
    for picture in png, opened:
        assert picture.getpixel((2, 2)) == paper
        assert live_colour in {colour for _, colour in picture.getcolors(10**6)}


def test_the_csv_has_the_numbers_of_the_state_even_before_python_has_started(page, site, tmp_path):
    page.goto(f"{site}embed/gae/?lam=0.37")
    button(page, "Download").click()
    with saved(button(page, "Numbers as CSV"), tmp_path).open(encoding="utf-8-sig") as file:
        columns = [column[1:] for column in zip(*csv.reader(file), strict=True)]
    advantages = target_practice.run("gae", lam=0.37).readouts["advantages"]
    assert pytest.approx(advantages) in [[float(x) for x in column if x] for column in columns]

"""The site as a reader meets it: pages, search, questions, and moving from guide to guide."""

import re

import pytest
from playwright.sync_api import expect

from target_practice.paths import GUIDES
from tests.browser.axe import violations
from tests.browser.driving import readouts

PAGES = sorted(
    re.sub(r"(index)?\.md$", lambda end: "" if end[1] else "/", page.relative_to(GUIDES).as_posix())
    for page in GUIDES.rglob("*.md")
)
GUIDE_PAGES = [page for page in PAGES if page.startswith("guides/")]
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


@pytest.mark.parametrize("address", PAGES)
def test_a_page_is_accessible_in_both_themes_and_fits_a_phone(new_page, site, address):
    page = new_page(reduced_motion="reduce")
    page.route(
        "**/pyodide-wasm.*", lambda route: route.abort()
    )  # the live widgets have their own test
    page.goto(site + address)
    assert violations(page) == []
    page.get_by_title("Switch to the dark theme").click()
    page.set_viewport_size({"width": 320, "height": 700})  # also a desk's screen at 400% zoom
    page.wait_for_function("document.getAnimations().length === 0")
    assert violations(page, ["color-contrast", "scrollable-region-focusable"]) == []
    assert not page.evaluate(TOO_WIDE)


@pytest.mark.parametrize("address", GUIDE_PAGES)
def test_a_guide_reads_without_scripts_and_prints(new_page, site, address):
    page = new_page(java_script_enabled=False)
    page.goto(site + address)
    assert not re.search(r"@(value|widget|predict|glossary)|\$", page.inner_text("article"))
    assert page.locator("math").count() > 0
    page.get_by_text("Every answer, explained").first.click()
    expect(page.locator(".tp-right").first).to_be_visible()
    page.emulate_media(media="print")
    for widget in page.locator("tp-widget").all():
        expect(widget.locator(".panel > svg").first).to_be_visible()
        expect(widget.locator(".caption")).to_be_visible()
        expect(widget.locator(".lead")).to_be_hidden()
    expect(page.locator("details.note p").first).to_be_visible()


def test_a_student_reads_two_guides_on_one_python(page, site):
    runtimes = []
    page.on("request", lambda request: "pyodide-wasm" in request.url and runtimes.append(request))
    page.goto(site)
    expect(page.locator("tp-widget")).to_have_attribute("state", "live")
    page.locator("article").get_by_role("link", name="How far to look").click()

    widget = page.locator("tp-widget[name=gae]").first
    page.get_by_role("button", name="λ = 1", exact=True).first.click()
    expect(widget).to_have_attribute("state", "live")
    expect(widget.locator("[name=lam]")).to_have_value("1")
    expect(widget.locator(".panel").first).to_be_in_viewport()

    link = page.get_by_role("button", name="Three steps hide this")
    page.set_viewport_size({"width": 360, "height": 640})
    link.click()
    page.get_by_role("button", name="Back to the text").click()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 900})

    question = page.locator(".tp-question").first
    question.get_by_role("button", name="Commit").click()
    expect(question.locator(".tp-verdict")).to_be_empty()
    question.get_by_label("C. 4").check()
    question.get_by_role("button", name="Commit").click()
    expect(question.locator(".tp-verdict")).to_contain_text("Not C. That is the return.")
    expect(widget.locator("[name=values]")).to_have_value("2,5,-3,0")
    assert readouts(widget)["deltas"] == [3, -8, 7]

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert "At λ = 0.5" in widget.locator(".summary").inner_text()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert readouts(widget)["deltas"] == [3, -8, 7]

    page.locator(".tp-term").first.click()
    expect(page.locator(".tp-meaning").first).to_be_in_viewport()

    here = page.url
    for key in "np.,/s":  # the theme's shortcuts
        widget.get_by_role("button", name="Reset", exact=True).press(key)
    assert page.url == here
    expect(page.locator("#__search")).not_to_be_checked()

    page.get_by_role("link", name="Previous: 3. TD3").click()
    grid = page.locator("tp-widget[name=gridworld]")
    grid.scroll_into_view_if_needed()
    expect(grid).to_have_attribute("state", "live")
    assert len(runtimes) == sum(worker.url.startswith("data:") for worker in page.workers) == 1


def test_a_return_visit_downloads_no_runtime(page, site):
    for _ in range(2):
        page.goto(f"{site}embed/gae/")
        expect(page.locator("tp-widget")).to_have_attribute("state", "live")
    entries = "performance.getEntriesByType('resource').filter((e) => e.name.endsWith('.bin'))"
    sizes = page.evaluate(f"{entries}.map((entry) => entry.transferSize)")
    assert len(sizes) >= 5
    assert sum(sizes) == 0


def test_search_finds_a_guide(page, site):
    page.goto(f"{site}glossary/")
    page.get_by_placeholder("Search").press_sequentially("ghost peak")
    expect(page.locator(".md-search-result__link[href*='teaching/td3']").first).to_be_visible()
    page.get_by_placeholder("Search").fill("")
    page.get_by_placeholder("Search").press_sequentially("torque")
    expect(page.locator(".md-search-result__link[href*='guides/td3']").first).to_be_visible()


@pytest.mark.parametrize("address", GUIDE_PAGES)
def test_a_guides_tables_show_every_column_on_a_phone(new_page, site, address):
    page = new_page(viewport={"width": 360, "height": 700})
    page.route("**/pyodide-wasm.*", lambda route: route.abort())
    page.goto(site + address)
    page.locator("details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
    cut_off = """(all) => all.filter((t) => t.getBoundingClientRect().right > innerWidth
        || t.scrollWidth > t.clientWidth).map((t) => t.rows[0].innerText)"""
    assert page.locator("article table:visible").evaluate_all(cut_off) == []

"""The built site under a sub-path, and Chromium pages that fail on errors and outside requests."""

import os
import subprocess
import sys

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.hosting import hosted

PATIENCE_MS = 120_000  # never a measure of speed: the machine may be busy

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Built once, by whichever test process needs it first."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            build = [sys.executable, "-m", "target_practice", "build", "--out", folder]
            subprocess.run(build, check=True)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The site's address, ending in a slash."""
    with hosted(site_folder) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, chromium.LIGHTEST_FIRST)


def watched_pages(browser):
    contexts, faults = [], []

    def note_request(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            faults.append(f"A request to {request.url}")

    def new_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        context.on("request", note_request)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def new_page(browser):
    """Opens a page with these options of `browser.new_context`."""
    yield from watched_pages(browser)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def workbench(browser, site):
    """One page for the whole session, so that Python starts once."""
    for new_page in watched_pages(browser):
        page = new_page(viewport={"width": 800, "height": 1400})
        page.goto(f"{site}embed/gae/")
        yield page


@pytest.fixture
def live(workbench):
    """Puts a fresh widget on the workbench, and gives its locator once it is live and drawn."""

    def place(name, params=""):
        workbench.evaluate(
            """([name, params]) => {
              const widget = document.createElement("tp-widget");
              widget.setAttribute("name", name);
              widget.setAttribute("params", params);
              const main = document.querySelector("main");
              main.innerHTML = "<h1>Workbench</h1>";
              main.append(widget);
              scrollTo(0, 0);
            }""",
            [name, params],
        )
        widget = workbench.locator("tp-widget")
        expect(widget).to_have_attribute("state", "live")
        widget.evaluate("(widget) => widget.model.finished()")
        return widget

    return place

"""Finds a Chromium for the tests. Run as a module, it installs Playwright's if there is none."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The same engine with no toolbar, which costs the whole browser over a second in each new context.
LIGHTEST_FIRST = ("chromium-headless-shell", *NAMES)


def installed(names):
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, names=NAMES):
    return playwright.chromium.launch(executable_path=installed(names), args=["--disable-gpu"])


if __name__ == "__main__" and not installed(NAMES):
    install = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
    if install.returncode:
        sys.exit("The tests need Chromium. Install it, or set CHROMIUM to its path.")

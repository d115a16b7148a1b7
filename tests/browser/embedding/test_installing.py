"""The package as an instructor gets it, used outside the checkout with no Node and no network.

Both installs start from the source distribution, and borrow this environment's dependencies.
"""

import filecmp
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
from urllib.request import urlopen

import pytest
from hatchling.builders.sdist import SdistBuilder

from target_practice import paths
from tests.browser.embedding.courses import command, computes, live_in, manual_files, write_files

NO_NETWORK = (  # A process pool reaches its own workers through a Unix socket.
    "import sys; sys.addaudithook(lambda event, details: event == 'socket.connect' "
    "and details[0].family.name != 'AF_UNIX' and sys.exit('It used the network.'))"
)
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments], env=CLEAN, check=True)


@pytest.fixture
def source(tmp_path):
    """Building runs `npm ci`, which must not happen in a checkout that other tests are using."""
    [sdist] = SdistBuilder(str(paths.PROJECT)).build(directory=str(tmp_path))
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    [folder] = (tmp_path / "source").iterdir()
    return folder


class Installed:
    def __init__(self, requirement, folder):
        venv.create(home := folder / "venv", symlinks=True)
        pip("--python", home / "bin/python", "install", "--no-deps", requirement)
        [packages] = home.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n{NO_NETWORK}\n")
        shutil.rmtree(folder / "source")
        self.folder = folder / "elsewhere"
        self.folder.mkdir()
        self.program = home / "bin/target-practice"
        self.place = {"cwd": self.folder, "env": CLEAN | {"PATH": str(home / "bin")}}

    def run(self, *arguments):
        subprocess.run([self.program, *arguments], check=True, **self.place)

    def served(self, path):
        serve = [self.program, "serve", "--port", "0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **self.place) as server:
            try:
                said = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout)
                with urlopen(next(filter(None, said))[0] + path) as response:
                    return response.read().decode()
            finally:
                server.terminate()


def test_from_a_wheel(source, site_folder, tmp_path):
    shutil.copytree(paths.DIST, source / "widgets/dist")  # spares a second packing of the runtime
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, source)
    installed = Installed(*tmp_path.glob("*.whl"), tmp_path)

    installed.run("build", "--out", "site")
    built = installed.folder / "site"
    names = [{file.relative_to(s) for file in s.rglob("*")} for s in (built, site_folder)]
    assert names[0] == names[1]  # and assets are named by their contents
    assert '<tp-widget name="gae"' in installed.served("embed/gae/")
    installed.run("export", "gae", "--out", "gae.html")
    assert command("export", "gae", cwd=tmp_path).returncode == 0  # whose file test_export.py opens
    assert filecmp.cmp(installed.folder / "gae.html", tmp_path / "gae.html", shallow=False)


def test_from_a_git_url(source, tmp_path, page):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], [*author, "commit", "-m", "Sources"]:
        subprocess.run(["git", *step], cwd=source, check=True, capture_output=True)
    installed = Installed(f"git+{source.as_uri()}", tmp_path)

    write_files(installed.folder, manual_files("own-widget.md"))
    installed.run("build", "--out", "site")
    assert (installed.folder / "site/embed/horizon/index.html").exists()
    assert '<tp-widget name="horizon"' in installed.served("")
    installed.run("export", "gae", "--out", "gae.html")
    page.goto((installed.folder / "gae.html").as_uri())
    assert computes(live_in(page))

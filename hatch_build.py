"""Packs the browser side when the package is built, so that an installed copy needs no Node."""

import os
import shutil
import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CARRIED = ("mkdocs.yml", "site_src", "widgets/dist", "widgets/templates", "widgets/theme")


class PackHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = shutil.which("npm")
        if not npm:
            raise SystemExit("Building Target Practice needs Node 26 or newer, with npm.")
        env = os.environ | {"PYTHON": sys.executable}
        for command in ("ci --no-audit --no-fund", "run pack"):
            subprocess.run([npm, *command.split()], cwd=self.root, env=env, check=True)
        if version != "editable":
            build_data["force_include"] |= {
                path: f"target_practice/_project/{path}" for path in CARRIED
            }

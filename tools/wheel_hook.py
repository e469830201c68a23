"""Puts the built site and sandbox into the wheel, so that it needs no npm or network."""

import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        subprocess.run(
            [sys.executable, "run", "build", self._folder.name], cwd=self.root, check=True
        )
        build_data["force_include"][self._folder.name] = "tictactoe/built/site"
        code = "from tools.site.sandbox import sandbox_folder; print(sandbox_folder(), end='')"
        sandbox = subprocess.check_output([sys.executable, "-c", code], cwd=self.root, text=True)
        build_data["force_include"][sandbox] = "tictactoe/built/sandbox"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()

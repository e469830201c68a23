"""Puts the built site into the wheel, so that the installed command needs no npm or network."""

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

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()

"""Finds, or installs, the browsers that the tests and benchmarks drive."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from .checkout import SetUpError, run_step

# This list replaces Playwright's own, so it repeats those that call home or upset automation.
_DISABLED_FEATURES = (
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
    # Each new profile would otherwise render the address bar's pop-ups, at three times the CPU.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
)
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-features=" + ",".join(_DISABLED_FEATURES),
]


def find_program(setting: str, names: tuple[str, ...], debian_package: str) -> str | None:
    """The program named by an environment variable, or on PATH, or installed with apt as root."""

    def found() -> str | None:
        return next(filter(None, map(shutil.which, names)), None)

    if setting in os.environ:
        return os.environ[setting]
    if not found() and shutil.which("apt-get") and os.geteuid() == 0:
        run_step("Updating the package lists", ["apt-get", "update"])
        run_step(f"Installing {debian_package}", ["apt-get", "install", "-y", debian_package])
    return found()


def chromium_path(playwright: Playwright) -> str:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = find_program("CHROMIUM", names, "chromium") or playwright.chromium.executable_path
    if not Path(path).exists() and "CHROMIUM" not in os.environ:
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        run_step("Installing Playwright's Chromium", install)
    return path


def firefox_path() -> str:
    on_macos = "/Applications/Firefox.app/Contents/MacOS/firefox"
    path = find_program("FIREFOX", ("firefox-esr", "firefox", on_macos), "firefox-esr")
    if path is None:
        raise SetUpError("the tests need Firefox: install it, or set FIREFOX to its path")
    return path


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    path = chromium_path(playwright)
    return playwright.chromium.launch(executable_path=path, args=[*_QUIET, *flags])

"""Finds, or installs, the browsers that the tests and benchmarks drive."""

import contextlib
import functools
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright

from tictactoe.resources import SetUpError

from .checkout import run_step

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
# For tests, where most pages and workers live for seconds. V8 would spend longer on optimising
# their WebAssembly than that wins back, and nobody sees or hears the result.
_THRIFTY = [
    # With commas: after a space, a flag that V8 has dropped would silently cancel the rest.
    "--js-flags=--no-wasm-inlining,--no-wasm-loop-peeling,--no-wasm-loop-unrolling,"
    "--wasm-tiering-budget=1000000000,--wasm-lazy-validation",
    "--disable-gpu",
    "--disable-audio-output",
    "--audio-buffer-size=8192",
]


class Unavailable(SetUpError):
    """This machine lacks something that a test needs. Only in CI is that a failure."""


def is_ci() -> bool:
    return os.environ.get("CI", "").lower() in ("true", "1")


def find_program(setting: str, names: tuple[str, ...], *debian_packages: str) -> str:
    """The program named by an environment variable, or on PATH, or installed with apt as root."""

    def found() -> str | None:
        wanted = (os.environ[setting],) if setting in os.environ else names
        return next(filter(None, map(shutil.which, wanted)), None)

    if not (found() or setting in os.environ) and shutil.which("apt-get") and os.geteuid() == 0:
        with _apt_lock():
            if not found():
                _update_package_lists()
                install = ("apt-get", "install", "-y", *debian_packages)
                _install(f"Installing {debian_packages[0]}", *install)
    if path := found():
        return path
    raise Unavailable(f"{names[0]} was not found: install it, or set {setting} to its path")


@contextlib.contextmanager
def _apt_lock() -> Iterator[None]:
    """Two tests may want a program at once, and apt fails where it could wait."""
    import fcntl

    with open(__file__) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@functools.cache
def _update_package_lists() -> None:
    _install("Updating the package lists", "apt-get", "update")


def _install(purpose: str, *command: str) -> None:
    try:
        run_step(purpose, command)
    except SetUpError as error:
        raise Unavailable(str(error)) from None


def chromium_path(playwright: Playwright) -> str:
    on_macos = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", on_macos)
    try:
        return find_program("CHROMIUM", names, "chromium")
    except Unavailable:
        if "CHROMIUM" in os.environ:
            raise
    if not Path(playwright.chromium.executable_path).exists():
        install = (sys.executable, "-m", "playwright", "install", "chromium")
        _install("Installing Playwright's Chromium", *install)
    return playwright.chromium.executable_path


def light_chromium_path(playwright: Playwright) -> str:
    """The headless shell if it can be had: the same engine, with no browser's windows to build."""
    if "CHROMIUM" not in os.environ:
        with suppress(Unavailable):
            name = "chromium-headless-shell"
            return find_program("CHROMIUM_SHELL", (name,), name)
    return chromium_path(playwright)


def firefox_path() -> str:
    on_macos = "/Applications/Firefox.app/Contents/MacOS/firefox"
    return find_program("FIREFOX", ("firefox-esr", "firefox", on_macos), "firefox-esr")


def webkit_command() -> tuple[list[str], str]:
    """What starts WebKitGTK's driver on a screen of its own, and the browser for it to open."""
    driver = find_program("WEBKIT_DRIVER", ("WebKitWebDriver",), "webkit2gtk-driver")
    find_program("XAUTH", ("xauth",), "xauth")
    screen = find_program("XVFB_RUN", ("xvfb-run",), "xvfb")
    folders = ("lib/*/webkit*", "lib*/webkit*")
    found = [str(path) for each in folders for path in Path("/usr").glob(each + "/MiniBrowser")]
    browser = find_program("MINIBROWSER", ("MiniBrowser", *found), "webkit2gtk-driver")
    return [screen, "-a", driver], browser


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    """As a player has it, which is what a benchmark needs."""
    return _launch(playwright, chromium_path(playwright), *flags)


def launch_for_tests(playwright: Playwright, path: str) -> Browser:
    return _launch(playwright, path, *_THRIFTY)


def _launch(playwright: Playwright, path: str, *flags: str) -> Browser:
    try:
        return playwright.chromium.launch(executable_path=path, args=[*_QUIET, *flags])
    except Error as error:
        raise Unavailable(f"{path} does not start: {error.message.splitlines()[0]}") from None

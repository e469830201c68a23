"""The wheel and a git URL each give a working command, outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.bots import MINIMAX
from tests.support.tab import Tab
from tools.checkout import ROOT

SCRIPTS = "Scripts" if os.name == "nt" else "bin"
PIP = "pip --python {venv} install --no-compile"
UV = "uv pip install --system-certs --python {venv}"  # which has the dependencies in its cache


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_repository(folder):
    """The files that git would have, as they are now, committed or not."""
    for path in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / path).is_file():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / path, folder / path)


def built_wheel(folder):
    """As pip builds it from a git URL, but with the downloads that this checkout already has."""
    copy_repository(folder)
    for name in (".venv", "node_modules", ".cache"):
        (folder / name).symlink_to(ROOT / name, target_is_directory=True)
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=folder)
    return next(folder.glob("dist/*.whl"))


def git_url(folder):
    copy_repository(folder)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for step in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Everything")):
        run(*git, *step, cwd=folder)
    return "git+" + folder.as_uri()


@pytest.mark.parametrize(
    ("source", "installer"),
    [
        pytest.param(built_wheel, UV, id="built_wheel"),
        pytest.param(git_url, PIP, id="git_url", marks=pytest.mark.long),
    ],
)
def test_the_installed_command_does_everything(source, installer, tmp_path, browser):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    install = [word.format(venv=venv) for word in installer.split()]
    run(sys.executable, "-m", *install, source(tmp_path / "source"))
    command = venv / SCRIPTS / "tictactoe"
    without_npm = {"cwd": tmp_path, "env": os.environ | {"PATH": str(venv / SCRIPTS)}}

    def tictactoe(arguments, moves=""):
        return run(command, *arguments.split(), input=moves, **without_npm)

    tictactoe("build site --url https://example.org/play")
    assert b"https://example.org/play/preview.png" in (tmp_path / "site/index.html").read_bytes()
    assert tictactoe("move --game 4x4 --player best", "a1 a2 b1 b2 c1 c2\n") == "d1\n"
    tictactoe("train --algorithm neat --seed 1 --generations 2 --out champion.json")
    last_square = "b2 a1 c1 a3 a2 c2 b1 b3\n"
    assert tictactoe("move --game classic --player champion.json", last_square) == "c3\n"
    (tmp_path / "bot.py").write_text(MINIMAX, encoding="utf-8")
    assert "Proven unbeatable" in tictactoe("audit --player bot.py")
    assert "0-2-0" in tictactoe("arena --game classic --games 2 bot.py best")

    serve = [command, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **without_npm) as server:
        try:
            with browser.new_context(service_workers="block") as context:
                tab = Tab(context.new_page(), server.stdout.readline().split()[-1])
                tab.open("?game=ultimate&level=best&side=O")
                expect(tab('[data-cell][data-mark="X"]')).to_have_count(1)
                tab.use_the_worker()
        finally:
            server.terminate()

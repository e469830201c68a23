"""Finds the bots in a folder. Nothing here runs one."""

import re
from pathlib import Path

from . import bot_files
from .bot_files import contents, files_within, listed, modules_of, too_many_files

_DEFINES_A_BOT = re.compile(rb"(?m)^(def +(move|minimax)\b|move *=|from .* import .*\bmove\b)")
_DEFINES_MOVE = re.compile(rb"(?m)^def +move\b")
_PROJECT_NAMES = ("bot.py", "main.py", "tictactoe.py")  # which say that the folder is one bot's
_NO_CODE = "it has no .py file"


def bots_in(folder: Path) -> tuple[dict[Path, bool], dict[Path, str]]:
    """Each bot's file, there or in the folders within, and whether it has its folder to itself.

    Then whatever else may have been handed in as a bot, and why it is none.
    """
    files, unfit = _files_by_student(folder)
    scripts = [file for file in files if file.suffix.lower() == ".py"]
    if max(len(scripts), len(listed(folder))) > bot_files.MAX_FILES:
        return {}, {folder: too_many_files()}
    bots = _bots_among(scripts, folder)
    if any(bots.get(folder / name) for name in _PROJECT_NAMES):  # the rest is that bot's own
        return bots, {}
    with_code = {parent for script in scripts for parent in script.parents} - {folder}
    for file in files:
        is_beside_code = file.parent in with_code or file.with_suffix(".py") in bots
        if not is_beside_code and (cause := _why_not_python(file)):
            unfit[file] = cause
    if not any(bot.parent == folder for bot in bots):  # or else a folder may well hold its data
        known = with_code.union(unfit, *(path.parents for path in unfit))
        empty = [path for path in listed(folder) if path.is_dir() and path not in known]
        unfit |= dict.fromkeys(empty, _NO_CODE)
    return bots, dict(sorted(unfit.items())) if bots or unfit else {folder: _NO_CODE}


def why_unfit(file: Path) -> str:
    """Of a file that is not Python, unless it may be meant as a champion."""
    if cause := _why_not_python(file):
        return cause
    with file.open("rb") as stream:
        may_be_json = file.suffix.lower() == ".json" or b"{" in stream.read(16)
    return "" if may_be_json else "it is neither a .py file nor a champion"


def _why_not_python(file: Path) -> str:
    suffix = file.suffix.lower()
    if suffix == ".ipynb":
        return "it is a notebook; export it as a .py file"
    if suffix == ".zip":
        return "it is an archive; unpack it"
    if Path(file.stem).suffix.lower() == ".py" and suffix == ".txt":
        return "its name ends in .txt; rename it to end in .py"
    return ""


def _files_by_student(folder: Path) -> tuple[list[Path], dict[Path, str]]:
    """A folder within it that cannot be looked through costs only itself."""
    files, unfit = list[Path](), {}
    for path in listed(folder):
        try:
            files += files_within(path) if path.is_dir() else [path] if path.is_file() else []
        except (ValueError, OSError) as error:
            unfit[path] = str(error)
    return files, unfit


def _bots_among(scripts: list[Path], folder: Path) -> dict[Path, bool]:
    """A file that no bot imports, and that imports no bot, counts as a bot that does not run."""
    candidates = [file for file in scripts if _looks_like_a_bot(file)]
    imported = {bot: modules_of(bot) - {bot} for bot in candidates}

    def is_helper(file: Path) -> bool:
        """In a class's shared folder, a file with `move` stays in play whoever imports it."""
        users = [bot for bot in candidates if file in imported[bot] and bot not in imported[file]]
        if file.parent == folder and _DEFINES_MOVE.search(contents(file)):
            return any(bot.name in _PROJECT_NAMES for bot in users)
        return bool(users)

    bots = [file for file in candidates if not is_helper(file)]
    helpers = set(bots).union(*imported.values())
    unused = [each for each in scripts if each not in helpers and modules_of(each).isdisjoint(bots)]
    alone = [
        bot
        for bot in bots
        if sum(bot.parent in each.parents for each in bots) == 1
        and (bot.parent != folder or bot.name in _PROJECT_NAMES or not unused)
    ]
    strays = [file for file in unused if not any(bot.parent in file.parents for bot in alone)]
    return {file: file in alone for file in sorted(bots + strays)}


def _looks_like_a_bot(file: Path) -> bool:
    is_test = file.stem.startswith("test") or file.stem.endswith("_test")
    return bool((_DEFINES_MOVE if is_test else _DEFINES_A_BOT).search(contents(file)))

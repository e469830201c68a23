"""Tells the files that are bots from their helpers, and from whatever else is handed in."""

import re
from collections import Counter

from engine.handins.own_files import modules_of
from engine.handins.tree import File, Folder
from engine.text import _

PROJECT_NAMES = ("bot.py", "main.py", "tictactoe.py")  # which say that the folder is one bot's
_DEFINES_A_BOT = re.compile(rb"(?m)^(def +(move|minimax)\b|move *=|from +\S+ +import .*\bmove\b)")
_DEFINES_MOVE = re.compile(rb"(?m)^def +move\b")


def bots_among(scripts: list[File], folder: Folder) -> dict[File, bool]:
    """Each bot, and whether it has its folder to itself. A file that no bot imports, and that
    imports no bot, counts as a bot that does not run."""
    candidates = [file for file in scripts if looks_like_a_bot(file)]
    imported = {bot: modules_of(bot) - {bot} for bot in candidates}
    helpers = set[File]().union(*imported.values())

    def is_helper(file: File) -> bool:
        """In a class's shared folder, a file with `move` stays in play whoever imports it."""
        users = [bot for bot in candidates if file in imported[bot] and bot not in imported[file]]
        if file.parent is folder and defines_move(file):
            return any(bot.name in PROJECT_NAMES for bot in users)
        return bool(users)

    bots = {file for file in candidates if file not in helpers or not is_helper(file)}
    others = [file for file in scripts if file not in bots and file not in helpers]
    unused = [file for file in others if modules_of(file).isdisjoint(bots)]
    bots_within = Counter(parent for bot in bots for parent in bot.parents)
    alone = {
        bot
        for bot in bots
        if bots_within[bot.parent] == 1
        and (bot.parent is not folder or bot.name in PROJECT_NAMES or not unused)
    }
    owned = {bot.parent for bot in alone}
    found = bots.union(file for file in unused if owned.isdisjoint(file.parents))
    return {
        file: file in alone for file in sorted(found, key=lambda f: (f.parts_from(folder), f.path))
    }


def looks_like_a_bot(file: File) -> bool:
    is_test = file.stem.startswith("test") or file.stem.endswith("_test")
    return bool((_DEFINES_MOVE if is_test else _DEFINES_A_BOT).search(file.contents()))


def defines_move(file: File) -> bool:
    return bool(_DEFINES_MOVE.search(file.contents()))


def why_not_python(file: File) -> str:
    """Of a file that may well hold a bot, though not in a form that runs."""
    if file.suffix == ".ipynb":
        return _("it is a notebook, so export it as a .py file")
    if file.stem.lower().endswith(".py") and file.suffix == ".txt":
        return _("its name ends in .txt, so rename it to end in .py")
    return ""


def no_code() -> str:
    return _("it has no .py file")

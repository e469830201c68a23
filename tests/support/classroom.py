"""A teacher at a headless tab."""

import csv
import io

from tests.support.headless import Browser

ADDRESS = "?screen=lab&view=class"


def broken(mark=""):
    """It takes no time to mark, since its file does not load."""
    return f"# {mark}\ndef move(board):\n    pass\nraise ValueError\n"


def folders(*names):
    return {f"class/{name}/bot.py": broken(name) for name in names}


def settled(tab):
    tab.browser.run()
    return tab


def teacher(files=None, browser=None):
    tab = settled((browser or Browser()).open(ADDRESS))
    return drop(tab, files) if files else tab


def picked(files):
    return [(path, d.encode() if isinstance(d, str) else d) for path, d in files.items()]


def drop(tab, files):
    return act(tab, "classroom.take", picked(files))


def act(tab, *action):
    return settled(tab.press(*action))


def change_game(tab, key):
    return settled(tab.choose_game(key))


def rows(tab, *fields):
    found = tab.view.panels.get("marks-rows", {"rows": []})["rows"]
    return [tuple(row[f] for f in fields) if fields[1:] else row[fields[0]] for row in found]


def key_of(tab, name):
    return dict(rows(tab, "name", "key"))[name]


def rename(tab, name, text):
    tab.press("screen.rename", key_of(tab, name)).press("screen.type_name", text)
    return act(tab, "screen.keep_name")


def csv_of(tab):
    return list(csv.reader(io.StringIO(act(tab, "classroom.export").asked("Download")[-1].text)))

"""Ways to the editor and the arena, on the headless app."""

from tests.support.headless import Browser

PRINTS = "def move(board):\n    print(board)\n    return board.legal_moves[0]\n"


def settled(tab):
    tab.browser.run(events=100_000)
    return tab


def writing(*sources):
    tab = Browser().open("?screen=lab").press("bots.write")
    for number, source in enumerate(sources):
        tab.press("screen.add", "random") if number else None
        tab.press("screen.edit", source).press("screen.rename", "ABCD"[number])
    return settled(tab)


def arena_of(tab, games="2", without=("level-hard", "level-medium")):
    settled(tab.press("arena.open")).press("screen.set", "games", games)
    for name in without:
        tab.press("screen.set", name, "")
    return tab


def order(tab):
    return [row["player"] for row in tab["standings"]["rows"]]

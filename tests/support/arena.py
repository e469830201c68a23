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


def listed(tab):
    return [each for group in tab["arena"]["groups"] for each in group["entrants"]]


def ticked(tab):
    return [each["label"] for each in listed(tab) if each["chosen"]]


def order(tab):
    return [row["player"] for row in tab["standings"]["rows"]]


def arena_with(sources, left_out="level-easy level-medium level-hard level-best", **form):
    """Its bots are named A, B and so on."""
    saved = {
        f"bots/{n}": {"name": chr(ord("A") + n % 26), "source": source, "place": n}
        for n, source in enumerate(sources)
    }
    form = ({} if len(sources) > 26 else {"games": 2}) | form | {"left_out": left_out}
    return settled(Browser(saved | {"arena": form}).open("?screen=lab&view=arena"))


def exported(tab):
    return settled(tab.press("screen.export")).asked("Download")[-1].text

"""Games against the ladder's characters, on the headless app."""

from engine.app.saves.items import HEADER, ITEM_PREFIX, STORAGE_KEY
from engine.chance import Chance
from engine.players.perfect import best_moves, move_values
from engine.rules.match import Match
from tests.support.headless import Browser

DRAW_WITH_THE_PARROT = "b1 a2 c3 c1"


def facing(kind, browser=None):
    return (browser or Browser()).open("?screen=challenges").press("ladder.play", kind)


def win(tab):
    while not tab.await_reply().match.result:
        tab.place(best_moves(tab.match.game, tab.match.position)[0])
    assert tab["ending"]["outcome"] == "win"
    return tab


def lose(tab):
    while not tab.await_reply().match.result:
        values = move_values(tab.match.game, tab.match.position)
        tab.place(min(values, key=values.get))
    assert tab["ending"]["outcome"] == "loss"
    return tab


def draw(tab):
    for square in DRAW_WITH_THE_PARROT.split():
        tab.await_reply().place(square)
    return tab.await_reply()


def beaten(tab):
    rungs = tab.browser.open("?screen=challenges")["ladder"]["rungs"]
    return [rung["kind"] for rung in rungs if rung["is_beaten"]]


def stars(tab):
    rungs = tab.browser.open("?screen=challenges")["ladder"]["rungs"]
    return {rung["kind"]: rung["stars"]["shapes"] for rung in rungs}


def with_ladder(text):
    browser = Browser()
    browser.store.texts = {STORAGE_KEY: HEADER, ITEM_PREFIX + "ladder": text}
    return browser


def random_game(game, seed):
    match, chance = Match(game), Chance(seed)
    while not match.result:
        match = match.played(chance.choice(match.legal_moves()))
    return match

"""Every sentence can be translated, and no logic depends on the English."""

import ast
import re

import pytest

from engine import text
from engine.app.board.speech import square_labels
from engine.app.manifest import SECTIONS
from engine.names import file_name
from tests.support import training
from tests.support.friends import Player, connect, play_live
from tests.support.headless import Browser, with_streak
from tests.support.languages import Compiled, pseudo_catalog
from tools.checkout import ROOT
from tools.languages.catalogs import read

# Panel values that are names in the code or the markup, or that no language changes.
NOT_WORDS = {"id", "name", "value", "tone", "grade", "state", "style", "next_style", "screen"}
NOT_WORDS |= {"game", "result", "current", "key", "link", "code", "algorithm", "activation"}
NOT_WORDS |= {"number", "list", "box", "outcome", "theme", "light_media", "dark_media", "presence"}
NOT_WORDS |= {"kind", "face", "is_next", "pack", "lesson", "of", "against", "ended", "offer_style"}
NOT_WORDS |= {"source", "starter", "names", "strip_id", "stage_id", "train_style", "play_style"}
NOT_WORDS |= {"mood", "is_aim"}
NOT_WORDS |= {
    "again_style",
    "review_style",
    "daily_style",
    "copy_style",
    "misere_name",
    "game_key",
    *("is_" + name for name in SECTIONS),
}


def english_in(value, name=""):
    if isinstance(value, dict):
        return [word for key in value if key != "languages" for word in english_in(value[key], key)]
    if isinstance(value, list | tuple):
        return [word for item in value for word in english_in(item, name)]
    if hasattr(value, "caption"):
        labels = re.findall(r">([^<]+)<", value.svg + value.legend)
        return english_in([re.sub(r"\(.*\)", "", value.caption), labels, value.table()])
    if isinstance(value, str) and value.startswith("<svg"):
        return english_in(re.findall(r">([^<]+)<", value))
    is_text = isinstance(value, str) and name not in NOT_WORDS
    return (
        re.findall(r"\b(?!tictactoe|json|champion-|relu|tanh|sigmoid)[A-Z]?[a-z]{3,}\b", value)
        if is_text
        else []
    )


def english_shown(tab):
    notes = [(note.text, note.speech) for note in tab.view.notes.values()]
    labels = square_labels(tab.view)
    questions = [(each.title, each.text, each.button) for each in tab.asked("Confirm")]
    return english_in([tab.view.status, tab.view.panels, tab.spoken, notes, labels, questions])


@pytest.fixture
def translated(monkeypatch):
    monkeypatch.setattr(text, "language", Compiled(pseudo_catalog("de")))


def test_playing_and_the_coach_in_another_language(translated):
    tab = with_streak(2).open().play("a1 b2 c3 c1 b1 a3").new_game().play("b2 a1")
    steps = [("coach.hint",), ("coach.values",), ("coach.undo",), ("keys.read",)]
    steps += [("matchup.open",), ("visit", "learn"), ("thinking.tree",), ("visit", "challenges")]
    steps += [
        ("learn.open", "#moves=a1,b2,c3,c1,b1,a3", "classic"),
        ("coach.review",),
        ("sharing.share",),
    ]
    steps += [("learn.open", "a1 a1", "4x4"), ("puzzles.pack", "ultimate"), ("coach.hint",)]
    steps += [("keys.read",), ("ladder.play", "parrot"), ("visit", "settings")]
    steps += [("preferences.pieces", "?", ""), ("backup.export",), ("backup.import", b"[")]
    for step in steps:
        tab.press(*step).browser.run()
        assert english_shown(tab) == []
    assert (tab.visit("play").press("back").moves, tab.tally()) == ("", (2, 0, 1))


def test_learn_in_another_language(translated):
    tab = with_streak(2).open().play("a1 b2 c3 c1 b1 a3").choose("game", "vanishing")
    steps = [
        ("visit", "learn"),
        ("learn.rules",),
        ("learn.rating", "ultimate"),
        ("learn.games",),
        ("screen.choose_game",),
        ("chooser.close",),
        ("screen.forget",),
        ("learn.open", "b2 a1", "5x5"),
    ]
    steps += [("screen.step", "1"), ("screen.place", 3), ("analysis.set_up",), ("screen.place", 9)]
    steps += [("screen.place", 10), ("visit", "learn"), ("thinking.watch",)]
    steps += [("screen.switch", "mirrors", "1"), ("screen.start_from", "example")]
    steps += [("screen.step", "next")] * 16 + [("lessons.open", "reverse"), ("screen.place", 0)]
    steps += [("puzzles.pack", "5x5"), ("screen.place", 0), ("puzzles.pack", "fork")]
    for step in steps + [("screen.place", 8)]:
        tab.press(*step).browser.run()
        assert english_shown(tab) == []


def test_bots_in_another_language(translated):
    tab = with_streak(2).open("?screen=lab&view=bots").press("screen.edit", "move=lambda b:7")
    steps = [
        ("screen.audit",),
        ("screen.edit", "move=lambda b:b.legal_moves[0]"),
        ("screen.audit",),
    ]
    steps += [("screen.step_help",), ("screen.hand_in",), ("bots.teach",), ("screen.share",)]
    steps += [
        ("bots.write",),
        ("screen.watch", "O"),
        ("back",),
        ("screen.play",),
        ("screen.place", 4),
        ("back",),
    ]
    for step in steps + [("arena.open",), ("screen.set", "games", "2"), ("screen.run",)]:
        tab.press(*step).browser.run()
        assert english_shown(tab) == []


def test_endings_in_another_language(translated):
    tab = with_streak(2).open()
    assert english_shown(tab.play("a1 a2 b1 b2 c1")) == []
    assert english_shown(tab.press("ending.move_on").play("a1 b2 c3 c1 b1 a3")) == []
    tab.choose("opponent", "friend").press("screen.goal", "goal", "3").press("matchup.open")
    assert english_shown(tab.play("a1 a2 b1 b2 c1")) == []


def test_training_and_the_lab_in_another_language(translated):
    browser = training.Browser()
    tab = browser.open("des-hyperneat").win().visit("lab")
    assert english_shown(tab.look_at("progress").visit("play")) == []
    tab.look_at("experiments").press("experiments.edit", "generations", "1")
    tab.press("experiments.edit", "population", "10").press("experiments.start")
    for view in (
        "experiments",
        "progress",
        "network",
        "algorithms",
        "champions",
        "rating",
        "settings",
    ):
        tab.look_at(view)
        assert english_shown(tab.press("lab.edit", "seed", "2" if view == "rating" else "x")) == []
    assert english_shown(tab.press("lab.beat").place(0)) == []

    population = browser.records["population/des-hyperneat"]
    browser.records["population/des-hyperneat"] = population[:21] + b"\x09" + population[22:]
    later, before = browser.open("des-hyperneat").win(), dict(browser.records)
    tab.close()
    browser.run()
    later.reset().browser.run()
    assert browser.records == before  # it knew a newer version without reading about it


def test_a_remote_game_in_another_language(translated):
    ann, bob = Player(1), Player(2)
    connect(ann, bob)
    play_live(ann, bob, "a1 b1 b2 c1 c3")
    assert english_shown(ann.hear("{}").paste("?").wait(70)) == english_shown(bob.agree()) == []
    assert ann.tally() == (1, 0, 0)


def test_past_games_are_listed_in_todays_language(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(text, "language", Compiled(read("zh")))
        tab = Browser().open("?opponent=friend").play("a1 a2 b1 b2 c1")
        tab.go("?screen=challenges&rung=chick").play("a1 a2 b1 b2 c1")

    def titles():
        tab.open("?screen=learn&view=games").browser.run()
        return [row["title"] for row in tab["past-games"]["rows"]]

    assert titles() == ["Classic · Pip", "Classic · Player 1 beat Player 2"]
    monkeypatch.setattr(text, "language", Compiled(read("de")))
    assert titles()[0] == "Klassik · Piep"


def test_marks_of_direction_stay_out_of_a_files_name():
    assert file_name("\u2066NEAT\u2069 تجربة", "csv") == "neat-تجربة.csv"


def test_numbers_are_grouped_unless_they_could_be_a_rating():
    shown = [text.written(value) for value in (0, 1500, 549946, 56.5, 3.0, 0.1 + 0.2, -2, "12345")]
    assert shown == ["0", "1500", "549,946", "56.5", "3", "0.3", "−2", "12345"]
    assert (text.number(2338), text.number(0.25, 3, is_signed=True)) == ("2,338", "+0.250")


@pytest.fixture(scope="module")
def sources():
    files = [file for folder in ("engine", "page") for file in ROOT.glob(f"{folder}/**/*.py")]
    return {file: ast.parse(file.read_bytes()) for file in files}


def calls(tree, *names):
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return [call for call in found if isinstance(call.func, ast.Name) and call.func.id in names]


def test_no_message_is_built_before_it_is_translated(sources):
    messages = [
        call.args[0] for tree in sources.values() for call in calls(tree, "_", "N_", "ngettext")
    ]
    assert len(messages) > 400
    assert [ast.unparse(m) for m in messages if isinstance(m, ast.JoinedStr | ast.BinOp)] == []


def test_the_name_of_the_translator_is_never_used_for_anything_else(sources):
    def rebinds(node):
        is_name = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == "_"
        return is_name or (isinstance(node, ast.arg) and node.arg == "_")

    assert [
        f for f, tree in sources.items() if calls(tree, "_") and any(map(rebinds, ast.walk(tree)))
    ] == []


def test_a_date_in_figures_keeps_its_direction_in_an_arabic_sentence(monkeypatch):
    monkeypatch.setattr(text, "language", Compiled(read("ar")))
    assert text.isolated("07\u200f/08\u200f/2027")[0] == "\u2067"

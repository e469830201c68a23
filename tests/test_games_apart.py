"""A game is its own files, a line in the catalog, and its content. Nothing else knows of it."""

import ast
import re

import pytest

from engine.rules.catalog import DEFAULT_GAME, GAMES, all_games
from tools.checkout import ROOT
from tools.site.bundles import named_by_games, page_bundles

CONTENT = {
    "engine/features/bots/steps.py",  # the tutorial
    "engine/features/ladder/characters.py",
    "engine/features/learn/faults.py",
    "engine/features/learn/rules.py",
    "engine/features/learn/uttt.py",
    "engine/features/lessons/scripts.py",
    "engine/features/puzzles/packs.py",
}
# The two games that the learners play, and their measured ratings.
LEARNERS = {"engine/players/__init__.py", "engine/rating/anchors.py"}
SOURCES = [f for top in ("engine", "page", "tictactoe") for f in ROOT.glob(f"{top}/**/*.py")]


def code_words(file):
    """Its names, imports and texts, but no comment or docstring."""
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = [
        value for node in nodes if node not in docstrings for _, value in ast.iter_fields(node)
    ]
    return "\n".join(value for value in values if isinstance(value, str))


@pytest.fixture(scope="module")
def words():
    return {file.relative_to(ROOT).as_posix(): code_words(file) for file in SOURCES}


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_only_its_own_files_and_content_name_a_game(kind, words):
    own_name = kind.__module__.rpartition(".")[2]  # which its files, or their folder, all have
    if kind.name == DEFAULT_GAME:  # a sentence may speak of it, but code has it from the catalog
        naming, allowed = rf"\b{kind.name}\b|^{kind.__name__}$", CONTENT | LEARNERS
    else:
        naming, allowed = f"(?i){kind.name}|{kind.label}|{kind.__name__}", CONTENT
    others = [path for path in words if own_name not in path and path not in allowed]
    found = [path for path in others if re.search(naming, words[path], re.MULTILINE)]
    assert found == ["engine/rules/catalog.py"]


def test_what_is_heavy_comes_in_no_download_but_its_own():
    bundles = page_bundles()
    for module, files in named_by_games("search_tree", "tablebase").items():
        assert [name for name in bundles if files[-1] in bundles[name]] == [module]
    for files in named_by_games("reasons").values():
        assert [name for name in bundles if files[-1] in bundles[name]] == ["coach"]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_what_a_game_says_of_itself_holds_together(game):
    assert not game.is_positional or (game.search_tree and game.about_medium)
    assert game.search_tree or not (game.solved_keys or any(mind.work for mind in game.minds))
    assert game.size == 3 if game.is_small else not game.tablebase
    keys = {each.key for each in all_games() if each.name == game.name}
    assert {*game.solved_keys, *game.unbeatable} <= keys
    assert game.openings or not game.favours_x

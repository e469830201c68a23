"""Imports point one way, the engine touches nothing outside itself, and the page fits the app."""

import importlib
import re

import pytest

from engine.app.manifest import FEATURES
from engine.app.tasks import Cancel, Effect, Request
from tests.support.markup import loaded_app, module_of, subclasses
from tools.checkout import ROOT
from tools.site.bundles import imported_modules, named_by_games, page_bundles, performers

BASICS = {"engine.chance", "engine.documents", "engine.messages", "engine.text", "engine.rules"}
BASICS |= {"engine.names", "engine.spreadsheet", "engine.work"}
SHARED = BASICS | {"engine.learning", "engine.players", "engine.rating"}
HEAVY = {"engine.bots", "engine.search", "engine.evolution", "engine.qr", "engine.handins"}
MAY_IMPORT = {
    "engine.chance": set(),
    "engine.messages": set(),
    "engine.names": {"engine.text"},
    "engine.spreadsheet": set(),
    "engine.text": set(),
    "engine.work": set(),
    "engine.documents": {"engine.text"},
    "engine.rules": {"engine.text"},
    "engine.players": BASICS,
    "engine.rating": BASICS,
    "engine.learning": BASICS | {"engine.players"},
    "engine.remote": BASICS,
    "engine.bots": SHARED,
    "engine.handins": BASICS | {"engine.bots"},
    "engine.app": SHARED,
    "engine.features": SHARED | {"engine.app", "engine.bots", "engine.remote", "engine.search"},
    "engine.search": SHARED,
    "engine.evolution": SHARED,
    "engine.qr": BASICS,
    "page.language": BASICS,
    "page.worker": BASICS | {"page.language"},
    "page": BASICS | {"page.language", "engine.app", "engine.features"},
    "main": {"page"},
    "tictactoe.resources": {"tictactoe", "tools"},  # in a checkout it has them built
    "tictactoe": SHARED | HEAVY | {"engine.app", "tictactoe.resources"},
    "tools": SHARED | HEAVY | {"engine.app", "engine.features", "tictactoe", "tictactoe.resources"},
}
BROWSER = {"js", "jsffi", "pyscript", "pyodide", "pyodide_js"}
OUTSIDE_WORLD = {"time", "random", "secrets", "os", "socket", "asyncio", "pickle"}
SOURCES = [
    ROOT / "main.py",
    *(f for d in ("engine", "page", "tictactoe", "tools") for f in ROOT.glob(f"{d}/**/*.py")),
]
LATE = [name for name, entry in FEATURES.items() if not entry.is_built_in]


def layer_of(module):
    return next((layer for layer in MAY_IMPORT if f"{module}.".startswith(f"{layer}.")), None)


def test_imports_point_one_way():
    wrong = [
        (module_of(file), module)
        for file in SOURCES
        for module in imported_modules(file)
        if layer_of(module) not in (None, layer_of(module_of(file)))
        and layer_of(module) not in MAY_IMPORT[layer_of(module_of(file))]
    ]
    assert {importer for importer, _module in wrong} == {"engine.app.manifest"}


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_imports_only_the_built_in_ones_and_the_public_names_of_those_it_needs(name):
    allowed = set()
    for needed in FEATURES[name].loads_first:
        package = f"engine.features.{FEATURES[needed].folder}"
        public = getattr(importlib.import_module(package), "__all__", ())
        allowed |= {package, *(f"{package}.{each}" for each in public)}
    folder = FEATURES[name].folder
    imported = set().union(*map(imported_modules, ROOT.glob(f"engine/features/{folder}/**/*.py")))
    others = {
        m for m in imported if re.match(rf"engine\.features\.(?!({folder}|play|offline)\b)", m)
    }
    assert {module for module in others if ".panels" not in module} <= allowed  # those are types


def test_no_feature_looks_another_up():
    """It is handed those that it needs, or awaits `App.load`."""
    files = ROOT.glob("engine/features/**/*.py")
    assert [file for file in files if "app.features" in file.read_text(encoding="utf-8")] == []


def test_only_the_page_knows_the_browser_and_the_engine_knows_no_outside():
    forbidden = {"engine": BROWSER | OUTSIDE_WORLD, "tictactoe": BROWSER, "tools": BROWSER}
    wrong = [
        (module_of(file), module)
        for file in SOURCES
        for module in imported_modules(file) & forbidden.get(file.relative_to(ROOT).parts[0], set())
    ]
    # A bot's own `random` is seeded and watched there, and it is given its own folder.
    wrong = [
        pair for pair in wrong if not (layer_of(pair[0]) == "engine.bots" and pair[1] == "random")
    ]
    assert wrong == [("engine.bots.folder", "os")]


def test_no_property_is_read_through_super():
    """MicroPython would give the property itself, which is always true."""
    read = r"super\(\)\.\w+\b(?!\()"
    assert [file for file in SOURCES if re.search(read, file.read_text(encoding="utf-8"))] == []


def test_the_page_itself_can_run_no_bot():
    on_page = {module_of(file) for files in page_bundles().values() for file in files}
    assert "engine.bots.arena" in on_page and "engine.bots.script" not in on_page


def test_the_first_load_holds_no_feature():
    bundles = page_bundles()
    assert set(bundles) == {"engine", "page", *LATE, *named_by_games("search_tree", "tablebase")}
    assert [file for file in bundles["engine"] | bundles["page"] if file.parent.name in LATE] == []


def loaded_with(name):
    return page_bundles().get(name, set()).union(*map(loaded_with, FEATURES[name].loads_first))


@pytest.mark.parametrize("name", ["matchup", *LATE])
def test_a_feature_comes_with_the_adapter_of_every_effect_that_it_uses(name):
    files = page_bundles()["engine"] | page_bundles()["page"] | loaded_with(name)
    sources = [
        file for file in files if file.suffix == ".py" and file.is_relative_to(ROOT / "engine")
    ]
    calls = "".join(file.read_text(encoding="utf-8") for file in sources)
    called = set(re.findall(r"(?<!class )\b([A-Z]\w*)\(", calls))
    used = [path for effect, path in performers().items() if effect in called]
    adapters = {"page." + path.rpartition(".")[0] for path in used}
    assert len(adapters) > 5 and adapters <= set(map(module_of, files))


def test_the_page_performs_every_effect_and_no_other():
    loaded_app()  # which imports them all
    assert set(performers()) == {
        e.__name__ for e in subclasses(Effect) if e not in (Request, Cancel)
    }
    for effect, path in performers().items():
        *module, function = path.split(".")
        source = ROOT.joinpath("page", *module).with_suffix(".py").read_text(encoding="utf-8")
        assert re.search(rf'^def {function}\(\w+: "[^"]*\b{effect}\b', source, re.MULTILINE)

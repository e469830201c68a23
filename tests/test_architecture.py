"""Imports point one way, and the engine touches nothing outside itself."""

from tools.checkout import ROOT
from tools.site.bundles import imported_modules, page_bundles

BASICS = {"engine.chance", "engine.documents", "engine.rules"}
SHARED = BASICS | {"engine.players", "engine.rating"}
HEAVY = {"engine.search", "engine.evolution", "engine.qr"}
PAGE = SHARED | {"engine.app", "engine.remote", "page"}
MAY_IMPORT = {
    "engine.chance": set(),
    "engine.documents": set(),
    "engine.rules": set(),
    "engine.players": BASICS,
    "engine.rating": BASICS,
    "engine.remote": BASICS,
    "engine.app": SHARED | {"engine.remote"},
    "engine.search": SHARED,
    "engine.evolution": SHARED,
    "engine.qr": BASICS,
    "page.worker": HEAVY,
    "page": PAGE,
    "main": {"page"},
    "tools": SHARED | HEAVY | {"engine.app"},
}
BROWSER = {"js", "jsffi", "pyscript", "pyodide", "pyodide_js"}
OUTSIDE_WORLD = {"time", "datetime", "random", "secrets", "os", "socket", "asyncio", "pickle"}
SOURCES = [
    ROOT / "main.py",
    *(f for d in ("engine", "page", "tools") for f in ROOT.glob(f"{d}/**/*.py")),
]


def layer_of(module):
    return next((layer for layer in MAY_IMPORT if f"{module}.".startswith(f"{layer}.")), None)


def module_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts)


def test_imports_point_one_way():
    wrong = [
        (module_of(file), module)
        for file in SOURCES
        for module in imported_modules(file)
        if layer_of(module) not in (None, layer_of(module_of(file)))
        and layer_of(module) not in MAY_IMPORT[layer_of(module_of(file))]
    ]
    assert wrong == []


def test_only_the_page_knows_the_browser_and_the_engine_knows_no_outside():
    forbidden = {"engine": BROWSER | OUTSIDE_WORLD, "tools": BROWSER}
    wrong = [
        (module_of(file), module)
        for file in SOURCES
        for module in imported_modules(file) & forbidden.get(file.relative_to(ROOT).parts[0], set())
    ]
    assert wrong == []


def test_the_first_load_holds_no_feature():
    bundles = page_bundles()
    features = set(bundles) - {"core"}
    assert features >= {"coach", "evolving", "remote", "backup"}
    assert [file for file in bundles["core"] if file.parent.name in features] == []

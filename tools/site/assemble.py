"""Assembles the site in memory.

Every file that code loads sits in a folder named for its version: app-HASH for ours, and
runtime/NAME-VERSION for the others. So no cache, the browser's or a host's, can mix two versions.
"""

import base64
import hashlib
import json
import re
import tomllib
from pathlib import Path

from ..checkout import ROOT
from .bundles import bundle_files
from .folder import Site
from .licences import licence_notices
from .runtimes import runtime_files

STATIC = ROOT / "page" / "static"
_HEAVY = ("runtime/pyodide", "runtime/wheels")
_FIRST_LOAD = (
    "pyscript.js",
    "main.py",
    "pyscript.toml",
    "engine.tgz",
    "page/bundles.py",
    "bundles/page.json",
)


def assemble(stamp: str = "") -> Site:
    """The whole site. A different `stamp` makes a different version from the same sources."""
    site, names = runtime_files()
    loader, page, service_worker = map(
        _read, (STATIC / "loader.js", ROOT / "index.html", STATIC / "sw.js")
    )
    app = {
        "main.py": _read(ROOT / "main.py"),
        "page/bundles.py": _read(ROOT / "page" / "bundles.py"),
        "pyscript.toml": _fill(_read(ROOT / "pyscript.toml"), names),
        "pyscript.js": _fill(_read(STATIC / "pyscript.js"), names),
        "worker.js": _fill(_read(STATIC / "worker.js"), names),
        "styles.css": "\n".join(map(_read, sorted(STATIC.glob("styles/*.css")))),
    }
    files = {path: text.encode() for path, text in app.items()} | bundle_files()
    version = hashlib.sha256(repr([files, loader, page, stamp]).encode()).hexdigest()[:12]
    names["app"] = f"app-{version}"

    site |= {f"{names['app']}/{path}": data for path, data in files.items()}
    site |= {f"icons/{icon.name}": icon.read_bytes() for icon in STATIC.glob("icons/*")}
    site["manifest.webmanifest"] = _read(STATIC / "manifest.webmanifest").encode()
    site["licences.txt"] = licence_notices().encode()
    inlined = {
        "loader": loader,
        "loader_hash": _integrity(loader.encode()),
        "preloads": _preloads(site, names),
        "plugins": json.dumps({"plugins": tomllib.loads(app["pyscript.toml"])["plugins"]}),
    }
    site["index.html"] = _fill(page, names | inlined).encode()

    hashes: dict[str, dict[str, str]] = {"light": {}, "heavy": {}}
    for path in sorted(site):
        hashes["heavy" if path.startswith(_HEAVY) else "light"][path] = _integrity(site[path])
    site["sw.js"] = _fill(service_worker, names | {"files": json.dumps(hashes, indent=1)}).encode()
    return site


def _preloads(site: Site, names: dict[str, str]) -> str:
    """PyScript finds its files one after another; naming them here fetches them all at once."""
    folders = (names["pyscript"], names["micropython"])
    # PyScript loads the small one of its two TOML readers.
    spare_reader = max((p for p in site if "/toml-" in p), key=lambda path: len(site[path]))
    paths = sorted(path for path in site if path.startswith(folders) and path != spare_reader)
    paths += [f"{names['app']}/{path}" for path in _FIRST_LOAD]
    return "\n  ".join(
        f'<link rel="modulepreload" href="{path}">'
        if path.endswith(".js")
        else f'<link rel="preload" href="{path}" as="fetch" crossorigin>'
        for path in paths
    )


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _fill(template: str, values: dict[str, str]) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], template)


def _integrity(contents: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(contents).digest()).decode()

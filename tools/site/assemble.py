"""Assembles the site in memory.

Every file that code loads sits in a folder named for its version: app-HASH for ours, and
runtime/NAME-VERSION for the others. So no cache, the browser's or a host's, can mix two versions.
"""

import hashlib
import json
import tomllib

from tictactoe.site.folder import Site, integrity
from tictactoe.site.preview import PICTURE

from ..checkout import ROOT
from ..languages.catalogs import TRANSLATED
from ..languages.markup import SPOKEN_ATTRIBUTES
from .esbuild import bundled, minified
from .languages import catalog_files, catalog_of, directions, manifest_files, no_script_notices
from .licences import licence_notices
from .packing import bundle_files
from .runtimes import lock_file, runtime_files
from .sandbox import session_script
from .templates import STATIC, compact, fill, read
from .worker_files import engine_parts, game_archives, library_parts

_FIRST_FILES = ("main.py", "pyscript.toml", "engine.tgz", "page.bin")


def assemble(stamp: str = "") -> Site:
    """The whole site. A different `stamp` makes a different version from the same sources."""
    site, names = runtime_files()
    micropython = f"{names['micropython']}/micropython.js"  # its makers leave its names long
    site[micropython] = minified(site[micropython].decode()).encode()
    # The service worker is not told of it, so it is downloaded only by those who invite or join.
    trystero, room = _library("trystero", "room.js")
    codemirror, editor = _library("codemirror", "editor.js")
    large = library_parts() | engine_parts()
    parts = {name: [(path, len(part)) for path, part in large[name].items()] for name in large}
    for_worker = {"parts": json.dumps(parts), "lock_file": json.dumps(lock_file())}
    for_worker = {"downloads": fill(read(STATIC / "downloads.js"), for_worker)}
    for_worker["interpreter"] = read(STATIC / "interpreter.js")
    for_worker["game_archives"] = json.dumps(game_archives())
    cell = read(STATIC / "sandbox-cell.js")
    bot = fill(read(STATIC / "sandbox-worker.js"), {"session": session_script()})
    for_sandbox = {"scripts": json.dumps([cell, bot]), "cell_hash": integrity(cell.encode())}
    too_old, loader, page, service_worker = map(
        read, (STATIC / "too-old.js", STATIC / "loader.js", ROOT / "index.html", STATIC / "sw.js")
    )
    for_language = {"directions": directions(), "spoken_attributes": SPOKEN_ATTRIBUTES}
    language = fill(
        read(STATIC / "language.js"), {k: json.dumps(v) for k, v in for_language.items()}
    )
    app = {
        "main.py": read(ROOT / "main.py"),
        "pyscript.toml": fill(read(ROOT / "pyscript.toml"), names),
        "pyscript.js": minified(fill(read(STATIC / "pyscript.js"), names)),
        "worker.js": fill(read(STATIC / "worker.js"), names | for_worker),
        "sandbox.html": fill(read(STATIC / "sandbox.html"), for_sandbox),
        "sandbox.js": fill(read(STATIC / "sandbox.js"), names | for_worker | for_sandbox),
        "editor.js": editor,
        "room.html": read(STATIC / "room.html"),
        "room.js": room,
        "styles.css": minified("\n".join(map(read, sorted(STATIC.glob("styles/*.css")))), "css"),
    }
    files = {path: text.encode() for path, text in app.items()} | bundle_files()
    for code in TRANSLATED:
        files |= catalog_files(catalog_of(code))
    sources = [files, too_old, language, loader, page, service_worker, stamp]
    names["app"] = "app-" + hashlib.sha256(repr(sources).encode()).hexdigest()[:12]

    site |= {f"{names['app']}/{path}": data for path, data in files.items()}
    first = [f"{names['micropython']}/micropython.wasm"]
    first += [f"{names['app']}/{path}" for path in _FIRST_FILES]
    loader = fill(loader, {"first_files": json.dumps(first)})
    scripts = {
        "too_old": minified(too_old, target="es5"),
        "language": minified(language, target="es2017"),
        "loader": minified(loader),
    }
    inlined = scripts | {
        "script_hashes": " ".join(f"'{integrity(each.encode())}'" for each in scripts.values()),
        "no_script": no_script_notices(),
        "preloads": _preloads(site, names),
        "plugins": json.dumps({"plugins": tomllib.loads(app["pyscript.toml"])["plugins"]}),
    }
    site["index.html"] = fill(compact(page), names | inlined).encode()

    heavy = {path: site.pop(path) for path in list(site) if path.startswith(names["pyodide"])}
    heavy |= {path: part for each in library_parts().values() for path, part in each.items()}
    heavy |= codemirror
    # An update always brings these, so a worker that could start offline still can.
    site |= {path: part for each in engine_parts().values() for path, part in each.items()}
    groups = {"light": site, "heavy": heavy, "extra": _extras()}
    hashes = {
        name: {path: integrity(data) for path, data in group.items()}
        for name, group in groups.items()
    }
    service_worker = fill(service_worker, names | {"files": json.dumps(hashes, indent=1)})
    # For hosts that refuse types of file that they do not know.
    twins = {f"{path}.txt": site[path] for path in site if path.endswith((".py", ".toml"))}
    # Only chat apps fetch the picture, so the service worker is not told of that either.
    not_kept = twins | trystero | {PICTURE: (STATIC / PICTURE).read_bytes()}
    return site | heavy | groups["extra"] | not_kept | {"sw.js": service_worker.encode()}


def _library(name: str, script: str) -> tuple[Site, str]:
    """A script of ours in one file with its library, and the line that imports that file. It is
    outside the app's folder, so that an update downloads it again only if it has changed."""
    code = bundled(read(STATIC / script)).encode()
    path = f"runtime/{name}-{hashlib.sha256(code).hexdigest()[:8]}/{script}"
    return {path: code}, f'import "../{path}";\n'


def _extras() -> Site:
    icons = {f"icons/{icon.name}": icon.read_bytes() for icon in sorted(STATIC.glob("icons/*"))}
    manifest = read(STATIC / "manifest.webmanifest")
    texts = {"manifest.webmanifest": manifest.encode(), "licences.txt": licence_notices().encode()}
    return icons | texts | manifest_files(manifest)


def _preloads(site: Site, names: dict[str, str]) -> str:
    """PyScript finds its modules one after another; naming them here fetches them all at once."""
    folders = (names["pyscript"], names["micropython"], names["app"] + "/pyscript.js")
    # PyScript loads the small one of its two TOML readers.
    spare_reader = max((p for p in site if "/toml-" in p), key=lambda path: len(site[path]))
    modules = [path for path in site if path.startswith(folders) and path.endswith(".js")]
    return "\n  ".join(
        f'<link rel="modulepreload" href="{path}">' for path in sorted({*modules} - {spare_reader})
    )

"""Compiles each PO file into what the page fetches: the first load's messages, and the rest."""

import functools
import html
import json
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog

from engine.app.languages import LANGUAGES
from tictactoe.site.folder import Site

from ..checkout import ROOT
from ..languages.catalogs import COUNTS, TRANSLATED, form_numbers, forms_of, read
from .bundles import page_bundles

_NO_SCRIPT = "This game runs Python in your browser, which needs JavaScript switched on."

catalog_of = functools.cache(read)


def directions() -> dict[str, str]:
    return {code: Locale.parse(code).text_direction for code, _name in LANGUAGES}


def catalog_files(catalog: Catalog) -> Site:
    bundles = page_bundles()
    first_load = {ROOT / "index.html", *ROOT.glob("page/static/*.js")}
    first_load |= bundles["engine"] | bundles["page"]
    first = _compiled(catalog, first_load)
    rest = {key: text for key, text in _compiled(catalog).items() if key not in first}
    code = catalog.locale_identifier
    return {f"languages/{code}.json": _json(first), f"languages/{code}-rest.json": _json(rest)}


def manifest_files(english: str) -> Site:
    """An installed game takes its name from one of these."""
    manifest, files = json.loads(english), {}
    for code in TRANSLATED:
        messages = _compiled(catalog_of(code))
        words = {
            k: messages.get(manifest[k], manifest[k]) for k in ("name", "short_name", "description")
        }
        words |= {"lang": code, "dir": directions()[code]}
        files[f"manifest-{code}.webmanifest"] = _json(manifest | words)
    return files


def no_script_notices() -> str:
    """With no JavaScript the language cannot be told, so that notice is given in every one."""
    notices = {code: _compiled(catalog_of(code)).get(_NO_SCRIPT, "") for code in TRANSLATED}
    return "".join(
        f'<p class="problem" lang="{code}" dir="auto">{html.escape(text)}</p>'
        for code, text in notices.items()
    )


def _compiled(catalog: Catalog, used_in: set[Path] | None = None) -> dict[str, str]:
    """A plural's key ends in the name that Intl.PluralRules has for the form."""
    form_name = Locale.parse(catalog.locale_identifier).plural_form
    numbers = {form_name(count): n for count, n in zip(COUNTS, form_numbers(catalog))}
    messages = {}
    for message in catalog:
        is_used = used_in is None or any(ROOT / file in used_in for file, _ in message.locations)
        if message.id and is_used and not message.fuzzy:
            forms = forms_of(message)
            if isinstance(message.id, str):
                messages[message.id] = forms[0]
            else:
                messages |= {f"{message.id[0]}|{name}": forms[n] for name, n in numbers.items()}
    return {key: text for key, text in messages.items() if text}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()

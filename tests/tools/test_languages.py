"""The PO files are whole and current, and what would make them otherwise is caught."""

import ast
import io
import json

import pytest

from engine import text
from tests.support.languages import Compiled, pseudo_catalog
from tools.languages import catalogs, markup, titles
from tools.languages.catalogs import TRANSLATED, faults, read
from tools.languages.extraction import sources, template
from tools.site.languages import catalog_files, manifest_files, no_script_notices

MOVES = ("{count} move", "{count} moves")


@pytest.mark.parametrize("code", TRANSLATED)
def test_each_language_is_whole_and_current(code):
    """If this fails, ./run translate brings the files up to date."""
    assert list(faults(read(code))) == []


def test_babel_finds_every_message_in_the_python():
    """It overlooks one that is inside the arguments of another, or inside an f-string."""
    calls = [
        node
        for file in sources()
        if file.suffix == ".py"
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "N_", "ngettext", "Nn_")
    ]
    messages = [call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)]
    assert len(messages) > 1000 and [each for each in messages if each not in template()] == []


def test_markup_gives_its_words_and_not_its_code():
    page = """<p title="x" aria-label="Board"> Your turn <b>a1</b> <code>board.turn</code></p>
    <input placeholder="wss://host" translate="no"><meta name="viewport" content="width=1">
    <p data-sentence>Press <kbd>Esc</kbd> or <kbd>R</kbd>.</p><script>let words</script>"""
    found = [(words, notes) for _, _, words, notes in markup.extract(io.BytesIO(page.encode()))]
    sentence = ("Press {0} or {1}.", ["{0} is Esc; {1} is R"])
    assert found == [("Board", []), ("Your turn", []), sentence]


@pytest.mark.parametrize(
    ("key", "translation", "fault"),
    [
        ("Undo", "", "is not translated"),
        (MOVES[0], ("ж", ""), "is not translated"),
        ("Streak {n}", "ж", "has the wrong placeholders"),
        ("Streak {n}", "ж {m}", "has the wrong placeholders"),
        ("Streak {n}", "ж {n", "has the wrong placeholders"),
        ("Streak {n}", "ж {n:x}", "has the wrong placeholders"),
        ("Undo", "ж {}", "has the wrong placeholders"),
        (MOVES[0], ("{count} ж", "ж"), "has the wrong placeholders"),
    ],
)
def test_a_bad_entry_is_a_fault(key, translation, fault):
    catalog = pseudo_catalog("de")
    catalog[MOVES[0]].string = ("ж", "{count} ж")  # one may be spelt out
    catalog[key].string = translation
    assert list(faults(catalog)) == [f"{catalog[key].id!r} {fault}"]


def test_a_missing_fuzzy_stale_or_moved_entry_is_a_fault():
    catalog = pseudo_catalog("de")
    catalog.delete("Undo")
    catalog["Hint"].flags.add("fuzzy")
    catalog["Values"].locations = [("page/screens/lab/markup.html", None)]
    catalog.add("Take a nap", "ж")
    assert list(faults(catalog)) == [
        "'Take a nap' is no longer used",
        "'Undo' is not translated",
        "'Hint' is not translated",
        "'Values' has moved to another file",
    ]


def test_translate_starts_a_language_and_mends_its_file(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(catalogs, "TRANSLATED", ["fr"])
    monkeypatch.setattr(catalogs, "po_file", lambda code: tmp_path / f"{code}.po")
    monkeypatch.setattr(titles, "TITLES_FILE", tmp_path / "titles.txt")
    titles.TITLES_FILE.write_text('{"Klassisch": "classic"}')
    assert catalogs.update() == 1
    assert "fr.po: 'Undo' is not translated" in capsys.readouterr().err
    catalog = pseudo_catalog("de")
    catalog.add("Take a nap", "ж")
    catalog["Values"].locations = []
    catalogs.write(catalog, tmp_path / "fr.po")
    assert catalogs.update() == 0 and read("fr")["Values"].string == "жжжжжж"
    keys = json.loads(titles.TITLES_FILE.read_bytes())
    assert (keys["Klassisch"], keys["Classic"], keys["4×4 жжжжжжж"][:3]) == (
        "classic",
        "classic",
        "4x4",
    )


def test_a_file_saved_on_windows_is_read_and_another_encoding_is_named(monkeypatch, tmp_path):
    source = catalogs.po_file("de").read_text(encoding="utf-8")
    monkeypatch.setattr(catalogs, "po_file", lambda code: tmp_path / "de.po")
    (tmp_path / "de.po").write_text(source, encoding="utf-8-sig", newline="\r\n")
    assert list(faults(read("de"))) == []
    (tmp_path / "de.po").write_text(source, encoding="utf-16")
    with pytest.raises(ValueError, match="de.po is not a PO file in UTF-8"):
        read("de")


def test_the_first_load_gets_only_its_own_messages():
    first, rest = map(json.loads, catalog_files(read("de")).values())
    assert {"Your turn", "Undo", "Not loaded"} <= set(first) and "Fitness" in rest
    assert not set(first) & set(rest) and len(first) < len(rest) / 3


def test_arabic_has_six_forms_and_keeps_other_scripts_in_order(monkeypatch):
    monkeypatch.setattr(text, "language", Compiled(read("ar")))
    forms = read("ar")[MOVES[0]].string
    for form, count in zip(forms, (0, 1, 2, 3, 11, 100), strict=True):
        assert text.ngettext(*MOVES, count) == form.format(count=count)
    assert "\u2066b2 a1\u2069" in text._("Try {square}.", square="b2 a1")


def test_chinese_joins_sentences_and_lists_in_its_own_way(monkeypatch):
    monkeypatch.setattr(text, "language", Compiled(read("zh")))
    assert text.paragraph(text.sentence("好"), "", text.sentence("好！")) == "好。好！"
    assert " " not in text.listed(["a1", "b2"])


def test_the_installed_name_and_the_notice_without_javascript_are_translated():
    english = {"name": "Tic-tac-toe", "short_name": "Tic-tac-toe", "description": "", "scope": "./"}
    chinese = json.loads(manifest_files(json.dumps(english))["manifest-zh.webmanifest"])
    assert (chinese["name"], chinese["lang"], chinese["scope"]) == ("井字棋", "zh", "./")
    assert no_script_notices().count("JavaScript") == len(TRANSLATED)

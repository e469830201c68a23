"""Stray characters are mended, and code that Python accepts keeps its meaning."""

import ast
import io
import tokenize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.bots.strays import find_strays
from engine.features.bots.store import STARTERS, starter
from tools.checkout import ROOT

FILES = ["engine/bots/strays.py", "engine/spreadsheet.py", "engine/text.py"]
REAL = [(ROOT / name).read_text("utf-8") for name in FILES] + [starter(n) for n, _ in STARTERS]


def result_of(work):
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def mended(pasted, before="", after=""):
    start = len(before.encode())
    strays = result_of(find_strays(before + pasted + after, start))
    return result_of(strays.mended(start, start + len(pasted.encode())))


def meaning(source):
    try:
        return ast.dump(ast.parse(source))
    except SyntaxError:
        return None


@pytest.mark.parametrize(
    ("pasted", "right"),
    [
        ("if a[“b2”] == “”:", 'if a["b2"] == "":'),
        ("‘don’t’, “it’s”, ‘“’, „a“", "'don’t', \"it’s\", '“', \"a\""),
        ('a["b2”]\na[“b2"]\n\'c’', 'a["b2"]\na["b2"]\n\'c\''),
        ('“””One\n\t— “two” "””', '"""One\n\t— “two” """'),
        ('"""One”””\nx = −1', '"""One"""\nx = -1'),
        ("“a \\” – b”", '"a \\" – b"'),
        ("f“{a[‘b’]:—^{n − 1}} – {{“", "f\"{a['b']:—^{n - 1}} – {{\""),
        ('f"{a["–"] – 1} – {b:\'>3}" – 1', 'f"{a["–"] - 1} – {b:\'>3}" - 1'),
        ("\ufeffif a:\n\xa0 \xa0 re\u200btu\xadrn\u2009b", "if a:\n    return b"),
        ("f（a，１２）【0】。b ＃ 好，“", "f(a,12)[0].b # 好，“"),
        ("a ≤ b – c × 2 ≠ …", "a <= b - c * 2 != ..."),
        ("if a:\n\tb = [\n\t\t1]\n\t# c\td", "if a:\n    b = [\n        1]\n    # c\td"),
        ("if a:\n\xa0\tb\n    c", "if a:\n    b\n    c"),
        ("if a:\n    if b:\n\tc\n    d", "if a:\n    if b:\n        c\n    d"),
        ("if a:\n  if b:\n\t\tc\n\td", "if a:\n  if b:\n    c\n  d"),
    ],
)
def test_strays_are_mended(pasted, right):
    assert mended(pasted) == right


@pytest.mark.parametrize(
    ("before", "after"),
    [('x = "', '"'), ("x = '''\n", "'''"), ("# ", ""), ('print("', ""), ("x = “", "”")],
)
def test_nothing_is_mended_that_lands_in_a_string_or_a_comment(before, after):
    pasted = "\ta\xa0– ‘b’，" if "“" in before else "\ta\xa0– “b”，"
    assert mended(pasted, before, after) == before + pasted + after


def test_only_what_was_pasted_is_mended_but_for_tabs_which_must_all_fit():
    assert mended("−2", "a = −1 + ", " − 3") == "a = −1 + -2 − 3"
    assert mended("\tc\n", "if a:\n\tb\n", "\td") == "if a:\n    b\n    c\n    d"
    assert mended("−c", "if a:\n\tb + ") == "if a:\n\tb + -c"


def test_tabs_are_refused_only_where_python_refuses_them():
    assert not result_of(find_strays("if a:\n\tb\nif c:\n    d")).refused()
    assert result_of(find_strays("if a:\n\tb\n    c")).refused() == [(6, 7, b"    ")]


def as_a_document_has_it(source):
    """With curly quotes, no-break spaces and minus signs, and tabs on every other line."""
    lines = source.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        (row, start), (last_row, end), text = token.start, token.end, token.string
        if token.type == tokenize.OP:
            text = text.replace("-", "−").replace(",", "，\xa0")
        elif token.type == tokenize.STRING and text[0] == '"' and text[1:-1].isascii():
            text = text if '"' in text[1:-1] else f"“{text[1:-1]}”"
        if row == last_row and text != token.string:
            lines[row - 1] = lines[row - 1][:start] + text + lines[row - 1][end:]
    for row, line in list(enumerate(lines))[::2]:
        if line.lstrip().startswith(("return ", "if ", "self.")):
            indent = len(line) - len(line.lstrip())
            lines[row] = "\t" * (indent // 4) + line.lstrip()
    return "\n".join(lines)


@pytest.mark.parametrize("source", REAL, ids=range(len(REAL)))
def test_a_real_file_is_left_alone_and_comes_back_from_a_document(source):
    assert mended(source) == source
    damaged = as_a_document_has_it(source)
    assert meaning(damaged) is None or damaged == source
    assert meaning(mended(damaged)) == meaning(source)


TEXT = st.lists(st.sampled_from([*"a \t\n#:{}\\'\"“”‘’—\xa0\u200b，", "{x}", '"""']), max_size=5)
STRINGS = st.builds(
    lambda prefix, quote, text: prefix + quote + "".join(text) + quote,
    st.sampled_from(["", "r", "f", "Rf", "a if"]),
    st.sampled_from(["'", '"', "'''", '"""']),
    TEXT,
)
VALUES = st.recursive(
    STRINGS | st.sampled_from(["a１＿", "é", "ａ", "1"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["[{},\n\t{}]", "{} \\\n\t+ {}", "f'''{{{}=:—^9}}“'''#{}", "{} # “{}"]),
        inner,
        inner,
    ),
    max_leaves=3,
)


@pytest.mark.filterwarnings("ignore:invalid escape", "ignore::SyntaxWarning")
@settings(max_examples=300)
@given(st.lists(VALUES, max_size=6))
def test_strings_and_names_that_python_accepts_keep_their_meaning(values):
    source = "if a:\n\tpass\n" + "".join(f"\t{v}\n" for v in values if meaning(f"if a:\n\t{v}\n"))
    assert meaning(mended(source)) == meaning(source) is not None


@settings(max_examples=300)
@given(st.lists(st.tuples(st.text(" \t\f", max_size=9) | st.just("\t\\\n"), st.booleans())))
def test_indentation_that_python_accepts_keeps_its_meaning(lines):
    source, indents = "", [""]
    for more, goes_deeper in lines:
        if goes_deeper:
            longer = f"{source}{indents[-1]}if a:\n{more}b\n"
        else:
            longer = f"{source}{indents[len(more) % len(indents)]}c\n"
        if meaning(longer):
            source, indents = longer, indents + [more] if goes_deeper else indents
    assert meaning(mended(source)) == meaning(source) and "\t" not in mended(source)


@given(st.lists(st.sampled_from([*"f\t\n#:{}()\\'\"“”‘’\u200b🐍"])).map("".join))
def test_any_text_can_be_mended_and_keeps_its_lines(text):
    assert mended(text).count("\n") == text.count("\n")

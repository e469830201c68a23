import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.documents import BadDocument, parse, read_file, salvage

LIMIT = 100_000
SAMPLE = {"piece": "🦄", "name": 'é "\\\n', "list": [0, -1.5e-3, True, None, {}]}
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(10**20), 10**20)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=12,
)


@given(values, st.booleans(), st.sampled_from([None, 2]))
def test_reads_what_python_writes(value, escaped, indent):
    assert parse(json.dumps(value, ensure_ascii=escaped, indent=indent), LIMIT) == value


@given(st.text('{}[]",:\\u0123-.eE truefalsn', max_size=14))
def test_accepts_nothing_that_python_refuses(text):
    value, fault = salvage(text, LIMIT)
    if not fault:
        assert value == json.loads(text)
    else:
        with pytest.raises(json.JSONDecodeError):
            json.loads(text)


@given(st.binary(max_size=40))
def test_any_bytes_are_read_or_refused(data):
    try:
        json.dumps(read_file(data, LIMIT))
    except BadDocument as error:
        assert str(error).startswith("it ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_as_editors_save_them(encoding):
    text = json.dumps(SAMPLE, ensure_ascii=False, indent="\t").replace("\n", "\r\n")
    assert read_file(text.encode(encoding), LIMIT) == SAMPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ('{"a":\n NaN}', "NaN stands where a finite number should on line 2"),
        ("[1 2]", "expected ,"),
        ("[1,]", "expected a value"),
        ("{} {}", "more text follows"),
        ("[" * 50_000, "nested deeper than the limit of 24"),
        (" " * LIMIT + "1", "larger than the limit of 100 KB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(BadDocument, match=cause):
        parse(text, LIMIT)


def test_a_cut_off_document_keeps_its_whole_values_only():
    value, fault = salvage('{"a": {"won": 12, "lost": 34', LIMIT)
    assert value == {"a": {"won": 12}}
    assert "cut off" in fault

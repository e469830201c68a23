import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.documents import BadDocument, Format, NewerVersion, parse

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


@given(st.binary(max_size=40))
def test_any_bytes_are_read_or_refused(data):
    try:
        json.dumps(parse(data, LIMIT))
    except BadDocument as error:
        assert str(error).startswith("it ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_as_editors_save_them(encoding):
    text = json.dumps(SAMPLE, ensure_ascii=False, indent="\t").replace("\n", "\r\n")
    assert parse(text.encode(encoding), LIMIT) == SAMPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ('{"a":\n NaN}', "NaN"),
        ("[1\n2]", "not valid JSON: .* on line 2"),
        ("[1,]", "not valid JSON"),
        ("{} {}", "not valid JSON"),
        ('{"a": {"won": 12', "cut off"),
        ("[" * 25 + "]" * 25, "nested deeper than the limit of 24"),
        ("[" * 50_000, "nested deeper than the limit of 24"),
        (" " * LIMIT + "1", "larger than the limit of 100 KB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(BadDocument, match=cause):
        parse(text, LIMIT)


def test_a_format_migrates_older_versions_in_order_and_refuses_others():
    steps = [lambda old: {"a": old["a"] + 1}, lambda old: {"a": old["a"] * 10}]
    kind = Format("sample", LIMIT, steps)
    assert [kind.read(f'{{"version": {n}, "a": 1}}')["a"] for n in (1, 2, 3)] == [20, 10, 1]
    with pytest.raises(NewerVersion):
        kind.read('{"version": 4}')
    for text in ("[]", "{}", '{"version": 0}', '{"version": true}'):
        with pytest.raises(BadDocument) as refusal:
            kind.read(text)
        assert not isinstance(refusal.value, NewerVersion)


def test_a_number_too_large_for_a_float_is_null():
    assert parse("[1e999, -1e999, 1.5]", LIMIT) == [None, None, 1.5]

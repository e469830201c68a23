import base64
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.backup import describe, read_backup, write_backup
from engine.documents import BadDocument

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "backup-1.json").read_text(encoding="utf-8")


def changed(**fields):
    return json.dumps(json.loads(VERSION_1) | fields).encode()


def test_version_1_opens_whole():
    sections, records = read_backup(VERSION_1.encode())
    texts = {name: value for name, value in records.items() if isinstance(value, str)}
    binary = {name: base64.b64encode(records[name]).decode() for name in records.keys() - texts}
    assert json.loads(write_backup(sections, texts, binary)) == json.loads(VERSION_1)
    assert describe(sections, records).startswith("18 finished games; a best streak of 7; 1 in")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_is_the_same(encoding):
    text = json.dumps(json.loads(VERSION_1), indent=4, sort_keys=True).replace("\n", "\r\n")
    assert read_backup(text.encode(encoding)) == read_backup(VERSION_1.encode())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format": "tictactoe-champion"}, "not a file of saved data"),
        ({"version": 2}, "newer version"),
        ({"saves_version": 2}, "newer version"),
        ({"version": "1"}, '"version" is missing or unknown'),
        ({"saves": []}, '"saves" is missing or damaged'),
        ({"saves": {"a": "x" * 600_000}}, "larger than the limit of 500 KB"),
        ({"binary_records": {"population/neat": "A"}}, "not valid Base64"),
        ({"text_records": {"saves": ""}}, "cannot be used"),
    ],
)
def test_a_refusal_names_the_cause(fields, cause):
    with pytest.raises(BadDocument, match=cause):
        read_backup(changed(**fields))


@given(
    st.sampled_from(sorted(json.loads(VERSION_1))),
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda inner: st.dictionaries(st.sampled_from(["scores", "run/neat", "won"]), inner),
        max_leaves=6,
    ),
)
def test_any_field_is_read_or_refused(field, value):
    try:
        assert "finished game" in describe(*read_backup(changed(**{field: value})))
    except BadDocument as error:
        assert str(error)

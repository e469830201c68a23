import pytest

from engine.app.pieces import BadPiece, check_pieces, is_emoji


@pytest.mark.parametrize("text", ["🦄", "❤️", "👍🏽", "👩‍👩‍👧‍👦", "🇳🇿", "7️⃣", "🏳️‍🌈", "⭐"])
def test_one_emoji(text):
    assert is_emoji(text)


@pytest.mark.parametrize(
    "text", ["", "a", "7", "🦄🌈", "🦄\u200d", "🇳", '"', "<b>", "🦄;", "\ufe0f"]
)
def test_anything_else(text):
    assert not is_emoji(text)


def test_an_empty_choice_is_the_drawn_mark():
    assert check_pieces(" 🦄 ", "") == {"X": "🦄", "O": "O"}
    assert check_pieces("x", "o") == {"X": "X", "O": "O"}


@pytest.mark.parametrize(("x", "o"), [("🦄", "🦄"), ("❤️", "❤"), ("O", "")])
def test_the_two_cannot_be_the_same(x, o):
    with pytest.raises(BadPiece):
        check_pieces(x, o)

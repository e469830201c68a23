import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.chance import Chance
from engine.names import clean_name
from engine.remote import OtherVersion, Refused
from engine.remote.channel import Channel
from engine.remote.codes import Bits, find_codes, write_code
from engine.remote.endpoint import read_description
from engine.remote.links import Invite, Play, Reply, fragment, read_link
from engine.remote.report import Report, Round
from engine.rules.catalog import all_games, make_game
from tests.support.headless import DESCRIPTION

FIXTURE = json.loads((Path(__file__).parents[1] / "fixtures" / "remote-1.json").read_bytes())
ENDPOINT = read_description(DESCRIPTION)
REPORT = Report("00c0ffee", 0, 0, Round(make_game("classic"), [4, 0, 8]), None, "Ann 🦄")
LINKS = (Play(REPORT), Invite(REPORT, 77, True, ENDPOINT), Reply(77, ENDPOINT))


def random_round(game, chance, length):
    moves, position = [], game.start
    while len(moves) < length and game.legal_moves(position):
        moves.append(chance.choice(game.legal_moves(position)))
        position = game.after(position, moves[-1])
    return Round(game, moves)


@given(st.sampled_from(all_games()), st.integers(0, 999), st.integers(0, 81), st.text(max_size=30))
def test_a_report_of_any_game_comes_through_a_link_unchanged(game, seed, length, name):
    chance = Chance(seed)
    current, previous = random_round(game, chance, length), random_round(game, chance, 81)
    report = Report("f00000a1", seed % 2, seed, current, previous if seed % 3 else None, name)
    link = "https://example.org/ttt1/" + fragment(Play(report))
    assert read_link(link).report.data() == report.data()
    assert len(link) < 500


@given(st.sampled_from(LINKS), st.data())
def test_codes_survive_chat_apps(sent, data):
    text = sent.code()
    litter = st.sampled_from([" ", "\r\n", "\n> ", "-\n", "\u00a0", "\u200b", "\u00ad", "*", "%20"])
    for place in sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=9)), reverse=True):
        text = text[:place] + data.draw(litter) + text[place:]
    around = st.sampled_from(["", '"', "“", "`", "<", "Matt t 10:32 ", " ttt2 ", " 🦄 thanks!"])
    text = data.draw(around) + text + data.draw(around)
    assert read_link(data.draw(st.sampled_from([text, text.upper()]))).code() == sent.code()


@pytest.mark.parametrize("sent", LINKS, ids=lambda sent: sent.name)
def test_any_cut_or_changed_character_is_noticed(sent):
    code = sent.code()
    for place in range(len(code)):
        with pytest.raises(Refused, match="cut short" if place > 7 else None):
            read_link(code[:place])
        with pytest.raises(Refused):
            read_link(code[:place] + ("a" if code[place] != "a" else "b") + code[place + 1 :])


@given(*[st.from_regex(ids, fullmatch=True) for ids in ("[0-9a-f]{10}", "([0-9a-f]{5})?")])
def test_a_link_names_its_two_ends_unless_that_part_is_damaged(sender, recipient):
    def ends(text):
        report = read_link(text).report
        return report.sender, report.recipient

    report = Report("00c0ffee", 0, 0, REPORT.current, None, REPORT.name, sender, recipient)
    code = Play(report).code()
    assert ends(code) == (sender, recipient)
    assert ends(f"Try this: #play={code[:5]}\n> {code[5:].upper()}.") == (sender, recipient)
    assert ends(("b" if code[0] == "a" else "a") + code[1:]) == ("", "")
    assert code.endswith(LINKS[0].code())  # which is all that earlier releases look for


def test_refusals_name_their_cause():
    with pytest.raises(OtherVersion):
        read_link("ttt2" + LINKS[0].code()[4:])
    with pytest.raises(Refused, match="longer than the limit"):
        read_link("ttt1" * 10**6)
    with pytest.raises(Refused, match="no link or code"):
        read_link("hello")
    cheat = Report("00c0ffee", 0, 0, Round(make_game("classic")))
    cheat.current.moves = (4, 4)
    with pytest.raises(Refused, match=r"illegal move, move 2 \(b2\): that square is taken"):
        read_link(Play(cheat).code())


@settings(max_examples=400)
@given(st.sampled_from(LINKS), st.sampled_from("pnrx"), st.lists(st.integers(0, 999), max_size=4))
def test_any_bits_under_a_sound_checksum_are_refused_or_read_whole(sent, kind, flips):
    own_kind, bits = find_codes(sent.code())[0]
    for flip in flips:
        bits.value ^= 1 << flip % bits.count
    try:
        read = read_link(write_code(own_kind if len(flips) % 4 else kind, bits))
    except Refused:
        return
    assert read_link(read.code()).code() == read.code()


@given(st.text(alphabet="t1pnr0az %é\ud800", max_size=60) | st.text())
def test_any_text_is_refused_without_a_crash(text):
    with pytest.raises(Refused):
        read_link(text)


def test_bits_beyond_a_links_end_are_refused():
    _, bits = find_codes(LINKS[2].code())[0]
    with pytest.raises(Refused, match="damaged"):
        read_link(write_code("r", Bits(bits.value << 9, bits.count + 9)))


def test_names_lose_only_what_cannot_be_shown():
    assert clean_name(" <b>Zoë</b> 👩‍🚀\n") == "<b>Zoë</b> 👩‍🚀"
    assert clean_name("a\u202eb\x00c\ud800") == "abc"
    assert clean_name("x" * 999) == "x" * 20


def test_version_1_still_opens():
    assert [read_link(FIXTURE[sent.name]).code() for sent in LINKS] == [
        sent.code() for sent in LINKS
    ]
    assert Channel().read(FIXTURE["message"]).data() == REPORT.data()

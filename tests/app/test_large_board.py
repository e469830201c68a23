"""A board with rows of two digits and more than 128 squares, through all that holds a move."""

import csv
import re
import textwrap

import pytest

import tictactoe
from engine.app.board.links import link_to
from engine.bots.arena import Bout, Schedule
from engine.bots.forfeit import Forfeit, move_in
from engine.bots.questions import question_at
from engine.chance import Chance
from engine.features.arena.tournament import Tournament
from engine.features.bots.checklist import _board
from engine.features.learn import exported
from engine.features.learn.opening import read_pasted
from engine.messages import Text
from engine.players.foresight import forced_wins
from engine.qr import encode
from engine.remote.channel import Channel
from engine.remote.endpoint import MAX_CANDIDATES, Endpoint
from engine.remote.links import Invite, read_link
from engine.remote.report import Report, Round
from engine.rules import MoveError, cell_name, format_moves, game_from_key, make_game, parse_cell
from engine.rules.match import Match
from tests.support import arena
from tests.support.arena import arena_with, settled
from tests.support.friends import Player, connect, play_by_link, play_live
from tests.support.headless import Browser
from tests.support.variants import Wide, full_board, listed
from tictactoe.commands.move import _read

SITE = "https://example.org/a/"
LINK = SITE + "?game=wide#moves="
FULL = Match(Wide(), full_board(Wide()))
NAMES = format_moves(FULL.game, FULL.moves).split(",")
ALL = " ".join(NAMES)


@pytest.fixture(autouse=True, scope="module")
def game():
    yield from listed(Wide)


def read(text, key="wide"):
    match = read_pasted(text, make_game(key), Browser().new_tab().pairs)[0]
    return format_moves(match.game, match.moves, " ")


def test_every_square_has_one_name(game):
    names = [cell_name(game, cell) for cell in range(225)]
    assert (names[0], names[14], names[135], names[224]) == ("a1", "o1", "a10", "o15")
    assert [parse_cell(game, name.upper()) for name in names] == list(range(225))
    for name in ("p1", "a16", "a0", "a01", "a+1", "a1_0", "a١", "a"):
        with pytest.raises(MoveError, match="squares run from a1 to o15"):
            parse_cell(game, name)


@pytest.mark.parametrize(
    "text",
    [
        "h8o9j10o15",
        "H8 O9 J10 O15",
        "1. h8 o9 2. j10 o15 1-0",
        "1.h8 2.o9 3.j10 4.o15",
        "1) h8o9 2) j10o15",
        "Xh8 Oo9 Xj10 Oo15",
        "xh8oo9xj10oo15",
        "X: H8, O: O9, X: J10, O: O15. X to play",
        "ｈ８、ｏ９、ｊ１０、ｏ١٥",
        f"See {LINK}h8,o9,j10,o15, on move 5",
        f"<{LINK}h8o9j10o15>",
        f"{LINK}h8 o9 j10 o15",
        f"{LINK}h8,o9,j10,o15\n10:32",
    ],
)
def test_a_record_opens_as_people_write_it(text):
    assert read(text) == "h8 o9 j10 o15"


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("h8a16", "wide", r"move 2 \(a16\): not a square"),
        ("h8 a100", "wide", r"move 2 \(a100\): not a square"),
        (LINK + "h8,p10", "wide", r"move 2 \(p10\): not a square"),
        ("1.a12.b1", "wide", "2 may be a square or a move's number"),
        (LINK + "h8,j1\n2 more to come", "wide", "2 may be a move, or a word after the link"),
        ("Xh8 Xo9", "wide", "move 2 is marked X"),
        ("h8 " * 1300, "wide", "longer than 3600"),
        ("e5 a10", "ultimate", r"move 2 \(a10\): not a square"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(text, key, cause):
    with pytest.raises(MoveError, match=cause):
        read(text, key)


def test_on_a_small_board_o_is_still_only_a_side():
    assert read("x5o1", "classic") == "b2 a1"
    assert read(SITE + "?game=classic#moves=b2,a1\n2", "classic") == "b2 a1"


def test_a_link_survives_a_line_break_anywhere_in_its_moves():
    link = LINK + "h8,j10,o1,k11,o15"
    for at in range(len(LINK) + 1, len(link)):
        assert read(link[:at] + "\r\n" + link[at:]) == "h8 j10 o1 k11 o15", link[at:]


def test_a_whole_game_opens_in_every_form(game):
    numbered = "".join(f"{n + 1}. {'XO'[n % 2]}: {name}\r\n" for n, name in enumerate(NAMES))
    link = SITE + link_to(FULL)
    for text in ("".join(NAMES), numbered, link, link.replace(",", "%252C"), f"a,b,draw,{ALL}"):
        assert read(text) == ALL
    assert read("\n> ".join(textwrap.wrap(link, 71)), "classic") == ALL
    assert _read(game, ALL).result == "draw"


def test_a_drawn_position_picks_the_board_even_if_the_chosen_game_is_in_reverse():
    rows = "/".join("".join(FULL.marks()[at : at + 15]) for at in range(0, 225, 15))
    chosen, pairs = make_game("classic", misere=True), Browser().new_tab().pairs
    assert read_pasted(rows, chosen, pairs)[0].marks() == FULL.marks()


def test_a_whole_game_is_saved_backed_up_listed_and_exported(game, monkeypatch):
    tab = Browser().open("?game=wide&opponent=friend").play(" ".join(NAMES[:2]))
    texts = tab.browser.store.texts
    start, most = ",".join(NAMES[:2]), ",".join(NAMES[:-1])
    texts.update({key: text.replace(start, most) for key, text in texts.items()})
    assert tab.reload().place(NAMES[-1]).moves == ALL

    file = settled(tab.press("backup.export")).asked("Download")[-1].text.encode()
    tab = Browser().open().press("backup.import", file)
    tab.browser.run(until=lambda: tab.question)
    settled(settled(tab.answer()).go("?screen=learn&view=games"))
    assert "225 moves" in tab["past-games"]["rows"][0]["details"]

    monkeypatch.setattr(exported, "_titles", {"wide": game})
    for kind in ("txt", "csv"):
        text = settled(tab.press("screen.export", kind)).asked("Download")[-1].text
        assert read(text, "classic") == ALL
        with pytest.raises(MoveError, match="more than one game"):
            read(text * 9, "classic")
        if kind == "txt":
            assert read(textwrap.fill(text, 40, replace_whitespace=False), "classic") == ALL


def test_variations_are_kept_in_the_address():
    tab = Browser().open("?screen=learn&view=analysis&game=wide#moves=h8,o15,j10")
    tab.press("screen.step", "1").place("n14").place("o10")
    assert tab.address.endswith("#moves=h8,o15,j10&lines=1-n14-o10")
    assert Browser().open(tab.address).moves == "h8 n14 o10"


def test_friends_play_by_link_and_live():
    ann, bob = Player(1, query="opponent=remote&game=wide"), Player(2)
    play_by_link(ann, bob, "o15 j10")
    connect(ann, bob)
    play_live(ann, bob, "a15 o9")
    assert ann.reload().moves == bob.moves == "o15 j10 a15 o9"


def test_the_longest_report_fits_a_message_a_code_and_a_qr_code(game):
    rematch = (Round(game, [224]), Round(game, FULL.moves))
    report = Report("0123abcd", 1, 4095, *rematch, "🦄" * 20, "0123456789", "01234")
    candidates = [(0, 1, 2**128 - 1, 65535)] * MAX_CANDIDATES
    invite = Invite(report, 1, True, Endpoint("u" * 64, "p" * 64, 1, candidates))
    link = SITE + "#invite=" + invite.code()
    for told in (Channel().read(Channel().write(report, 10**9, "news")), read_link(link).report):
        assert (told.current.moves, told.previous.moves) == ((224,), FULL.moves)
    assert encode(Text(text=link), lambda: 0)["path"]


def test_the_arenas_record_holds_a_whole_game(game):
    tournament, bout = Tournament(Schedule(game, 2, 2, 0), ["a", "b"], []), Bout(game, 0, 1, 0)
    bout.match = FULL
    assert tournament.bout_of(tournament.record_of(bout)).match.moves == FULL.moves


def test_bots_play_in_the_arena_whose_results_are_saved():
    last = "def move(board):\n    return board.legal_moves[-1]\n"
    tab = arena_with([last, last.replace("-1", "-20")]).choose_game("wide").press("screen.run")
    text = arena.exported(settled(tab))
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["forfeit"] for row in rows] == ["", ""] and "o15" in rows[0]["moves"]
    assert arena.exported(settled(tab.reload())) == text


@pytest.mark.parametrize("cell", [225, True, 224.0, None])
def test_a_bots_reply_must_still_be_a_legal_cell(cell):
    assert move_in({"cell": 224}, [1, 224]) == 224
    with pytest.raises(Forfeit):
        move_in({"cell": cell}, [1, 224])


def test_the_library_plays_a_whole_game():
    def scripted(board):
        return NAMES[len(board.history)]

    table = tictactoe.arena({"a": scripted, "b": scripted}, "wide", games=2)
    assert table.csv().count(f"draw,{ALL}") == 2


def test_pictures_number_every_row(game):
    board, rows = tictactoe.Board("wide", "o15 a10"), [str(row) for row in range(1, 16)]
    lines = str(board).split("\n")
    assert lines[:2] == ["   a b c d e f g h i j k l m n o", " 1" + " ." * 15]
    assert (lines[10], lines[15]) == ("10 O" + " ." * 14, "15" + " ." * 14 + " X")
    assert re.findall(r">(\d+)</text>", board._repr_svg_()) == rows
    assert [row["name"] for row in _board(game, None)["rows"]] == rows


def test_the_environment_takes_every_action():
    env = tictactoe.env("wide")
    env.reset()
    for cell in FULL.moves:
        assert env.observe(env.agent_selection)["action_mask"][cell] == 1
        env.step(cell)
    assert all(env.terminations.values()) and env.unwrapped.board.result == "draw"


@pytest.mark.parametrize("key", ["4x4-line3", "5x5", "ultimate"])
def test_the_short_cut_to_a_bots_right_answers_finds_every_win_in_three(key):
    game, asked = game_from_key(key), 0
    for seed in range(12):
        chance, matches = Chance(seed), [Match(game)]
        while not matches[-1].result:
            matches.append(matches[-1].played(chance.choice(matches[-1].legal_moves())))
        match = matches[-2]
        if right := question_at(match).right.get("wins"):
            assert sorted(right) == forced_wins(game, match.position, 3)
            asked += 1
    assert asked

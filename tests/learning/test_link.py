"""The link that holds a network's table."""

import re

import pytest

from engine.base32 import DIGITS, checksum, digits_of
from engine.chance import Chance
from engine.documents import BadDocument, NewerVersion
from engine.learning.link import read_link, write_link
from engine.learning.positions import MOVES
from engine.players import ALGORITHMS, LEARNT_GAMES

_chance = Chance(1)
TABLE = [_chance.choice(moves) for moves in MOVES]
CODE = write_link("classic", "neat", 12, TABLE).removeprefix("#network=")


def sealed(version, body):
    code = DIGITS[version] + digits_of(len(body), 2) + body
    return code + checksum(code)


@pytest.mark.parametrize("game", LEARNT_GAMES)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_link_is_short_and_plain_and_holds_it_all(game, algorithm):
    lowest, highest = ([moves[end] for moves in MOVES] for end in (0, -1))
    for generation, table in ((0, lowest), (12, TABLE), (2**30 - 1, highest)):
        link = write_link(game, algorithm, generation, table)
        assert re.fullmatch("#network=[0-9a-z]{200,260}", link)
        read = read_link(link.partition("=")[2])
        assert (read.game_key, read.algorithm) == (game, algorithm)
        assert (read.generation, read.table) == (generation, table)


@pytest.mark.parametrize(
    "text",
    [CODE + ").", CODE + "。 have a go", CODE.upper(), CODE[:70] + "\r\n> " + CODE[70:]],
    ids=["bracket", "words", "capitals", "quoted"],
)
def test_it_survives_being_sent(text):
    assert read_link(text).table == TABLE


def test_every_cut_is_called_a_cut():
    for length in range(len(CODE)):
        with pytest.raises(BadDocument, match="cut short"):
            read_link(CODE[:length])


def test_a_wrong_letter_anywhere_is_damage():
    for place, old in enumerate(CODE):
        for new in {"z", "u", "2"} - {old}:
            with pytest.raises(BadDocument, match="damaged"):
                read_link(CODE[:place] + new + CODE[place + 1 :])


def test_a_sound_checksum_is_not_enough():
    body = CODE[3:-4]
    for code in (sealed(0, body), sealed(1, body[1:]), sealed(1, "z" * (len(body) - 2) + "00")):
        with pytest.raises(BadDocument, match="damaged"):
            read_link(code)
    for code in (sealed(2, "abc"), sealed(2, body * 2), sealed(1, body[:-2] + "z0")):
        with pytest.raises(NewerVersion):
            read_link(code)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("ultimate", "neat", 1, TABLE), "ultimate"),
        (("classic", "guess", 1, TABLE), "guess"),
        (("classic", "neat", -1, TABLE), "generation -1"),
        (("classic", "neat", 1, TABLE[1:]), "627 cells, not 626"),
        (("classic", "neat", 1, [0] * 627), "cell 0 is no move"),
    ],
)
def test_what_no_link_can_hold_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        write_link(*arguments)

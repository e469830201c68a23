"""The proof behind the name Unbeatable: every move that it may make, against every reply."""

from functools import cache

import pytest

from engine.chance import Chance
from engine.players.perfect import best_moves
from engine.rules import game_from_key, other_side, replay
from engine.rules.catalog import all_games
from engine.rules.symmetry import canonical, symmetries_of, transform
from engine.search.choice import perfect_choices
from engine.search.root import Timer, is_solved_outright
from engine.search.service import choose, search_for
from engine.work import finish
from tests.support.searching import random_game, ticking

SEARCHED = [game for game in all_games() if game.search_tree]
PROVEN_SIDES = {game.key: game.unbeatable_sides for game in SEARCHED if game.unbeatable_sides}
CLAIMS = [(key, side) for key, sides in PROVEN_SIDES.items() for side in sides]


def choices(game, position):
    return finish(perfect_choices(game, position, search_for(game), Timer(ticking(), 0)))


@pytest.mark.parametrize(("key", "side"), CLAIMS)
@pytest.mark.slow
def test_no_line_of_play_beats_it(key, side):
    game = game_from_key(key)
    always_wins = game.line == 3 and not game.is_small
    # Each half of a bitboard's eight images, looked up: the walk would spend most of its time here.
    turns = symmetries_of(game)
    low = [[transform(bits, turn) for turn in turns] for bits in range(1 << 13)]
    high = [
        [transform(bits << 13, turn) for turn in turns] for bits in range((game.full >> 13) + 1)
    ]
    seen = set()

    def images(bits):
        return map(int.__or__, low[bits & 0x1FFF], high[bits >> 13])

    def walk(position, our_turn):
        ours = position[0] if our_turn else position[1]
        if not game.misere and not always_wins and all(ours & line for line in game.line_masks):
            return  # every line is blocked
        least = min(zip(images(position[0]), images(position[1])))
        if least in seen:
            return
        seen.add(least)
        result = game.result(position)
        if result:
            assert result == side if always_wins else result != other_side(side), position
            return
        for cell in choices(game, position) if our_turn else game.legal_moves(position):
            walk(game.play(position, cell), not our_turn)

    walk(game.start, side == "X")
    assert len(seen) > 20


@pytest.mark.parametrize("key", PROVEN_SIDES)
def test_the_player_keeps_to_those_choices_on_any_clock_and_any_way_round(key):
    game = game_from_key(key)
    assert is_solved_outright(game)
    for seed in range(12):
        whole = random_game(game, seed)
        moves = whole[: seed % len(whole)]
        position = replay(game, moves)
        allowed = {
            canonical(symmetries_of(game), game.after(position, c))[0]
            for c in choices(game, position)
        }
        for turn in symmetries_of(game):
            turned = [turn[cell] for cell in moves]
            chance = Chance(seed + turn[1])
            request = {"game": key, "moves": turned, "seconds": chance.choice([0, 1]), "seed": seed}
            search_for.cache_clear()
            cell = finish(choose(request, ticking(chance.choice([0, 1000]))))["cell"]
            assert canonical(symmetries_of(game), replay(game, [*turned, cell]))[0] in allowed


def test_x_wins_vanishing_against_every_defence():
    game = game_from_key("vanishing")

    @cache
    def longest(position):
        if game.result(position):
            assert game.result(position) == "X"
            return 0
        is_ours = game.turn(position) == "X"
        moves = best_moves(game, position) if is_ours else game.legal_moves(position)
        return 1 + max(longest(game.after(position, cell)) for cell in moves)

    assert longest(game.start) == 13


def test_nothing_else_is_called_unbeatable():
    named = [
        (game.key, side) for game in all_games() for side in "XO" if side in game.unbeatable_sides
    ]
    assert sorted(named) == sorted([*CLAIMS, ("vanishing", "X")])

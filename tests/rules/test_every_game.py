"""Seeded random games of every variant: the interface's promises, and OpenSpiel as an oracle."""

import pytest

from engine.chance import Chance
from engine.remote.codes import Bits
from engine.rules import IllegalMove, format_moves, parse_moves, replay
from engine.rules.catalog import all_games
from engine.rules.gomoku import Gomoku
from engine.rules.grid import Classic
from tools.bench.search.open_spiel import Mirror

KNOWN_TO_OPEN_SPIEL = [game for game in all_games() if game.name != "vanishing"]
every_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)


@every_game
def test_playouts_keep_the_promises_of_the_interface(game):
    cells = range(game.size**2)
    for seed in range(15):
        chance, position, moves = Chance(seed), game.start, []
        while legal := game.legal_moves(position):
            side, before = "XO"[len(moves) % 2], game.marks(position)
            assert (game.turn(position), game.moves_made(position)) == (side, len(moves))
            assert game.outcome(position) is game.result(position) is None
            assert game.winning_cells(position) == []
            assert legal == [cell for cell in cells if game.objection(position, cell) is None]
            moves.append(chance.choice(legal))
            for cell, lifetime in game.lifetimes(position).items():
                before[cell] = "" if (lifetime, before[cell]) == (1, side) else before[cell]
            position = game.play(position, moves[-1])
            before[moves[-1]] = side
            assert game.marks(position) == before
            with pytest.raises(IllegalMove):
                game.play(position, moves[-1])

        assert {position} == {replay(game, parse_moves(game, format_moves(game, moves)))}
        assert all(game.objection(position, cell) for cell in cells)
        if game.result(position) == "draw":
            assert game.winning_cells(position) == []
        else:
            assert (game.result(position) == side) != game.misere
            assert moves[-1] in game.winning_cells(position)


def check_short_cuts(game):
    """A subclass inherits these quick methods, though it may have changed the rules."""
    for seed in range(6):
        chance, position = Chance(seed), game.start
        while legal := game.legal_moves(position):
            outcomes = {cell: game.outcome(game.after(position, cell)) for cell in legal}
            wins = {cell for cell in legal if outcomes[cell] == -1}
            safe = {cell for cell in legal if outcomes[cell] != 1}
            natural, sensible = game.natural_moves(position), game.sensible_moves(position)
            assert natural and set(natural) <= set(legal), "natural_moves"
            endings = [cell for cell in legal if outcomes[cell]]
            assert game.ending_moves(position, legal) == endings, "ending_moves"
            assert sensible and set(sensible) <= set(wins or safe or legal), "sensible_moves"
            position = game.after(position, chance.choice(natural))


@every_game
def test_its_short_cuts_agree_with_its_rules(game):
    check_short_cuts(game)


@every_game
def test_a_class_that_changes_the_rules_explains_them_itself(game):
    for kind in type(game).__mro__:
        assert "rule_card" in vars(kind) or not {"outcome", "legal_moves"} & set(vars(kind)), kind


class Fleeing(Gomoku):
    name = "fleeing"

    def outcome(self, position):
        outcome = super().outcome(position)
        return outcome and -outcome


class Falling(Gomoku):
    name = "falling"

    def legal_moves(self, position):
        return super().legal_moves(position)[-15:]


class NoDiagonals(Classic):
    name = "straight"

    def outcome(self, position):
        if any(position[1] & mask == mask for mask in self.line_masks[:6]):
            return -1
        return 0 if position[0] | position[1] == self.full else None


@pytest.mark.parametrize(
    ("kind", "method"),
    [(Fleeing, "sensible_moves"), (Falling, "natural_moves"), (NoDiagonals, "ending_moves")],
)
def test_a_short_cut_that_the_rules_have_outgrown_is_named(kind, method):
    with pytest.raises(AssertionError, match=method):
        check_short_cuts(kind())


@every_game
def test_a_link_can_count_the_moves_of_the_longest_game(game):
    longest, bits = [0] * (game.move_limit or game.size**2), Bits()
    bits.put_list(longest, 1)
    assert bits.take_list(1) == longest


@pytest.mark.parametrize("game", KNOWN_TO_OPEN_SPIEL, ids=lambda game: game.key)
def test_random_games_agree_with_open_spiel(game):
    results = set()
    for seed in range(150):
        chance, position, mirror = Chance(seed), game.start, Mirror(game)
        while True:
            legal = game.legal_moves(position)
            assert legal == mirror.legal_moves()
            assert game.result(position) == mirror.result()
            if not legal:
                break
            cell = chance.choice(legal)
            position = game.play(position, cell)
            mirror.play(cell)
        results.add(game.result(position))
    assert {"X", "O"} <= results

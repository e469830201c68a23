"""A subclass that changes the rules gets nothing that was made for its parent's."""

from collections import Counter
from random import Random

import pytest

from engine.bots.playouts import playout
from engine.chance import Chance
from engine.players import perfect
from engine.rules import Game, replay
from engine.rules.catalog import GAMES, all_games
from engine.rules.grid import Classic
from engine.rules.match import Match
from engine.rules.symmetry import symmetries_of, transform
from engine.rules.vanishing import Vanishing
from engine.search.root import distinct_moves, is_solved_outright
from engine.search.service import level_move
from tests.support.classic import all_positions
from tests.support.headless import Browser
from tests.support.searching import ask, plain_minimax, random_game, ticking
from tests.support.variants import Gravity, listed


class MisereVanishing(Vanishing):
    name, move_limit = "fleeing", 9  # so that brute force can reach the end
    misere = True

    def outcome(self, position):
        outcome = super().outcome(position)
        return outcome and -outcome


class Falling(Classic):
    name = "falling"

    def legal_moves(self, position):
        ground = position[0] | position[1] | 0b111 << 9
        return [cell for cell in super().legal_moves(position) if ground >> cell + 3 & 1]


class SmallMisereVanishing(MisereVanishing):
    name, is_small = "smallfleeing", True


class SmallFalling(Falling):
    name, is_small, symmetry = "smallfalling", True, "mirror"


@pytest.fixture(params=[MisereVanishing, Falling, SmallMisereVanishing, SmallFalling])
def game(request):
    yield from listed(request.param)


def test_it_has_a_tile_that_chooses_it(game):
    assert Browser().open().choose("game", game.name).match.game is game


def late_games(game):
    """Move lists from which brute force is quick."""
    games = [random_game(game, seed) for seed in range(6)]
    return [moves[:count] for moves in games for count in range(4, len(moves))]


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_a_subclass_starts_with_what_suits_any_rules(kind):
    game = type("Variant", (kind,), {"name": "variant"})()
    assert not any([game.tablebase, game.search_tree, game.playout, game.reasons, game.minds])
    assert not any([game.is_small, game.is_positional, game.can_be_set_up, game.best_openings])
    assert not (game.unbeatable_sides or is_solved_outright(game))
    assert len(symmetries_of(game)) == 1
    with pytest.raises(TypeError, match="Nameless needs a name of its own"):
        type("Nameless", (kind,), {})()


def test_its_values_and_its_top_level_agree_with_brute_force(game):
    truth, results = plain_minimax(game), set()
    for moves in late_games(game):
        position = replay(game, moves)
        values = {cell: truth(position, cell) for cell in game.legal_moves(position)}
        results |= {result for result, _plies in values.values()}
        verdicts = ask("analyse", game, moves, seconds=3600)["moves"]
        assert {v["cell"]: v["score"] for v in verdicts} == {c: v[0] for c, v in values.items()}
        cell = level_move("best", Match(game, moves), 3600, Chance(0), ticking())
        assert values[cell][0] == max(values.values())[0]
        if game.is_small:
            expected = {c: result * (perfect.WIN - n) for c, (result, n) in values.items()}
            assert perfect.move_values(game, position) == expected
    assert results >= {-1, 0}  # with three marks, nobody can be forced to make a line


def test_a_line_in_misere_vanishing_is_a_win_for_the_other_side():
    game = SmallMisereVanishing()
    assert perfect.value(game, replay(game, [0, 3, 1, 4, 2])) == perfect.WIN


def test_its_playouts_end_as_its_rules_say(game):
    for seed, moves in enumerate(late_games(game)):
        match, random = Match(game, moves), Random(seed).random
        while not match.result:
            legal = match.legal_moves()
            match = match.played(legal[int(random() * len(legal))])
        assert playout(game, replay(game, moves), Random(seed).random) == match.result


def test_the_page_plays_it_and_advises_on_it_but_claims_no_proof(game):
    tab = Browser().open(f"?game={game.name}&level=best&side=O")
    assert tab["matchup"]["title"].endswith("Expert")
    tab.await_reply().press("coach.hint").searches()
    assert "Try" in tab.notice or "suggests" in tab.notice
    assert tab.play_out()


def test_under_gravity_only_mirrored_moves_are_alike():
    game = SmallFalling()
    assert distinct_moves(game, game.start) == [[6, 8], [7]]
    for position in all_positions(game):
        alike = distinct_moves(game, position)
        assert Counter(sum(alike, [])) == Counter(game.legal_moves(position))


@pytest.mark.parametrize("game", [*all_games(), SmallFalling(), Gravity()], ids=lambda g: g.key)
def test_each_symmetry_that_a_game_claims_is_one(game: Game):
    moves = random_game(game, 0)
    end = replay(game, moves)
    for turn in symmetries_of(game):
        turned = replay(game, [turn[cell] for cell in moves])
        assert turned[:2] == tuple(transform(bits, turn) for bits in end[:2])
        assert game.outcome(turned) == game.outcome(end)

"""The audit of a policy, against walks of the real board by the plain rules."""

from functools import cache

import pytest

from engine.chance import Chance
from engine.learning.audit import Audit
from engine.learning.policy import drawn, policy_of, weights_at
from engine.learning.positions import MOVES, OPEN, POSITIONS, locate
from engine.learning.skills import tests_of as skill_tests
from engine.players.perfect import best_moves, move_values
from engine.rules import game_from_key, other_side
from engine.rules.match import Match
from engine.rules.symmetry import canonical, symmetries
from tools.tuning import positions

GAMES = [game_from_key("classic"), game_from_key("classic-misere")]
ANY_MOVE = [[int(cell in cells) for cell in range(9)] for cells in MOVES]


def some_policy(seed):
    chance = Chance(seed)
    policy = [[chance.below(3) * legal for legal in row] for row in ANY_MOVE]
    return [row if any(row) else ANY_MOVE[number] for number, row in enumerate(policy)]


def walked(game, policy, seat):
    @cache
    def losses(position):
        if game.result(position):
            return (int(game.result(position) == other_side(seat)),) * 2
        weights = weights_at(policy if game.turn(position) == seat else ANY_MOVE, position)
        found = [(w, *losses(game.after(position, cell))) for cell, w in enumerate(weights) if w]
        return sum(f[1] for f in found), sum(f[0] * f[2] for f in found) / sum(weights)

    return losses(game.start)


def test_a_position_is_turned_as_a_network_turns_it():
    assert (OPEN, len(POSITIONS)) == (627, 765)
    for seed in range(40):
        match, chance = Match(GAMES[0]), Chance(seed)
        while not match.result:
            match = match.played(chance.choice(match.legal_moves()))
            number, symmetry = locate(match.position)
            assert (POSITIONS[number], symmetry) == canonical(symmetries(3), match.position)


def test_a_random_mover_loses_every_game_that_can_be_lost():
    seats = Audit(GAMES[0], ANY_MOVE).seats
    assert (seats["X"].losing_lines, seats["O"].losing_lines) == (77_904, 131_184)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
@pytest.mark.parametrize("seat", "XO")
def test_the_count_the_chance_and_the_shortest_loss_are_those_of_the_real_board(game, seat):
    policy = some_policy(1)
    audit = Audit(game, policy).seats[seat]
    assert (audit.losing_lines, audit.loss_chance) == pytest.approx(walked(game, policy, seat))
    loss = audit.shortest_loss(Match(game))
    assert loss.result == other_side(seat) and len(loss.moves) <= 6
    for turn in range("XO".index(seat), len(loss.moves), 2):
        assert weights_at(policy, loss.first(turn).position)[loss.moves[turn]]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_perfect_play_has_every_skill_and_a_random_mover_none(game):
    perfect = Audit(game, policy_of(best_moves(game, each)[0] for each in POSITIONS[:OPEN]))
    skills = ["block", "fork"] if game.misere else ["win", "block", "fork"]
    assert perfect.skills() == dict.fromkeys(skills, 1)
    assert perfect.milestones() == [*skills, "X", "O", "unbeatable"]
    assert perfect.seats["O"].shortest_loss(Match(game)) is None
    assert Audit(game, ANY_MOVE).milestones() == []


def test_each_skill_asks_for_the_moves_that_its_name_says():
    game, tests = GAMES[0], skill_tests(GAMES[0])
    for number, position in enumerate(POSITIONS[:OPEN]):
        wins = [c for c in MOVES[number] if game.outcome(game.after(position, c)) == -1]
        threats = [c for c in MOVES[number] if game.outcome(game.after(position[::-1], c)) == -1]
        assert tests["win"].get(number, wins) == wins
        if len(threats) == 1 < len(MOVES[number]) and not wins:
            assert tests["block"][number] == threats
        if number in tests["fork"]:
            safe = sorted(c for c, worth in move_values(game, position).items() if worth >= 0)
            assert tests["fork"][number] == safe and not wins and not threats


def test_a_move_is_drawn_in_proportion_to_its_weight():
    chance = Chance(1)
    cells = [drawn([0, 3, 0, 1], chance) for _ in range(2000)]
    assert set(cells) == {1, 3} and 1400 < cells.count(1) < 1600


def test_the_file_of_positions_is_what_its_script_writes():
    assert positions.DATA_FILE.read_text("utf-8") == positions.table()

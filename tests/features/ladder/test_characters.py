"""Each habit is real, doing as its hint says pays, and every star can be earned."""

from collections import Counter
from functools import cache, partial
from statistics import fmean, mean

import pytest

from engine.chance import Chance
from engine.features.ladder.characters import CHARACTERS
from engine.features.ladder.gomoku_habits import DEFENDING_MOVES
from engine.players.foresight import by_instinct, look_ahead
from engine.players.perfect import WIN, best_moves, value
from engine.rules import format_moves, parse_cell, parse_moves, replay
from engine.rules.gomoku import cells_of
from engine.rules.gomoku_threats import windows
from engine.rules.grid import lines_on
from engine.rules.match import Match
from engine.rules.ultimate import board_of, square_of
from tools.bench.ladder import (
    FIRST_GAME,
    STAND_INS,
    as_contestant,
    play,
    success,
    successes,
    verdicts,
)
from tools.checkout import ROOT
from tools.tuning.gomoku.proofs import Prover, each

BY_KIND = {character.kind: character for character in CHARACTERS}


def habit(kind, moves):
    character = BY_KIND[kind]
    position = replay(character.game, parse_moves(character.game, moves))
    return character.habit(character.game, position)


def rate(kind, player, attempts, star=1):
    return success(BY_KIND[kind], star, partial(play, BY_KIND[kind], player), attempts)


def best_chance(character, star, plies):
    """The least chance of one game that counts, for a player who knows the character's ways. What
    takes longer than `plies` is a miss, unless it is a forced win, and Hard does its worst."""
    game, goal, side = character.game, character.goal(star), character.side_for(star)
    last_move = 2 * goal.moves - (side == "X") if goal.moves else WIN
    choices = {"easy": game.legal_moves, "medium": game.sensible_moves}
    choices["best"] = partial(best_moves, game)

    @cache
    def chance(position, made):
        if game.result(position):
            return game.result(position) == side or (goal.is_to_hold and not game.outcome(position))
        is_ours = game.turn(position) == side
        if is_ours and made + WIN - value(game, position) <= min(last_move, WIN - 1):
            return 1
        if made >= min(plies, last_move):
            return 0

        def after(moves):
            return [chance(game.after(position, cell), made + 1) for cell in moves]

        if is_ours:
            return max(after(game.legal_moves(position)))
        habitual = character.habit(game, position)
        if habitual:
            return fmean(after(habitual))
        return fmean(
            fmean(after(choices[level](position)))
            if level in choices
            else min(after(game.legal_moves(position)))
            for level in character.levels
        )

    return chance(game.start, 0)


def liking(names, is_careful=True, blocks=True):
    """A player who takes the first of these squares that makes sense."""

    def move(match, seed):
        game, position = match.game, match.position
        allowed = game.sensible_moves(position) if is_careful else game.legal_moves(position)
        if not blocks:
            theirs = game.ending_moves(position[::-1], allowed)
            allowed = [cell for cell in allowed if cell not in theirs] or allowed
        liked = [parse_cell(game, name) for name in names.split()]
        return next((cell for cell in liked if cell in allowed), allowed[0])

    return move


def on_the_nearest_edges(match, seed):
    edges = {0: "b1 a2", 2: "b1 c2", 6: "a2 b3", 8: "c2 b3", 3: "b1 b3", 5: "b1 b3"}
    return liking(edges.get(match.moves[0], "a2 c2") + " b1 a2 c2 b3", blocks=False)(match, seed)


def test_they_climb_through_the_games_to_the_expert():
    keys = list(dict.fromkeys(character.game.key for character in CHARACTERS))
    assert keys == ["classic", "gomoku", "classic-misere", "vanishing", "ultimate"]
    assert (CHARACTERS[-1].habit, CHARACTERS[-1].levels) == (None, ("best",))
    markup = (ROOT / "page/screens/ladder/markup.html").read_text(encoding="utf-8")
    assert len(BY_KIND) == sum(f'id="{each.face[1:]}"' in markup for each in CHARACTERS) == 15


def test_the_habits_of_the_small_games():
    assert 2 not in habit("chick", "a1 a2 b1") and 5 not in habit("chick", "a1 a2 b1 b2 c3")
    assert 2 not in habit("puppy", "a1 a2 b1") and habit("puppy", "a1 a2 b1 b2 c3") == [5]
    assert habit("crab", "a1 a2 b1") == [2] and 8 not in habit("crab", "a1 a2 b2")
    assert len(habit("owl", "b2")) == 1 < len(best_moves(BY_KIND["owl"].game, (0, 1 << 4)))
    assert habit("parrot", "") == [4] and habit("parrot", "b2 b1") == [7]
    assert sorted(habit("bear", "")) == [0, 1, 2, 3, 5, 6, 7, 8]
    assert habit("fish", "a1 b3 b1 a2 c2 c3") == [2]  # though a1 leaves as it does so
    assert habit("elephant", "b1") == [4]


@pytest.mark.parametrize(
    ("moves", "sloth", "ram", "tortoise"),
    [
        ("h8 a1 i8 o1 j8", "not g8 k8", "g8 k8", "g8 k8"),  # an open three
        ("h8 g8 i8 o1 j8 a1 k8", "l8", "l8", "l8"),  # a four
        ("h8 c3 b3 d3 i8 e3 j8", "not g8 k8", "f3 g3", "g8 k8"),  # and a four to be had
        ("h8 c3 o1 d3 i8 e3 o15", "b3 f3", "b3 f3", "not b3 f3"),  # an open four to be had
        ("h8 c3 b3 d3 i8 e3 j8 f3 k8", "g3", "g3", "g3"),  # a five
    ],
)
def test_the_habits_of_gomoku(moves, sloth, ram, tortoise):
    for kind, expected in {"sloth": sloth, "ram": ram, "tortoise": tortoise}.items():
        names = set(format_moves(BY_KIND[kind].game, habit(kind, moves), " ").split())
        squares = set(expected.split())
        assert names and (names.isdisjoint(squares) if "not" in squares else names == squares)


def seeking_double_threats(match, seed):
    """Until there is one, it makes as many pairs as it can."""
    prover, (mine, theirs) = Prover(), match.position
    for turns in (1, 2, 3):
        for move in each(prover.squares(mine, theirs, 5 - turns)[turns > 1]):
            if prover.wins_with(mine, theirs, move, turns):
                return cells_of(move)[0]
    is_threatened = prover.fives(theirs, mine) or prover.open_fours(theirs, mine)
    pairs = Counter(gap for _marks, gaps in windows(mine, theirs, 1) for gap in gaps)
    if is_threatened or not pairs:
        return STAND_INS[-1](match, seed)
    return pairs.most_common(1)[0][0]


@pytest.mark.parametrize(
    ("kind", "player"),
    [
        ("sloth", STAND_INS[-1]),
        ("ram", seeking_double_threats),
        ("tortoise", seeking_double_threats),
    ],
    ids=["sloth", "ram", "tortoise"],
)
def test_in_gomoku_a_player_who_heeds_the_hint_earns_every_star(kind, player):
    shares = successes(BY_KIND[kind], player, 5)
    assert shares[0] > 0.5 and all(shares)


def test_a_careful_player_does_not_fill_the_board_against_the_tortoise():
    games = [play(BY_KIND["tortoise"], STAND_INS[1], FIRST_GAME + 2 * n) for n in range(5)]
    assert 2 * DEFENDING_MOVES < max(len(match.moves) for match in games) < 120
    assert f"{DEFENDING_MOVES} moves" in BY_KIND["tortoise"].hint


def test_gomokus_stand_in_sees_just_as_far_as_the_others():
    game = BY_KIND["ram"].game
    three, four = (
        Match(game, parse_moves(game, m)) for m in ("h8 a1 i8 o1 j8", "h8 g8 i8 o1 j8 a1 k8")
    )
    short, far = ({player(three, seed) for seed in range(40)} for player in STAND_INS[1:])
    assert format_moves(game, sorted(far), " ") == "g8 k8" and short - far
    assert {player(four, 0) for player in STAND_INS[1:]} == {parse_cell(game, "l8")}


@pytest.mark.parametrize("kind", ["squirrel", "octopus"])
def test_the_habits_of_ultimate(kind):
    character, tempted = BY_KIND[kind], 0
    game = character.game

    def tempts(match, cell):
        boards = game.board_results(match.played(cell).position)
        return boards[board_of(cell)] == "O" if kind == "squirrel" else square_of(cell) == 4

    for seed in range(4):
        match, chance = Match(game), Chance(seed)
        while not match.result:
            legal = match.legal_moves()
            cell = chance.choice(legal)
            if match.turn == "O":
                cell = as_contestant(character)(match, chance.below(1000))
                if any(tempts(match, each) for each in legal):
                    tempted += 1
                    assert tempts(match, cell) or match.played(cell).result == "O"
            match = match.played(cell)
    assert tempted > 8


@pytest.mark.parametrize(
    ("kind", "player", "share"),
    [
        ("chick", liking("a1 b1 c1 a2 b2 c2 a3 b3 c3"), 0.95),
        ("puppy", liking("b2"), 0.95),
        ("crab", liking("b2 a1 c1 a3 c3"), 0.9),
        ("rabbit", liking("b2 a1 c1 a3 c3"), 0.75),
        ("parrot", liking("b1 a2 c3 c1", is_careful=False), 1),
        ("bear", on_the_nearest_edges, 0.8),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_player_who_does_as_the_hint_says_meets_the_goal(kind, player, share):
    assert rate(kind, player, 200) >= share


@pytest.mark.slow
def test_starting_on_an_edge_helps_against_the_elephant():
    def starting(cell):
        def move(match, seed):
            game, position = match.game, match.position
            liked = by_instinct(game, position, Chance(seed))
            return look_ahead(game, position, liked, 4) if match.moves else cell

        return rate("elephant", move, 150)

    assert starting(1) > max(starting(0), starting(4))


@pytest.mark.slow
def test_each_game_is_harder_to_climb_than_the_one_before():
    rates = [
        mean(rate(kind, player, 60) for player in STAND_INS)
        for kind in ("chick", "crab", "parrot", "elephant")
    ]
    assert rates == sorted(rates, reverse=True)


def test_the_hints_serve_for_the_parrots_other_stars():
    def mirroring(match, seed):
        return 8 - match.moves[-1] if match.moves else 4

    def steering(match, seed):
        if not match.moves:
            return 4
        line = next(each for each in lines_on(3, 3) if match.moves[1] in each and 4 not in each)
        return next(8 - cell for cell in line if cell not in match.moves)

    assert rate("parrot", mirroring, 20, star=2) == 1
    assert rate("parrot", steering, 20, star=3) == 1


@pytest.mark.parametrize("kind", [each.kind for each in CHARACTERS if each.game.is_small])
def test_a_search_finds_a_way_to_every_star(kind):
    character = BY_KIND[kind]
    plies = 5 if character.game.move_limit else 9
    chances = [best_chance(character, star, plies) for star in character.stars]
    # Moving second, these depend on the character's slips.
    lucky = {"puppy": [1, 0.98, 0.98], "crab": [1, 1, 0.75], "elephant": [1, 0.25, 1]}
    least = lucky.get(kind, [1] * len(chances))
    assert all(chance >= floor for chance, floor in zip(chances, least, strict=True))


def test_a_goal_has_one_task_since_its_words_name_only_one():
    for character in CHARACTERS:
        assert len({goal.text() for goal in character.goals}) == len(character.goals) <= 3
        for goal in character.goals:
            assert [goal.games > 1, goal.moves > 0, goal.boards is not None].count(True) <= 1


def test_the_benchmark_says_what_it_has_not_shown():
    shares = successes(BY_KIND["chick"], STAND_INS[0], 60)
    rows = [(share, share) for share in shares]
    assert [line.endswith("yes") for line in verdicts([rows])] == [True, True, True]
    faulty = verdicts([[(0, 0), *rows], rows])
    assert [line.endswith("not shown") for line in faulty] == [True, True, True]

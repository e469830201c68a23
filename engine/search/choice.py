"""The search's choice of move."""

from engine.chance import Chance
from engine.players.matched import mind_at, move_by_sight
from engine.rules.game import Game
from engine.rules.symmetry import canonical, symmetries_of
from engine.search.alphabeta import PROOF, Search
from engine.search.root import (
    MAX_DEPTH,
    STOP,
    Budget,
    Move,
    Timer,
    is_solved_outright,
    move_to,
    ranked,
    root_moves,
    solve,
)
from engine.search.tree import DECIDED, WIN, WIN_AT, Tree, marks_at_end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from engine.rules.game import Position
    from engine.search.root import Clock, Work

# Where draws can be proven, deepening gets this share of the time limit and the proof the rest.
SHARE_BEFORE_PROOF = 0.4
# How many different moves of equal value are picked from, by the number of marks on the board.
# More variety later on would only multiply the lines that the proof of Unbeatable must play.
OPENING_CHOICES = (3, 3, 2, 2)
# A device that takes this share of the time to list the moves can afford to search only a few.
SLOW_LISTING, FEWEST_MOVES = 0.15, 4
FEWEST_AT_A_DEPTH = 9  # a level of fixed depth should play much the same on any device


def choose_move(
    game: Game,
    position: "Position",
    search: Search,
    timer: Timer,
    chance: Chance,
    plies: int = 0,
    blur: int = 0,
) -> "Generator[None, None, int]":
    """Looking `plies` ahead, this move included, or with 0 as far as time allows. It overrates
    each move by up to `blur`."""
    if is_solved_outright(game):
        return chance.choice((yield from perfect_choices(game, position, search, timer)))
    marks = game.moves_made(position)
    fewest = FEWEST_AT_A_DEPTH if plies else FEWEST_MOVES
    moves = yield from _shortlisted(game, position, search, timer, fewest)
    is_hurried = bool(moves) and timer.used(SLOW_LISTING)
    moves = moves or chance.shuffled((yield from root_moves(game, position, search, timer)))
    for move in moves:
        move.bonus += chance.below(search.tree.variety(marks) + blur + 1)
    if len(moves) == 1:
        return chance.choice(moves[0].cells)

    if plies:
        for depth in range(1, plies):
            yield from timer.run(_one_pass(search, moves, depth), None)
        return chance.choice(moves[0].cells)

    proves_draws = search.tree.proves_draws
    share = SHARE_BEFORE_PROOF if proves_draws else STOP
    yield from _deepen(search, moves, timer, share, is_hurried)
    if moves[0].value >= DECIDED and not search.tree.drops_moves:
        yield from timer.run(_find_quicker_win(search, moves, marks), STOP)
    elif proves_draws:
        liked = moves[:1] + ranked(moves[1:], lambda move: move.bonus)
        choices = _choices_at(marks)
        candidates = chance.shuffled(liked[:choices]) + liked[choices:]
        yield from timer.run(_find_safe_move(search, moves, candidates), STOP)
    if moves[0].value <= -DECIDED:
        # Either all is lost, or time ran out just as the favourite was refuted.
        moves = ranked(moves, lambda move: move.value)
    return chance.choice(moves[0].cells)


def matched_move(
    game: Game,
    position: "Position",
    skill: float,
    tree_of: "Callable[[Game], Tree]",
    clock: "Clock",
    chance: Chance,
) -> "Generator[None, None, int]":
    """Neither the clock nor an earlier search has any bearing on it."""
    mind = mind_at(game, skill, chance)
    if not (mind.work or game.search_tree and tree_of(game).has_instinct):
        return move_by_sight(mind, game, position, chance)
    tree = tree_of(game)
    if not mind.work:
        return (yield from tree.by_instinct(position, mind, chance))
    tree.forget_order()
    search = tree.search(nodes_between_pauses=1)
    budget, blur = Budget(clock, search, mind.work), int(mind.blur * tree.scale)
    return (yield from choose_move(game, position, search, budget, chance, blur=blur))


def ponder(game: Game, position: "Position", search: Search, timer: Timer) -> "Work":
    """Searches on the opponent's time, to fill the table for the reply to its likeliest moves."""
    moves = yield from _likely_moves(game, position, search, timer)
    if len(moves) == 1:
        after = game.after(position, moves[0].cells[0])
        moves = yield from _likely_moves(game, after, search, timer)
    if len(moves) > 1:
        yield from _deepen(search, moves, timer, STOP)


def perfect_choices(
    game: Game, position: "Position", search: Search, timer: Timer
) -> "Generator[None, None, list[int]]":
    """All the cells that the top level may play in a solved game. Time has no say in them."""
    # Choosing on the canonical board lets the proof cover eight positions at a time.
    position, turn = canonical(symmetries_of(game), position)
    moves = yield from root_moves(game, position, search, timer)
    yield from timer.run(solve(search, moves), None)
    value = max(move.value for move in moves)
    best = ranked([move for move in moves if move.value == value], lambda move: move.bonus)
    if value < 0 and not game.misere:
        # When all is lost, a threat at least punishes a slip.
        threats = [_threats_after(game, position, move.cells[0]) for move in best]
        best = [move for move, made in zip(best, threats) if made == max(threats)]
    choices = _choices_at(game.moves_made(position))
    return [turn.index(cell) for move in best[:choices] for cell in move.cells]


def _likely_moves(
    game: Game, position: "Position", search: Search, timer: Timer
) -> "Generator[None, None, list[Move]]":
    moves = yield from _shortlisted(game, position, search, timer)
    return moves or (yield from root_moves(game, position, search, timer))


def _shortlisted(
    game: Game, position: "Position", search: Search, timer: Timer, fewest: int = FEWEST_MOVES
) -> "Generator[None, None, list[Move]]":
    """None if the game has no shortlist, and on a slow device only the head of it."""
    moves: "list[Move]" = []
    for cell in (yield from search.tree.shortlist(position)):
        if len(moves) >= fewest and timer.used(SLOW_LISTING):
            break
        moves.append(move_to([cell], game, position, search))
        yield from timer.breathe()
    return moves


def _threats_after(game: Game, position: "Position", cell: int) -> int:
    after = game.after(position, cell)
    return len(game.ending_moves((after[1], after[0]), game.legal_moves(after)))


def _choices_at(marks: int) -> int:
    return OPENING_CHOICES[marks] if marks < len(OPENING_CHOICES) else 1


def _deepen(
    search: Search, moves: "list[Move]", timer: Timer, share: float, are_ranked: bool = False
) -> "Work":
    """Unless the moves are in order already, the first pass ends however little time there is."""
    for depth in range(1, MAX_DEPTH):
        guesses = search.guesses
        limit = share if depth > 1 or are_ranked else None
        yield from timer.run(_one_pass(search, moves, depth), limit)
        if timer.used(share):
            return
        moves[1:] = ranked(moves[1:], lambda move: move.value)
        if (
            abs(moves[0].value) >= DECIDED
            or search.guesses == guesses
            or moves[1].value <= -DECIDED
        ):
            return


def _one_pass(search: Search, moves: "list[Move]", depth: int) -> "Work":
    """Keeps the best move so far at the front."""
    best = -WIN
    for move in moves.copy():
        bar = best - move.bonus
        if move is moves[0] or depth == 1:
            move.value = yield from move.search(search, depth, -WIN, WIN)
        else:
            move.value = yield from move.search(search, depth, bar, bar + 1)
            if move.value > bar:
                move.value = yield from move.search(search, depth, bar, WIN)
        if move.value > bar:
            best = move.value + move.bonus
            _promote(moves, move)
        yield


def _find_quicker_win(search: Search, moves: "list[Move]", marks: int) -> "Work":
    for win in WIN_AT[marks + 1 : marks_at_end(moves[0].value)]:
        for move in moves:
            if (yield from move.search(search, PROOF, win - 1, win)) >= win:
                _promote(moves, move)
                return


def _find_safe_move(search: Search, moves: "list[Move]", candidates: "list[Move]") -> "Work":
    """Promotes the first candidate that is proven to draw at least. In case time runs out, one
    that needs no proof goes first."""
    sure = [move for move in moves if move.node[2] <= 0]
    if sure:
        _promote(moves, sure[0])
    for move in candidates:
        if move.value > -DECIDED:
            move.value = yield from move.search(search, PROOF, -1, 0)
            if move.value >= 0:
                _promote(moves, move)
                return


def _promote(moves: "list[Move]", move: Move) -> None:
    moves.remove(move)
    moves.insert(0, move)

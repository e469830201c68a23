"""The square boards as the search sees them: each side has a list of the lines still open to it.

An open line is kept as its gap, the cells that it still lacks. Its weight doubles with each mark.
A side's potential is the weight of all its lines, and a cell's heat that of the lines through it.
"""

from engine.rules.grid import Grid
from engine.search.portable import bit_count
from engine.search.tree import CELL_BITS, WIN_AT, Tree, settled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position
    from engine.search.tree import Node

    Gaps = list[int]
    # The mover's cells and the other's, their gaps, their heat, the potential that the mover has
    # in hand, and the cells worth trying.
    State = tuple[int, int, Gaps, Gaps, bytes, bytes, int, int]

_GUESS_UNIT = 64
_ATTACK_APPEAL = 4


class GridTree(Tree):
    """Normal play, where a line wins."""

    proves_draws = draws_fill_the_board = True

    def __init__(self, game: Grid) -> None:
        self.game = game
        self.cells = game.size**2
        self.full_line = 1 << game.line  # the weight of a finished line
        self.scale = 3 * self.full_line * _GUESS_UNIT
        # A byte for each cell's heat with the potential above them, so that one sum gives all.
        packed_weights: "dict[int, int]" = {}
        for line in game.lines:
            parts = [(0, 1 << 8 * self.cells, self.full_line)]
            for cell in line:
                parts += [(gap | 1 << cell, at | 1 << 8 * cell, n // 2) for gap, at, n in parts]
            packed_weights.update({gap: at * weight for gap, at, weight in parts})
        self._weight_of = packed_weights.__getitem__
        self._last_outlook: "tuple[Position, tuple[Gaps, bytes, bytes]] | None" = None

    def node(self, position: "Position") -> "Node":
        mine, theirs = position
        my_gaps, their_gaps = self._gaps(mine, theirs), self._gaps(theirs, mine)
        if not self.game.misere and last_cells(my_gaps):
            return settled(WIN_AT[bit_count(mine | theirs) + 1])
        return self._node(mine, theirs, my_gaps, their_gaps)

    def child(self, state: "State", cell: int) -> "Node":
        mine, theirs, my_gaps, their_gaps = state[:4]
        bit = 1 << cell
        rest = ~bit
        blocked = [gap for gap in their_gaps if not gap & bit]
        return self._node(theirs, mine | bit, blocked, [gap & rest for gap in my_gaps])

    def options(self, state: "State", enough: int) -> "list[int]":
        my_heat, their_heat, lead, worth_trying = state[4:]
        gains = [
            (my_heat[cell] + their_heat[cell], cell)
            for cell in range(self.cells)
            if worth_trying >> cell & 1
        ]
        # Half of the best gain stands for the reply, so that odd and even depths compare fairly.
        lead -= max(gains)[0] // 2
        # A mark never hurts its owner, so a cell on no open line is never better than another.
        useful = [pair for pair in gains if pair[0]] or gains[:1]
        return [((lead + gain) * _GUESS_UNIT | 1) << CELL_BITS | cell for gain, cell in useful]

    def appeal(self, position: "Position", cell: int) -> int:
        """Favours crossing lines and threats. Where good play draws, they are what beats an
        opponent who only blocks, or who sometimes forgets to."""
        my_gaps, attack, defence = self._outlook(position)
        gaps = [gap & ~(1 << cell) for gap in my_gaps]
        reply = last_cells(gaps)
        lasting = [(gap, self.full_line >> bit_count(gap)) for gap in gaps if not gap & reply]
        crossings = sum(
            a * b for at, (one, a) in enumerate(lasting) for other, b in lasting[:at] if one & other
        )
        return crossings + _ATTACK_APPEAL * attack[cell] + defence[cell]

    def variety(self, marks: int) -> int:
        return _GUESS_UNIT * 2 if marks < 4 else _ATTACK_APPEAL

    def _outlook(self, position: "Position") -> "tuple[Gaps, bytes, bytes]":
        """The mover's gaps, and each side's heat. The last is kept, as each of its moves asks."""
        if not self._last_outlook or self._last_outlook[0] != position:
            mine, theirs = position
            my_gaps, their_gaps = self._gaps(mine, theirs), self._gaps(theirs, mine)
            outlook = (my_gaps, self._weigh(my_gaps)[0], self._weigh(their_gaps)[0])
            self._last_outlook = (position, outlook)
        return self._last_outlook[1]

    def _node(self, mine: int, theirs: int, my_gaps: "Gaps", their_gaps: "Gaps") -> "Node":
        """The mover has no win in one."""
        marks = bit_count(mine | theirs)
        threats = last_cells(their_gaps)
        if threats & threats - 1:
            return settled(-WIN_AT[marks + 2])
        my_heat, my_potential = self._weigh(my_gaps)
        their_heat, their_potential = self._weigh(their_gaps)
        # Erdős and Selfridge: always taking a side's hottest cell keeps its potential from rising,
        # so it never finishes a line if it has less than a line's weight with the blocker to move.
        floor = 0 if their_potential < self.full_line else -WIN_AT[marks + 4]
        if my_potential + max(my_heat) < self.full_line:
            ceiling = 0
        else:
            ceiling = WIN_AT[marks + 3]
            if plies := win_by_threats(my_gaps, their_gaps, threats):
                floor = WIN_AT[marks + plies]
        lead = my_potential - their_potential
        worth_trying = threats or self.game.full & ~(mine | theirs)
        state = (mine, theirs, my_gaps, their_gaps, my_heat, their_heat, lead, worth_trying)
        return (mine << self.cells | theirs, floor, ceiling, state)

    def _gaps(self, mine: int, theirs: int) -> "Gaps":
        return [line & ~mine for line in self.game.line_masks if not line & theirs]

    def _weigh(self, gaps: "Gaps") -> "tuple[bytes, int]":
        """Each cell's heat, and the potential."""
        packed = sum(map(self._weight_of, gaps))
        return packed.to_bytes(self.cells + 2, "little")[:-2], packed >> 8 * self.cells


class MisereTree(GridTree):
    """Misère play, where a line loses, and so potential is a burden."""

    def node(self, position: "Position") -> "Node":
        """With two more ways to see that the other side is safe, too slow for every node."""
        key, floor, ceiling, state = super().node(position)
        if ceiling > 0 and (self._is_mirrored(*position) or self._is_cool_enough(*position)):
            ceiling = 0
        return key, floor, ceiling, state

    def _is_mirrored(self, mine: int, theirs: int) -> bool:
        """They hold the centre and the cell opposite each of the mover's, and can keep that up.
        Then any line of theirs comes after its image, unless it can end at the centre."""
        last = self.cells - 1
        image = sum(1 << last - cell for cell in range(self.cells) if mine >> cell & 1)
        is_centre_harmless = self.game.size % 2 == 1 and self.game.line > self.game.size // 2 + 1
        return is_centre_harmless and theirs == image | 1 << last // 2

    def _is_cool_enough(self, mine: int, theirs: int) -> bool:
        """The bound in `_node`, allowing for the lines that the mover cannot help blocking."""
        heat, potential = self._weigh(self._gaps(theirs, mine))
        empty = [heat[cell] for cell in range(self.cells) if not (mine | theirs) >> cell & 1]
        return potential - min(empty) < self.full_line >> 1 - len(empty) % 2

    def options(self, state: "State", enough: int) -> "list[int]":
        my_heat, their_heat, lead, safe = state[4:]
        costs = [
            (my_heat[cell] + their_heat[cell], cell)
            for cell in range(self.cells)
            if safe >> cell & 1
        ]
        least = min(costs)
        lead += least[0] // 2
        # Cells on no open line are all alike, so one stands for the rest.
        distinct = [pair for pair in costs if pair[0] or pair == least]
        return [((lead - cost) * _GUESS_UNIT | 1) << CELL_BITS | cell for cost, cell in distinct]

    def appeal(self, position: "Position", cell: int) -> int:
        """Favours leaving the other side's lines open, for a fallible opponent to stumble into."""
        return -self._outlook(position)[2][cell]

    def _node(self, mine: int, theirs: int, my_gaps: "Gaps", their_gaps: "Gaps") -> "Node":
        marks = bit_count(mine | theirs)
        if marks == self.cells:
            return settled(0)
        barred_to_me, barred_to_them = last_cells(my_gaps), last_cells(their_gaps)
        safe = self.game.full & ~(mine | theirs | barred_to_me)
        if not safe:
            return settled(-WIN_AT[marks + 1])
        my_heat, my_potential = self._weigh(my_gaps)
        their_heat, their_potential = self._weigh(their_gaps)
        # Lu: always taking its coolest cell keeps a side's potential from rising. So it never
        # finishes a line if it has less than a line's weight, or half that if it must move last.
        left = self.cells - marks
        i_am_safe = my_potential < self.full_line >> left % 2 or _lasts(my_gaps, (left + 1) // 2)
        they_are_safe = their_potential < self.full_line >> 1 - left % 2 or _lasts(
            their_gaps, left // 2
        )
        floor = 0 if i_am_safe else -WIN_AT[marks + 3]
        ceiling = 0 if they_are_safe else WIN_AT[marks + 2]
        spare_moves = bit_count(barred_to_them) - bit_count(barred_to_me)
        lead = their_potential - my_potential + spare_moves * self.full_line // 2
        state = (mine, theirs, my_gaps, their_gaps, my_heat, their_heat, lead, safe)
        return (mine << self.cells | theirs, floor, ceiling, state)


def _lasts(gaps: "Gaps", moves_left: int) -> bool:
    """Whether a side has too few moves left to fill any of its gaps."""
    return moves_left < 5 and all(bit_count(gap) > moves_left for gap in gaps)


def last_cells(gaps: "Gaps") -> int:
    """The cells that would finish a line."""
    return sum({gap for gap in gaps if not gap & gap - 1})


def win_by_threats(my_gaps: "Gaps", their_gaps: "Gaps", must_block: int) -> int:
    """The length of a win in which every reply is forced, or 0. It may not be the shortest."""
    pairs = {gap for gap in my_gaps if bit_count(gap) == 2}
    if not pairs:
        return 0
    allowed = must_block or -1
    seen = 0
    for pair in pairs:
        if pair & seen & allowed:
            return 3
        seen |= pair
    # Only a threat that also prepares another can lead to a fork.
    builders = 0
    for gap in my_gaps:
        if bit_count(gap) == 3:
            builders |= gap
    for pair in pairs:
        first = pair & -pair
        for move, reply in ((first, pair ^ first), (pair ^ first, first)):
            if move & builders & allowed:
                theirs = [gap & ~reply for gap in their_gaps if not gap & move]
                threats = last_cells(theirs)
                if not threats & threats - 1:
                    mine = [gap & ~move for gap in my_gaps if not gap & reply]
                    if plies := win_by_threats(mine, theirs, threats):
                        return plies + 2
    return 0


def tree_for(game: Grid) -> GridTree:
    return MisereTree(game) if game.misere else GridTree(game)

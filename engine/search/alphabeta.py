"""Principal variation search with a transposition table, for any Tree.

Unpromising moves are searched less deeply but never dropped, so a win or a loss that the search
reports is proven at any depth. Any other value is proven if `guesses` did not grow meanwhile.
"""

from engine.search.tree import CELL_BITS, CELL_MASK, DECIDED, WIN, Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.search.tree import Node

    Thinking = Generator[None, None, int]

PROOF = 1000  # as a depth: follow every line until its result is known
MAX_ENTRIES = 250_000
_LATE = 2


class Search:
    def __init__(self, tree: Tree, nodes_between_pauses: int = 24) -> None:
        self.tree = tree
        self._nodes_between_pauses = nodes_between_pauses
        self.guesses = 0
        self.nodes = 0
        # For each key: the depth searched, a lower and an upper bound, and the options, best first.
        self.table: "dict[int, tuple[int, int, int, list[int]]]" = {}

    def value(self, node: "Node", depth: int, alpha: int, beta: int) -> "Thinking":
        """The node's value if that lies between alpha and beta, else a bound on it that does not.

        Yields every millisecond or so, and may be abandoned there.
        """
        key, floor, ceiling, state = node
        options = None
        if floor < ceiling and (entry := self.table.get(key)):
            searched, lower, upper, options = entry
            if searched >= depth and (lower >= beta or upper <= alpha or lower == upper):
                self.guesses += searched < PROOF
                return lower if lower >= beta else upper
            if lower >= DECIDED or searched == PROOF:
                floor = max(floor, lower)
            if upper <= -DECIDED or searched == PROOF:
                ceiling = min(ceiling, upper)
        if floor >= beta or floor == ceiling:
            return floor
        if ceiling <= alpha:
            return ceiling
        if depth < PROOF and (floor >= DECIDED or ceiling <= -DECIDED):
            self.guesses += 1  # the result is sure, but it may come sooner
            return floor if floor >= DECIDED else ceiling
        if depth <= 1:
            return self._glance((key, floor, ceiling, state), alpha, beta)

        self.nodes += 1
        if not self.nodes % self._nodes_between_pauses:
            if len(self.table) > MAX_ENTRIES:
                self.table.clear()
            yield
        guesses, tree = self.guesses, self.tree
        margin = tree.margin(node)
        if not options:
            options = tree.options(state, WIN)
            options.sort(reverse=True)
        if depth < PROOF and len(options) > 1 and options[1] >> CELL_BITS > -DECIDED:
            remaining = depth - 1
        else:
            remaining = depth  # a forced move costs no depth
        best_index, best, bar, top = 0, floor, max(alpha, floor), min(beta, ceiling)
        for index, option in enumerate(options):
            value = option >> CELL_BITS
            if value & 1:
                reduced = remaining
                if index and depth < PROOF:
                    reduced -= (index >= _LATE and depth > 2) + max(bar - value, 0) // margin
                if reduced <= 0:
                    self.guesses += 1
                elif remaining == 1:
                    value = -self._glance(tree.child(state, option & CELL_MASK), -top, -bar)
                else:
                    child = tree.child(state, option & CELL_MASK)
                    if reduced == 1:
                        value = -self._glance(child, -bar - 1, -bar)
                    elif index:
                        value = -(yield from self.value(child, reduced, -bar - 1, -bar))
                    if not index or value > bar and (reduced < remaining or value < top):
                        value = -(yield from self.value(child, remaining, -top, -bar))
            if value > best:
                best = value
                if value > bar:
                    bar, best_index = value, index
                    if value >= top:
                        break
        best = min(best, ceiling)
        if best_index:
            options = [options[best_index]] + options[:best_index] + options[best_index + 1 :]
        self.table[key] = (
            depth if self.guesses > guesses else PROOF,
            best if best > alpha else floor,
            best if best < beta else ceiling,
            options,
        )
        return best

    def exact_value(self, node: "Node") -> "Thinking":
        return self.value(node, PROOF, -WIN, WIN)

    def _glance(self, node: "Node", alpha: int, beta: int) -> int:
        """A search one move deep. Most nodes are here, so it is no generator and stores nothing."""
        _, floor, ceiling, state = node
        if floor >= beta or floor == ceiling:
            return floor
        if ceiling <= alpha:
            return ceiling
        self.guesses += 1
        best = max(self.tree.options(state, beta)) >> CELL_BITS
        return floor if best < floor else ceiling if best > ceiling else best

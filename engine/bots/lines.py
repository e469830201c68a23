"""The games that can be played against a player in one seat, and which of them it loses."""

from collections.abc import Iterable
from heapq import heappop, heappush

from engine.rules import Game, other_side
from engine.rules.match import Match

Moves = tuple[int, ...]

LINES_SHOWN = 10


class Node:
    __slots__ = ("children", "distance", "losses", "match")

    def __init__(self, match: Match) -> None:
        self.match = match  # by the first way to it that was found
        self.children: dict[int, Node] = {}
        self.losses = self.distance = 0  # the losing lines from here, and moves in the shortest


class Tree:
    """It grows as the player's moves become known. The opponent makes every move.

    If it is merged, then all the ways to a position share one node.
    """

    def __init__(self, game: Game, seat: str, is_merged: bool) -> None:
        self.seat, self.is_merged = seat, is_merged
        self.is_beaten = False
        self.turns: list[Node] = []  # where the player is to move
        self._nodes: dict[object, Node] = {}
        self._root = self._node(Match(game))

    def __len__(self) -> int:
        return len(self._nodes)

    def add(self, node: Node, cells: Iterable[int]) -> list[Node]:
        """Adds moves from there. Gives the player's turns that are new."""
        known = len(self.turns)
        for cell in cells:
            if cell not in node.children:
                node.children[cell] = self._node(node.match.played(cell))
        return self.turns[known:]

    def losses(self) -> tuple[int, list[Moves]]:
        """The number of losing lines, and the shortest of them."""
        if not self.is_beaten:
            return 0, []
        for node in sorted(self._nodes.values(), key=lambda node: -len(node.match.moves)):
            losing = [child for child in node.children.values() if child.losses]
            if node.match.result == other_side(self.seat):
                node.losses = 1
            elif losing:
                node.losses = sum(child.losses for child in losing)
                node.distance = 1 + min(child.distance for child in losing)
        shortest: list[Moves] = []
        waiting: list[tuple[int, Moves, Node]] = [(0, (), self._root)]
        while waiting and len(shortest) < LINES_SHOWN:
            _, moves, node = heappop(waiting)
            if node.match.result:
                shortest.append(moves)
            for cell, child in node.children.items():
                if child.losses:
                    heappush(waiting, (len(moves) + 1 + child.distance, (*moves, cell), child))
        return self._root.losses, shortest

    def turns_along(self, moves: Moves) -> list[Node]:
        """The player's, up to and with the position after those moves."""
        nodes = [self._root]
        for cell in moves:
            nodes.append(nodes[-1].children[cell])
        return [node for node in nodes if node.match.turn == self.seat and not node.match.result]

    def _node(self, match: Match) -> Node:
        key = match.position if self.is_merged else match.moves
        if key in self._nodes:
            return self._nodes[key]
        node = self._nodes[key] = Node(match)
        if match.result:
            self.is_beaten |= match.result == other_side(self.seat)
        elif match.turn == self.seat:
            self.turns.append(node)
        else:
            self.add(node, match.legal_moves())
        return node

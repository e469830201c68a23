"""The order in which a round robin's pairs meet on the page.

A sandbox is slow to start, and only a few fit in memory. So the players are dealt into groups, and
in each round a group stays warm while another's players visit it one by one. Each player then
starts once a round, and after each round all have met about as many rivals, drawn by lot.
"""

from engine.chance import Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_VISITORS = 3  # that are warm beside a group: one on each lane, and the next


def pairs_in_order(players: int, warm: int, seed: int) -> "Iterator[tuple[int, int]]":
    """Each pair once, with the lower number first. If all can stay warm, each is a group."""
    count = players if players <= warm else -(-players // (warm - _VISITORS))
    dealt = Chance(seed + 1).shuffled(range(players))
    groups = [
        [player for seat, player in enumerate(dealt) if seat % count == group]
        for group in range(count)
    ]
    hosts = 0
    for round_number in range(count):
        # Two groups meet in the round that their numbers add up to. One may so meet itself.
        waiting = [(hosts + step) % count for step in range(count)]  # those still warm go first
        while waiting:
            hosts = waiting[0]
            visitors = (round_number - hosts) % count
            waiting = [group for group in waiting if group not in (hosts, visitors)]
            for seat, visitor in enumerate(groups[visitors]):
                for host in groups[hosts][:seat] if visitors == hosts else groups[hosts]:
                    yield min(host, visitor), max(host, visitor)

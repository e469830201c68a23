"""A file that `train` wrote: a champion, or a learner."""

from typing import TYPE_CHECKING

from engine.documents import parse
from engine.players.champion import MAX_BYTES, Champion, champion_from_data

if TYPE_CHECKING:
    from engine.learning.learner import Learner


def read_trained(data: bytes) -> "Champion | Learner":
    """Raises BadDocument with the cause."""
    from engine.learning.file import FORMAT, read_learner  # which takes a while to import

    document = parse(data, MAX_BYTES)
    return read_learner(document) if FORMAT.is_named_in(document) else champion_from_data(document)


def game_of(trained: "Champion | Learner") -> str:
    return trained.network.game if isinstance(trained, Champion) else trained.game.key

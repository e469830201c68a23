"""What the page and its workers say to each other. Only the type checker reads this on the page.

Bytes travel beside the JSON, and on the page they stay in the browser's own buffers.
"""

from typing import Any, TypedDict

Buffer = Any
TrainingSettings = dict[str, Any]


class SearchRequest(TypedDict):
    game: str
    moves: list[int]
    seconds: float
    seed: int


class LevelRequest(SearchRequest):
    level: str


class Choice(TypedDict):
    cell: int


class Verdict(TypedDict):
    cell: int
    value: str
    exact: bool
    plies: int | None
    score: float


class Analysis(TypedDict):
    moves: list[Verdict]  # best first


class Study(Analysis):
    line: list[int]  # the best play for both sides, as far as the search saw it
    depth: int


class AuditSummary(TypedDict):
    generation: int
    rating: int
    losing_lines: int
    losing_lines_as: dict[str, int]
    loss_chance: float
    loss_chance_as: dict[str, float]
    win_chance: float


class ChampionReport(TypedDict):
    champion: AuditSummary
    data: dict[str, Any]  # a champion file's content
    losing_line: dict[str, list[int] | None]  # by the network's seat
    losing_openings: dict[str, list[list[int]]]  # and then by its opponent's first two squares


class RunStatus(TypedDict):
    algorithm: str
    generation: int
    seconds: float
    species: int
    best_fitness: float | None
    unbeatable_at: int | None
    champion: AuditSummary


class OpenedRun(RunStatus):
    settings: TrainingSettings


class PlayersGames(TypedDict):
    wins: list[tuple[int, ...]]  # oldest first
    after_game: bool  # rather than in continuous training


class BredRun(RunStatus):
    trick_works: bool  # the player's latest, on the champion


class RunSnapshot(RunStatus):
    snapshot: Buffer


class SpeciesBand(TypedDict):
    name: int  # 0 stands for all the smallest together
    sizes: list[int]


class History(TypedDict):
    """A column for each reading, and a row for each generation shown."""

    generation: list[int]
    seconds: list[float]
    best_fitness: list[float]
    mean_fitness: list[float]
    losing_lines: list[int]
    loss_chance: list[float]
    rating: list[int]
    species: list[SpeciesBand]
    species_count: list[int]


class Curve(TypedDict):
    """An experiment's losing lines: the median of its seeds, and their spread."""

    generation: list[int]
    seconds: list[float]
    losing_lines: list[float]
    fewest: list[int]
    most: list[int]


class ExperimentProgress(TypedDict):
    proofs: list[int | None]  # for each seed that has ended
    generation: int  # of the seed in hand
    curve: Curve
    results: Buffer


class Links(TypedDict):
    links: list[tuple[int, int, float]]  # the strongest, as source, target and weight
    link_count: int
    hidden_count: int


class Node(TypedDict):
    id: int
    x: float
    y: float


class Sheet(TypedDict):
    kind: str  # own, other, hidden or output
    column: int
    depth: int | None
    neurons: list[Node]


class Pattern(TypedDict):
    cell: int
    size: int
    values: list[float]


class Cppns(TypedDict):
    count: int
    nodes: int
    links: int
    functions: dict[str, int]


class SubstratePicture(Links):
    sheets: list[Sheet]
    graph: list[dict[str, int]]  # from, to, and how many links
    pattern: Pattern
    squares: list[list[float]]  # the quadtree's leaves, as x, y and half a width
    cppn: Cppns


class QrCode(TypedDict):
    size: int  # in modules, quiet zone included
    path: str  # SVG commands that fill the dark ones

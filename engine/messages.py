"""What the page and its workers say to each other. Only the type checker reads this on the page.

Bytes travel beside the JSON, and on the page they stay in the browser's own buffers.
"""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, Generic, Literal, NotRequired, TypedDict, TypeVar

Buffer = Any
TrainingSettings = dict[str, Any]
Clock = Callable[[], float]

Request = TypeVar("Request")
Reply = TypeVar("Reply")
# One that yields can be cancelled there.
Handler = Callable[[Request, Clock], Reply | Generator[None, None, Reply]]


class Operation(Generic[Request, Reply]):
    """Holds the page's call and the service's function to the same request and reply."""

    if TYPE_CHECKING:  # the page calls a proxy instead: see engine/app/workers.py

        async def __call__(self, request: Request) -> Reply: ...

    def __set_name__(self, service: type, name: str) -> None:
        self._name = name

    def served_by(self, handler: Handler[Request, Reply]) -> tuple[str, Handler[Any, Any]]:
        """An entry for the service's OPERATIONS."""
        return self._name, handler


class Nothing(TypedDict):
    pass


class Readying(TypedDict, total=False):
    game: str  # the key of one that is about to be searched


class Text(TypedDict):
    text: str


class File(TypedDict):
    file: Any  # a text or a buffer; or the browser's own File, which arrives as a stream


class Memory(TypedDict):
    memory: int  # the interpreter's, in bytes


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


class RunCourse(TypedDict):
    points: list[tuple[int, int]]  # each generation in which the losing lines changed, and to what
    marks: dict[str, tuple[int, int]]  # the point at which each milestone was first reached
    champions: list[int]  # the generations of those that are kept


class RunStatus(TypedDict):
    course: RunCourse
    algorithm: str
    generation: int
    seconds: float
    species: int
    best_fitness: float | None
    unbeatable_at: int | None
    champion: AuditSummary


class RunSettings(TypedDict):
    settings: TrainingSettings


class Snapshot(TypedDict):
    snapshot: Buffer | None


class OpenRequest(RunSettings, Snapshot):
    pass


class OpenedRun(RunStatus, RunSettings):
    pass


class SplitRequest(TypedDict):
    parts: int


class Task(TypedDict):
    task: Buffer


class TaskResult(TypedDict):
    result: Buffer


class ChampionRequest(TypedDict):
    generation: int | None  # None is the latest


class KeptChampions(TypedDict):
    champions: list[AuditSummary]


class HistoryRequest(Snapshot):
    points: int


class SubstrateRequest(ChampionRequest):
    links: int
    cell: int


class PlayersGames(TypedDict):
    wins: list[tuple[int, ...]]  # oldest first
    after_game: bool  # rather than in continuous training


class BredRun(RunStatus):
    is_mending: bool  # the player's latest trick, so that it wants another generation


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


class ExperimentRequest(TypedDict):
    record: object  # as it was saved
    results: Buffer | None


class ExperimentCsvRequest(ExperimentRequest):
    settings: list[str]  # those that get a column


class CsvPart(TypedDict):
    head: str
    rows: str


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


class Portrait(TypedDict):
    generation: int
    table: str  # a digit for each position
    activation: str
    neurons: list[tuple[int, float, list[int], list[float]]]
    innovations: list[int]  # of NEAT's hidden neurons
    new: list[int]  # the ids of those that the champion before did not have
    sheets: list[Sheet]  # the hidden ones of a substrate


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


class Student(TypedDict):
    name: str  # up to 80 characters of any text. Two students may have the same
    id: str  # on the learning platform, if the layout gives it. A nameless file has one of its own
    digest: str  # the same for the same files
    source: str  # the path that the entry came from, through any zips
    entry: str  # which of `files` is the bot. It may well not run, and then its marks say why
    files: dict[str, str]  # in base64 by path, and 1 MB at most before that


class UnusedFile(TypedDict):
    path: str
    name: str  # of a student who has nothing else, and so needs a row with 0; otherwise ""
    id: str  # of that student
    cause: str  # a clause


class HandIns(TypedDict):
    """A batch of a class's download. Students come in order of name, and then what is unused."""

    students: list[Student]
    unused: list[UnusedFile]
    left: int  # of both. Until it is 0, ask the same worker for `more`


# To a bot's sandbox. Its replies have no type, since a bot can make them anything.


class BotOpen(TypedDict):
    do: Literal["open"]
    entry: str  # the path of the file that has `move`, within the sandbox's folder
    files: dict[str, str]  # in base64 by path, to be written there
    package: str  # to import before the clock starts
    seconds: float


class BotMove(TypedDict):
    do: Literal["move"]
    game: str
    moves: list[int]
    seed: NotRequired[int]  # to load the bot afresh


class BotLearn(TypedDict):
    do: Literal["learn"]
    game: str
    moves: list[int]
    side: str


class BotAudit(TypedDict):
    do: Literal["audit"]
    game: str
    seed: int


class BotExam(TypedDict):
    do: Literal["exam"]
    game: str
    whole: bool  # whether its audit may take as long as it needs


class BotMore(TypedDict):
    do: Literal["more"]


BotRequest = BotOpen | BotMove | BotLearn | BotAudit | BotExam | BotMore


# The services. A buffer must be a field of its own, so a message with any number of them is a dict.


class Service:
    ready = Operation[Readying, Memory]()  # the worker itself answers, once it has the service


class SearchService(Service):
    choose = Operation[SearchRequest, Choice]()
    level = Operation[LevelRequest, Choice]()
    ponder = Operation[SearchRequest, Nothing]()
    analyse = Operation[SearchRequest, Analysis]()
    study = Operation[SearchRequest, Study]()


class EvolutionService(Service):
    open = Operation[OpenRequest, OpenedRun]()
    configure = Operation[RunSettings, RunSettings]()
    warm = Operation[RunSettings, Nothing]()
    step = Operation[PlayersGames, BredRun]()
    split = Operation[SplitRequest, dict[str, Buffer]]()  # parts, task0, task1, ...
    evaluate = Operation[Task, TaskResult]()
    merge = Operation[dict[str, Buffer], BredRun]()  # PlayersGames, and result0, result1, ...
    save = Operation[Nothing, RunSnapshot]()
    check = Operation[Snapshot, OpenedRun]()
    champion = Operation[ChampionRequest, ChampionReport]()
    portrait = Operation[ChampionRequest, Portrait]()
    champions = Operation[Nothing, KeptChampions]()
    audit = Operation[File, ChampionReport]()
    history = Operation[HistoryRequest, History]()
    csv = Operation[Nothing, Text]()
    substrate = Operation[SubstrateRequest, SubstratePicture]()


class ExperimentService(Service):
    advance = Operation[ExperimentRequest, ExperimentProgress]()
    csv = Operation[ExperimentCsvRequest, CsvPart]()
    champion = Operation[ExperimentRequest, ChampionReport]()
    check = Operation[ExperimentRequest, Nothing]()


class BackupService(Service):
    read = Operation[File, dict[str, Buffer]]()  # items, contents, is_damaged, and each record


class QrService(Service):
    encode = Operation[Text, QrCode]()


class SourceService(Service):
    read = Operation[File, Text]()


class HandInService(Service):
    # `paths`, such as "class/ada/bot.py", and the browser's File for each as file0, file1, ...
    # A path with no File is an empty folder. If the whole is refused, as when it is one zip that
    # breaks a limit, that is a ValueError with the cause.
    read = Operation[dict[str, Any], HandIns]()
    more = Operation[Nothing, HandIns]()


class FeedbackService(Service):
    # The class's `title`, `game` and `counted` checks, the page's `language`, and students0,
    # students1, ...: buffers of JSON lists, in which each student is a name, marks and a cause.
    page = Operation[dict[str, Any], File]()  # of the only student
    archive = Operation[dict[str, Any], File]()


class Services:
    search: SearchService
    evolution: EvolutionService
    experiment: ExperimentService
    backup: BackupService
    qr: QrService
    source: SourceService
    handins: HandInService
    feedback: FeedbackService

"""What its markup binds. Only the type checker and the tests read this."""

from typing import Literal, TypedDict

from engine.app.panels import Choice, Empty, Option
from engine.features.chooser.panels import GameButton
from engine.features.lab.pictures.figure import Figure

# page/screens/lab/paint.py puts each into the element "figure-NAME". One that is None is hidden.
ChartName = Literal["lines", "fitness", "species", "comparison", "experiments", "rating"]
FigureName = Literal[ChartName, "losses", "network", "substrate", "pattern", "quadtree", "graph"]
Figures = dict[FigureName, Figure | None]


class Overview(TypedDict):
    tabs: list[Choice]
    is_stage: bool
    is_details: bool
    is_trials: bool
    is_code: bool
    game: GameButton
    algorithm: str
    about_algorithm: str
    is_progress: bool
    is_network: bool
    is_experiments: bool
    is_champions: bool
    is_algorithms: bool
    is_rating: bool
    is_settings: bool
    wait: str
    problem: str
    hides_squares: bool
    scale: str


class Strength(TypedDict):
    lines: str
    rating: str
    share: float


class Tile(TypedDict):
    title: str
    strength: Strength
    is_current: bool


class GenerationTile(Tile):
    generation: int


class ImportTile(Tile):
    name: str
    delete: str


class ChampionTiles(TypedDict):
    audit: str
    tiles: list[GenerationTile]
    imports: list[ImportTile]


class ProbeSquare(TypedDict):
    cell: int
    text: str
    mark: str | None
    heat: int | None
    is_chosen: bool
    label: str


class ProbeBoard(TypedDict):
    squares: list[ProbeSquare]
    choice: str
    whose: str
    is_empty: bool


class Field(TypedDict):
    """Its name is in `number` if it is typed, or in `list` if it drops down."""

    label: str
    options: list[Option]
    number: str | None
    list: str | None
    value: int | str
    typed: int | str
    is_wrong: bool


class FieldGroup(TypedDict):
    title: str
    about: str
    fields: list[Field]


class SettingsForm(TypedDict):
    title: str
    simple: list[FieldGroup]
    advanced: list[FieldGroup]
    warning: str
    button: str


class StageSquare(TypedDict):
    mark: str | None
    order: int | str
    is_lit: bool
    is_in_line: bool


class StageGame(TypedDict):
    squares: list[StageSquare]
    caption: str
    words: str
    outcome: Literal["win", "loss"] | None
    learner_words: str
    learner_caption: str


class StagePictures(TypedDict):
    """Each is an SVG, which page/screens/lab/paint.py puts into the element "stage-NAME"."""

    learner: str
    curve: str


class Milestone(TypedDict):
    number: int | str
    title: str
    share: str
    is_reached: bool
    state: str


class StageReadings(TypedDict):
    learners: list[Choice]
    unit: str
    step: int
    losing_lines: int
    curve_words: str
    milestones: list[Milestone]
    sentence: str
    is_proven: bool
    button: str
    train_style: str
    play_style: str
    has_begun: bool
    is_full_speed: bool


class Scrubber(TypedDict):
    last: int
    place: int
    is_alone: bool
    place_words: str
    problem: str


class TableOptions(TypedDict):
    name: str
    teacher: str
    about: str


class Sliders(TypedDict):
    exploration: int
    exploration_words: str
    rate: int
    rate_words: str


class RecipeCard(TypedDict):
    words: str


class LineToCopy(TypedDict):
    steps: str


Panels = TypedDict(
    "Panels",
    {
        "champions": ChampionTiles,
        "draft": SettingsForm,
        "figures": Figures,
        "heat": Empty,
        "lab": Overview,
        "line-to-copy": LineToCopy,
        "probe": ProbeBoard,
        "recipe": RecipeCard,
        "stage": StageReadings,
        "stage-evolution": Scrubber,
        "stage-game": StageGame,
        "stage-pictures": StagePictures,
        "stage-sliders": Sliders,
        "stage-table": TableOptions,
    },
    total=False,
)

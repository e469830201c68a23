"""A form of training settings. It keeps what was typed, and changes nothing by itself."""

from engine.documents import is_whole
from engine.features.lab.typed_form import read_typed, write_typed
from engine.features.lab.typed_number import whole_number
from engine.features.training import MAX_WORKERS
from engine.players import ALGORITHM_TITLES, ALGORITHMS, experiments
from engine.players import training_settings as training
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App
    from engine.features.lab.panels import Field, FieldGroup
    from engine.messages import TrainingSettings

_MAX_SHOWN = 40  # characters, of a value that will not do
_LIMITS = dict(training.LIMITS, workers=(0, MAX_WORKERS), **experiments.LIMITS)
_LABELS = {
    "algorithm": N_("Algorithm"),
    "seeds": N_("Repeat over seeds"),
    "generations": N_("Generations, at most"),
    "generations_per_game": N_("Generations after a game"),
    "workers": N_("Workers"),
    "population": N_("Networks"),
    "seed": N_("Seed"),
    "activation": N_("Activation"),
    "minimax": N_("Minimax"),
    "sleeper": N_("Sleeper"),
    "random": N_("Random"),
    "blocker": N_("Blocker"),
    "hunter": N_("Hunter"),
    "preset": N_("Preset"),
    "swiss_rounds": N_("Swiss rounds"),
    "rating_weight": N_("Tournament's share,\u00a0%"),
    "draw_value": N_("A draw's worth,\u00a0%"),
}
# Each group's title, what it is for, and its fields.
_GROUPS = {
    "plan": (
        N_("What to train"),
        N_("Each seed is a fresh start. More seeds show how much of a result is luck."),
        ("algorithm", "seeds", "generations"),
    ),
    "pace": (
        N_("Pace"),
        N_("After a game that you won, it also breeds on briefly until your trick fails."),
        ("generations_per_game", "workers"),
    ),
    "population": (
        N_("Population"),
        N_("The same seed and settings give the same run, if nobody plays against it."),
        training.RESTARTING,
    ),
    "gauntlet": (
        N_("Gauntlet"),
        N_(
            "How much each test opponent counts, from 0 to 100. Minimax is perfect, and Sleeper is "
            "too after two random moves. Blocker looks one move ahead. Hunter presses weak lines."
        ),
        training.GAUNTLET,
    ),
    "fitness": (
        N_("Fitness"),
        N_(
            "The networks also play each other in a Swiss tournament. By default that only settles "
            "near ties in the gauntlet; the demo preset lets it lead. Presets set the gauntlet too."
        ),
        ("preset", "swiss_rounds", "rating_weight", "draw_value"),
    ),
}


class Form:
    def __init__(self, app: "App", name: str, base: "Callable[[], TrainingSettings]") -> None:
        self._app, self._name, self._base = app, name, base
        self._texts = read_typed(app.device.tab_store, name)
        self._edits = self._read(self._texts)

    @property
    def values(self) -> "TrainingSettings":
        return dict(self._base(), **self._edits)

    @property
    def changes(self) -> "TrainingSettings":
        base = self._base()
        return {name: value for name, value in self._edits.items() if value != base[name]}

    @property
    def problem(self) -> "tuple[str, str]":
        """The first field that will not do, and why. Both are empty if all is well."""
        values = self.values
        for name in sorted(self._edits):
            if name in _LIMITS and not is_whole(values[name], *_LIMITS[name]):
                low, high = _LIMITS[name]
                text = N_("{field}: give a whole number from {low} to {high}.")
                return name, _(text, field=_(_LABELS[name]), low=low, high=high)
        if not any(values[name] for name in training.GAUNTLET):
            return training.GAUNTLET[0], _("The gauntlet needs at least one opponent.")
        return "", ""

    def edit(self, name: str, text: str) -> None:
        if name != "preset":
            self._keep(dict(self._texts, **{name: text[:_MAX_SHOWN]}))
        elif text in training.PRESETS:
            is_custom = not training.preset_of(self.values)
            news = _("The preset has replaced your own values.") if is_custom else ""
            self.replace(dict(self._edits, **training.PRESETS[text]), news)

    def replace(self, edits: "TrainingSettings", news: str = "") -> None:
        """All that was typed. With `news`, a notice offers to bring that back."""
        before = self._texts
        self._keep({name: str(value) for name, value in edits.items()})
        self._app.notify(news, undo=lambda: self._keep(before))

    def _keep(self, texts: "dict[str, str]") -> None:
        self._texts, self._edits = texts, self._read(texts)
        write_typed(self._app.device.tab_store, self._name, texts)

    def _read(self, texts: "dict[str, str]") -> "TrainingSettings":
        base, values = self._base(), {}
        for name, text in texts.items():
            number = whole_number(text)
            if name in base and not (name in training.CHOICES and training.objection(name, text)):
                values[name] = text if number is None else number
        return values

    def rows(self, *groups: str) -> "list[FieldGroup]":
        values, wrong = self.values, self.problem[0]
        values["preset"] = training.preset_of(values) or "custom"
        return [
            {
                "title": _(title),
                "about": _(about),
                "fields": [
                    _field(name, values[name], self._texts.get(name), name == wrong)
                    for name in names
                ],
            }
            for title, about, names in [_GROUPS[name] for name in groups]
        ]


def _field(name: str, value: "int | str", typed: "str | None", is_wrong: bool) -> "Field":
    """A number stays as it is typed, which may be only half of it so far."""
    options, text = _options(name, value), value if typed is None else typed
    return {
        "label": _(_LABELS[name]),
        "number": None if options else name,
        "list": name if options else None,
        "options": [{"value": key, "label": label} for key, label in options],
        "value": value,
        "typed": "" if options else text,
        "is_wrong": is_wrong,
    }


def _options(name: str, value: object) -> "list[tuple[str, str]]":
    if name == "algorithm":
        return [(key, ALGORITHM_TITLES[key]) for key in ALGORITHMS]
    if name == "workers":
        return [(str(n), str(n) if n else _("Automatic")) for n in range(MAX_WORKERS + 1)]
    if name == "preset":
        presets = [("default", _("Default")), ("demo", _("Demo"))]
        return presets + [("custom", _("Custom"))] if value == "custom" else presets
    return [(key, key) for key in training.CHOICES.get(name, ())]

"""What can be set about training, shared by the page and the workers. Settings are a flat dict."""

from engine.documents import is_whole
from engine.players import ALGORITHMS, CLASSIC, LEARNT_GAMES
from engine.players.network import ACTIVATIONS
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Settings = dict[str, Any]

GAUNTLET = ("minimax", "sleeper", "random", "blocker", "hunter")  # each is a weight below
MAX_SEED = 4_294_967_295

DEFAULTS: "Settings" = {
    "game": CLASSIC,
    "algorithm": "neat",
    "population": 100,
    "seed": 1,
    "activation": "relu",
    "generations_per_game": 1,
    "minimax": 2,
    "sleeper": 2,
    "random": 0,
    "blocker": 0,
    "hunter": 96,
    "draw_value": 100,  # what a gauntlet draw earns, in per cent of a win
    "swiss_rounds": 7,
    "rating_weight": 1,  # the tournament's share of fitness in per cent; the gauntlet has the rest
}
CHOICES = {"game": LEARNT_GAMES, "algorithm": ALGORITHMS, "activation": ACTIVATIONS}
LIMITS = {
    "population": (10, 300),
    "seed": (0, MAX_SEED),
    "generations_per_game": (0, 50),
    "minimax": (0, 100),
    "sleeper": (0, 100),
    "random": (0, 100),
    "blocker": (0, 100),
    "hunter": (0, 100),
    "draw_value": (0, 100),
    "swiss_rounds": (0, 15),
    "rating_weight": (0, 100),
}

# Changing one of the first switches to another population, and one of the second starts the current
# one again. Every other setting is harmless: it applies from the next generation.
NAMING = ("game", "algorithm")
RESTARTING = ("population", "seed", "activation")

_FITNESS = GAUNTLET + ("draw_value", "swiss_rounds", "rating_weight")
PRESETS: "dict[str, Settings]" = {
    "default": {name: DEFAULTS[name] for name in _FITNESS},
    "demo": dict(zip(_FITNESS, (50, 50, 0, 0, 0, 50, 7, 60))),
}


_LABELS = {
    "game": N_("game"),
    "algorithm": N_("algorithm"),
    "population": N_("population"),
    "seed": N_("seed"),
    "activation": N_("activation"),
    "generations_per_game": N_("generations per game"),
    "minimax": N_("minimax"),
    "sleeper": N_("sleeper"),
    "random": N_("random"),
    "blocker": N_("blocker"),
    "hunter": N_("hunter"),
    "draw_value": N_("draw value"),
    "swiss_rounds": N_("swiss rounds"),
    "rating_weight": N_("rating weight"),
}


def label(name: str) -> str:
    return _(_LABELS[name])


def objection(name: str, value: object) -> "str | None":
    """Why `value` will not do for one setting, or None if it will."""
    if name in CHOICES:
        if value in CHOICES[name]:
            return None
        return _(
            "the {name} must be one of {names}", name=label(name), names=", ".join(CHOICES[name])
        )
    if name not in LIMITS:
        return _("there is no setting called {name}", name=name)
    low, high = LIMITS[name]
    if is_whole(value, low, high):
        return None
    return _(
        "{name} must be a whole number from {low} to {high}", name=label(name), low=low, high=high
    )


def checked(changes: object, base: "Settings" = DEFAULTS) -> "Settings":
    """`base` with `changes` made. Raises ValueError with the cause."""
    if not isinstance(changes, dict):
        raise ValueError(_("the settings must be a map of names to values"))
    settings = dict(base)
    for name, value in changes.items():
        problem = objection(name, value)
        if problem:
            raise ValueError(problem)
        settings[name] = value
    if not any(settings[name] for name in GAUNTLET):
        raise ValueError(_("the gauntlet needs at least one opponent"))
    return settings


def consequence(old: "Settings", new: "Settings") -> str:
    """What going from `old` to `new` does to the population: switch, restart or harmless."""
    if any(old[name] != new[name] for name in NAMING):
        return "switch"
    return "restart" if any(old[name] != new[name] for name in RESTARTING) else "harmless"


def preset_of(settings: "Settings") -> "str | None":
    """The name of the preset that these settings match, if any."""
    for name, preset in PRESETS.items():
        if all(settings[key] == preset[key] for key in preset):
            return name
    return None

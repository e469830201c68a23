"""What its markup binds. Only the type checker and the tests read this."""

from typing import TypedDict

from engine.app.panels import Picture
from engine.features.play.panels import Tiles


class GameButton(TypedDict):
    picture: Picture
    title: str
    speech: str


class Chooser(TypedDict):
    tiles: Tiles
    button: str


class Panels(TypedDict, total=False):
    chooser: Chooser

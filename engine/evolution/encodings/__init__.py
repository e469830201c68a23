"""The algorithms by name."""

from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.encodings.neat import Neat

ENCODINGS: dict[str, AnyEncoding] = {"neat": Neat()}

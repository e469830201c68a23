"""The algorithms by name."""

from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.encodings.des_hyperneat import DesHyperNeat
from engine.evolution.encodings.es_hyperneat import EsHyperNeat
from engine.evolution.encodings.hyperneat import HyperNeat
from engine.evolution.encodings.neat import Neat

ENCODINGS: dict[str, AnyEncoding] = {
    "neat": Neat(),
    "hyperneat": HyperNeat(),
    "es-hyperneat": EsHyperNeat(),
    "des-hyperneat": DesHyperNeat(),
}

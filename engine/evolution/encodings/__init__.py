"""The algorithms by name."""

from engine.evolution.encodings import first_edition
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

# A saved population goes on under the edition that it began with, since that gives its genes their
# meaning. These are the algorithms whose first edition differs from today's.
EDITION = 2
_FIRST_EDITION: dict[str, AnyEncoding] = {
    "hyperneat": first_edition.HyperNeat(),
    "es-hyperneat": first_edition.EsHyperNeat(),
    "des-hyperneat": first_edition.DesHyperNeat(),
}


def encoding_for(algorithm: str, edition: int) -> AnyEncoding:
    return (ENCODINGS | _FIRST_EDITION if edition == 1 else ENCODINGS)[algorithm]

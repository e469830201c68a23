"""Pictures of the evolving opponent, its earlier champions, and its settings.

Experiments and bots, which are built on it, may use these names and the feature's own methods.
"""

from engine.features.lab.form import Form
from engine.features.lab.pictures.comparison import (
    MAX_SERIES,
    Series,
    comparison_chart,
    from_untrained,
)
from engine.features.lab.typed_form import read_typed, write_typed
from engine.features.lab.typed_number import whole_number

__all__ = [
    "MAX_SERIES",
    "Form",
    "Series",
    "comparison_chart",
    "from_untrained",
    "read_typed",
    "whole_number",
    "write_typed",
]

"""Pictures of the evolving opponent, its earlier champions, and its settings.

Experiments, which are built on it, may use these names and the methods of the feature itself.
"""

from engine.features.lab.form import Form
from engine.features.lab.pictures.comparison import MAX_SERIES, Series, comparison_chart
from engine.features.lab.words import file_name

__all__ = ["MAX_SERIES", "Form", "Series", "comparison_chart", "file_name"]

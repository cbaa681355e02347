"""Showing values to people: outcomes in words, and tables for pandas."""

from collections.abc import Sequence
from importlib import import_module
from math import isfinite
from types import ModuleType
from typing import TYPE_CHECKING, Self

from .errors import MissingLibrary

if TYPE_CHECKING:
    from pandas import DataFrame

_SHORT_FLOAT = 7  # characters


class LabelledString(str):
    """A string that programs use as it is, and that screens show as other words.

    Args:
        name: The string itself, such as "un".
        words: What people read in its place, such as "United Nations".
    """

    words: str

    def __new__(cls, name: str, words: str = "") -> Self:
        made = super().__new__(cls, name)
        made.words = words
        return made


def label(outcome: object) -> str:
    """Write an outcome as people read it. A long float is rounded, so that 38 / 15 is 2.533."""
    if type(outcome) is tuple:
        return ", ".join(map(label, outcome))
    if type(outcome) is float and isfinite(outcome) and len(repr(outcome)) > _SHORT_FLOAT:
        return f"{outcome:.4g}" if abs(outcome) < 100 else f"{outcome:.2f}".removesuffix(".00")
    return outcome.words if isinstance(outcome, LabelledString) else str(outcome)


def extra(module: str, wanted_by: str) -> ModuleType:
    """Import an optional library, or raise `MissingLibrary` to say what needs it."""
    try:
        return import_module(module)
    except ImportError:
        name = module.partition(".")[0]
        raise MissingLibrary(f"{wanted_by} needs {name}. Run: pip install {name}") from None


def data_frame(table: object, labels: Sequence[object] | None = None) -> "DataFrame":
    """Make a pandas table from columns or rows. `labels` heads both sides of a square one."""
    pandas = extra("pandas", "to_frame()")
    sides = None if labels is None else pandas.Index(labels, tupleize_cols=False)
    frame = pandas.DataFrame(table, index=sides, columns=sides)
    # Otherwise a column of dice with a gap in it would turn into floats.
    gapped = frame.loc[:, frame.isna().any()]
    return frame.astype(gapped.convert_dtypes().dtypes.to_dict()) if gapped.size else frame

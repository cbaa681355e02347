"""How a notebook shows the engine's values, without the engine depending on drawing."""

from collections.abc import Sequence
from importlib import import_module
from math import isfinite
from types import ModuleType
from typing import Any, Self

from .errors import BadFile, MissingLibrary, quoted
from .files import write_whole

_SHORT_FLOAT = 7  # characters


def drawn(kind: str, *values: object) -> Any:
    return getattr(import_module("dogfight_nb.ui.displays"), kind)(*values)


def html(kind: str, value: object) -> str:
    return str(drawn(kind, value))


def widget(kind: str, value: object) -> Any:
    return getattr(import_module("dogfight_nb.widgets.displays"), kind)(value)


def save_picture(value: object, path: Any) -> None:
    if not str(path).lower().endswith(".svg"):
        raise BadFile(
            f"{quoted(str(path))} does not end in .svg. Give a name that does. "
            "For a chart in another format, use plot().figure.savefig(name)."
        )
    write_whole(path, drawn("picture_file", value))


class LabelledString(str):
    """A name in programs, such as "un", that people read as other words."""

    words: str

    def __new__(cls, name: str, words: str = "") -> Self:
        made = super().__new__(cls, name)
        made.words = words
        return made


def label(outcome: object) -> str:
    """An outcome as people read it: 38 / 15 is 2.533."""
    if type(outcome) is tuple:
        return ", ".join(map(label, outcome))
    if type(outcome) is float and isfinite(outcome) and len(repr(outcome)) > _SHORT_FLOAT:
        return f"{outcome:.4g}" if abs(outcome) < 100 else f"{outcome:.2f}".removesuffix(".00")
    return outcome.words if isinstance(outcome, LabelledString) else str(outcome)


def extra(module: str, wanted_by: str) -> ModuleType:
    """A compiled library, which the package does without until it is asked for."""
    try:
        return import_module(module)
    except ImportError:
        name = module.partition(".")[0]
        raise MissingLibrary(f"{wanted_by} needs {name}. Run: pip install {name}") from None


def data_frame(table: Any, labels: Sequence[Any] | None = None) -> Any:
    """From columns or rows. `labels` names both sides of a square table."""
    pandas = extra("pandas", "to_frame()")
    sides = None if labels is None else pandas.Index(labels, tupleize_cols=False)
    frame = pandas.DataFrame(table, index=sides, columns=sides)
    # Otherwise a column of dice with a gap in it would turn into floats.
    gapped = frame.loc[:, frame.isna().any()]
    return frame.astype(gapped.convert_dtypes().dtypes.to_dict()) if gapped.size else frame

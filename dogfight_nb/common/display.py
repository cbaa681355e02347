"""How a notebook shows the engine's values, without the engine depending on drawing."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from .errors import DogfightError


def html(kind: str, value: object) -> str:
    return str(getattr(import_module("dogfight_nb.ui.displays"), kind)(value))


def widget(kind: str, value: object) -> Any:
    return getattr(import_module("dogfight_nb.widgets.displays"), kind)(value)


def label(outcome: object) -> str:
    """An outcome as people read it."""
    return ", ".join(map(label, outcome)) if type(outcome) is tuple else str(outcome)


def data_frame(columns: Mapping[str, Sequence[Any]]) -> Any:
    try:
        import pandas
    except ImportError:
        raise DogfightError("to_frame() needs pandas. Run: pip install pandas") from None
    return pandas.DataFrame(columns)

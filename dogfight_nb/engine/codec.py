"""Dataclasses to JSON values and back, strictly, by their type annotations."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from cattrs import transform_error
from cattrs.preconf.json import make_converter

from dogfight_nb.common.aliases import Json
from dogfight_nb.common.errors import BadFile
from dogfight_nb.common.options import Options
from dogfight_nb.probability.cards import Card, card

T = TypeVar("T")


def _exactly(wanted: type) -> Callable[[object, type], object]:
    def read(value: object, _: type) -> object:
        if type(value) is not wanted:
            raise TypeError
        return value

    return read


_converter = make_converter()
for _plain in (int, bool, str):
    _converter.register_structure_hook(_plain, _exactly(_plain))
_converter.register_structure_hook(StrEnum, lambda text, kind: kind(text))
_converter.register_structure_hook(Card, lambda text, _: card(text))
_converter.register_unstructure_hook(Card, str)
# Options are checked by their own declarations, and stored beside the position.
_converter.register_structure_hook(Options, lambda options, _: options)
_converter.register_unstructure_hook(Options, lambda _: None)


def to_json(value: object) -> Json:
    """Turn a dataclass into dicts, lists and plain values."""
    return _converter.unstructure(value)


def from_json(data: Json, kind: type[T], what: str) -> T:
    """Build a `kind` from JSON values, or raise BadFile to say that `what` is damaged."""
    try:
        return _converter.structure(data, kind)
    except Exception as error:
        cause = transform_error(error)[0].replace("@ $.", "in ").removesuffix(" @ $")
        raise BadFile(f"{what} is damaged: {cause[:200]}. Open an unedited copy.") from error

"""Checking what `simulate` and `tournament` are given."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import Number, OneOf, Options, Setting, Switch, settings_of
from dogfight_nb.framework.bots import bot

from .series import Player

SETTINGS = {
    "games": Setting(Number("The number of games", 1, 100_000_000), 1000),
    "swap_seats": Setting(Switch("Swapping seats"), False),
    "progress": Setting(OneOf("The progress bar", (None, True, False)), None),
    "wait": Setting(Switch("Waiting"), True),
}


def read_bot(given: Any) -> Player:
    return given if callable(given) else bot(given, 0).level


def read_options(kind: type[Options], given: dict[str, Any], of: Callable[..., object]) -> Options:
    """A keyword that is not known may as well have been meant for the function as for the game."""
    known = settings_of(kind)
    if unknown := [name for name in given if name not in known]:
        arguments = signature(of).parameters.values()
        named = (each for each in arguments if each.kind is not each.POSITIONAL_ONLY)
        own = [each.name for each in named if each.default is not each.empty]
        raise BadOption(
            f"There is no option {quoted(unknown[0])}. {of.__name__} takes {listed(own, 'and')}. "
            f"The game takes {listed(known, 'and', most=30)}."
        )
    return kind.read(given)

"""Checking what `simulate` and `tournament` are given."""

from collections.abc import Callable, Mapping
from inspect import signature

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


def read_bot(given: Player) -> Player:
    """Give a function as it is, and a level's name once it has been checked."""
    return given if callable(given) else bot(given, 0).level


def read_options(
    kind: type[Options], given: Mapping[str, object], of: Callable[..., object]
) -> Options:
    """Read a game's options. An unknown one may be a slip for an argument of `of`, so list both."""
    known = settings_of(kind)
    if unknown := [name for name in given if name not in known]:
        arguments = signature(of).parameters.values()
        named = (
            argument for argument in arguments if argument.kind is not argument.POSITIONAL_ONLY
        )
        own = [argument.name for argument in named if argument.default is not argument.empty]
        raise BadOption(
            f"There is no option {quoted(unknown[0])}. {of.__name__} takes {listed(own, 'and')}. "
            f"The game takes {listed(known, 'and', most=30)}."
        )
    return kind.read(given)

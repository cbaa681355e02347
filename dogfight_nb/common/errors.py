"""The errors that bad input causes, and help with wording them."""

import reprlib
import sys
from collections.abc import Iterable
from traceback import walk_tb


class DogfightError(Exception):
    """Base of every error that bad input causes. The message says what would work."""


class MalformedMove(DogfightError):
    """Text that is not a move in this game's notation."""


class IllegalMove(DogfightError):
    """A well-formed move that the rules forbid now, or one made out of turn."""


class BadOption(DogfightError):
    """An unknown name, or a value out of range."""


class BadFile(DogfightError):
    """A file that cannot be read or written, or that holds something impossible."""


class BadGame(DogfightError):
    """A mistake in a game's own code. The message names the method and the cure."""


class TooLarge(DogfightError):
    """A question with too many branches to answer exactly."""


class MissingLibrary(DogfightError):
    """An extra that is not installed."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]


_NOT_THEIRS = {"dogfight_nb", "cattrs", "traitlets", *sys.stdlib_module_names}
_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def culprit(error: BaseException) -> str | None:
    """Where a user's own code raised it, as "Pig.apply (line 12) raised KeyError('pot')"."""
    theirs = [
        f"{frame.f_code.co_qualname} (line {line}) raised {error!r}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THEIRS
        and frame.f_code.co_filename != "<string>"
    ]
    return theirs[-1] if theirs else None


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    try:
        return _brief.repr(str(value) if isinstance(value, str) else value)
    except ValueError:  # Python refuses to print a whole number of thousands of digits.
        return "a huge number"


def listed(items: Iterable[object], last: str = "or", most: int = 12) -> str:
    """'a, b or c', cut short after `most` items."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str) -> str:
    """'1 plane', '2 planes'."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"

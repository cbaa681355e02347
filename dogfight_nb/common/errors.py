"""The errors that bad input causes, and help with wording them."""

import reprlib
import sys
from collections.abc import Iterable
from traceback import walk_tb


class DogfightError(Exception):
    """The base of every error that bad input causes. A call that raises one changes nothing.

    The message is the reason, followed by the advice.

    Args:
        reason: What is wrong, in plain words. A screen shows this alone.
        advice: What to write instead, for someone who is writing code.

    Examples:
        >>> try:
        ...     df.new_game("circuit", seed=7).play(0, "KH")
        ... except df.DogfightError as error:
        ...     print(error.reason)
        K♥ is not in Richthofen's hand (C3).
    """

    def __init__(self, reason: str = "", advice: str = "") -> None:
        super().__init__(f"{reason} {advice}" if advice else reason)
        self.reason = reason
        self.advice = advice


class MalformedMove(DogfightError):
    """Raised for text that is not a move or a card in this game's notation.

    Examples:
        >>> try:
        ...     df.new_game("aces").play(0, "loop the loop")
        ... except df.MalformedMove as error:
        ...     print(error.reason)
        'loop the loop' is not a move.
    """


class IllegalMove(DogfightError):
    """Raised for a well-formed move that the rules forbid now, or one made out of turn.

    Examples:
        >>> try:
        ...     df.new_game("circuit").undo()
        ... except df.IllegalMove as error:
        ...     print(error)
        There is no move to take back. Play one first.
    """


class BadOption(DogfightError):
    """Raised for an unknown name, or a value out of range.

    Examples:
        >>> try:
        ...     df.new_game("circuit", track=9)
        ... except df.BadOption as error:
        ...     print(error)
        Spaces on the outer track (track) cannot be 9. Give 8, 10 or 12.
    """


class BadFile(DogfightError):
    """Raised for a file that cannot be read or written, or that holds something impossible.

    Examples:
        >>> try:
        ...     game = df.load("no such game.json")
        ... except df.BadFile:
        ...     game = df.new_game("aces")
        >>> game.name
        'aces'
    """


class BadGame(DogfightError):
    """Raised for a mistake in a game's own code. The message says how to mend it.

    Examples:
        >>> try:
        ...     df.register("chess")
        ... except df.BadGame as error:
        ...     print(error)
        'chess' is no game. Give kit.GameSpec(rules=YourRules()).
    """


class TooLarge(DogfightError):
    """Raised for a question with too many branches to answer exactly. Estimate it instead.

    Examples:
        >>> two_dice = df.experiment(lambda chance: chance.total(2, 6))
        >>> try:
        ...     answer = two_dice.exact()
        ... except df.TooLarge:
        ...     answer = two_dice.sample(10_000)
        >>> answer[7]
        Fraction(1, 6)
    """


class MissingLibrary(DogfightError):
    """Raised when an optional library, such as pandas, is needed and is not installed."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [str(self)]


_LIBRARY_PACKAGES = {"dogfight_nb", "cattrs", "traitlets", *sys.stdlib_module_names}
_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def culprit(error: BaseException) -> str | None:
    """Say where a user's own code raised an error, or give None if it did not.

    The words read like "Pig.apply (line 12) raised KeyError('pot')".
    """
    user_frames = [
        f"{frame.f_code.co_qualname} (line {line}) raised {error!r}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARY_PACKAGES
        and frame.f_code.co_filename != "<string>"
    ]
    return user_frames[-1] if user_frames else None


def quoted(value: object) -> str:
    """Write a user's value as Python would, but short enough to stand in a message.

    Args:
        value: Anything, however long.

    Returns:
        Its `repr`, shortened to about 60 characters.
    """
    try:
        return _brief.repr(str(value) if isinstance(value, str) else value)
    except ValueError:  # Python refuses to print a whole number of thousands of digits.
        return "a huge number"


def listed(items: Iterable[object], last: str = "or", most: int = 12) -> str:
    """Join some items as a sentence would.

    Args:
        items: The things to name.
        last: The word before the last of them.
        most: How many to name. Any others are only counted.

    Returns:
        Words such as "a, b or c".
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str) -> str:
    """Put a number before a noun, which takes an "s" unless the number is 1.

    Args:
        count: How many there are.
        noun: The word for one of them.

    Returns:
        Words such as "1 plane" or "2 planes".
    """
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"

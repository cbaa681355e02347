"""Moves that carry values. One declaration of each kind both writes it and reads it."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from dogfight_nb.common.aliases import TypeHint
from dogfight_nb.common.errors import MalformedMove, quoted
from dogfight_nb.probability.cards import Card, card

FieldValue: TypeAlias = Any  # of whichever type a move's field is annotated with
_M = TypeVar("_M", bound="Move")

_SEPARATOR = r"[\s,;]+"


class Syntax(NamedTuple):
    """How one field of a `Move` is written, as in `Annotated[str, Syntax("[a-h][1-8]")]`.

    Fields of type `int`, `str`, `Card` or `Literal` need none.

    Attributes:
        pattern: A regular expression with no groups. Case is ignored.
        read: Turns the matched text into the value. It may raise `MalformedMove`.
        write: Turns the value into text.
        optional: Whether the field may be left out, in which case `read` is given "".
    """

    pattern: str
    read: Callable[[str], object] = str.lower
    write: Callable[[FieldValue], str] = str
    optional: bool = False


_DEFAULT_SYNTAX = {
    int: Syntax(r"[0-9]{1,9}", int),
    str: Syntax(r"[^\s,;]+"),
    Card: Syntax(r"[^\s,;]+", card),
}


def _syntax_for(annotation: TypeHint) -> Syntax:
    for mark in getattr(annotation, "__metadata__", ()):
        if isinstance(mark, Syntax):
            return mark
    origin: object = get_origin(annotation)
    if origin is Literal:
        choices = {str(choice).lower(): choice for choice in get_args(annotation)}
        return Syntax("|".join(map(re.escape, choices)), lambda text: choices[text.lower()])
    if annotation not in _DEFAULT_SYNTAX:
        raise TypeError(f"A move cannot spell {annotation}. Annotate that field with a Syntax.")
    return _DEFAULT_SYNTAX[annotation]


def _pattern_for(verb: str, fields: dict[str, Syntax]) -> str:
    pattern = re.escape(verb)
    for syntax in fields.values():
        separator = _SEPARATOR if pattern else ""
        pattern += f"(?:{separator}({syntax.pattern}))"
        if syntax.optional:
            pattern += "?"
    return rf"(?is)\s*{pattern}(?:{_SEPARATOR}|$)"


@dataclass_transform(frozen_default=True, eq_default=False)
class Move(str):
    """An action with named values. It is a string, and that string is its notation.

    Declare a subclass for each kind of move, give its `values` by position, and never change them.
    These keywords go in the `class` line.

    Attributes:
        verb: The move's first word. By default it is the class's name in small letters.
        secret: Whether the other seat is kept from seeing which move this was.
        continues_turn: Whether this is a later step of a turn, which Undo takes back whole.

    Examples:
        >>> class Bid(kit.Move):
        ...     dice: int
        ...     face: int
        >>> Bid(3, 6), Bid(3, 6).face
        ('bid 3 6', 6)
    """

    verb: ClassVar[str]
    secret: ClassVar[bool] = False
    continues_turn: ClassVar[bool] = False
    _syntax: ClassVar[dict[str, Syntax]]
    _pattern: ClassVar[str]

    def __init_subclass__(
        cls, verb: str | None = None, secret: bool = False, continues_turn: bool = False
    ) -> None:
        cls.verb = cls.__name__.lower() if verb is None else verb
        cls.secret = secret
        cls.continues_turn = continues_turn
        cls._syntax = {
            name: _syntax_for(annotation)
            for name, annotation in get_type_hints(cls, include_extras=True).items()
            if get_origin(annotation) is not ClassVar
        }
        cls._pattern = _pattern_for(cls.verb, cls._syntax)
        cls.__match_args__ = tuple(cls._syntax)  # type: ignore[attr-defined, misc]

    def __new__(cls, *values: object) -> Self:
        move: Self
        try:
            move = _shared_move(cls, *values)
        except TypeError:  # A value such as a dict cannot be a cache's key.
            move = _new_move(cls, *values)
        return move

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), tuple(self.__dict__.values())


def _new_move(kind: type[_M], *values: object) -> _M:
    fields = dict(zip(kind._syntax, values, strict=True))
    words = [kind.verb, *(kind._syntax[name].write(value) for name, value in fields.items())]
    move = str.__new__(kind, " ".join(word for word in words if word))
    move.__dict__.update(fields)
    return move


# Rules list the same few moves over and over, and spelling them afresh would be most of a game's
# work. Moves never change, so they can be shared.
_shared_move = lru_cache(maxsize=16_384, typed=True)(_new_move)


class _PlainAction(Move, verb=""):
    """An action that is none of the game's kinds of move."""

    text: Annotated[str, Syntax(".+", lambda text: " ".join(text.split()))]


class Notation:
    """A game's kinds of `Move`, from which the engine reads what people type.

    Args:
        *kinds: The subclasses of `Move`.
        advice: What to say after "... is not a move." If this is given, all other text is refused.
            Otherwise plain strings may stand beside the moves.

    Examples:
        >>> class Climb(kit.Move):
        ...     levels: int
        >>> kit.Notation(Climb).read("CLIMB  2")[0].levels
        2
    """

    def __init__(self, *kinds: type[Move], advice: str = "") -> None:
        self.kinds: tuple[type[Move], ...] = kinds if advice else (*kinds, _PlainAction)
        self.advice = advice
        self._patterns = {kind: re.compile(kind._pattern) for kind in self.kinds}

    def read(self, text: str) -> tuple[Move, ...]:
        """Read one move, or several in a row.

        Args:
            text: The notation, in any case and with any spacing.

        Returns:
            The moves, in order.

        Raises:
            MalformedMove: If some of the text is not a move.
        """
        if isinstance(text, Move) and type(text) in self.kinds:
            return (text,)
        moves: list[Move] = []
        start = 0
        while start < len(text) or not moves:
            move, start = self._read_one(text, start)
            moves.append(move)
        return tuple(moves)

    def _read_one(self, text: str, start: int) -> tuple[Move, int]:
        """Give the move that begins at `start`, and where it ends."""
        for kind, pattern in self._patterns.items():
            if match := pattern.match(text, start):
                fields = zip(kind._syntax.values(), match.groups(""), strict=True)
                values = [syntax.read(written) for syntax, written in fields]
                return _new_move(kind, *values), match.end()  # Typed text stays out of the cache.
        raise MalformedMove(f"{quoted(text)} is not a move.", self.advice)

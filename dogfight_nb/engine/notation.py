"""Typed moves. Each kind is declared once, and that declaration both writes and reads it.

class Fly(Move, verb="to"):
    square: Annotated[str, Word("[a-z][0-9]+")]

Fly("d4") == "to d4"
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from dogfight_nb.common.errors import MalformedMove, quoted
from dogfight_nb.probability.cards import Card, card

_GAP = r"[\s,;]+"


class Word(NamedTuple):
    """How one value of a move is spelled. Case is ignored, and `pattern` has no groups."""

    pattern: str
    read: Callable[[str], Any] = str.lower  # may raise MalformedMove
    write: Callable[[Any], str] = str
    optional: bool = False  # If it is left out, `read` is given "".


_USUAL_WORDS = {
    int: Word(r"[0-9]{1,9}", int),
    str: Word(r"[^\s,;]+"),
    Card: Word(r"[^\s,;]+", card),
}


def _word_for(hint: Any) -> Word:
    for each in getattr(hint, "__metadata__", ()):
        if isinstance(each, Word):
            return each
    if get_origin(hint) is Literal:
        choices = {str(each).lower(): each for each in get_args(hint)}
        return Word("|".join(map(re.escape, choices)), lambda text: choices[text.lower()])
    if hint not in _USUAL_WORDS:
        raise TypeError(f"A move cannot spell {hint}. Annotate that field with a Word.")
    return _USUAL_WORDS[hint]


@dataclass_transform(frozen_default=True, eq_default=False)
class Move(str):
    """An action that is its own notation, with its values as fields. Give them by position.

    The verb is the class's name unless one is given. The other seat is not told of a `secret`
    move. One that `continues_turn` is a later step of a turn, which Undo takes back whole.
    """

    verb: ClassVar[str]
    secret: ClassVar[bool] = False
    continues_turn: ClassVar[bool] = False
    words: ClassVar[dict[str, Word]]

    def __init_subclass__(
        cls, verb: str | None = None, secret: bool = False, continues_turn: bool = False
    ) -> None:
        cls.verb = cls.__name__.lower() if verb is None else verb
        cls.secret, cls.continues_turn = secret, continues_turn
        hints = get_type_hints(cls, include_extras=True).items()
        cls.words = {n: _word_for(hint) for n, hint in hints if get_origin(hint) is not ClassVar}
        cls.__match_args__ = tuple(cls.words)  # type: ignore[attr-defined, misc]

    def __new__(cls, *values: Any) -> Self:
        spelled = (word.write(each) for word, each in zip(cls.words.values(), values, strict=True))
        move = super().__new__(cls, " ".join(filter(None, (cls.verb, *spelled))))
        move.__dict__.update(zip(cls.words, values, strict=True))
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self.__dict__.values())

    @classmethod
    @lru_cache(maxsize=1 << 14)
    def of(cls, *values: Any) -> Self:
        """The same as calling the class, but remembered: for listing legal moves quickly."""
        return cls(*values)


@cache
def _pattern(kind: type[Move]) -> re.Pattern[str]:
    pattern = re.escape(kind.verb)
    for word in kind.words.values():
        pattern += f"(?:{_GAP * bool(pattern)}({word.pattern})){'?' * word.optional}"
    return re.compile(rf"\s*{pattern}(?:{_GAP}|$)", re.IGNORECASE | re.DOTALL)


class _Plain(Move, verb=""):
    """An action with no kind of its own."""

    text: Annotated[str, Word(".+", lambda text: " ".join(text.split()))]


class Notation:
    """A game's kinds of move. Any other text is a plain action, unless there is `advice` to give.

    That follows "… is not a move."
    """

    def __init__(self, *kinds: type[Move], advice: str = "") -> None:
        self.kinds: tuple[type[Move], ...] = kinds if advice else (*kinds, _Plain)
        self.advice = advice

    def read(self, text: str) -> tuple[Move, ...]:
        """The moves that some text spells, one after another."""
        if isinstance(text, Move) and type(text) in self.kinds:
            return (text,)
        moves: list[Move] = []
        at = 0
        while at < len(text) or not moves:
            move, at = self._first(text, at)
            moves.append(move)
        return tuple(moves)

    def _first(self, text: str, at: int) -> tuple[Move, int]:
        for kind in self.kinds:
            if found := _pattern(kind).match(text, at):
                spelled = zip(kind.words.values(), found.groups(""), strict=True)
                return kind(*(word.read(each) for word, each in spelled)), found.end()
        raise MalformedMove(f"{quoted(text)} is not a move.", self.advice)

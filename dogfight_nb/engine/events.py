"""What rules report as they run. A report becomes a sentence only when someone reads it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Fact: TypeAlias = Any
"""One of the values behind a line of the log, such as a seat or a card. Each game has its own."""


@dataclass(frozen=True, eq=False)
class Line:
    """One kind of event in a game's log: the rule that it cites, and how to say it.

    Attributes:
        kind: A short name, by which a board finds the event.
        rule: The number of a paragraph of the rulebook, or "".
        text: A template, or a function of the facts. With a fact `seat`, it is also given the
            names `side` and `other`.
        pause: For how many seconds a board stops to show the position at this event.
        secret: The facts that only the seat in the fact `seat` may know.
        covered: What everyone else reads in place of `text`, if there are secret facts.

    Examples:
        >>> DREW = kit.Line(
        ...     "drew", "R1", "{side} draws {card}.", secret=("card",), covered="{side} draws."
        ... )
        >>> log = kit.Log()
        >>> log.add(DREW, seat=0, card="7H")
        >>> log.entries[0][1]
        {'seat': 0, 'card': '7H'}
    """

    kind: str
    rule: str
    text: str | Callable[..., str]
    pause: float = 0
    secret: tuple[str, ...] = ()
    covered: str | Callable[..., str] = ""


@dataclass(frozen=True)
class Event:
    """Something that happened, as one seat saw it.

    Attributes:
        rule: The number of the rule that it followed, or "".
        text: A sentence that tells it.
        kind: The `kind` of its `Line`.
        facts: The values behind the sentence, less those that are secret from that seat.
    """

    rule: str
    text: str
    kind: str = field(default="", repr=False)
    facts: Mapping[str, Fact] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}]" if self.rule else self.text


Entry = tuple[Line, dict[str, Fact]]


class Log:
    """Collects what the rules report. `begin` and `apply` are given one."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def add(self, line: Line, /, **facts: object) -> None:
        """Report an event.

        Args:
            line: The kind of event.
            **facts: The values for its text. They must never change, so give a tuple in place
                of one of the position's lists.
        """
        self.entries.append((line, facts))

    def say(self, text: str, rule: str = "", pause: float = 0.8) -> None:
        """Tell everyone a sentence.

        Args:
            text: The sentence.
            rule: The number of the rule that it follows, if any.
            pause: For how many seconds a board stops to show it.
        """
        self.add(Line("said", rule, "{words}", pause), words=text)


class _NoLog(Log):
    def add(self, line: Line, /, **facts: object) -> None:
        pass

    def say(self, text: str, rule: str = "", pause: float = 0.8) -> None:
        pass


NO_LOG: Log = _NoLog()
"""A log that keeps nothing, for running a rule in an experiment or a search."""


def as_seen_by(viewer: int | None, entry: Entry, sides: tuple[str, str]) -> Event:
    """Word a report for one viewer. This is the only way from the rules' reports to a player."""
    line, facts = entry
    wording = line.text
    seat = facts.get("seat")
    if line.secret and (viewer is None or viewer != seat):
        wording = line.covered
        facts = {name: value for name, value in facts.items() if name not in line.secret}
    names = {} if seat is None else {"side": sides[seat], "other": sides[1 - seat]}
    words = names | facts
    text = wording(**words) if callable(wording) else wording.format(**words)
    return Event(line.rule, text, line.kind, dict(facts))

"""What rules report as they run. A report becomes a sentence only when someone reads it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, eq=False)
class Line:
    """One kind of event: the rule that it cites, and how to say it.

    `text` is a template, or a function of the facts. With a fact `seat`, both also get the
    names `side` and `other`. The facts listed in `secret` reach that seat alone, and everyone
    else reads `covered`. A board stops to show the event for `pause` seconds.
    """

    kind: str
    rule: str
    text: str | Callable[..., str]
    pause: float = 0
    secret: tuple[str, ...] = ()
    covered: str | Callable[..., str] = ""


@dataclass(frozen=True)
class Event:
    """Something that happened, as one seat saw it."""

    rule: str
    text: str
    kind: str = field(default="", repr=False)
    facts: Mapping[str, Any] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}]" if self.rule else self.text


Entry = tuple[Line, dict[str, Any]]


class Log:
    """Collects events. Facts must be values that will not change: tuples, not the state's lists."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def add(self, line: Line, /, **facts: Any) -> None:
        self.entries.append((line, facts))

    def say(self, text: str, rule: str = "", pause: float = 0.8) -> None:
        """Tell everyone a sentence that is already made."""
        self.add(Line("said", rule, "{words}", pause), words=text)


class _NoLog(Log):
    def add(self, line: Line, /, **facts: Any) -> None:
        pass

    def say(self, text: str, rule: str = "", pause: float = 0.8) -> None:
        pass


NO_LOG: Log = _NoLog()


def as_seen_by(viewer: int | None, entry: Entry, sides: tuple[str, str]) -> Event:
    """The one filter between the rules' reports and a player."""
    line, facts = entry
    wording, seat = line.text, facts.get("seat")
    if line.secret and (viewer is None or viewer != seat):
        wording = line.covered
        facts = {name: value for name, value in facts.items() if name not in line.secret}
    names = {} if seat is None else {"side": sides[seat], "other": sides[1 - seat]}
    words = names | facts
    text = wording(**words) if callable(wording) else wording.format(**words)
    return Event(line.rule, text, line.kind, dict(facts))

"""The event that is predicted and counted: one outcome of an experiment, or several."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from operator import contains
from textwrap import shorten
from typing import Any

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import BadOption, listed
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.events import matching
from dogfight_nb.probability.naming import name_of

from .analysis import Analysis

_LONGEST_NAME = 60


@dataclass(frozen=True, eq=False)
class CountedEvent:
    """`outcome in event` tells whether a trial counts."""

    name: str
    places: tuple[int, ...]  # among the analysis's outcomes. Codes and files hold these.
    accepts: Callable[[Any], object]

    def __contains__(self, outcome: object) -> bool:
        return bool(self.accepts(outcome))

    def hits(self, counts: Mapping[Any, int]) -> int:
        return sum(count for outcome, count in counts.items() if outcome in self)

    def chance(self, exact: Distribution) -> Fraction:
        return exact.probability(self.accepts)


def event_at(analysis: Analysis, places: Sequence[int], name: str = "") -> CountedEvent:
    members = [analysis.outcomes[place] for place in places]
    name = name or _span(analysis, places) or _name(members)
    return CountedEvent(name, tuple(places), partial(contains, members))


def read_event(analysis: Analysis, given: Any, name: str = "") -> CountedEvent:
    """From an outcome, a collection of them, or a function, which its docstring may name."""
    known = analysis.outcomes
    try:
        members = matching(given, known, all_known=analysis.exact is not None)
    except BadOption:
        raise
    except Exception as error:
        raise BadOption(f"The event's function failed with {error!r}. Correct it.") from error
    places = tuple(place for place, outcome in enumerate(known) if outcome in members)
    if inspect.isfunction(given):
        name = name or (given.__doc__ or "").strip().partition("\n")[0].rstrip(".")
    if analysis.exact and members:
        return event_at(analysis, places, name)
    # Its outcomes may yet turn up, or may under other rules.
    if callable(given):
        return CountedEvent(name or "one that counts", places, given)
    members = list(given) if isinstance(given, range | list | set) else members or [given]
    return CountedEvent(name or _name(members), places, partial(contains, members))


def likely_event(analysis: Analysis) -> CountedEvent:
    """What to count, where nobody has said."""
    outcomes, exact = analysis.outcomes, analysis.exact
    if isinstance(outcomes[0], str):
        place = 0
    elif not exact:
        place = len(outcomes) // 2
    elif outcomes == [False, True]:
        place = 1
    else:
        place = outcomes.index(max(exact, key=exact.ways.__getitem__))
    return event_at(analysis, [place])


def _span(analysis: Analysis, places: Sequence[int]) -> str:
    """For a run of numbers that goes on for ever, or that are not whole."""
    outcomes, exact = analysis.outcomes, analysis.exact
    if len(places) < 3 or places[-1] - places[0] >= len(places) or not are_numbers(outcomes):
        return ""
    low, high = label(outcomes[places[0]]), label(outcomes[places[-1]])
    if exact and exact.tail and places[-1] == len(outcomes) - 1:
        return f"{low} or more"
    return "" if all(type(each) is int for each in outcomes) else f"{low} to {high}"


def _name(members: Sequence[Any]) -> str:
    if len(members) > 2 and all(type(each) is int for each in members):
        return shorten(name_of(members, members), _LONGEST_NAME, placeholder=" …")
    return listed(map(label, members), most=4)

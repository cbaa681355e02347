"""The event that is predicted and counted: one outcome of an experiment, or several."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from operator import contains
from textwrap import shorten

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import BadOption, listed
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.events import Event, matching
from dogfight_nb.probability.naming import name_of
from dogfight_nb.probability.outcomes import Outcome

from .analysis import Analysis

_LONGEST_NAME = 60


@dataclass(frozen=True, eq=False)
class CountedEvent:
    """Some outcomes of an experiment. `outcome in event` tells whether a trial counts.

    Attributes:
        places: Where its outcomes are among the analysis's. Codes and files hold these.
        accepts: Tests any outcome, even one that only other rules can give.
        is_named_by_outcomes: Whether the name just lists outcomes. "2 or 3", for two or more,
            must then be made afresh under rules that allow 4.
    """

    name: str
    places: tuple[int, ...]
    accepts: Callable[[Outcome], object]
    is_named_by_outcomes: bool = False

    def __contains__(self, outcome: object) -> bool:
        return bool(self.accepts(outcome))

    def hits(self, counts: Mapping[Outcome, int]) -> int:
        """Add up the counts of the outcomes that are in the event."""
        return sum(count for outcome, count in counts.items() if outcome in self)

    def chance(self, exact: Distribution) -> Fraction:
        """Return the event's exact chance."""
        return exact.probability(self.accepts)

    def under(self, other_rules: Analysis) -> "CountedEvent":
        """Return the same event, in the experiment with other parameters."""
        return read_event(other_rules, self.accepts, "" if self.is_named_by_outcomes else self.name)


def event_at(analysis: Analysis, places: Sequence[int], name: str = "") -> CountedEvent:
    """Return the event made of the outcomes at some places in the analysis's list."""
    members = [analysis.outcomes[place] for place in places]
    name = name or _span(analysis, places) or _name(members)
    return CountedEvent(name, tuple(places), partial(contains, members))


def read_event(analysis: Analysis, given: Event, name: str = "") -> CountedEvent:
    """Read an outcome, a collection of them, or a function, whose docstring may name it."""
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
    # It may take in outcomes that have not turned up yet, or that only other rules have.
    is_open = callable(given) or isinstance(given, range | list | set)
    wider = given if is_open else members or [given]
    accepts = given if callable(given) else partial(_is_among, members, copy(wider))
    if analysis.exact and members:
        here = event_at(analysis, places, name)
        return replace(here, accepts=accepts, is_named_by_outcomes=is_open and not name)
    name = name or ("one that counts" if callable(given) else _name(list(wider)))
    return CountedEvent(name, places, accepts)


def _is_among(known: Collection[Outcome], wider: Collection[Outcome], outcome: Outcome) -> bool:
    is_long_search = isinstance(wider, range) and not isinstance(outcome, int)
    return outcome in known or (not is_long_search and outcome in wider)


def likely_event(analysis: Analysis) -> CountedEvent:
    """Choose an outcome to count, where nobody has said which."""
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
    """Name a run of numbers that has no end or that are not whole. Otherwise return no text."""
    outcomes, exact = analysis.outcomes, analysis.exact
    if len(places) < 3 or places[-1] - places[0] >= len(places) or not are_numbers(outcomes):
        return ""
    low, high = label(outcomes[places[0]]), label(outcomes[places[-1]])
    if exact and exact.tail and places[-1] == len(outcomes) - 1:
        return f"{low} or more"
    return "" if all(type(outcome) is int for outcome in outcomes) else f"{low} to {high}"


def _name(members: Sequence[Outcome]) -> str:
    if len(members) > 2 and all(type(outcome) is int for outcome in members):
        return shorten(name_of(members, members), _LONGEST_NAME, placeholder=" …")
    return listed(map(label, members), most=4)

"""Migrates version 1 files and codes that are about a teacher's own function.

They identify the function by a hash of its exact answer, and an outcome by its place in a list.
Both have since changed for some functions, most often because the answer can now be worked out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple, TypeVar

from dogfight_nb.probability.chance import Alike
from dogfight_nb.probability.outcomes import Outcome, has_natural_order
from dogfight_nb.probability.trials import Watched

from .analysis import Analysis
from .event import CountedEvent, event_at

T = TypeVar("T")

OTHER_CHANCES = (
    "This work was begun in an earlier release, which gave other chances. "
    "Check that the function and the event are the ones that you meant."
)
_MOST_WORDS = 7  # of which every order is tried


class FirstVersion(NamedTuple):
    """The rules' fingerprint and the counted outcomes' places, as version 1 had them."""

    fingerprint: int
    places: tuple[int, ...]

    def had_no_answer(self, analysis: Analysis) -> bool:
        """Return whether the function was too large to work out."""
        return self.fingerprint == analysis.fingerprint_if_too_large

    def outcomes(self, analysis: Analysis) -> Sequence[Outcome] | None:
        """Return the list that the places were in, or None if the function had other chances."""
        if self.had_no_answer(analysis):
            return analysis.pilot(WatchedAsVersion1)
        exact: Mapping[Outcome, Fraction] = analysis.exact or {}
        has_one_order = len(exact) > _MOST_WORDS or has_natural_order(list(exact))
        for order in [tuple(exact)] if has_one_order else permutations(exact):
            if self.fingerprint == analysis.fingerprint_with(exact[outcome] for outcome in order):
                return order
        return None

    def counts(self, event: CountedEvent, analysis: Analysis) -> bool:
        """Return whether these are the places that version 1 would have saved for an event."""
        then = enumerate(self.outcomes(analysis) or analysis.outcomes)
        return self.places == tuple(place for place, outcome in then if outcome in event)

    def places_now(self, analysis: Analysis) -> list[int]:
        """Return where the counted outcomes are in the analysis's own list."""
        then, now = self.outcomes(analysis), analysis.outcomes
        if then is None or not all(0 <= place < len(then) for place in self.places):
            return list(self.places)
        counted = [then[place] for place in self.places]
        return [place for place, outcome in enumerate(now) if outcome in counted]


def possible_readings(
    event: CountedEvent, analysis: Analysis
) -> Iterator[tuple[CountedEvent, FirstVersion]]:
    """Give each way in which version 1 may have listed a lab's event, with the event it meant.

    A class code has no fingerprint, so it does not say whether the function was too large then.
    """
    yield event, FirstVersion(analysis.fingerprint, event.places)
    fingerprint, met = analysis.fingerprint_if_too_large, analysis.pilot(WatchedAsVersion1)
    places = tuple(place for place, outcome in enumerate(met) if outcome in event)
    yield event, FirstVersion(fingerprint, places)
    # What it counted, if the teacher named no event and it had no answer to choose one by.
    usual = FirstVersion(fingerprint, (0 if isinstance(met[0], str) else len(met) // 2,))
    yield event_at(analysis, usual.places_now(analysis)), usual


class WatchedAsVersion1(Watched):
    """Watches a trial of version 1, in which no card of a shuffle was drawn until it was read."""

    def shuffle(self, items: Iterable[T], alike: Alike[T] = None, why: str = "") -> list[T]:
        self.shuffles_lazily = True
        return super().shuffle(items, alike, why)

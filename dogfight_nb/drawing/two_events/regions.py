"""The four regions into which two events, A and B, cut a sample space, and sums about them."""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import BadOption, listed, quoted
from dogfight_nb.common.options import whole_number
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.events import matching
from dogfight_nb.probability.outcomes import Outcome

from ..charts import exact_words

MOST_TRIALS = 10**9
_LARGEST_UNREDUCED = 10_000
_LARGEST_WHOLE = 1_000_000
_ROUND_TOTAL = 1000
_MOST_MEMBERS = 52


class Region(NamedTuple):
    """The outcomes that agree on whether A happens, and on whether B does."""

    a: bool
    b: bool

    @property
    def name(self) -> str:
        """Its name in letters, such as "A and not B"."""
        return f"{'A' if self.a else 'not A'} and {'B' if self.b else 'not B'}"


A_ONLY = Region(True, False)
BOTH = Region(True, True)
B_ONLY = Region(False, True)
NEITHER = Region(False, False)
REGIONS = (A_ONLY, BOTH, B_ONLY, NEITHER)  # In this order, A, B and "A or B" are unbroken runs.

CONDITIONS = {
    "A": (A_ONLY, BOTH),
    "not A": (B_ONLY, NEITHER),
    "B": (BOTH, B_ONLY),
    "not B": (A_ONLY, NEITHER),
}
TARGETS = {
    "A and B": (BOTH,),
    "A or B": (A_ONLY, BOTH, B_ONLY),
    **CONDITIONS,
    "A and not B": (A_ONLY,),
    "B and not A": (B_ONLY,),
    "neither A nor B": (NEITHER,),
}


class Query(NamedTuple):
    """What a picture is asked to show."""

    find: str = ""  # one of TARGETS, to shade
    given: str = ""  # one of CONDITIONS, to shrink the sample space to
    blank: bool = False  # for a pupil to fill in

    @property
    def kept(self) -> tuple[Region, ...]:
        """The regions that fit the condition."""
        return CONDITIONS[self.given] if self.given else REGIONS

    @property
    def shaded(self) -> tuple[Region, ...]:
        """The regions that fit the condition and are in the event to find."""
        return tuple(region for region in TARGETS.get(self.find, ()) if region in self.kept)

    @property
    def symbols(self) -> str:
        """The question as it is written, such as "P(A given B)"."""
        return f"P({self.find} given {self.given})" if self.given else f"P({self.find})"


@dataclass(frozen=True)
class TwoEvents:
    """How often each region comes up, in `total` trials that go exactly as expected."""

    names: Mapping[str, str]  # what "A" and "B" stand for, and perhaps "not A" and "not B"
    counts: Mapping[Region, Fraction]
    members: Mapping[Region, list[str]] = field(default_factory=dict)  # if each counts once
    tail: Fraction = Fraction(0)

    @classmethod
    def of(
        cls,
        ways: Mapping[Outcome, int],
        names: Mapping[str, str],
        a: Container[Outcome],
        b: Container[Outcome],
        out_of: int | None = None,
        tail: Fraction = Fraction(0),
        labels: Mapping[Outcome, str] | None = None,
    ) -> "TwoEvents":
        """Sort outcomes into the regions.

        Args:
            ways: Each outcome's count.
            names: What the letters stand for.
            a: The outcomes in A.
            b: The outcomes in B.
            out_of: The number of trials. By default it is one that makes the counts whole.
            tail: The chance of the outcomes that are too rare to be listed.
            labels: How to write each outcome, if they may be written in the regions.
        """
        sums = dict.fromkeys(REGIONS, 0)
        members: dict[Region, list[str]] = {region: [] for region in REGIONS}
        for outcome, count in ways.items():
            region = Region(outcome in a, outcome in b)
            sums[region] += count
            if labels:
                members[region].append(labels[outcome])
        total = sum(sums.values())
        trials = out_of or _handy_total(sums.values())
        counts = {region: Fraction(count * trials, total) for region, count in sums.items()}
        each_counts_once = labels and trials == total == len(ways) <= _MOST_MEMBERS
        return cls(names, counts, members if each_counts_once else {}, tail)

    def count(self, regions: Collection[Region] = REGIONS) -> Fraction:
        """Return how many of the trials fall in any of these regions."""
        return sum((self.counts[region] for region in regions), Fraction(0))

    @property
    def are_whole(self) -> bool:
        """Whether every count is a whole number."""
        return all(count.denominator == 1 for count in self.counts.values())

    @property
    def are_independent(self) -> bool:
        """Whether P(A and B) = P(A) × P(B)."""
        in_a, in_b = self.count(CONDITIONS["A"]), self.count(CONDITIONS["B"])
        return self.counts[BOTH] * self.count() == in_a * in_b

    def chance(self, query: Query) -> Fraction | None:
        """Return the probability that is asked for, or None if the condition never holds."""
        whole = self.count(query.kept)
        return self.count(query.shaded) / whole if whole else None

    def working(self, query: Query) -> str:
        """Write out the answer, such as "P(A given B) = 2/10 = 1/5 = 20%"."""
        chance = self.chance(query)
        if chance is None:
            return f"“{query.given}” never happens, so nothing can be given it."
        part = self.count(query.shaded)
        whole = self.count(query.kept)
        steps = [query.symbols]
        if self.are_whole and whole != chance.denominator:
            steps.append(f"{count_words(part)}/{count_words(whole)}")
        answer = exact_words(chance)
        return " = ".join(steps) + (" " if answer[0] in "≈<>" else " = ") + answer

    def relation(self) -> str:
        """Say whether the events are mutually exclusive or independent, and how one can tell."""
        alone = self.chance(Query("A"))
        given_b = self.chance(Query("A", "B"))
        if self.tail or not alone or given_b is None:
            return ""
        if not given_b:
            return "A and B are mutually exclusive: they never happen together."
        if self.are_independent:
            return f"A and B are independent: P(A) is {share_words(alone)}, with or without B."
        change = f"from {share_words(alone)} to {share_words(given_b)}"
        return f"A and B are not independent: knowing B changes P(A) {change}."


def _handy_total(counts: Collection[int]) -> int:
    """Keep a total that a class could count, or else reduce it, or else use a round number."""
    total = sum(counts)
    if total <= _LARGEST_UNREDUCED:
        return total
    reduced = total // gcd(*counts)
    return reduced if reduced <= _LARGEST_WHOLE else _ROUND_TOTAL


def count_words(count: Fraction) -> str:
    """Write an expected frequency, which may not be a whole number."""
    if count.denominator == 1:
        return f"{int(count):,}"
    rounded = f"{float(count):,.1f}" if count >= 10 else f"{float(count):.2g}"
    return rounded if Fraction(rounded.replace(",", "")) == count else f"≈{rounded}"


def share_words(share: Fraction) -> str:
    """Write a probability briefly: as a fraction if it is short, or else as a decimal."""
    if share.denominator <= _LARGEST_UNREDUCED:
        return str(share)
    return f"≈{float(share):.3g}" if share < 0.999 else ">0.999"


def read_events(exact: Distribution, events: object, out_of: object = None) -> TwoEvents:
    """Check a user's two named events, and sort a distribution's outcomes by them."""
    if not isinstance(events, Mapping) or len(events) != 2:
        raise BadOption(
            "Give two events, each under its name, as in "
            '{"even": [2, 4, 6], "high": lambda n: n > 3}.'
        )
    try:
        trials = None if out_of is None else whole_number(out_of, 1, MOST_TRIALS)
    except ValueError:
        raise BadOption(
            f"out_of cannot be {quoted(out_of)}. Give a whole number from 1 to {MOST_TRIALS:,}."
        ) from None
    names = dict(zip("AB", map(str, events), strict=True))
    a, b = (set(matching(event, exact.ways)) for event in events.values())
    labels = {outcome: label(outcome) for outcome in exact}
    return TwoEvents.of(exact.ways, names, a, b, trials, exact.tail, labels)


def read_query(two: TwoEvents, find: str | None, given: str | None, blank: bool) -> Query:
    """Check what a user asks for. An event goes by its letter or by its name."""
    condition = _read_choice("given", given, CONDITIONS, two.names)
    other_event = condition and ("B" if "A" in condition else "A")
    query = Query(_read_choice("find", find, TARGETS, two.names) or other_event, condition, blank)
    if two.chance(query) is None:
        raise BadOption(f"{quoted(given)} never happens, so nothing can be given it.")
    return query


def _read_choice(
    keyword: str, typed: object, choices: Collection[str], names: Mapping[str, str]
) -> str:
    if typed is None:
        return ""
    # The names come last, so an event that a user has called "B" is that event.
    spellings = {choice: choice for choice in choices}
    for choice in choices:
        words = (names[word] if word in ("A", "B") else word for word in choice.split())
        spellings[" ".join(words)] = choice
    if not isinstance(typed, str) or typed not in spellings:
        advice = listed(map(quoted, choices), most=len(choices))
        raise BadOption(f"{keyword} cannot be {quoted(typed)}. Give {advice}.")
    return spellings[typed]

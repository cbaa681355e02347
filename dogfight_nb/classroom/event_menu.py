"""The events that a person can pick from a list, for the pictures of two events.

They are about a trial's outcome, and also about its first two steps: "the first sweet is orange"
is an event even if the experiment reports only whether the two sweets match.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from math import lcm
from operator import eq, itemgetter, le
from typing import NamedTuple

from dogfight_nb.common.display import label
from dogfight_nb.common.errors import IllegalMove, TooLarge
from dogfight_nb.drawing.apparatus import name_of_result
from dogfight_nb.drawing.bins import are_numbers
from dogfight_nb.drawing.two_events import TwoEvents
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.cards import RANKS, SUIT_NAMES, Card
from dogfight_nb.probability.outcomes import Outcome, in_natural_order
from dogfight_nb.probability.solving import LoopState, NoOutcome
from dogfight_nb.probability.tree import End, Node, Split, Tree

from .analysis import Analysis
from .event import CountedEvent, event_at

_MOST_CASES = 4000
_MOST_VALUES = 24  # of one thing, that each get an event
_MOST_PARTS = 4
_ORDINALS = ("first", "second", "third", "fourth")

Test = Callable[[Outcome], object]


class Step(NamedTuple):
    """One branch of a roll or draw. Any of its results may be the one that came up."""

    title: str
    results: tuple[Outcome, ...]


class Case(NamedTuple):
    """One way for a trial to go, as far as the list tells them apart."""

    steps: tuple[Step, ...]
    outcome: Outcome


class ListedEvent(NamedTuple):
    """One entry in the list."""

    subject: str  # such as "the first sweet"
    name: str
    opposite: str  # empty if there is nothing better to say than "not"
    cases: frozenset[int]  # by their places in the menu's list of cases


class EventMenu:
    """Lists an experiment's events, and counts any two of them together.

    Trials that the experiment rules out with `given` stay in the sample space, so that a class can
    watch its condition remove them. They have no result.

    Attributes:
        events: The list. The event that the class counts comes first.
        condition: The place of the experiment's own condition in the list, if it has one.
    """

    def __init__(self, analysis: Analysis, counted: CountedEvent) -> None:
        exact = analysis.exact
        if not exact:
            raise IllegalMove("There is no exact answer here, so there are no diagrams of it.")
        ways = {} if exact.tail else _cases_in(analysis)
        ways = ways or {Case((), outcome): count for outcome, count in exact.ways.items()}
        self._cases = list(ways)
        self._ways = dict(enumerate(ways.values()))
        self._tail = exact.tail
        self._outcomes = {
            place: case.outcome
            for place, case in enumerate(self._cases)
            if case.outcome is not NoOutcome.RULED_OUT
        }
        has_condition = len(self._outcomes) < len(self._cases)
        self._proviso = "not ruled out, and " if has_condition else ""
        found = [self._listed(counted, analysis)]
        for subject, values in self._subjects():
            found += _events_about(subject, values)
        kept = frozenset(self._outcomes)
        if has_condition:
            found.append(ListedEvent("the condition", "not ruled out", "ruled out", kept))
        self.events = list({event.name: event for event in found}.values())
        is_kept = [event.cases == kept and not self._is_of_result(event) for event in self.events]
        self.condition = is_kept.index(True) if has_condition else None

    def _listed(self, counted: CountedEvent, analysis: Analysis) -> ListedEvent:
        name = counted.name
        if name == event_at(analysis, counted.places).name:  # Nobody has put it into words.
            name = f"the result: {name}"
        cases = frozenset(place for place, outcome in self._outcomes.items() if outcome in counted)
        return ListedEvent(f"{self._proviso}the result", self._proviso + name, "", cases)

    def _is_of_result(self, event: ListedEvent) -> bool:
        return event.subject.startswith(self._proviso or "the result")

    def _values(self, part: Callable[[Outcome], Outcome]) -> list[tuple[Outcome, ...]]:
        """Return something about each case's outcome, or nothing where it has none."""
        outcomes = self._outcomes
        return [(part(outcomes[place]),) if place in outcomes else () for place in self._ways]

    def _subjects(self) -> Iterator[tuple[str, Sequence[tuple[Outcome, ...]]]]:
        """Yield each thing that an event can be about, with its possible values in each case."""
        yield f"{self._proviso}the result", self._values(lambda outcome: outcome)
        steps = list(self._steps())
        yield from steps
        outcomes = self._outcomes.values()
        sizes = {len(outcome) if isinstance(outcome, tuple) else 0 for outcome in outcomes}
        for place in range(min(*sizes, _MOST_PARTS)):
            parts = self._values(itemgetter(place))
            is_a_step = any(
                all(
                    set(map(label, values[case])) == {label(parts[case][0])}
                    for case in self._outcomes
                )
                for _, values in steps
            )
            if not is_a_step:
                yield f"{self._proviso}the {_ORDINALS[place]} part", parts
        if sizes == {2} and are_numbers([part for outcome in outcomes for part in outcome]):
            yield f"{self._proviso}the total", self._values(sum)
        pairs = [[step.results for step in case.steps] for case in self._cases]
        if all(len(pair) == 2 and len(pair[0]) == len(pair[1]) == 1 for pair in pairs):
            yield "the first two", [("the same" if a == b else "different",) for a, b in pairs]

    def _steps(self) -> Iterator[tuple[str, Sequence[tuple[Outcome, ...]]]]:
        titles = [
            dict.fromkeys(case.steps[place].title for case in self._cases if case.steps[place:])
            for place in range(2)
        ]
        for place, here in enumerate(titles):
            for title in here:
                subject = title
                if title in titles[1 - place]:
                    subject = f"the {_ORDINALS[place]} {title.removeprefix('a ')}"
                    subject = subject.replace(" the ", " of the ")
                steps = (case.steps[place] if case.steps[place:] else None for case in self._cases)
                yield subject, [s.results if s and s.title == title else () for s in steps]

    @cached_property
    def usual_pair(self) -> tuple[int, int]:
        """The places of the two events to show at first.

        B is the event that the class counts. A should overlap it, be about the first step, and
        have an even chance, in that order of importance. But if the experiment has a condition,
        that is B, and A is the counted event, in terms of the steps if possible.
        """
        if self.condition is not None:
            kept = self.events[self.condition].cases
            matches = (
                place
                for place, event in enumerate(self.events)
                if event.cases & kept == self.events[0].cases and not self._is_of_result(event)
            )
            return next(matches, 0), self.condition
        total = sum(self._ways.values())

        def merit(place: int) -> tuple[int, bool, int]:
            event = self.events[place]
            regions = {(case in event.cases, case in self.events[0].cases) for case in self._ways}
            ways = sum(self._ways[case] for case in event.cases)
            return len(regions), event.subject == first_step, -abs(2 * ways - total)

        first_step = next((subject for subject, _ in self._steps()), "")
        return max(range(len(self.events)), key=merit), 0

    def two_events(self, a: int, b: int) -> TwoEvents:
        """Count two of the events together, given their places in `events`."""
        first, second = self.events[a], self.events[b]
        names = {"A": first.name, "not A": first.opposite}
        names |= {"B": second.name, "not B": second.opposite}
        labels = dict(enumerate(map(_short_name, self._cases)))
        return TwoEvents.of(self._ways, names, first.cases, second.cases, None, self._tail, labels)


def _short_name(case: Case) -> str:
    if not case.steps:
        return label(case.outcome)
    return ", ".join(name_of_result(result) for step in case.steps for result in step.results)


def _cases_in(analysis: Analysis) -> dict[Case, int]:
    """Count the first two steps with the outcome. Return nothing if the tree cannot tell."""
    tree = analysis.tree
    if not tree or not tree.is_whole:
        return {}
    idle = analysis.idle if analysis.game else frozenset()
    budget = Budget()
    chances: dict[Case, Fraction] = {}
    totals = {1}
    endings: dict[Hashable, Mapping[Outcome, Fraction]] = {}

    def follow(node: Node, steps: tuple[Step, ...], ways: int, total: int) -> None:
        split = _next_step(tree, node, idle)
        if split and len(steps) < 2:
            for branch in split.branches:
                step = Step(split.title, branch.results)
                follow(branch.then, (*steps, step), ways * branch.ways, total * split.total)
            return
        totals.add(total)
        if node not in endings:
            if isinstance(node, End):
                endings[node] = {node.outcome: Fraction(1)}
            else:
                endings[node] = tree.chances(node, budget)
        for outcome, chance in endings[node].items():
            case = Case(steps, outcome)
            chances[case] = chances.get(case, 0) + chance * Fraction(ways, total)
        if len(chances) > _MOST_CASES:
            raise TooLarge("There are too many cases to list events about the steps.")

    try:
        follow(tree.part(None), (), 1, 1)
    except (TooLarge, TypeError):  # A result that cannot be hashed cannot be named in the list.
        return {}
    scale = lcm(*totals, *(chance.denominator for chance in chances.values()))
    return {case: int(chance * scale) for case, chance in chances.items()}


def _next_step(tree: Tree, node: Node, idle: frozenset[str]) -> Split | None:
    """Find the next roll or draw, passing over those that a game's rules make to no effect."""
    passed = set()
    while node not in passed:
        passed.add(node)
        if isinstance(node, LoopState):
            node = tree.part(node)
        elif isinstance(node, Split) and node.node.why in idle:
            node = node.branches[0].then
    # Where one result stands in for others, what follows it is true only of that one.
    if isinstance(node, Split) and node.node.kind != "hand" and not node.node.alike:
        return node
    return None


def _events_about(subject: str, values: Sequence[tuple[Outcome, ...]]) -> Iterator[ListedEvent]:
    """Yield the events that every case settles, and that are neither certain nor impossible."""
    groups = list(dict.fromkeys(values))
    known = in_natural_order(list(dict.fromkeys(value for group in groups for value in group)))
    for words, opposite, test in _tests(known):
        verdicts = {group: {bool(test(value)) for value in group} for group in groups}
        cases = frozenset(place for place, group in enumerate(values) if True in verdicts[group])
        if all(len(verdict) < 2 for verdict in verdicts.values()) and 0 < len(cases) < len(values):
            other = f"{subject}: {opposite}" if opposite and all(groups) else ""
            yield ListedEvent(subject, f"{subject}: {words}", other, cases)


def _tests(values: Sequence[Outcome]) -> Iterator[tuple[str, str, Test]]:
    """Yield what can be asked about some values: its words, its opposite's words, and a test."""
    if all(isinstance(value, Card) for value in values):
        yield "red", "black", lambda card: card.red
        yield "a picture card", "", lambda card: card.picture
        for suit, name in SUIT_NAMES.items():
            yield name, "", partial(_has, "suit", suit)
        for rank in RANKS:
            yield rank, "", partial(_has, "rank", rank)
        return
    few = values[:: 1 + (len(values) - 1) // _MOST_VALUES]
    if len(values) > 2 and are_numbers(values):
        for least in few[1:-1]:
            yield f"{label(least)} or more", f"less than {label(least)}", partial(le, least)
        if all(type(value) is int for value in values):
            yield "even", "odd", lambda number: number % 2 == 0
    for place, value in enumerate(values[:_MOST_VALUES]):
        yield label(value), label(values[1 - place]) if len(values) == 2 else "", partial(eq, value)


def _has(attribute: str, wanted: str, card: Card) -> bool:
    return bool(getattr(card, attribute) == wanted)


@lru_cache(maxsize=4)
def event_menu(analysis: Analysis, counted: CountedEvent) -> EventMenu:
    """Return the menu for a lesson. A live class's pupils all share one."""
    return EventMenu(analysis, counted)

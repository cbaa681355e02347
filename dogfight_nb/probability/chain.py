"""A loop as a Markov chain: its states, and the exact chance of each step between them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Any

from dogfight_nb.common.display import data_frame, label
from dogfight_nb.common.errors import BadOption, DogfightError, TooLarge, listed, quoted

from . import markov
from .distribution import MOST_REPEATS, Distribution, read_trials
from .outcomes import as_outcome, in_natural_order, tally
from .solving import Found, LoopState, NoOutcome

MOST_STATES = 1000
_START = object()  # stands for wherever the loop itself starts


@dataclass(frozen=True)
class End:
    """An outcome, as a place that is never left. It may be spelt like one of the states."""

    outcome: Any

    def __repr__(self) -> str:
        return f"end: {label(self.outcome)}"


def _without_ruled_out_trials(steps: markov.Transitions) -> markov.Transitions:
    """Condition every step on the trial being kept by `given`, which is Doob's h-transform."""
    if not any(NoOutcome.RULED_OUT in row for row in steps.values()):
        return steps
    lost = markov.expected_totals(steps, {NoOutcome.RULED_OUT: Fraction(1)})
    kept = {place: 1 - chance for place, chance in lost.items()}
    if not kept[None]:
        raise DogfightError(
            "The condition never holds.", "Check that some trial can meet every given()."
        )
    return {
        state: {
            to: chance * kept.get(to, 1) / kept[state]
            for to, chance in row.items()
            if kept.get(to, 1)
        }
        for state, row in steps.items()
        if kept[state]
    }


def _names(steps: markov.Transitions) -> dict[LoopState, Any]:
    """Name each state by what `at` was given. Those with one value but two futures are numbered."""
    values = {state: as_outcome(state.value) for state in steps if state}
    names = values
    while True:
        futures: dict[Any, dict[Hashable, int]] = defaultdict(dict)
        numbers = {}
        for state, value in values.items():
            row = tally((names.get(to, End(to)), chance) for to, chance in steps[state].items())
            future = names[state], frozenset(row.items())
            numbers[state] = futures[value].setdefault(future, len(futures[value]) + 1)
        finer = {
            state: (value, f"case {numbers[state]}") if len(futures[value]) > 1 else value
            for state, value in values.items()
        }
        if finer == names:
            return names
        names = finer


class Chain(Mapping[Any, Distribution]):
    """A Markov chain: a mapping from each state of a loop to the distribution of the next.

    Make one with an experiment's `chain()`. Where the experiment uses `given`, each step's chance
    is conditional on the trial being kept.

    Attributes:
        states: The states, in order.
        start: The distribution of the first state.

    Examples:
        >>> def weather(chance):
        ...     today, at = "sun", chance.loop()
        ...     while True:
        ...         at(today)
        ...         today = "rain" if chance.toss(0.2 if today == "sun" else 0.6) else "sun"
        >>> df.experiment(weather).chain().stationary()
        {'sun': 2/3, 'rain': 1/3}
    """

    def __init__(self, found: Found) -> None:
        if len(found) <= 1:
            raise DogfightError(
                "This has no loop to follow. Write `at = chance.loop()` before a loop, "
                "and `at(state)` at the top of each pass."
            )
        if len(found) - 1 > MOST_STATES:
            raise TooLarge(
                f"This loop has {len(found) - 1:,} states, and a chain can have {MOST_STATES:,}. "
                "Leave out of the state whatever does not change the future, or use exact()."
            )
        steps = _without_ruled_out_trials(markov.normalised(found))
        names = _names(steps)
        outcomes = (to for row in steps.values() for to in row if to not in names)
        self.states = in_natural_order(list(dict.fromkeys(names.values())))
        self.ends = [End(outcome) for outcome in tally((outcome, 1) for outcome in outcomes)]
        self.places = [*self.states, *self.ends]

        def named(row: Mapping[Any, Fraction]) -> Distribution:
            chances = ((names.get(to, End(as_outcome(to))), chance) for to, chance in row.items())
            return Distribution(tally(chances), order=self.places)

        self.start = named(steps[None])
        self._rows = {name: named(steps[state]) for state, name in names.items()}

    def __getitem__(self, state: Any) -> Distribution:
        return self._rows[state]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)

    def __repr__(self) -> str:
        return "\n".join(f"{state!r} → {onward!r}" for state, onward in self.items())

    def _repr_html_(self) -> str:
        from dogfight_nb.drawing import displays

        return str(displays.chain(self))

    def leads(self, place: Any) -> Mapping[Any, Fraction]:
        """Return where one step goes.

        Args:
            place: A state, or one of `ends`.
        """
        return {place: Fraction(1)} if isinstance(place, End) else self[place]

    def _starting_from(self, start: Any) -> Distribution:
        if start is _START:
            return self.start
        if start not in self.states:
            states = listed(map(quoted, self), most=6)
            raise BadOption(f"There is no state {quoted(start)}. Give {states}.")
        return Distribution({start: 1})

    def after(self, steps: int, start: Any = _START) -> Distribution:
        """Return the distribution of the state after some steps.

        Args:
            steps: How many, up to 1,000.
            start: The state to start from. By default, where the loop starts.
        """
        first, steps = self._starting_from(start), read_trials(steps, MOST_REPEATS)
        return Distribution(markov.after(self._rows, first.ways, steps), order=self.places)

    def outcomes(self, start: Any = _START) -> Distribution:
        """Return the distribution of how the loop ends.

        Args:
            start: The state to start from. By default, where the loop starts.
        """
        chances, _ = self._absorption(start)
        return Distribution({end.outcome: chances.get(end, 0) for end in self.ends})

    def mean_steps(self, start: Any = _START) -> Fraction:
        """Return the expected number of steps until the loop ends.

        Args:
            start: The state to start from. By default, where the loop starts.
        """
        _, steps = self._absorption(start)
        return steps

    def _absorption(self, start: Any) -> tuple[dict[Any, Fraction], Fraction]:
        first = self._starting_from(start)
        states = markov.reachable(self._rows, first)
        if endless := markov.closed_classes({state: self[state] for state in states}):
            raise DogfightError(
                f"This loop can go on for ever, through {_some(endless[0])}. "
                "For the share of the time that it spends in each state, use stationary()."
            )
        return markov.absorption({state: self[state] for state in states}, first)

    def stationary(self) -> Distribution:
        """Return the stationary distribution: the long-run share of the steps in each state.

        Raises:
            DogfightError: If the loop can end, or if where it settles depends on chance.
        """
        if self.ends:
            raise DogfightError(
                "This loop can end, so it has no long run. Write it as `while True:`, with no "
                "return or break. For how it ends, use outcomes()."
            )
        settled, *others = markov.closed_classes(self._rows)
        if others:
            raise DogfightError(
                "This chain has more than one stationary distribution: it may stay for ever in "
                f"{_some(settled)}, or in {_some(others[0])}. Use after(steps) instead."
            )
        shares = markov.stationary({state: self[state] for state in settled})
        return Distribution(shares, order=self.states)

    def to_frame(self) -> Any:
        """Return the transition matrix as a pandas table of fractions, from row to column."""
        rows = [dict(self.leads(place)) for place in self.places]
        matrix = [[row.get(to, Fraction(0)) for to in self.places] for row in rows]
        return data_frame(matrix, labels=[*self.states, *map(repr, self.ends)])

    def save(self, path: str | PathLike[str]) -> None:
        """Write the diagram as a picture.

        Args:
            path: A file name that ends in .svg.
        """
        from dogfight_nb.drawing import displays

        displays.save_picture(self, path)


def _some(states: Iterable[Any]) -> str:
    return listed(map(quoted, states), "and", most=4)

"""A loop as a Markov chain: its states, and the exact chance of each step between them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Any

from dogfight_nb.common.display import data_frame, html, label, save_picture
from dogfight_nb.common.errors import BadOption, DogfightError, TooLarge, listed, quoted

from .distribution import MOST_REPEATS, Distribution, read_trials
from .outcomes import as_outcome, in_natural_order, tally
from .solving import Found, LoopState

MOST_STATES = 1000
_START, _STEP = object(), object()


@dataclass(frozen=True)
class End:
    """An outcome, as a place that is never left. It may be spelt like one of the states."""

    outcome: Any

    def __repr__(self) -> str:
        return f"end: {label(self.outcome)}"


def _names(steps: Found) -> dict[LoopState, Any]:
    """What was given to `at`. States that share a value but not a future are numbered."""
    values = {state: as_outcome(state.value) for state in steps if state}
    if len(values) > MOST_STATES:
        raise TooLarge(
            f"This loop has {len(values):,} states, and a chain can have {MOST_STATES:,}. "
            "Leave out of the state whatever does not change the future, or use exact()."
        )
    names = values
    while True:
        futures: dict[Any, dict[Hashable, int]] = defaultdict(dict)
        finer = {}
        for state, value in values.items():
            ways = tally((names.get(to, End(to)), n) for to, n in steps[state].items())
            future = names[state], frozenset(Distribution(ways).items())
            number = futures[value].setdefault(future, len(futures[value]) + 1)
            finer[state] = value if number == 1 else (value, f"loop {number}")
        if finer == names:
            return names
        names = finer


class Chain(Mapping[Any, Distribution]):
    """A mapping from each state of a loop to where its next pass leads."""

    def __init__(self, steps: Found) -> None:
        names = _names(steps)
        if not names:
            raise DogfightError(
                "This has no loop to follow. Write `at = chance.loop()` before a loop, "
                "and `at(state)` at the top of each pass."
            )
        reached = (to for row in steps.values() for to in row if to not in names)
        self.states = in_natural_order(list(dict.fromkeys(names.values())))
        self.ends = [End(outcome) for outcome in tally((each, 1) for each in reached)]
        self.places = [*self.states, *self.ends]

        def onward(row: Mapping[Any, int]) -> Distribution:
            ways = ((names.get(to, End(as_outcome(to))), each) for to, each in row.items())
            return Distribution(tally(ways), order=self.places)

        self.start = onward(steps[None])
        self._rows = {name: onward(steps[state]) for state, name in names.items()}

    def __getitem__(self, state: Any) -> Distribution:
        return self._rows[state]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)

    def __repr__(self) -> str:
        return "\n".join(f"{state!r} → {onward!r}" for state, onward in self.items())

    def _repr_html_(self) -> str:
        return html("chain", self)

    def leads(self, place: Any) -> Mapping[Any, Fraction]:
        """Where one step goes from a state or an end."""
        return {place: Fraction(1)} if isinstance(place, End) else self[place]

    def _from(self, start: Any) -> Distribution:
        if start is _START:
            return self.start
        if start not in self.states:
            states = listed(map(quoted, self), most=6)
            raise BadOption(f"There is no state {quoted(start)}. Give {states}.")
        return Distribution({start: 1})

    def after(self, steps: int, start: Any = _START) -> Distribution:
        """Where the loop is after that many passes."""
        now: Mapping[Any, Fraction] = self._from(start)
        for _ in range(read_trials(steps, MOST_REPEATS)):
            now = tally(
                (to, here * onward)
                for place, here in now.items()
                for to, onward in self.leads(place).items()
            )
        return Distribution(now, order=self.places)

    def outcomes(self, start: Any = _START) -> Distribution:
        """How the loop ends, from its own start or from any state."""
        totals = self._totals(start)
        return Distribution({end.outcome: totals.get(end, 0) for end in self.ends})

    def mean_steps(self, start: Any = _START) -> Fraction:
        """The expected number of passes until the loop ends."""
        return self._totals(start).get(_STEP, Fraction(0))

    def _totals(self, start: Any) -> dict[Any, Fraction]:
        """One equation for each state, solved by substitution. Every pass adds one `_STEP`."""
        rows = {state: {**onward, _STEP: Fraction(1)} for state, onward in self._rows.items()}
        rows[_START] = dict(self._from(start))
        for state in reversed(self._rows):
            onward = rows.pop(state)
            if not (leaves := 1 - onward.pop(state, 0)):
                raise DogfightError(f"This loop can go on for ever, through {quoted(state)}.")
            for row in rows.values():
                if share := row.pop(state, 0):
                    for to, each in onward.items():
                        row[to] = row.get(to, 0) + share * each / leaves
        return rows[_START]

    def to_frame(self) -> Any:
        """The transition matrix in pandas, as fractions: from each row to each column."""
        names = [*self.states, *map(repr, self.ends)]
        rows, never = [dict(self.leads(place)) for place in self.places], Fraction(0)
        matrix = [[row.get(to, never) for to in self.places] for row in rows]
        return data_frame(matrix, labels=names)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the diagram as an SVG file."""
        save_picture(self, path)

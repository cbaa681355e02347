"""Chance sources for an experiment's trials."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.common.time_limit import check_time

from .chance import Chance, ChanceNode, RuledOut
from .exhaustive import Exhaustive
from .seeded import Seeded

LONGEST_TRIAL = 100_000  # rolls and draws
_LONG_TRIAL = 1000  # rolls and draws, after which any limit on time is checked
MOST_RULED_OUT = 200_000  # in a row


def kept_trial(rule: Callable[[Chance], Any], exact: Callable[[], Any], chance: Chance) -> Any:
    """Run a user's function until `given` lets a trial through.

    A source that follows every branch would try for ever, so it chooses from `exact()` instead.
    """
    was_in_game_rules, chance.in_game_rules = chance.in_game_rules, False
    try:
        for _ in range(MOST_RULED_OUT):
            check_time()
            try:
                outcome = rule(chance)
                if not chance.ruled_out:
                    return outcome
            except RuledOut:
                pass
            chance.start_again()
            if isinstance(chance, Exhaustive):
                return chance.choose(exact())
    finally:
        chance.in_game_rules = was_in_game_rules
    raise DogfightError(
        f"given() ruled out {MOST_RULED_OUT:,} trials in a row. Give a condition that is true "
        "more often, or use exact()."
    )


class Bounded(Seeded):
    """Seeded chance that stops a trial which never ends. Clear `results` between trials."""

    shuffles_lazily = True

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        results, unbounded = self.results, self._random

        def random() -> float:
            if len(results) < _LONG_TRIAL:
                return unbounded()
            check_time()
            if len(results) >= LONGEST_TRIAL:
                raise DogfightError(
                    f"One trial used more than {LONGEST_TRIAL:,} dice and cards. "
                    "Give every loop in the rule a way to end."
                )
            return unbounded()

        self._random = random

    def start_again(self) -> None:
        super().start_again()
        self.results.clear()


class ChanceResult(NamedTuple):
    """One roll, toss or draw, and what came up."""

    node: ChanceNode
    result: Any


class Watched(Chance):
    """Notes each throw of another source. It does not ask those whose purpose is in `idle`."""

    shuffles_lazily = True

    def __init__(self, source: Chance, idle: Collection[str] = ()) -> None:
        self._source, self._idle = source, idle
        self.throws: list[ChanceResult] = []
        self.fresh_starts: list[int] = []  # how many throws there were, each time one was ruled out

    def start_again(self) -> None:
        super().start_again()
        self._source.start_again()
        self.fresh_starts.append(len(self.throws))

    @property
    def kept(self) -> list[ChanceResult]:
        """The throws since the last trial that was ruled out."""
        return self.throws[max(self.fresh_starts, default=0) :]

    def outcome_of(self, node: ChanceNode) -> Any:
        if node.why in self._idle:
            return node.outcomes[0]
        result = self._source.outcome_of(node)
        self.throws.append(ChanceResult(node, result))
        return result

    def place(self, node: ChanceNode) -> int:
        if node.why in self._idle:
            return 0
        place = self._source.place(node)
        self.throws.append(ChanceResult(node, node.outcomes[place]))
        return place

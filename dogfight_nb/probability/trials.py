"""Chance sources for an experiment's trials."""

from collections.abc import Collection
from typing import Any, NamedTuple

from dogfight_nb.common.errors import DogfightError

from .chance import Chance, Question, Seeded

LONGEST_TRIAL = 100_000  # rolls and draws


class Bounded(Seeded):
    """Seeded chance that stops a trial which never ends. Clear `results` between trials."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        results, unbounded = self.results, self._random

        def random() -> float:
            if len(results) >= LONGEST_TRIAL:
                raise DogfightError(
                    f"One trial used more than {LONGEST_TRIAL:,} dice and cards. "
                    "Give every loop in the rule a way to end."
                )
            return unbounded()

        self._random = random


class Throw(NamedTuple):
    """One roll, toss or draw, and what came up."""

    question: Question
    result: Any


class Watched(Chance):
    """Notes each throw of another source. It does not ask those whose purpose is in `idle`."""

    def __init__(self, source: Chance, idle: Collection[str] = ()) -> None:
        self._source, self._idle = source, idle
        self.throws: list[Throw] = []

    def answer(self, question: Question) -> Any:
        if question.why in self._idle:
            return question.outcomes[0]
        result = self._source.answer(question)
        self.throws.append(Throw(question, result))
        return result

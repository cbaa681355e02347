"""Sources of chance whose results are given to them: by an earlier game, or by a person."""

from collections.abc import Iterable
from math import floor
from random import Random
from typing import Any

from dogfight_nb.common.errors import DogfightError

from .chance import Chance, ChanceNode


class Recorded(Chance):
    """A source of chance that gives back some results in order, and refuses an impossible one.

    Args:
        script: The rolls and cards to give.
        seed: The seed that made them, if it is known. It tells which of two equal cards was drawn.
    """

    def __init__(self, script: Iterable[Any], seed: int | None = None) -> None:
        self.script = list(script)
        self.results: list[Any] = []
        self._throws: list[float] = []
        if seed is not None:
            random = Random(seed).random
            self._throws = [random() for _ in self.script]

    def place(self, node: ChanceNode) -> int:
        first, pile = super().place(node), node.outcomes
        seeded = floor(self._throws[len(self.results) - 1] * len(pile)) if self._throws else first
        return seeded if pile[seeded] == pile[first] else first

    def outcome_of(self, node: ChanceNode) -> Any:
        if len(self.results) == len(self.script):
            raise self._ran_out(node)
        result = self.script[len(self.results)]
        if result in node.outcomes and not isinstance(result, bool | float):
            outcome = node.outcomes[node.outcomes.index(result)]
        else:
            outcome = node.read(result)
        self.results.append(outcome)
        return outcome

    def _ran_out(self, node: ChanceNode) -> Exception:
        return DogfightError(f"The recorded dice and cards end too soon. Next was: {node}")


class Unanswered(Exception):
    """Stops a rule until someone has rolled the die or drawn the card."""

    def __init__(self, node: ChanceNode) -> None:
        super().__init__(node)
        self.node = node


class Asked(Recorded):
    """Real dice and cards. The rule is stopped, and run again once the answer is in `script`."""

    def _ran_out(self, node: ChanceNode) -> Exception:
        return Unanswered(node)

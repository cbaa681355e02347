"""Dice and cards that fall as a challenge's author chose."""

from collections.abc import Sequence
from typing import Any

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.probability.chance import Chance, ChanceNode, Seeded


class ChosenDice(Chance):
    """Falls back on seeded dice once the chosen ones run out, or where one cannot come up."""

    def __init__(self, chosen: Sequence[Any], seeded: Seeded) -> None:
        self._chosen, self._seeded, self.results = chosen, seeded, seeded.results
        self.misfit = ""  # why the first that was passed over could not come up

    def outcome_of(self, node: ChanceNode) -> Any:
        self._seeded.outcome_of(node)
        if len(self.results) <= len(self._chosen):
            try:
                self.results[-1] = node.read(self._chosen[len(self.results) - 1])
            except DogfightError as error:
                self.misfit = self.misfit or str(error)
        return self.results[-1]

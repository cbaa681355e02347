"""Dice and cards that fall as a challenge's author chose."""

from collections.abc import Sequence

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.common.errors import DogfightError
from dogfight_nb.probability.chance import Chance, ChanceNode
from dogfight_nb.probability.seeded import Seeded


class ChosenDice(Chance):
    """Gives the chosen results in turn. Seeded dice stand in for any that is missing or unfit."""

    def __init__(self, chosen: Sequence[ChanceResult], seeded: Seeded) -> None:
        self._chosen = chosen
        self._seeded = seeded
        self.results = seeded.results
        self.misfit = ""  # why the first unfit result could not come up

    def outcome_of(self, node: ChanceNode) -> ChanceResult:
        self._seeded.outcome_of(node)  # Always rolled, so that later dice keep their places.
        if len(self.results) <= len(self._chosen):
            try:
                self.results[-1] = node.read(self._chosen[len(self.results) - 1])
            except DogfightError as error:
                self.misfit = self.misfit or str(error)
        return self.results[-1]

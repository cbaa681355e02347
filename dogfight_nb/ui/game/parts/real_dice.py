"""Playing with real dice and cards: saying what came up, and correcting a slip."""

from dogfight_nb.classroom.fairness import was_it_fair
from dogfight_nb.common.errors import IllegalMove, MalformedMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.drawing.markup import join
from dogfight_nb.framework.scene import Scene
from dogfight_nb.probability.cards import Card

from ...real_dice import ask
from ...screen import Click, Link
from ..match import Phase
from ..part import Part


class RealDice(Part):
    """Asks for each roll and card in a game that uses real ones."""

    @property
    def _has_entries(self) -> bool:
        return self.game.uses_real_dice and bool(self.game.chance_results)

    def panel(self, scene: Scene) -> object:
        match, node = self.screen.match, self.game.pending
        if self.screen.phase is not Phase.ENTERING_DICE or node is None:
            return None
        can_retract = self._has_entries and not match.remote
        return ask(node, can_retract, discreet=not match.bots)

    def more_tools(self, scene: Scene) -> object:
        if not self._has_entries:
            return None
        can_retract = not (self.game.pending or self.screen.match.remote)
        question = was_it_fair(isinstance(self.game.chance_results[-1], Card))
        return join(
            can_retract and tool("undo", "Correct the last roll or card", self.on_retract),
            Link.FAIRNESS in self.screen.links() and tool("dice", question, Link.FAIRNESS),
        )

    @command
    def on_supply(self, click: Click) -> None:
        """Enter the result that was clicked or typed, or else the only one that is left."""
        if not self.screen.match.may_supply:
            raise IllegalMove("That is not yours to enter. Follow the line at the top.")
        self.screen.keep_from_now()
        node = self.game.pending
        result: object = click.value or click.fields.get("result", "")
        if not result and node and len(set(map(str, node.outcomes))) == 1:
            result = node.outcomes[0]
        self.game.supply(result)

    @command
    def on_retract(self, click: Click) -> None:
        if self.screen.match.remote:
            raise MalformedMove("There is no command to correct a roll in a shared game.")
        self.game.retract()

"""The move that a person is considering, and the one attack that the board shows."""

from functools import cached_property
from typing import NamedTuple

from dogfight_nb.games.ww2.rules.moves import NOTATION, Attack, Swap
from dogfight_nb.games.ww2.rules.state import Plane
from dogfight_nb.games.ww2.rules.strikes import Strike, best_strikes, most_hits, strike
from dogfight_nb.games.ww2.rules.view import battle_from
from dogfight_nb.kit import BoardContext, Card, Click, Scene, board_command


@board_command
def consider(click: Click, context: BoardContext) -> None:
    """Aim at a plane, or turn two cards round, without playing the move yet."""
    context.draft["considered"] = NOTATION.read(click.value)[0]


class ShownAttack(NamedTuple):
    """The attack in the middle of the board: one being aimed, or the one just made."""

    seat: int
    plane: Card
    airmen: tuple[Card, ...]
    strike: Strike | None = None  # None until it has a target
    is_over: bool = False


class Choices:
    """A scene's battle, and the move that the player is lining up in it."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.battle = battle_from(scene.view)
        # Whether to tell what an attack will do. In a challenge, that is the reader's task.
        self.foretells = scene.show_odds and not scene.in_challenge
        move = scene.draft.get("considered")
        self._considered = move if move in scene.actions else None
        self.swapped = self._considered.planes if isinstance(self._considered, Swap) else ()

    def seated(self, plane: Plane) -> list[Card]:
        """Return a plane's pilot and crew, with any swap that the player is considering."""
        return plane.airmen[::-1] if plane.card in self.swapped else plane.airmen

    @cached_property
    def offers(self) -> list[Strike]:
        """List the attack that a click on each enemy plane lines up."""
        best = best_strikes(self.battle) if self.scene.me else []
        if self.foretells or not best:
            return best
        pilot = self._considered.pilot if self._considered else self.battle.drawn[0]
        return [strike(self.battle, offer.target, pilot) for offer in best]

    @cached_property
    def attack(self) -> ShownAttack | None:
        """Find the attack to draw. A challenge stays on one that is over, to talk about it."""
        scene = self.scene
        battle = self.battle
        stays = scene.in_challenge and not (scene.event or scene.me)
        if (stays or scene.showing("attacked", "shot_down")) and (last := scene.latest("attacked")):
            facts = last.facts
            made = Strike(facts["target"], facts["airmen"], facts["against"])
            return ShownAttack(facts["seat"], facts["plane"], made.airmen, made, is_over=True)
        if not battle.attacker:
            return None
        aimed = self._aimed()
        airmen = aimed.airmen if aimed else tuple(battle.drawn)
        return ShownAttack(battle.turn, battle.attacker, airmen, aimed)

    def _aimed(self) -> Strike | None:
        if isinstance(self._considered, Attack):
            return strike(self.battle, self._considered.target, self._considered.pilot)
        offers = self.offers if self.foretells else self.offers[:1]
        return most_hits(offers) if offers else None

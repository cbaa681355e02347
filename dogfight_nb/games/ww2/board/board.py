"""The board of WW2 Dogfight. Each method draws one part of the screen from a `Scene`."""

from pathlib import Path
from typing import Any

from dogfight_nb import Game
from dogfight_nb.games.ww2.rules import moves
from dogfight_nb.games.ww2.rules.game import RULES
from dogfight_nb.games.ww2.rules.strikes import best_strikes, can_kill, most_hits
from dogfight_nb.games.ww2.rules.view import battle_from
from dogfight_nb.kit import Board, Chance, Scene, Seat
from dogfight_nb.kit.drawing import Markup, el, join

from . import plotting_table, stage
from .choices import Choices, consider
from .story import story
from .tray import PLAY_ON, tray


class WW2Board(Board):
    """Two formations on a map, with the attack in hand spelled out beside them."""

    size = (plotting_table.WIDTH, plotting_table.HEIGHT)
    snapshot_width = 420
    liveries = plotting_table.LIVERIES
    layout = "beside"
    style = Path(__file__).with_name("board.css")
    commands = (consider,)
    shared_shortcuts = unanimated_shortcuts = (PLAY_ON,)
    first_game = RULES.presets["One battle"]
    minutes = 1

    def cover(self) -> Markup:
        return plotting_table.cover()

    def draw(self, scene: Scene) -> Markup:
        return stage.draw(Choices(scene))

    def picture(self, scene: Scene) -> Markup:
        return stage.picture(Choices(scene))

    def tray(self, scene: Scene) -> Markup:
        return tray(Choices(scene))

    def score(self, scene: Scene, seat: int) -> Markup:
        goal = el("small", f"of {scene.view['options']['points']}")
        return join(scene.view["score"][seat], " ", goal)

    def prepare_hint(self, action: str, draft: dict[str, Any]) -> None:
        draft["considered"] = action

    def prompt(self, scene: Scene) -> str:
        choices = Choices(scene)
        if choices.battle.phase == "waiting":
            return "scramble! The first side with three planes up stops the other."
        if choices.battle.phase == "crews":
            return "your crews are aboard. High cards are hard to shoot down."
        if not choices.foretells:
            return "pick a plane, then fire. Beat its pilot and its crew."
        kills = sum(offer.kills for offer in choices.offers)
        if kills > 1:
            return "two ticks down a plane. Pick the hardest one to hit later."
        if kills:
            return "your cards beat both pilot and crew. Fire!"
        return "these cards cannot down a plane. Fire anyway, or play on."

    def story(self, scene: Scene) -> str:
        return story(scene.events, scene.view["outcome"]["winner"])

    def forced_action(self, me: Seat) -> str | None:
        """Leave the player only the attacks that can shoot a plane down.

        How a side seats its own crews never changes their chance of falling.
        """
        battle = battle_from(me.view)
        if battle.phase == "waiting":
            return moves.SCRAMBLE
        if battle.phase == "crews":
            return moves.KEEP
        return None if can_kill(battle) else most_hits(best_strikes(battle)).move

    def shortcut(self, name: str, me: Seat, rng: Chance, steps: int) -> str | None:
        is_attacking = name == PLAY_ON and me.view["attacker"]
        if not is_attacking or (steps and _just_lost(me)):
            return None
        return self.forced_action(me)

    def suits_first_game(self, game: Game) -> bool:
        """Accept a battle that Red cannot lose at a blow, and opens with a choice of kills."""
        game = game.copy()
        while not (game.outcome or game.view()["attacker"]):
            seat = game.to_act[0]
            game.play(seat, game.legal_actions(seat)[0])
        battle = battle_from(game.view())
        kills = [strike for strike in best_strikes(battle) if strike.kills]
        return game.to_act == (0,) and len(kills) > 1 and len(battle.planes[0]) > 1


def _just_lost(me: Seat) -> bool:
    """Say whether a plane has fallen since this seat's last attack."""
    for event in reversed(me.log):
        if event.kind == "shot_down":
            return True
        if event.kind == "attacked" and event.facts["seat"] == me.number:
            break
    return False


BOARD = WW2Board()

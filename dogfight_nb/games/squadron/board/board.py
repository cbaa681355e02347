"""The board of Dogfight Squadron."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dogfight_nb.kit import Board, Chance, Move, Scene, Seat, View
from dogfight_nb.kit.drawing import Markup

from ..bots import flying, tactics
from ..rules import chasing
from ..rules.legality import asked_for
from ..rules.lines import MANOEUVRES, symbols
from ..rules.moves import Bomb, Buy, Cards, Evade, Flip, Follow, Name, Pounce, Send
from ..rules.options import SIDES, Force
from ..rules.state import FLIPPED, Sky
from . import battle_tray, campaign_tray, stage
from .reading import able_to_answer, choosing_for, view_of

_FIGHTING = ("pounce", "cards", "evade", "flip", "follow")
_PROMPTS: dict[type[Move], str] = {
    Buy: "buy your air force. Bombers score, and fighters fight.",
    Send: "choose the planes for this wave.",
    Name: "name your targets. Miss one, and you pay a penalty.",
    Pounce: "will your spare fighters chase bombers, or stay free?",
    Evade: "which tailed plane tries to get away first?",
    Bomb: "pick a target for this bomber.",
}


def _help_is_near(sky: Sky, seat: int, number: int) -> bool:
    """Whether the order of a tailed plane's flips, or its place in the queue, can matter."""
    plane = sky.plane(seat, number)
    _, *helpers = chasing.pursuers_around(sky, seat, plane)
    return plane.bomber or any(each.hand.strip(FLIPPED) for each in helpers)


class SquadronBoard(Board):
    style = Path(__file__).with_name("board.css")
    commands = (campaign_tray.fighters, campaign_tray.bombers, campaign_tray.through)
    unanimated_shortcuts = ("battle",)
    shared_shortcuts = ("round", "battle")

    def picture(self, scene: Scene) -> Markup:
        return stage.picture(scene)

    def stage(self, scene: Scene) -> Markup:
        return stage.stage(scene)

    def tray(self, scene: Scene) -> Markup:
        if scene.me and view_of(scene)["phase"] in ("buy", "wave"):
            return campaign_tray.tray(scene, scene.me)
        return battle_tray.tray(scene)

    def prepare_hint(self, action: str, draft: dict[str, Any]) -> None:
        if isinstance(action, Buy | Send):
            draft["force"] = Force(action.fighters, action.bombers)

    def prompt(self, scene: Scene) -> str:
        assert scene.me
        own, enemy = SIDES[scene.me.number], SIDES[1 - scene.me.number]
        if plane := choosing_for(scene):
            give = f"give {own} {plane['number']} {'three' if plane['bomber'] else 'two'} cards"
            if plane["role"] == "tailing":
                return f"{give}. Guess where {enemy} {plane['foe']} goes."
            if plane["role"] == "tailed":
                return f"{give} that {enemy} {plane['foe']} won't guess."
            return f"{give}. It is free to help a chase."
        if not (chase := view_of(scene)["chase"]):
            return _PROMPTS[asked_for(scene.actions)]
        if chase["seat"] == scene.me.number:
            return f"flip a card for {own} {chase['tailed']}. {enemy} {chase['pursuer']} is behind."
        suit = chase["flips"][-1]
        flipped = f"{enemy} {chase['tailed']} flipped {symbols(suit)} to {MANOEUVRES[suit]}."
        if able_to_answer(scene) - {chase["pursuer"]}:
            return f"who follows? {flipped}"
        return f"can {own} {chase['pursuer']} follow? {flipped}"

    def is_private(self, view: View) -> bool:
        if view["phase"] != "follow":
            return view["phase"] not in ("pounce", "bomb")
        # With no free plane and no third card, an answer has nothing left to give away.
        planes = [plane for side in view["sides"] for plane in side["planes"]]
        return any(plane["role"] == "free" or plane["bomber"] for plane in planes)

    def automatic_player(self, options: Mapping[str, Any], seat: int) -> str:
        return "the deck" if seat and options["mode"] == "solitaire" else ""

    def forced_action(self, me: Seat) -> str | None:
        legal, seat = me.legal_actions, me.number
        if len(legal) == 1:
            return legal[0]
        if asked_for(legal) not in (Name, Evade, Flip, Follow):
            return None
        sky = me.guess()
        side, chase = sky.sides[seat], sky.chase
        if sky.phase == "wave":
            return Name("") if side.sent and not side.sent.bombers else None
        if chase and sky.phase == "follow":
            can_match = chasing.first_to_match(sky, chase, chasing.pursuers(sky, chase))
            return None if can_match else flying.follow(sky, seat)
        tailed = [chase.tailed] if chase else side.waiting
        return None if any(_help_is_near(sky, seat, each) for each in tailed) else legal[0]

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        sky, seat = me.guess(), me.number
        side = sky.sides[seat]
        new_round = sky.phase == "pounce" or (
            sky.phase == "cards" and not any(plane.cards for plane in side.planes)
        )
        same_round = not (steps and new_round)
        goes_on = {
            "plan": sky.phase in ("buy", "wave") and (not steps or bool(side.sent)),
            "cards": sky.phase == "cards" and same_round,
            "same": sky.phase == "cards" and same_round,
            "round": sky.phase in _FIGHTING and same_round,
            "battle": sky.phase in _FIGHTING,
        }
        if not goes_on.get(name):
            return None
        if name == "same" and (plane := sky.plane(seat, side.waiting[0])).last:
            return Cards(plane.number, plane.last)
        return tactics.ace.choose(sky, seat, luck)


BOARD = SquadronBoard()

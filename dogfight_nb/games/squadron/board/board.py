"""The board of Dogfight Squadron."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Seat
from dogfight_nb.engine.rules import View
from dogfight_nb.kit.board import Board, Click, Desk, Scene
from dogfight_nb.probability.chance import Chance

from ..bots import flying, tactics
from ..rules import chasing
from ..rules.lines import MANOEUVRES, symbols
from ..rules.options import SIDES
from ..rules.state import Sky
from . import battle_tray, campaign_tray, formation, stage

_FIGHTING = ("pounce", "cards", "evade", "flip", "follow")
_PROMPTS = {
    "buy": "buy your air force. Bombers score, and fighters fight.",
    "send": "choose the planes for this wave.",
    "name": "name your targets. Miss one, and you pay a penalty.",
    "pounce": "will your spare fighters pounce, or stay free to help?",
    "evade": "which plane tries to shake off its pursuer first?",
    "flip": "you are tailed. Flip a card.",
    "bomb": "pick a target for this bomber.",
}


def _position(me: Seat) -> Sky:
    """The position with the other side's secrets made up."""
    sky: Sky = me.guess()
    return sky


def _help_is_near(sky: Sky, seat: int, number: int) -> bool:
    """Whether the order of a tailed plane's flips, or its place in the queue, can matter."""
    plane = sky.plane(seat, number)
    helpers = chasing.helpers(sky.sides[1 - seat], plane)
    return plane.bomber or any(each.hand.strip("-") for each in helpers)


class SquadronBoard(Board):
    style = Path(__file__).with_name("board.css")
    fast_forwards = ("battle",)
    shared_shortcuts = ("round", "battle")

    def picture(self, scene: Scene) -> Markup:
        return stage.picture(scene)

    def stage(self, scene: Scene) -> Markup:
        return stage.stage(scene)

    def tray(self, scene: Scene) -> Markup:
        if scene.view["phase"] in ("buy", "wave"):
            return campaign_tray.tray(scene)
        return battle_tray.tray(scene)

    def prompt(self, scene: Scene) -> str:
        assert scene.me
        enemy = SIDES[1 - scene.me.number]
        if plane := formation.choosing_for(scene):
            cards = "three cards" if plane["bomber"] else "two cards"
            name = f"{'bomber' if plane['bomber'] else 'plane'} {plane['number']}"
            if plane["role"] == "tailing":
                return f"{name} is tailing. Guess {enemy}'s moves with {cards}."
            if plane["role"] == "tailed":
                return f"{name} is tailed! Pick {cards} that {enemy} won't guess."
            return f"{name} is free. Its {cards} can help in a chase."
        if scene.view["phase"] == "follow":
            suit = scene.view["chase"]["flips"][-1]
            return f"can you follow? {enemy} flipped {symbols(suit)} to {MANOEUVRES[suit]}."
        return _PROMPTS[scene.actions[0].split()[0]]

    def is_private(self, view: View) -> bool:
        if view["phase"] != "follow":
            return view["phase"] not in ("pounce", "bomb")
        # With no free plane and no third card, an answer has nothing left to give away.
        planes = [plane for side in view["sides"] for plane in side["planes"]]
        return any(plane["role"] == "free" or plane["bomber"] for plane in planes)

    def stand_in(self, options: Mapping[str, Any], seat: int) -> str:
        return "the deck" if seat and options["mode"] == "solitaire" else ""

    def unasked(self, me: Seat) -> str | None:
        legal, seat = me.legal_actions, me.number
        verb = legal[0].split()[0]
        if len(legal) == 1:
            return legal[0]
        if verb in ("buy", "send", "cards", "pounce", "bomb"):
            return None
        sky = _position(me)
        side, chase = sky.sides[seat], sky.chase
        if verb == "name":
            return "name none" if side.sent and not side.sent[1] else None
        if chase and sky.phase == "follow":
            can_match = chasing.matcher(sky, chase, chasing.pursuers(sky, chase))
            return None if can_match else flying.follow(sky, seat)
        tailed = [chase.tailed] if chase else side.waiting
        return None if any(_help_is_near(sky, seat, each) for each in tailed) else legal[0]

    def shortcut(self, name: str, me: Seat, luck: Chance, steps: int) -> str | None:
        sky, seat = _position(me), me.number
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
            return f"cards {plane.number} {plane.last}"
        return tactics.ace.choose(sky, seat, luck)

    def command(self, name: str, click: Click, desk: Desk) -> None:
        seat = desk.actor
        if seat is None or desk.game.view(seat)["phase"] not in ("buy", "wave"):
            raise IllegalMove("There is no wave to plan now. Use the buttons that are showing.")
        setting = click.value or click.fields.get(name, "")
        campaign_tray.turn_dial(desk.game.seat(seat), desk.notes, name, setting)


BOARD = SquadronBoard()

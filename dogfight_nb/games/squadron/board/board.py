"""The board of Dogfight Squadron."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dogfight_nb.kit import Board, Chance, Move, Scene, Seat, View
from dogfight_nb.kit.drawing import Markup, el

from ..bots import flying, tactics
from ..rules import chasing
from ..rules.game import RULES
from ..rules.legality import asked_for
from ..rules.lines import MANOEUVRES, symbols
from ..rules.moves import Bomb, Buy, Cards, Evade, Flip, Follow, Name, Pounce, Send
from ..rules.options import SIDES, Force
from ..rules.state import FLIPPED, Sky
from . import battle_tray, campaign_tray, comic, stage
from .reading import able_to_answer, choosing_for, tally, view_of
from .story import story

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
    """Say whether the order of a tailed plane's flips, or its place in the queue, can matter."""
    plane = sky.plane(seat, number)
    _, *helpers = chasing.pursuers_around(sky, seat, plane)
    return plane.bomber or any(helper.hand.strip(FLIPPED) for helper in helpers)


def _obvious_answer(sky: Sky, seat: int) -> Move | None:
    """Find the answer to a flip, if there is nothing to weigh up.

    That is so with no match, and with a first match that only the pursuer itself can make. With
    a set finish a side that is ahead may prefer not to risk a shot, so it is still asked.
    """
    chase = sky.chase
    assert chase
    pursuer, *helpers = chasing.pursuers(sky, chase)
    if chasing.first_to_match(sky, chase, helpers):
        return None
    if chasing.first_to_match(sky, chase, [pursuer]) and (chase.answers or sky.options.last_round):
        return None
    return flying.follow(sky, seat)


class SquadronBoard(Board):
    """The chases as the panels of a comic, over the cards to choose from."""

    style = Path(__file__).with_name("board.css")
    commands = (campaign_tray.fighters, campaign_tray.bombers, campaign_tray.through)
    unanimated_shortcuts = ("battle",)
    shared_shortcuts = ("round", "battle")
    first_game = RULES.presets["First kill"]
    minutes = 2

    def cover(self) -> Markup:
        return comic.cover()

    def story(self, scene: Scene) -> str:
        return story(scene)

    def score(self, scene: Scene, seat: int) -> tuple[str, Markup]:
        figure, unit = tally(scene, seat).split()
        return f"{figure} ", el("small", unit)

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
        own = SIDES[scene.me.number]
        enemy = SIDES[1 - scene.me.number]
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
        legal = me.legal_actions
        seat = me.number
        if len(legal) == 1:
            return legal[0]
        if asked_for(legal) not in (Cards, Name, Evade, Flip, Follow):
            return None
        sky = me.guess()
        side = sky.sides[seat]
        if sky.phase == "cards":  # A plane that can join no chase never flips its cards.
            plane = sky.plane(seat, side.waiting[0])
            return None if chasing.pursuers_around(sky, seat, plane) else legal[0]
        if sky.phase == "wave":
            return Name("") if side.sent and not side.sent.bombers else None
        if sky.phase == "follow":
            return _obvious_answer(sky, seat)
        tailed = [sky.chase.tailed] if sky.chase else side.waiting
        return None if any(_help_is_near(sky, seat, number) for number in tailed) else legal[0]

    def forced_action_is_secret(self, view: View) -> bool:
        """Both sides can see which planes are in no chase, so giving those cards tells nothing."""
        return view["phase"] != "cards" and self.is_private(view)

    def shortcut(self, name: str, me: Seat, rng: Chance, steps: int) -> str | None:
        sky = me.guess()
        seat = me.number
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
        return tactics.ace.choose(sky, seat, rng)


BOARD = SquadronBoard()

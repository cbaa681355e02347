"""What a person's clicks on the board of WW2 Dogfight would play, and what they risk."""

from dogfight_nb.engine.rules import View
from dogfight_nb.games.ww2.bots.tactics import Strike, airmen_of, best_strikes
from dogfight_nb.games.ww2.rules import experiments
from dogfight_nb.kit.board import Scene
from dogfight_nb.probability.cards import CARDS
from dogfight_nb.probability.experiment import Experiment


def swapped(scene: Scene) -> list[str]:
    """The planes whose two cards the person has turned round, but not yet committed."""
    noted_at, planes = scene.notes.get("swapped", (None, []))
    return planes if scene.me and noted_at == moment(scene.view, scene.me.number) else []


def moment(view: View, seat: int) -> object:
    """Tells one decision from the next, so that a swap is not carried over."""
    return seat, view["planes"], view["attacker"], view["attacks"]


def as_seated(scene: Scene, plane: View) -> list[str]:
    airmen: list[str] = plane["airmen"]
    return airmen[::-1] if plane["card"] in swapped(scene) else airmen


def seats_by_hand(scene: Scene) -> bool:
    """Whether the attacker's cards sit as shown, and not in the best way for each target."""
    noted_at = scene.notes.get("swapped", (None,))[0]
    touched = scene.me is not None and noted_at == moment(scene.view, scene.me.number)
    return touched or not scene.show_odds


def strikes(scene: Scene) -> list[Strike]:
    """The attack that a click on each enemy plane makes."""
    if not scene.me:
        return []
    offered = best_strikes(scene.view)
    if offered and seats_by_hand(scene):
        airmen = tuple(CARDS[name] for name in as_seated(scene, scene.view["attacker"]))
        return [strike._replace(airmen=airmen) for strike in offered]
    return offered


def danger(scene: Scene, plane: View) -> Experiment | None:
    view = scene.view
    dealt = all(len(each["airmen"]) == 2 for planes in view["planes"] for each in planes)
    if not (scene.show_odds and dealt and view["phase"] in ("crews", "attacks")):
        return None
    deck, later = experiments.airmen_to_come(view)
    free_seats = view["options"]["free_seats"]
    return experiments.danger(CARDS[plane["card"]], airmen_of(plane), deck, later, free_seats)

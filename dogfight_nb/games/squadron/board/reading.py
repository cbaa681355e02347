"""What the parts of the board read from a scene."""

from collections.abc import Sequence
from typing import TypedDict, cast

from dogfight_nb.kit import Scene, counted

from ..rules.moves import Follow
from ..rules.options import CAMPAIGN_TARGETS, MOST_DEALT_TO
from ..rules.state import CROWD
from ..rules.view import PlaneView, SkyView


class _Options(TypedDict):
    mode: str
    planes: int | Sequence[int]
    bombers: int | Sequence[int]
    targets: str
    kills: int
    budget: int
    fighter_cost: int
    bomber_cost: int
    penalty: int
    wave_size: int


class GameView(SkyView):
    """Squadron's view, with the keys that every game's view has."""

    options: _Options
    to_act: list[int]


def view_of(scene: Scene) -> GameView:
    return cast(GameView, scene.view)


def planes_of(scene: Scene, seat: int) -> dict[int, PlaneView]:
    """Give a side's planes in the air, by number."""
    return {plane["number"]: plane for plane in view_of(scene)["sides"][seat]["planes"]}


def is_crowded(scene: Scene) -> bool:
    return sum(len(side["planes"]) for side in view_of(scene)["sides"]) > CROWD


def is_campaign(scene: Scene) -> bool:
    return view_of(scene)["options"]["mode"] == "campaign"


def all_targets(scene: Scene) -> str:
    """Give the targets that each side began with."""
    return CAMPAIGN_TARGETS if is_campaign(scene) else view_of(scene)["options"]["targets"]


def on_the_ground(scene: Scene) -> bool:
    """Say whether the board shows the map in place of the sky."""
    phase = view_of(scene)["phase"]
    return phase in ("buy", "wave") or (phase == "bomb" and bool(all_targets(scene)))


def choosing_for(scene: Scene) -> PlaneView | None:
    """Find the plane that is about to be given its cards, if there is one."""
    view = view_of(scene)
    if not scene.me or view["phase"] != "cards":
        return None
    return planes_of(scene, scene.me.number)[view["sides"][scene.me.number]["waiting"][0]]


def acting(scene: Scene, seat: int) -> list[int]:
    """List a side's planes that the event on show, or the decision in hand, is about."""
    view = view_of(scene)
    side = view["sides"][seat]
    chase = view["chase"]
    if scene.event:
        facts = scene.event.facts
        return [facts["plane"]] if "plane" in facts and facts["seat"] == seat else []
    if not scene.me or scene.me.number != seat:
        return []
    if chase:
        return [chase["tailed"] if seat == chase["seat"] else chase["pursuer"]]
    if view["phase"] == "pounce":
        return [p["number"] for p in side["planes"] if p["role"] == "free" and not p["bomber"]]
    return side["waiting"][:1] if view["phase"] == "cards" else side["waiting"]


def able_to_answer(scene: Scene) -> set[int]:
    """S6: find the planes that hold a card for the flip in hand, the pursuer included."""
    return {move.plane for move in scene.actions if isinstance(move, Follow)}


def goal(scene: Scene) -> str:
    """Say how this game is won: S13, S17, S25 and S26."""
    view = view_of(scene)
    kills = view["options"]["kills"]
    rounds = view["last_round"]
    if is_campaign(scene):
        return "bomb all ten targets, or lead on score when a side has no planes"
    if all_targets(scene):
        return "keep your bombers flying, then bomb the most points"
    if kills:
        return "make the first kill" if kills == 1 else f"be first to {kills} kills"
    if rounds:
        return f"have the most kills after {counted(rounds, 'round')}"
    if _is_blue_held_back(view["options"]):
        return f"shoot down every enemy plane. Blue is limited to {MOST_DEALT_TO} (S21)"
    return "shoot down every enemy plane"


def _is_blue_held_back(options: _Options) -> bool:
    """S21: say whether the limit on Blue's planes has cost it its extra one."""
    planes = options["planes"]
    bombers = options["bombers"]
    if options["mode"] != "solitaire" or not isinstance(planes, int):
        return False
    return planes + (bombers if isinstance(bombers, int) else bombers[1]) >= MOST_DEALT_TO


def tally(scene: Scene, seat: int) -> str:
    """Give the figure that says how a side stands, by the way that this game is won."""
    view = view_of(scene)
    side = view["sides"][seat]
    if on_the_ground(scene):
        points = side["score"] if is_campaign(scene) else side["points"]
        return counted(points, "point").replace("-", "−")
    if not all_targets(scene) and (view["options"]["kills"] or view["last_round"]):
        return counted(side["kills"], "kill")
    due = f"+{side['due']}" if side["due"] else ""
    return f"{len(side['planes'])}{due} flying"

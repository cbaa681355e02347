"""What the parts of the board read from a scene."""

from typing import TypedDict, cast

from dogfight_nb.kit import Scene, counted

from ..rules.moves import Follow
from ..rules.options import CAMPAIGN_TARGETS
from ..rules.state import CROWD
from ..rules.view import PlaneView, SkyView


class _Options(TypedDict):
    mode: str
    targets: str
    kills: int
    budget: int
    fighter_cost: int
    bomber_cost: int
    penalty: int
    wave_size: int


class GameView(SkyView):
    """With the keys that every game's view has."""

    options: _Options
    to_act: list[int]


def view_of(scene: Scene) -> GameView:
    return cast(GameView, scene.view)


def planes_of(scene: Scene, seat: int) -> dict[int, PlaneView]:
    return {plane["number"]: plane for plane in view_of(scene)["sides"][seat]["planes"]}


def is_crowded(scene: Scene) -> bool:
    return sum(len(side["planes"]) for side in view_of(scene)["sides"]) > CROWD


def is_campaign(scene: Scene) -> bool:
    return view_of(scene)["options"]["mode"] == "campaign"


def all_targets(scene: Scene) -> str:
    """Those that each side began with."""
    return CAMPAIGN_TARGETS if is_campaign(scene) else view_of(scene)["options"]["targets"]


def on_the_ground(scene: Scene) -> bool:
    phase = view_of(scene)["phase"]
    return phase in ("buy", "wave") or (phase == "bomb" and bool(all_targets(scene)))


def choosing_for(scene: Scene) -> PlaneView | None:
    """The plane that is about to be given its cards."""
    view = view_of(scene)
    if not scene.me or view["phase"] != "cards":
        return None
    return planes_of(scene, scene.me.number)[view["sides"][scene.me.number]["waiting"][0]]


def acting(scene: Scene, seat: int) -> list[int]:
    """A side's planes that the event on show, or the decision in hand, is about."""
    view = view_of(scene)
    side, chase = view["sides"][seat], view["chase"]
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
    """S6: the planes that hold a card for the flip in hand, the pursuer included."""
    return {move.plane for move in scene.actions if isinstance(move, Follow)}


def goal(scene: Scene) -> str:
    """How this game is won: S13, S17, S25 and S26."""
    view = view_of(scene)
    kills, rounds = view["options"]["kills"], view["last_round"]
    if is_campaign(scene):
        return "bomb all ten targets, or lead on score when a side has no planes"
    if all_targets(scene):
        return "keep your bombers flying, then bomb the most points"
    if kills:
        return "make the first kill" if kills == 1 else f"be first to {kills} kills"
    if rounds:
        return f"have the most kills after {counted(rounds, 'round')}"
    return "shoot down every enemy plane"


def tally(scene: Scene, seat: int) -> str:
    side = view_of(scene)["sides"][seat]
    if not on_the_ground(scene):
        due = f" · {side['due']} on the way" if side["due"] else ""
        return f"{len(side['planes'])} flying · {counted(side['kills'], 'kill')}{due}"
    if is_campaign(scene):
        return f"score {side['score']}".replace("-", "−")
    return f"{counted(side['points'], 'point')} · {counted(side['kills'], 'kill')}"

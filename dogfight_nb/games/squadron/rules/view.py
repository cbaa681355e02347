"""What a seat can see, and guesses at the rest."""

from dataclasses import asdict
from typing import TypedDict, cast

from dogfight_nb.kit import SUITS, Chance

from . import campaign
from .state import FLIPPED, UNSEEN, Phase, Plane, Role, Sky

_HIDE = str.maketrans(SUITS, UNSEEN * len(SUITS))


class PlaneView(TypedDict):
    number: int
    bomber: bool
    role: Role
    foe: int | None
    cards: str
    flipped: list[bool]
    last: str


class WaveView(TypedDict):
    sent: list[int]
    named: str
    destroyed: str
    kills: int


class SideView(TypedDict):
    planes: list[PlaneView]
    waiting: list[int]
    due: int
    kills: int
    targets: str
    aims: str
    bombs: int
    points: int
    score: int
    reserve: list[int] | None
    sent: list[int] | None
    named: str | None
    sheet: list[WaveView]


class ChaseView(TypedDict):
    seat: int
    tailed: int
    pursuer: int
    flips: str
    answers: str


class SkyView(TypedDict):
    """docs/games/squadron.md says what each key holds."""

    phase: Phase
    round: int
    last_round: int | None
    first: int
    sides: list[SideView]
    chase: ChaseView | None


def hand_as_seen(plane: Plane) -> str:
    """The unflipped cards, as the other side sees them."""
    return plane.hand if plane.face_up else plane.hand.translate(_HIDE)


def _plane(plane: Plane, own: bool) -> PlaneView:
    hand = plane.hand if own else hand_as_seen(plane)
    flipped = [held == FLIPPED for held in hand]
    shown = [plane.cards[place] if held == FLIPPED else held for place, held in enumerate(hand)]
    return {
        "number": plane.number,
        "bomber": plane.bomber,
        "role": plane.role,
        "foe": plane.foe or None,
        "cards": "".join(shown),
        "flipped": flipped,
        "last": plane.last if own else "",
    }


def _side(sky: Sky, seat: int, own: bool) -> SideView:
    side = sky.sides[seat]
    reserve = side.reserve if own or sky.phase != "buy" else None
    sent, named = (side.sent, side.named) if own or sky.phase != "wave" else (None, None)
    return {
        "planes": [_plane(plane, own) for plane in side.flying()],
        "waiting": side.waiting[:],
        "due": side.due,
        "kills": side.kills,
        "targets": side.targets,
        "aims": side.aims,
        "bombs": side.bombs,
        "points": side.points(),
        "score": campaign.score(sky, seat),
        "reserve": list(reserve) if reserve else None,
        "sent": list(sent) if sent else None,
        "named": named,
        "sheet": [
            {
                "sent": list(wave.sent),
                "named": wave.named,
                "destroyed": wave.destroyed,
                "kills": wave.kills,
            }
            for wave in side.sheet
        ],
    }


def seen_by(sky: Sky, seat: int | None) -> SkyView:
    return {
        "phase": sky.phase,
        "round": sky.round,
        "last_round": sky.options.last_round or None,
        "first": sky.first,
        "sides": [_side(sky, side, side == seat) for side in (0, 1)],
        "chase": cast(ChaseView, asdict(sky.chase)) if sky.chase else None,
    }


def redeal(sky: Sky, seat: int, chance: Chance) -> None:
    """Give the other side random suits, and a random force or wave if that is still secret."""
    other = sky.sides[1 - seat]
    options = sky.options
    if sky.automatic(1 - seat):
        return
    for plane in other.planes:
        plane.last = ""
        for place, held in enumerate(plane.hand):
            if held != FLIPPED:
                plane.set_card(place, chance.choose(SUITS))
    if sky.phase == "buy" and other.reserve:
        other.reserve = chance.choose(campaign.affordable(options))
    elif sky.phase == "wave" and other.sent:
        other.sent = chance.choose(campaign.waves(sky, 1 - seat))
        if other.named is not None:
            other.named = chance.choose(campaign.target_lists(sky, 1 - seat))


def unseal(sky: Sky, seat: int) -> None:
    """Take back a side's secret force, wave or suits, while the other side is still choosing."""
    side = sky.sides[seat]
    if sky.outcome or sky.automatic(seat) or sky.phase not in ("buy", "wave", "cards"):
        return
    if sky.phase == "buy":
        side.reserve = None
    elif sky.phase == "wave":
        side.sent = side.named = None
    else:
        for plane in side.flying():
            plane.cards = plane.hand = ""
        side.waiting = [plane.number for plane in side.flying()]
    sky.to_act = (0, 1)

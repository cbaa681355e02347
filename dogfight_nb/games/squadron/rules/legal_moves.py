"""What a side may do now, and why anything else is refused."""

from dogfight_nb.common.errors import counted

from . import campaign, chasing, notation, pairing
from .lines import force_words, symbols, target_words
from .options import MOST_NAMED, SIDES, Force
from .state import Plane, Sky

_ASKED = {
    "buy": "buy an air force (S22)",
    "send": "send a wave (S23)",
    "name": "name targets (S23)",
    "pounce": "say how many fighters pounce on bombers (S16)",
    "cards": "give each plane its cards (S3)",
    "evade": "pick a tailed plane (S4)",
    "flip": "flip a card (S5)",
    "follow": "answer the flip (S5)",
    "bomb": "pick a target (S17)",
}


def asked(sky: Sky, seat: int) -> str:
    """The verb of the decision that a seat owes."""
    if sky.phase == "wave":
        return "name" if sky.sides[seat].sent else "send"
    return sky.phase


def legal(sky: Sky, seat: int) -> tuple[str, ...]:
    phase, side, chase, options = sky.phase, sky.sides[seat], sky.chase, sky.options
    if phase == "cards":
        plane = side.planes[side.waiting[0] - 1]
        return notation.card_actions(plane.number, plane.bomber, options.card_order)
    if chase:
        flip, card_order = len(chase.answers), options.card_order
        if phase == "flip":
            hand = side.planes[chase.tailed - 1].hand
            return notation.each("flip", chasing.playable(hand, flip, card_order))
        actions: tuple[str, ...] = ()
        for plane in chasing.pursuers(sky, chase):
            suits = chasing.playable(plane.hand, flip, card_order)
            actions += notation.follow_actions(plane.number, suits)
            actions = actions or ("break",)  # The pursuer itself has no card.
        return actions
    if phase == "evade":
        return notation.each("evade", tuple(side.waiting))
    if phase == "pounce":
        return notation.each("pounce", range(len(pairing.prey(sky, seat)) + 1))
    if phase == "bomb":
        return notation.each("bomb", side.aims)
    if phase == "buy":
        return notation.force_actions("buy", campaign.affordable(options))
    if side.sent:
        return notation.each("name", campaign.target_lists(sky.sides[1 - seat].targets))
    return notation.force_actions("send", campaign.waves(side.reserve, options.wave_size))


def objection(sky: Sky, seat: int, action: str) -> str | None:
    """None for cards that are legal but not listed: in another order, or for a later plane."""
    (verb, value), side, wanted = notation.parse(action), SIDES[seat], asked(sky, seat)
    if {"break": "follow"}.get(verb, verb) != wanted:
        return f"It is time for {side} to {_ASKED[wanted]}."
    if verb in ("cards", "evade", "follow"):
        number, suits = (value, "") if verb == "evade" else value
        if not any(plane.number == number for plane in sky.sides[seat].flying()):
            return f"{side} has no plane {number} in the air."
        return _about_plane(sky, seat, verb, sky.plane(seat, number), suits)
    if verb in ("buy", "send"):
        return _about_force(sky, seat, verb, value)
    if verb == "name" and len(value) > MOST_NAMED:
        return f"That is {len(value)} targets, and a wave names at most {MOST_NAMED} (S23)."
    if verb == "name":
        return f"{SIDES[1 - seat]} has only {target_words(sky.sides[1 - seat].targets)} (S23)."
    if verb == "bomb":
        return f"{side}'s bombers may attack only {target_words(sky.sides[seat].aims)} (S17)."
    if verb == "pounce":
        return f"At most {counted(len(pairing.prey(sky, seat)), 'fighter')} can pounce (S16)."
    if verb == "break":
        return "The pursuer still has a card, and must flip one (S5)."
    return f"The tailed plane cannot flip {symbols(value)} now (S5)."


def _about_plane(sky: Sky, seat: int, verb: str, plane: Plane, suits: str) -> str | None:
    name = f"{SIDES[seat]} {plane.number}"
    if verb == "evade":
        return f"{name} is not waiting to shake off a pursuer this round (S4)."
    if verb == "cards":
        if plane.cards:
            return f"{name} has its cards already, and they cannot be changed (S3)."
        if len(suits) == plane.hand_size:
            return None
        return (
            f"{name} is a bomber, and takes three cards (S14)."
            if plane.bomber
            else (f"{name} is a fighter, and takes two cards (S3).")
        )
    assert sky.chase
    if plane in chasing.pursuers(sky, sky.chase):
        return f"{name} cannot flip {symbols(suits)} now (S5)."
    if plane.role == "free":
        return f"{name} is a bomber, and cannot chase a fighter (S6)."
    return f"{name} is not free, so it cannot take over (S6)."


def _about_force(sky: Sky, seat: int, verb: str, force: Force) -> str:
    options, reserve = sky.options, sky.sides[seat].reserve
    if not any(force):
        return f"You must {verb} at least one plane ({'S22' if verb == 'buy' else 'S23'})."
    if verb == "buy":
        return f"That costs {options.cost(*force)}, and the budget is {options.budget} (S22)."
    assert reserve
    if force[0] > reserve[0] or force[1] > reserve[1]:
        return f"{SIDES[seat]} has only {force_words(reserve)} (S23)."
    return f"A wave is at most {counted(options.wave_size, 'plane')} (S23)."

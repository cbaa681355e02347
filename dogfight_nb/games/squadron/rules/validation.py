"""Whether a position from a file is one that play can go on from."""

from collections import Counter

from dogfight_nb.kit import DECK, SUITS, require

from . import campaign, pairing
from .options import CAMPAIGN_TARGETS, by_value
from .state import FLIPPED, UNSEEN, Plane, Sky

_MOST_PLANES = 999
_OPPOSITE = {"tailing": "tailed", "tailed": "tailing"}
_CHASING = ("evade", "flip", "follow")


def check(sky: Sky) -> None:
    require(sky.first in (0, 1), "nobody goes first")
    require(0 <= sky.round <= (sky.options.last_round or sky.round), "the last round has passed")
    require(not any(map(sky.automatic, sky.to_act)), "Blue has a choice in solitaire")
    in_fight = sky.phase in ("cards", *_CHASING)
    if sky.automatic(1) and in_fight:
        _check_deal(sky)
    else:
        require(not sky.decks or sky.automatic(1), "cards are dealt outside solitaire")
    for seat in (0, 1):
        _check_side(sky, seat)
        _check_ground(sky, seat)
        if sky.options.mode == "campaign":
            _check_air_force(sky, seat)
    require(sky.phase not in ("buy", "wave") or sky.options.mode == "campaign", "it is no campaign")
    require(len(sky.to_act) < 2 or sky.phase in ("buy", "wave", "cards"), "both sides are to act")
    require(bool(sky.chase) == (sky.phase in ("flip", "follow")), "the chase is out of step")
    if sky.chase:
        _check_chase(sky)
    if sky.phase == "pounce":
        require(pairing.prey(sky, sky.to_act[0]), "there is nothing to pounce on")


def _check_side(sky: Sky, seat: int) -> None:
    side = sky.sides[seat]
    enemy = sky.sides[1 - seat]
    numbers = [plane.number for plane in side.planes]
    require(numbers == list(range(1, len(numbers) + 1)), "the planes are misnumbered")
    require(side.due >= 0 and len(numbers) + side.due <= _MOST_PLANES, "there are too many planes")
    require(enemy.kills == len(numbers) - len(side.flying()), "the kills do not add up")
    require(len({*side.waiting}) == len(side.waiting), "a plane is waiting twice")
    for plane in side.planes:
        if plane.role in _OPPOSITE:
            require(0 < plane.foe <= len(enemy.planes), "a plane's foe is missing")
            foe = enemy.planes[plane.foe - 1]
            require((foe.role, foe.foe) == (_OPPOSITE[plane.role], plane.number), "a pair is split")
            require(
                plane.role == "tailed" or foe.bomber >= plane.bomber, "a bomber tails a fighter"
            )
        _check_cards(sky, seat, plane)
    if sky.phase == "cards":
        bare = [plane.number for plane in side.flying() if not plane.cards]
        require(side.waiting == bare, "a plane is passed over for cards")
        require(bool(bare) == (seat in sky.to_act), "the wrong side is choosing cards")
        require(not any(FLIPPED in plane.hand for plane in side.planes), "a card is flipped early")
        return
    ready = [p.number for p in side.planes if p.role == "tailed" and FLIPPED not in p.hand]
    require({*side.waiting} <= set(ready if sky.phase in _CHASING else ()), "a plane cannot evade")


def _check_cards(sky: Sky, seat: int, plane: Plane) -> None:
    suits = {*SUITS, UNSEEN} if sky.automatic(seat) else {*SUITS}
    needed = sky.phase in _CHASING and plane.role != "down"
    sizes = (plane.hand_size,) if needed else (0, plane.hand_size)
    require(len(plane.cards) == len(plane.hand) in sizes, "a hand is the wrong size")
    require(len(plane.last) in (0, plane.hand_size), "a hand is the wrong size")
    require({*plane.cards, *plane.last} <= suits, "a card has no suit")
    for suit, held in zip(plane.cards, plane.hand, strict=True):
        require(held == suit or (held == FLIPPED and suit != UNSEEN), "a card has changed")


def _check_deal(sky: Sky) -> None:
    dealt = [plane for plane in sky.sides[1].planes if plane.cards]
    require(sky.decks and all(len({*deck}) == len(deck) for deck in sky.decks), "a card is doubled")
    suits = Counter(card.suit for deck in sky.decks for card in deck)
    suits.update("".join(plane.cards for plane in dealt).replace(UNSEEN, ""))
    require(suits == dict.fromkeys(SUITS, 13 * len(sky.decks)), "a card is lost or doubled")
    place = 0
    for plane in dealt:
        require(plane.place == place, "the deal is out of order")
        place += plane.hand_size
    require(place <= len(DECK) * len(sky.decks), "the deal needs another deck")


def _check_chase(sky: Sky) -> None:
    chase = sky.chase
    assert chase
    require(chase.seat in (0, 1) and chase.tailed > 0, "the chase has no plane")
    tailed = sky.plane(chase.seat, chase.tailed)
    following = sky.phase == "follow"
    require((tailed.role, tailed.foe) == ("tailed", chase.pursuer), "the chase is not a pair")
    require(chase.tailed not in sky.sides[chase.seat].waiting, "a pair is resolved twice")
    require(sky.to_act == (chase.seat ^ following,), "the wrong side is flipping")
    matched = chase.flips[:-1] if following else chase.flips
    require(chase.answers == matched and len(matched) < 2, "the flips do not match")
    require(len(chase.flips) == tailed.hand.count(FLIPPED) >= following, "a flip is missing")
    require({*chase.flips} <= {*SUITS}, "a flip has no suit")


def _check_ground(sky: Sky, seat: int) -> None:
    side = sky.sides[seat]
    standing = sky.sides[1 - seat].targets
    at_first = CAMPAIGN_TARGETS if sky.options.mode == "campaign" else sky.options.targets
    gone = side.destroyed + "".join(report.destroyed for report in side.sheet)
    require(sorted(standing + gone) == sorted(at_first), "a target is lost or doubled")
    require(standing == by_value(standing), "the targets are out of order")
    require(Counter(side.aims) <= Counter(standing), "a missing target is aimed at")
    require(0 <= side.bombs <= side.force().bombers, "there are more bombs than bombers")
    require(side.bombs or sky.phase != "bomb" or seat not in sky.to_act, "no bomber is left")


def _check_air_force(sky: Sky, seat: int) -> None:
    side = sky.sides[seat]
    options = sky.options
    if sky.phase == "buy":
        allowed = (None,) if seat in sky.to_act else campaign.affordable(options)
        require(side.reserve in allowed, "an air force is over budget")
        require(not side.sent and side.named is None, "a wave is sent before it is bought")
        return
    require(side.reserve and min(side.reserve) >= 0, "an air force is missing")
    require(sum(side.reserve or ()) <= _MOST_PLANES, "there are too many planes")
    if sky.phase != "wave":
        require(side.sent and side.named is not None, "a wave has no orders")
    elif not sky.outcome:
        require((side.named is None) == (seat in sky.to_act), "the wrong side is planning")
        require(side.sent or side.named is None, "a wave has no planes")
        waves = campaign.waves(sky, seat)
        require(side.sent in (None, *waves), "a wave has planes that are not there")
        lists = campaign.target_lists(sky, seat)
        require(side.named in (None, *lists), "a wave names targets that are not there")

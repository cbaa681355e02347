"""What a side may do now, and why anything else is refused."""

from collections.abc import Sequence
from functools import cache

from dogfight_nb.kit import Move, counted

from . import campaign, chasing, pairing
from .lines import force_words, symbols, target_words
from .moves import Bomb, Break, Buy, Cards, Evade, Flip, Follow, Name, Pounce, Send, hands
from .options import MOST_NAMED, SIDES, Force
from .state import Chase, Plane, Sky

_DECISIONS: dict[type[Move], str] = {
    Buy: "buy an air force (S22)",
    Send: "send a wave (S23)",
    Name: "name targets (S23)",
    Pounce: "say how many fighters pounce on bombers (S16)",
    Cards: "give each plane its cards (S3)",
    Evade: "pick a tailed plane (S4)",
    Flip: "flip a card (S5)",
    Follow: "answer the flip (S5)",
    Bomb: "pick a target (S17)",
}


def legal(sky: Sky, seat: int) -> Sequence[Move]:
    """List the moves that are open to a seat that is to act."""
    phase = sky.phase
    side = sky.sides[seat]
    chase = sky.chase
    if phase == "cards":
        plane = sky.plane(seat, side.waiting[0])
        return _card_moves(plane.number, plane.bomber, sky.options.card_order)
    if chase and phase == "flip":
        return _flips(chasing.suits_of(sky, chase, sky.plane(seat, chase.tailed)))
    if chase:
        return _answers(sky, chase)
    if phase == "evade":
        return [Evade(number) for number in side.waiting]
    if phase == "pounce":
        return [Pounce(count) for count in range(len(pairing.prey(sky, seat)) + 1)]
    if phase == "bomb":
        return [Bomb(target) for target in dict.fromkeys(side.aims)]
    if phase == "buy":
        return [Buy(*force) for force in campaign.affordable(sky.options)]
    if side.sent:
        return [Name(targets) for targets in campaign.target_lists(sky, seat)]
    return [Send(*force) for force in campaign.waves(sky, seat)]


def _answers(sky: Sky, chase: Chase) -> Sequence[Move]:
    """S5: the pursuer's cards. S7: with none, it may give up. S6: any free plane's cards."""
    pursuer, *helpers = chasing.pursuers(sky, chase)
    own = _follows(pursuer.number, chasing.suits_of(sky, chase, pursuer))
    answers: tuple[Move, ...] = own or (Break(),)
    for helper in helpers:
        answers += _follows(helper.number, chasing.suits_of(sky, chase, helper))
    return answers


# Most decisions are one of these three. Making their lists once more than doubles the speed.


@cache
def _card_moves(number: int, bomber: bool, card_order: str) -> tuple[Cards, ...]:
    choices = hands(3, ordered=False) if bomber else hands(2, ordered=card_order == "fixed")
    return tuple(Cards(number, suits) for suits in choices)


@cache
def _flips(suits: str) -> tuple[Flip, ...]:
    return tuple(Flip(suit) for suit in suits)


@cache
def _follows(number: int, suits: str) -> tuple[Follow, ...]:
    return tuple(Follow(number, suit) for suit in suits)


def asked_for(moves: Sequence[str]) -> type[Move]:
    """Give the kind of decision that some legal moves answer."""
    first = moves[0]
    assert isinstance(first, Move)
    return Follow if isinstance(first, Break) else type(first)


def objection(sky: Sky, seat: int, move: Move) -> str | None:
    """Say why a move is refused. Cards in another order, or for a later plane, are not."""
    name = SIDES[seat]
    side = sky.sides[seat]
    wanted = asked_for(legal(sky, seat))
    if asked_for([move]) is not wanted:
        return f"It is time for {name} to {_DECISIONS[wanted]}."
    flying = {plane.number: plane for plane in side.flying()}
    match move:
        case Cards(number) | Evade(number) | Follow(number) if number not in flying:
            return f"{name} has no plane {number} in the air."
        case Cards(number, suits):
            return _about_cards(f"{name} {number}", flying[number], suits)
        case Evade(number):
            return f"{name} {number} is not waiting to shake off a pursuer this round (S4)."
        case Flip(suit):
            return f"The tailed plane cannot flip {symbols(suit)} now (S5)."
        case Follow(number, suit):
            return _about_answer(sky, f"{name} {number}", flying[number], suit)
        case Pounce():
            return f"At most {counted(len(pairing.prey(sky, seat)), 'fighter')} can pounce (S16)."
        case Bomb():
            return f"{name}'s bombers may attack only {target_words(side.aims)} (S17)."
        case Buy(0, 0):
            return "You must buy at least one plane (S22)."
        case Buy(fighters, bombers):
            cost = sky.options.cost(fighters, bombers)
            return f"That costs {cost}, and the budget is {sky.options.budget} (S22)."
        case Send(0, 0):
            return "You must send at least one plane (S23)."
        case Send(fighters, bombers) if side.reserve:
            if min(side.reserve.minus(Force(fighters, bombers))) < 0:
                return f"{name} has only {force_words(side.reserve)} (S23)."
            return f"A wave is at most {counted(sky.options.wave_size, 'plane')} (S23)."
        case Name(targets) if len(targets) > MOST_NAMED:
            return f"That is {len(targets)} targets, and a wave names at most {MOST_NAMED} (S23)."
        case Name():
            return f"{SIDES[1 - seat]} has only {target_words(sky.sides[1 - seat].targets)} (S23)."
    return "The pursuer still has a card, and must flip one (S5)."


def _about_cards(name: str, plane: Plane, suits: str) -> str | None:
    if plane.cards:
        return f"{name} has its cards already, and they cannot be changed (S3)."
    if len(suits) == plane.hand_size:
        return None
    if plane.bomber:
        return f"{name} is a bomber, and takes three cards (S14)."
    return f"{name} is a fighter, and takes two cards (S3)."


def _about_answer(sky: Sky, name: str, plane: Plane, suit: str) -> str:
    if sky.chase and plane in chasing.pursuers(sky, sky.chase):
        return f"{name} cannot flip {symbols(suit)} now (S5)."
    if plane.role == "free":
        return f"{name} is a bomber, and cannot chase a fighter (S6)."
    return f"{name} is not free, so it cannot take over (S6)."

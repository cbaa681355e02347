"""Ways to fly a battle. Each looks only at a seat's own cards and at what is face up."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice, permutations
from math import lcm

from dogfight_nb.kit import SUITS, Chance, Event

from ..rules import chasing, pairing
from ..rules.moves import Break, Flip, Follow, in_suit_order
from ..rules.stakes import intended_flips
from ..rules.state import Plane, Sky
from . import equilibrium

_REMEMBERED = 16
_CLEAR_LEAD = 2


def any_suits(sky: Sky, seat: int, plane: Plane, luck: Chance) -> str:
    return "".join([luck.choose(SUITS) for _ in range(plane.hand_size)])


def _flips(plane: Plane, double: bool, luck: Chance) -> str:
    suits = list(SUITS)
    if double:
        return luck.draw(suits) * plane.hand_size
    return "".join([luck.draw(suits) for _ in range(plane.hand_size)])


def _team(sky: Sky, seat: int, plane: Plane) -> list[Plane]:
    return chasing.pursuers_around(sky, seat, plane) or [plane]


def _spread(sky: Sky, team: list[Plane], plane: Plane, luck: Chance) -> str:
    """The suits that the team holds fewest of."""
    suits = ""
    for index in range(plane.hand_size):
        if sky.options.card_order == "fixed" and not plane.bomber:
            held = "".join([each.cards[index : index + 1] for each in team])
        else:
            held = "".join([each.cards for each in team]) + suits
        fewest = min(map(held.count, SUITS))
        suits += luck.choose([suit for suit in SUITS if held.count(suit) == fewest])
    return suits


def best_against_random(sky: Sky, seat: int, plane: Plane, luck: Chance) -> str:
    """What the odds on the board favour: doubles when tailed, and otherwise many suits."""
    if plane.role != "tailed":
        return _spread(sky, _team(sky, seat, plane), plane, luck)
    if sky.options.card_order == "fixed":
        return any_suits(sky, seat, plane, luck)
    # Not always a double, or two such players would never get a shot at each other.
    return _flips(plane, luck.roll(4) > 1, luck)


@lru_cache(maxsize=4096)
def _next_hands(
    sizes: tuple[int, ...], held: tuple[str, ...], index: int
) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The hands that the solution gives one plane, with weights, given those already chosen."""
    patterns = equilibrium.solve(sum(sizes)).patterns
    scale = lcm(*(share.denominator for share in patterns.values()))
    weights: dict[str, int] = {}
    for pattern, share in patterns.items():
        for names in permutations(SUITS):
            cards = (pattern * 2).translate(str.maketrans(SUITS, "".join(names)))
            starts = (sum(sizes[:n]) for n in range(len(sizes)))
            hands = [in_suit_order(cards[a : a + n]) for a, n in zip(starts, sizes, strict=True)]
            if all(chosen in ("", hand) for chosen, hand in zip(held, hands, strict=True)):
                weights[hands[index]] = weights.get(hands[index], 0) + int(share * scale)
    return tuple(weights), tuple(weights.values())


def _happens(chance: Fraction, luck: Chance) -> bool:
    return luck.choose(range(chance.denominator)) < chance.numerator


def unguessable(sky: Sky, seat: int, plane: Plane, luck: Chance) -> str:
    """The equilibrium of this plane's chase."""
    team = _team(sky, seat, plane)
    sizes = tuple([each.hand_size for each in team])
    if plane.role == "tailed":
        if sky.options.card_order == "fixed":
            return any_suits(sky, seat, plane, luck)
        return _flips(plane, _happens(equilibrium.solve(sum(sizes)).doubles, luck), luck)
    if sum(sizes) >= equilibrium.ENOUGH_CARDS or sky.options.card_order == "fixed":
        return _spread(sky, team, plane, luck)
    if len(team) > 1 and plane.role == "tailing":
        # Pursuers that share helpers hold the same cards, so that the helpers suit them all.
        for other in sky.sides[seat].planes:
            if other.role == "tailing" and len(other.cards) == plane.hand_size:
                return other.cards
    held = tuple([each.cards for each in team])
    hands, weights = _next_hands(sizes, held, team.index(plane))
    return luck.choose(hands, weights) if hands else _spread(sky, team, plane, luck)


def _doubles_shown(events: Sequence[Event], seat: int) -> Iterator[bool]:
    """For each time that a side flipped a second card, latest first: whether it was a double."""
    suit = None
    for event in reversed(events):
        if suit and event.kind == "followed":  # so the flip after it was a second one
            yield event.facts["suit"] == suit
        suit = (
            event.facts["suit"] if event.kind == "flipped" and event.facts["seat"] == seat else None
        )


def habit(events: Sequence[Event], seat: int) -> bool | None:
    """Whether a side's tailed planes have lately favoured doubles. None if it is hard to say."""
    lately = list(islice(_doubles_shown(events, seat), _REMEMBERED))
    lead = lately.count(True) - lately.count(False)
    return lead > 0 if abs(lead) >= _CLEAR_LEAD else None


def against_habit(doubles: bool, sky: Sky, seat: int, plane: Plane, luck: Chance) -> str:
    """Pursuers hold as many suits as they can, or against doubles a different double each."""
    if plane.role == "tailed":
        return unguessable(sky, seat, plane, luck)
    suits = _spread(sky, _team(sky, seat, plane), plane, luck)
    return suits[0] * 2 + suits[2:] if doubles else suits


def flip(sky: Sky, seat: int) -> Flip:
    """The same suit again if it can, since a double is harder to match."""
    chase = sky.chase
    assert chase
    plane = sky.plane(seat, chase.tailed)
    if not chase.flips:
        return Flip(intended_flips(plane)[0])
    suits = chasing.suits_of(sky, chase, plane)
    return Flip(chase.flips if chase.flips in suits else suits[0])


def follow(sky: Sky, seat: int) -> Follow | Break:
    """A match if there is one, from the pursuer itself if it can, to save the helpers' cards."""
    chase = sky.chase
    assert chase
    pursuer, *_ = team = chasing.pursuers(sky, chase)
    if plane := chasing.first_to_match(sky, chase, team):
        return Follow(plane.number, chase.flips[-1])
    suits = chasing.suits_of(sky, chase, pursuer)
    return Follow(pursuer.number, suits[0]) if suits else Break()


def pounce_with_helpers(sky: Sky, seat: int) -> int:
    """How many fighters should pounce, when those that stay free make every chase surer."""
    side, most = sky.sides[seat], len(pairing.prey(sky, seat))
    # Bombers with targets will score unless they are stopped.
    least, bomber_worth = (1, 3) if sky.sides[1 - seat].aims else (0, 1)
    spare = len(side.free(bombers=False))
    chases = sum(plane.role == "tailing" for plane in side.planes)

    def shots(count: int) -> Fraction:
        return (chases + bomber_worth * count) * equilibrium.solve(2 + 2 * (spare - count)).value

    return max(range(least, most + 1), key=shots)

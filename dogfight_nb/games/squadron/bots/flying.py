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
    """Pick the suits that the team holds fewest of."""
    suits = ""
    for index in range(plane.hand_size):
        if sky.options.card_order == "fixed" and not plane.bomber:
            held = "".join([member.cards[index : index + 1] for member in team])
        else:
            held = "".join([member.cards for member in team]) + suits
        fewest = min(map(held.count, SUITS))
        suits += luck.choose([suit for suit in SUITS if held.count(suit) == fewest])
    return suits


def best_against_random(sky: Sky, seat: int, plane: Plane, luck: Chance) -> str:
    """Pick what the odds on the board favour: doubles when tailed, and otherwise many suits."""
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
    """Weigh the hands that the equilibrium gives one plane, given those chosen for its team."""
    patterns = equilibrium.solve(sum(sizes)).patterns
    scale = lcm(*(share.denominator for share in patterns.values()))
    weights: dict[str, int] = {}
    for pattern, share in patterns.items():
        for names in permutations(SUITS):
            cards = (pattern * 2).translate(str.maketrans(SUITS, "".join(names)))
            dealt = iter(cards)
            hands = [in_suit_order("".join(islice(dealt, size))) for size in sizes]
            if all(chosen in ("", hand) for chosen, hand in zip(held, hands, strict=True)):
                weights[hands[index]] = weights.get(hands[index], 0) + int(share * scale)
    return tuple(weights), tuple(weights.values())


def _happens(chance: Fraction, luck: Chance) -> bool:
    return luck.choose(range(chance.denominator)) < chance.numerator


def unguessable(sky: Sky, seat: int, plane: Plane, luck: Chance) -> str:
    """Pick suits by the equilibrium of this plane's chase."""
    team = _team(sky, seat, plane)
    sizes = tuple([member.hand_size for member in team])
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
    held = tuple([member.cards for member in team])
    hands, weights = _next_hands(sizes, held, team.index(plane))
    return luck.choose(hands, weights) if hands else _spread(sky, team, plane, luck)


def _doubles_shown(events: Sequence[Event], seat: int) -> Iterator[bool]:
    """For each time that a side flipped a second card, latest first: whether it was a double."""
    suit = None
    for event in reversed(events):
        if suit and event.kind == "followed":  # so the flip after it was a second one
            yield event.facts["suit"] == suit
        is_own_flip = event.kind == "flipped" and event.facts["seat"] == seat
        suit = event.facts["suit"] if is_own_flip else None


def habit(events: Sequence[Event], seat: int) -> bool | None:
    """Say whether a side's tailed planes have lately favoured doubles, or None if unclear."""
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
    """Flip the same suit again if possible, since a double is harder to match."""
    chase = sky.chase
    assert chase
    plane = sky.plane(seat, chase.tailed)
    if not chase.flips:
        return Flip(intended_flips(plane)[0])
    suits = chasing.suits_of(sky, chase, plane)
    return Flip(chase.flips if chase.flips in suits else suits[0])


def follow(sky: Sky, seat: int) -> Follow | Break:
    """Match if possible, and with the pursuer itself first, to save the helpers' cards."""
    chase = sky.chase
    assert chase
    team = chasing.pursuers(sky, chase)
    pursuer = team[0]
    if plane := chasing.first_to_match(sky, chase, team):
        return Follow(plane.number, chase.flips[-1])
    suits = chasing.suits_of(sky, chase, pursuer)
    return Follow(pursuer.number, suits[0]) if suits else Break()


def pounce_with_helpers(sky: Sky, seat: int) -> int:
    """Choose how many fighters pounce, given that those left free make every chase surer."""
    side = sky.sides[seat]
    most = len(pairing.prey(sky, seat))
    # Bombers with targets will score unless they are stopped.
    least, bomber_worth = (1, 3) if sky.sides[1 - seat].aims else (0, 1)
    spare = len(side.free(bombers=False))
    chases = sum(plane.role == "tailing" for plane in side.planes)

    def shots(count: int) -> Fraction:
        return (chases + bomber_worth * count) * equilibrium.solve(2 + 2 * (spare - count)).value

    return max(range(least, most + 1), key=shots)

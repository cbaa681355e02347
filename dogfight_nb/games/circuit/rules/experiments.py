"""Questions about Dogfight Circuit, answered by running its rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from dogfight_nb import BadOption
from dogfight_nb.kit import NO_LOG, Card, Chance, Experiment, OneOf, TextInput, card
from dogfight_nb.kit.teaching import Replay

from . import card_counting, rules
from .state import FLYING_CARDS, SIDES, CircuitOptions, Pilot, Race, Space, Track

_SPACES = (*range(12), "A", "B")
_USUAL_CARD = card("6H")


class Damage(NamedTuple):
    """What one round does to the other plane, and to one's own."""

    dealt: int
    taken: int

    def __str__(self) -> str:
        if self.dealt:
            return f"deal {self.dealt}"
        return f"take {self.taken}" if self.taken else "no damage"


class Approach(NamedTuple):
    """Where a plane is, and the last card that it played."""

    space: Space
    last: Card | None = None


@lru_cache(maxsize=2**16)
def exchange(track: int, me: Approach, other: Approach, mine: Card, theirs: Card) -> Damage:
    """Work out the damage that a pair of cards does in one round."""
    pilots = Pilot(me.space, last=me.last), Pilot(other.space, last=other.last)
    rules.dogfight(track, pilots, (mine, theirs), NO_LOG)
    return Damage(dealt=pilots[1].damage, taken=pilots[0].damage)


def _on_the_table(track: int, planes: Sequence[Approach]) -> Race:
    """Set up two undamaged planes for a replay. It has no hands, so it can show no secret."""
    first, second = (
        Pilot(space, discards=[last] if last else [], last=last) for space, last in planes
    )
    return Race(options=CircuitOptions(track=track), pilots=(first, second))


def _replay_round(race: Race, cards: tuple[Card, Card], log: Replay) -> list[int]:
    """Show two cards and their flights on the board. Return each plane's damage."""
    race.hands = [[played] for played in cards]
    rules.reveal(race, cards, log)
    rules.dogfight(race.options.track, race.pilots, cards, log)
    damage = [pilot.damage for pilot in race.pilots]
    hits = (f"{SIDES[seat]} takes {taken} damage." for seat, taken in enumerate(damage) if taken)
    log.show(race, next(hits, "Neither plane is hit."))
    return damage


def _flying_card(value: object) -> Card:
    found = card(value)
    if found not in FLYING_CARDS:
        raise ValueError
    return found


def _has(track: int, space: Space) -> bool:
    return isinstance(space, str) or space < track


def burst(
    chance: Chance,
    shooter: Annotated[Space, OneOf("Shooter's space", _SPACES)] = 0,
    target: Annotated[Space, OneOf("Target's space", _SPACES)] = 4,
    card: Annotated[
        Card, TextInput("Shooter's card", _flying_card, "a card from 2 to 8, AD or AC, such as 6H")
    ] = _USUAL_CARD,
    track: Track = 8,
) -> int:
    """Play one card against any other, and return the damage that it deals."""
    for space in (shooter, target):
        if not _has(track, space):
            raise BadOption(f"This track has no space {space}. Give 0 to {track - 1}, A or B.")
    theirs = _any_card_but(card, chance)
    return exchange(track, Approach(shooter), Approach(target), card, theirs).dealt


def _any_card_but(mine: Card, chance: Chance) -> Card:
    return chance.draw([other for other in FLYING_CARDS if other != mine], "the target's card")


def _replay_burst(
    chance: Chance,
    log: Replay,
    shooter: Space = 0,
    target: Space = 4,
    card: Card = _USUAL_CARD,
    track: int = 8,
) -> int:
    race = _on_the_table(track, (Approach(shooter), Approach(target)))
    race.pilots[0].discards.append(card)
    log.show(race, f"{SIDES[0]} plays the {card.symbol}. Where will {SIDES[1]} land?")
    return _replay_round(race, (card, _any_card_but(card, chance)), log)[1]


BURST = Experiment(
    burst,
    "circuit.burst",
    "How much damage does this card deal?",
    assumption="The target plays any of the other 29 cards with equal chance.",
    replay=_replay_burst,
)
EXPERIMENTS = (BURST,)

_WORST_TO_BEST = (Damage(0, 2), Damage(0, 1), Damage(0, 0), Damage(1, 0), Damage(2, 0))


def reply(race: Race, seat: int) -> Experiment:
    """Make the experiment of which card the other pilot plays, as the seat's odds assume it."""
    name = SIDES[1 - seat]
    weight_of = card_counting.replies(race, seat)
    cards = list(weight_of)
    weights = list(weight_of.values()) if race.options.remember else None

    def their_card(chance: Chance) -> Card:
        return chance.choose(cards, weights, f"{name}'s card")

    assumption = (
        f"{name} plays each allowed card in proportion to its chance of being in that hand, "
        "given every card seen so far."
        if weights
        else f"{name} plays any of the {len(cards)} allowed cards that you cannot see, "
        "with equal chance."
    )
    question = f"Which card does {name} play?"
    return Experiment(their_card, "circuit.reply", question, assumption=assumption)


def stake(race: Race, seat: int, mine: Card) -> Experiment:
    """Make the experiment of the damage that a card deals and takes, over the other's replies."""
    planes = tuple(Approach(pilot.space, pilot.last) for pilot in race.pilots)
    replying = reply(race, seat)
    their_card = replying.rule
    usual_track = race.options.track

    def one_round(chance: Chance, track: Track = usual_track) -> Damage:
        if not all(_has(track, plane.space) for plane in planes):
            raise BadOption("A plane is beyond the end of that track. Choose a longer one.")
        return exchange(track, planes[seat], planes[1 - seat], mine, their_card(chance))

    def replay(chance: Chance, log: Replay, track: int = usual_track) -> Damage:
        table = _on_the_table(track, planes)
        log.show(table, f"{SIDES[seat]} is about to play the {mine.symbol}.")
        theirs = their_card(chance)
        damage = _replay_round(table, (theirs, mine) if seat else (mine, theirs), log)
        return Damage(dealt=damage[1 - seat], taken=damage[seat])

    question = f"What damage comes of playing {mine.symbol}?"
    return Experiment(
        one_round, "circuit.round", question, _WORST_TO_BEST, replying.assumption, replay=replay
    )

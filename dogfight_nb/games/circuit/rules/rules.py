"""The rules of Dogfight Circuit, C2 to C11."""

from collections.abc import Sequence
from functools import cache

from dogfight_nb.kit import Card, Chance, Line, Log

from . import lines
from .state import FLYING_CARDS, SIDES, Pilot, Race, Space

RED_CARDS_DEALT = (8, 7)
CARDS_DEALT = 15
SLOW_CARDS = frozenset(card for card in FLYING_CARDS if card.value in (2, 3))
DAMAGE_AT_RANGE = {1: 2, 2: 1}


def share(seat: int, red: bool) -> int:
    """C2: how many cards of a colour a pilot is dealt."""
    return RED_CARDS_DEALT[seat] if red else CARDS_DEALT - RED_CARDS_DEALT[seat]


def deal(race: Race, chance: Chance, log: Log) -> None:
    """C2: the colours are dealt separately."""
    richthofen, coppens = race.piles
    for red, colour in ((True, "red"), (False, "black")):
        cards = [card for card in FLYING_CARDS if card.red == red]
        why = f"Richthofen's share of the {colour} cards"
        richthofen += [chance.draw(cards, why) for _ in range(share(0, red))]
        coppens += cards
    log.add(lines.DEALT)


def start_round(race: Race, chance: Chance, log: Log) -> None:
    """C3: both draw up to a full hand. C10: a pilot with nothing to play stalls."""
    race.round += 1
    for seat in (0, 1):
        draw_up(race, seat, chance, log)
    stalled = []
    for seat, pilot in enumerate(race.pilots):
        if not playable(race.hands[seat], pilot.last):
            stalled.append(seat)
    if stalled:
        stall(race, stalled, log)
    else:
        race.to_act = (0, 1)


def draw_up(race: Race, seat: int, chance: Chance, log: Log) -> None:
    """C3: a pilot draws up to a full hand. C8: an empty pile brings the reshuffle."""
    hand = race.hands[seat]
    drawn: tuple[Card, ...] = ()
    while len(hand) < race.options.hand:
        if not race.piles[seat]:
            reshuffle(race, log)
        card = chance.draw(race.piles[seat], f"{SIDES[seat]}'s hand")
        hand.append(card)
        drawn += (card,)
    log.add(lines.DREW, seat=seat, cards=drawn, count=len(drawn))


def stall(race: Race, stalled: list[int], log: Log) -> None:
    """C10: a pilot who stalls loses, and if both do it is a draw."""
    winner = None if len(stalled) == 2 else 1 - stalled[0]
    reason = "A draw: both planes stalled."
    if winner is not None:
        reason = f"{SIDES[winner]} wins: {SIDES[1 - winner]} had no higher card, and stalled."
    race.end(winner, reason)
    log.add(lines.STALLED, reason=reason)


def reshuffle(race: Race, log: Log) -> None:
    """C8: the discards become the draw piles. C9: that wipes the history."""
    swap = race.options.swap_piles
    piles = [pilot.discards for pilot in race.pilots]
    race.piles = piles[::-1] if swap else piles
    race.kept = [tuple(hand) for hand in race.hands]
    for pilot in race.pilots:
        pilot.discards = []
        pilot.last = None
    log.add(lines.SWAPPED if swap else lines.RESHUFFLED)
    log.add(lines.WIPED)


def playable(cards: Sequence[Card], last: Card | None) -> Sequence[Card]:
    """C10: a 2 or 3 must be followed by a higher card."""
    if last and last in SLOW_CARDS:
        return [card for card in cards if card.value > last.value]
    return cards


def too_fast_to_turn(last: Card | None) -> bool:
    """C6: no tight turn follows a 6, 7 or 8."""
    return last is not None and last.value >= 6


def turns_tightly(card: Card) -> bool:
    """C5: diamonds and clubs must, and no other suit may."""
    return card.suit in "DC"


def junctions(track: int) -> dict[Space, str]:
    """C1: the outer spaces from which a tight turn begins."""
    return {1: "A", track // 2 + 1: "B"}


def inner_exits(track: int) -> dict[str, int]:
    """C1: where each inner space rejoins the outer track."""
    return {"A": track // 2, "B": 0}


def flight_path(track: int, start: Space, card: Card, last: Card | None) -> tuple[Space, ...]:
    """C4: a card moves its value. C5: a tight turn takes the first junction, once."""
    must_turn = turns_tightly(card) and not too_fast_to_turn(last)
    path = []
    space = start
    for _ in range(card.value):
        if isinstance(space, str):
            space = inner_exits(track)[space]
        elif must_turn and space in junctions(track):
            space = junctions(track)[space]
            must_turn = False
        else:
            space = (space + 1) % track
        path.append(space)
    return tuple(path)


@cache  # Flights are much of the work of a game, and few of them differ.
def _flight(
    track: int, start: Space, card: Card, last: Card | None
) -> tuple[tuple[Space, ...], Line]:
    """The path, and how the log tells it."""
    path = flight_path(track, start, card, last)
    if turns_tightly(card) and too_fast_to_turn(last):
        return path, lines.TOO_FAST
    return path, lines.TURNED if "A" in path or "B" in path else lines.FLEW


def fly(track: int, seat: int, pilot: Pilot, card: Card, log: Log) -> None:
    """C4 to C6."""
    start = pilot.space
    path, line = _flight(track, start, card, pilot.last)
    pilot.space = path[-1]
    pilot.last = card
    log.add(line, seat=seat, start=start, path=path)


def fire(track: int, seat: int, shooter: Pilot, target: Pilot, log: Log) -> None:
    """C7: guns reach two spaces forward, on the outer track only."""
    if isinstance(shooter.space, str):
        log.add(lines.NO_FIRE, seat=seat)
        return
    gap = 0 if isinstance(target.space, str) else (target.space - shooter.space) % track
    if gap in DAMAGE_AT_RANGE:
        target.damage += DAMAGE_AT_RANGE[gap]
        log.add(lines.HIT, seat=seat, range=gap, damage=DAMAGE_AT_RANGE[gap])
    else:
        log.add(lines.MISSED, seat=seat)


def dogfight(track: int, pilots: tuple[Pilot, Pilot], cards: tuple[Card, Card], log: Log) -> None:
    """C4: both planes move. C7: then each red card fires."""
    for seat in (0, 1):
        fly(track, seat, pilots[seat], cards[seat], log)
    for seat in (0, 1):
        if cards[seat].red:
            fire(track, seat, pilots[seat], pilots[1 - seat], log)


def reveal(race: Race, cards: tuple[Card, Card], log: Log) -> None:
    """C3: both cards are shown, and discarded face up."""
    for seat, card in enumerate(cards):
        race.hands[seat].remove(card)
        race.pilots[seat].discards.append(card)
    log.add(lines.REVEALED, cards=cards)


def end_round(race: Race, chance: Chance, log: Log) -> None:
    """C11: too much damage loses. Two planes cannot hit each other in one round."""
    for seat in (0, 1):
        if race.pilots[seat].damage >= race.options.damage_limit:
            reason = f"{SIDES[1 - seat]} wins: {SIDES[seat]} is shot down."
            race.end(1 - seat, reason)
            log.add(lines.SHOT_DOWN, reason=reason)
            return
    start_round(race, chance, log)

"""The rules of WW2 Dogfight, W2 to W13."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain

from dogfight_nb.kit import NO_LOG, Card, Chance, Line, Log

from . import lines
from .state import ACES, AIRMEN, OWN_CARDS, PLANES, SIDES, SKILL, Battle, Pile, Plane, own_decks

FULL_FORMATION = 3

# Which cards an exact answer may treat as one.
Alike = Callable[[Card], Hashable] | None


def _is_plane(card: Card) -> str:
    return "a plane" if card.picture else "no plane"


# The scramble


def get_ready(battle: Battle, seat: int, chance: Chance, log: Log) -> None:
    """W2: a battle opens with the scramble. W4: a side with no plane loses double."""
    log.add(lines.READY, seat=seat)
    battle.has_acted(seat)
    if battle.to_act:
        return
    first_to_three = scramble(battle, chance, log)
    if battle.planes[1 - first_to_three]:
        battle.turn = 1 - first_to_three  # W6, where attacks alternate
        deal_crews(battle, chance, log)
    else:
        score(battle, first_to_three, 2, lines.WALKOVER, log)


def scramble(battle: Battle, chance: Chance, log: Log) -> int:
    """W2: a coin says who flips first. Return the side that has three planes first."""
    battle.phase = "scramble"
    battle.number += 1
    battle.attacks = 0
    battle.own_decks = own_decks()
    battle.deck = Pile()
    battle.planes = ([], [])
    seat = 0 if chance.toss(why="who flips first (heads is Red)") else 1
    log.add(lines.TOSSED, seat=seat, number=battle.number)
    return flip_in_turn(battle, seat, chance, log)


def flip_in_turn(battle: Battle, seat: int, chance: Chance, log: Log) -> int:
    """W2: the sides flip in turn. W3: until one has three planes. Return that side."""
    decks = battle.own_decks
    planes = battle.planes
    flips = 0
    others = 0  # the planes of the side that is not flipping
    again = chance.loop()
    while (up := flip(decks[seat], planes[seat], seat, chance, log)) < FULL_FORMATION:
        again((flips, up, others))
        seat = 1 - seat
        flips += 1
        others = up
    log.add(lines.SCRAMBLED, seat=seat, against=others)
    return seat


def flip(deck: Pile, planes: list[Plane], seat: int, chance: Chance, log: Log) -> int:
    """W2: a picture card goes into play. Return the number of planes that are now up."""
    card = chance.draw(deck.cards, ("Red's scramble", "Black's scramble")[seat], _is_plane)
    if card.picture:
        planes.append(Plane(card, [], len(planes)))
        log.add(lines.TOOK_OFF, seat=seat, card=card)
    else:
        deck.discards.append(card)
        log.add(lines.FLIPPED, seat=seat, card=card)
    return len(planes)


# Pilots and crews


def reshuffle(deck: Pile, line: Line, log: Log) -> None:
    """W5, W10: a deck that runs out is remade from its discards."""
    deck.cards = deck.discards
    deck.discards = []
    log.add(line)


def draw_airmen(
    airmen: list[Card],
    deck: Pile,
    ran_out: Line,
    whys: tuple[str, str],
    chance: Chance,
    log: Log,
    alike: Alike = None,
) -> None:
    """W5, W7: draw two cards into the list `airmen`, discarding any pictures.

    `ran_out` is the line to report if the deck must be remade, and `whys` names the two draws.
    """
    for why in whys:
        while not (card := chance.draw_until(SKILL, deck.cards, deck.discards, why, alike)):
            reshuffle(deck, ran_out, log)
        airmen.append(card)


def deal_crews(battle: Battle, chance: Chance, log: Log) -> None:
    """W5: each plane is crewed from its own side's deck."""
    battle.phase = "crews"
    for seat in (0, 1):
        deck = battle.own_decks[seat]
        whys = f"{SIDES[seat]}'s pilot", f"{SIDES[seat]}'s crew"
        for plane in battle.planes[seat]:
            draw_airmen(plane.airmen, deck, lines.REMADE, whys, chance, log)
            pilot, crew = plane.airmen
            log.add(lines.CREWED, seat=seat, plane=plane.card, pilot=pilot, crew=crew)
    if recall_crews_if_stuck(battle, log):
        deal_crews(battle, chance, log)
    elif battle.options.free_seats:
        battle.to_act = (0, 1)
    else:
        begin_attacks(battle, chance, log)


def seat_crews(
    battle: Battle, seat: int, swapped: tuple[Card, ...], chance: Chance, log: Log
) -> None:
    """W5: a plane's two cards sit either way round."""
    for plane in battle.planes[seat]:
        if plane.card in swapped:
            plane.airmen.reverse()
    log.add(lines.SEATED, seat=seat, swapped=swapped)
    battle.has_acted(seat)
    if not battle.to_act:
        begin_attacks(battle, chance, log)


def stalemate(crews: Sequence[Sequence[Card]]) -> Line | None:
    """Return the reason why the crews must be dealt again, or None.

    W11: all four aces are seated. W12: no plane can be beaten by the best two cards left.
    """
    spare_aces = ACES.difference(*crews)
    if not spare_aces:
        return lines.FOUR_ACES
    if len(spare_aces) > 1:
        return None  # Two aces beat anybody.
    seated = set(chain(*crews))
    best_two = [card for card in AIRMEN if card not in seated][:2]
    return None if any(can_shoot_down(best_two, crew) for crew in crews) else lines.DEADLOCK


def recall_crews_if_stuck(battle: Battle, log: Log) -> bool:
    """W11, W12: in a stalemate, put the crews back in their decks, and return True.

    Each side's deck is remade of all its cards but the planes still flying.
    """
    reason = stalemate([plane.airmen for plane in chain(*battle.planes)])
    if not reason:
        return False
    log.add(reason)
    battle.deck = Pile()
    for seat, deck in enumerate(battle.own_decks):
        deck.cards = [card for card in OWN_CARDS[seat] if card not in battle.flying(seat)]
        deck.discards = []
        for plane in battle.planes[seat]:
            plane.airmen = []
    return True


# Attacks


def begin_attacks(battle: Battle, chance: Chance, log: Log) -> None:
    """W6: all cards not in play are shuffled into one deck."""
    red, black = battle.own_decks
    battle.deck = Pile([*red.cards, *red.discards, *black.cards, *black.discards])
    battle.own_decks = Pile(), Pile()
    battle.phase = "attacks"
    log.add(lines.MERGED, count=len(battle.deck.cards))
    find_attacker(battle, chance, log)


def find_attacker(battle: Battle, chance: Chance, log: Log) -> None:
    """W6: cards are turned until a picture comes up. W7: it draws two airmen."""
    deck = battle.deck
    while not (card := chance.draw_until(PLANES, deck.cards, deck.discards, "the next attacker")):
        reshuffle(deck, lines.RESHUFFLED, log)
    if battle.options.attacks == "by colour":
        battle.turn = 0 if card.red else 1
    battle.attacker = card
    whys = "the attacker's first airman", "the attacker's second airman"
    draw_airmen(battle.drawn, deck, lines.RESHUFFLED, whys, chance, log)
    if log is not NO_LOG:  # For speed, as in `fire`.
        first, second = battle.drawn
        log.add(lines.ARMED, seat=battle.turn, plane=card, first=first, second=second)
    battle.to_act = (battle.turn,)


# W8: a higher card hits, and a tie misses. W9: only an ace beats an ace.
BEATEN_BY = {
    card: {other for other in AIRMEN if SKILL[card] > SKILL[other] or card in ACES}
    for card in AIRMEN
}


def hits(airmen: Sequence[Card], against: Sequence[Card]) -> tuple[bool, bool]:
    """W8: pilot meets pilot, and crew meets crew."""
    return against[0] in BEATEN_BY[airmen[0]], against[1] in BEATEN_BY[airmen[1]]


def can_shoot_down(
    airmen: Sequence[Card], against: Sequence[Card], free_seats: bool = True
) -> bool:
    """Say whether some airmen beat both of a plane's, in any seating that is allowed."""
    return all(hits(airmen, against)) or (free_seats and all(hits(airmen[::-1], against)))


def fire(battle: Battle, seat: int, target: Plane, pilot: Card, log: Log) -> bool:
    """W7: the attacker takes its seats. W8: two hits down a plane. Return whether it fell."""
    if battle.drawn[0] is not pilot:
        battle.drawn.reverse()
    battle.attacks += 1
    if log is not NO_LOG:  # Attacks are most of a match, and reports would slow it by a tenth.
        _report_attack(battle, seat, target, log)
    pilot_hit, crew_hit = hits(battle.drawn, target.airmen)
    if not (pilot_hit and crew_hit):
        return False
    battle.planes[1 - seat].remove(target)
    battle.deck.discards += (target.card, *target.airmen)
    log.add(lines.SHOT_DOWN, seat=seat, target=target.card, place=target.place)
    return True


def _report_attack(battle: Battle, seat: int, target: Plane, log: Log) -> None:
    """Report an attack, under W9 if it beat an ace."""
    scored = hits(battle.drawn, target.airmen)
    ace_fell = any(hit and card in ACES for hit, card in zip(scored, target.airmen, strict=True))
    log.add(
        lines.ACE_ON_ACE if ace_fell else lines.ATTACKED,
        seat=seat,
        plane=battle.attacker,
        target=target.card,
        airmen=tuple(battle.drawn),
        against=tuple(target.airmen),
        hits=scored,
    )


def attack(battle: Battle, seat: int, target: Plane, pilot: Card, chance: Chance, log: Log) -> None:
    """Make an attack, and play on to the next decision. W10: used cards leave play."""
    assert battle.attacker
    shot_down = fire(battle, seat, target, pilot, log)
    battle.deck.discards.append(battle.attacker)
    battle.deck.discards += battle.drawn
    battle.attacker = None
    battle.drawn.clear()
    battle.turn = 1 - seat
    if not battle.planes[1 - seat]:
        score(battle, seat, 1, lines.SCORED, log)
    elif shot_down and recall_crews_if_stuck(battle, log):
        deal_crews(battle, chance, log)
    else:
        find_attacker(battle, chance, log)


def score(battle: Battle, seat: int, points: int, line: Line, log: Log) -> None:
    """W13: the first side to reach the agreed points wins the match."""
    red, black = battle.score
    battle.score = (red, black + points) if seat else (red + points, black)
    battle.phase = "waiting"
    battle.to_act = (0, 1)
    log.add(line, seat=seat, points=points, score=battle.score)
    if battle.score[seat] >= battle.options.points:
        reason = f"{SIDES[seat]} wins the match, {battle.score[seat]} to {battle.score[1 - seat]}."
        battle.end(seat, reason)
        log.add(lines.WON, reason=reason)

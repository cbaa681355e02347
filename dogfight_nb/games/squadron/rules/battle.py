"""The course of a game: each function is a decision, and runs on to the next one."""

from dogfight_nb.common.errors import counted
from dogfight_nb.engine.events import Log
from dogfight_nb.probability.chance import Chance

from . import campaign, chasing, cutting, lines, pairing, solitaire
from .options import SIDES, Force
from .state import Chase, Plane, Sky

_ALONE = ((0,), (1,))


def begin(sky: Sky, chance: Chance, log: Log) -> None:
    if sky.options.mode == "campaign":
        sky.to_act = (0, 1)
    else:
        start_battle(sky, chance, log)


def buy(sky: Sky, seat: int, force: Force, chance: Chance, log: Log) -> None:
    campaign.buy(sky, seat, force, log)


def send(sky: Sky, seat: int, force: Force, chance: Chance, log: Log) -> None:
    campaign.send(sky, seat, force, log)


def name_targets(sky: Sky, seat: int, named: str, chance: Chance, log: Log) -> None:
    """S24: once both have planned, a wave is a battle."""
    campaign.name_targets(sky, seat, named, log)
    if len(sky.to_act) == 2:
        sky.to_act = _ALONE[1 - seat]
    else:
        campaign.launch(sky, log)
        start_battle(sky, chance, log)


def start_battle(sky: Sky, chance: Chance, log: Log) -> None:
    """S4: a coin decides who starts."""
    sky.first = 0 if chance.toss("whose tailed planes go first (heads: Red)") else 1
    log.add(lines.FIRST, seat=sky.first)
    _start_round(sky, chance, log)


def _start_round(sky: Sky, chance: Chance, log: Log) -> None:
    """S11: new fighters join. S2: fighters pair off. S16: spare ones may take bombers."""
    sky.round += 1
    sky.phase = "cards"
    log.add(lines.ROUND, round=sky.round)
    any_bombers = False
    for seat, side in enumerate(sky.sides):
        for plane in side.planes:
            plane.last, plane.cards, plane.hand, plane.face_up = plane.cards, "", "", False
            any_bombers = any_bombers or plane.bomber
        while side.due:
            side.due -= 1
            side.planes.append(Plane(len(side.planes) + 1))
            log.add(lines.JOINED, seat=seat, plane=len(side.planes))
    pairing.pair_off(sky, False, chance, log)
    if any_bombers:
        for seat in (0, 1):  # Only the side with more fighters has any to spare.
            if most := len(pairing.prey(sky, seat)):
                if not pairing.must_pounce(sky, seat):
                    sky.phase, sky.to_act = "pounce", _ALONE[seat]
                    return
                pairing.pounce(sky, seat, most, log)
        pairing.pair_off(sky, True, chance, log)
    _ask_for_cards(sky, log)


def pounce(sky: Sky, seat: int, count: int, chance: Chance, log: Log) -> None:
    """S16: after the fighters have taken theirs, free bombers pair off."""
    pairing.pounce(sky, seat, count, log)
    pairing.pair_off(sky, True, chance, log)
    _ask_for_cards(sky, log)


def _ask_for_cards(sky: Sky, log: Log) -> None:
    sky.phase, sky.to_act = "cards", (0, 1)
    if sky.options.mode == "solitaire":
        solitaire.deal(sky, log)
        sky.to_act = (0,)
    for seat in sky.to_act:
        side = sky.sides[seat]
        side.waiting = [plane.number for plane in side.planes if plane.role != "down"]


def give_cards(sky: Sky, seat: int, cards: tuple[int, str], chance: Chance, log: Log) -> None:
    """S3: both sides give each plane its cards in secret."""
    side = sky.sides[seat]
    plane = side.planes[cards[0] - 1]
    plane.cards = plane.hand = cards[1]
    side.waiting.remove(plane.number)
    if side.waiting:
        return
    hands = tuple([(each.number, each.cards) for each in side.planes if each.cards])
    log.add(lines.GAVE, seat=seat, hands=hands)
    if len(sky.to_act) == 2:
        sky.to_act = _ALONE[1 - seat]
        return
    if sky.decks:
        solitaire.turn_up(sky, chance, log)
    for side in sky.sides:
        side.waiting = [each.number for each in side.planes if each.role == "tailed"]
    _next_chase(sky, chance, log)


def _next_chase(sky: Sky, chance: Chance, log: Log) -> None:
    """S4: one side resolves the planes that began the round tailed, and then the other."""
    sky.chase = None
    seat = sky.first if sky.sides[sky.first].waiting else 1 - sky.first
    waiting = sky.sides[seat].waiting
    if not waiting:
        _end_round(sky, chance, log)
    elif len(waiting) == 1 or sky.automatic(seat):
        evade(sky, seat, waiting[0], chance, log)
    else:
        sky.phase, sky.to_act = "evade", _ALONE[seat]


def evade(sky: Sky, seat: int, number: int, chance: Chance, log: Log) -> None:
    side = sky.sides[seat]
    side.waiting.remove(number)
    sky.chase = Chase(seat, number, side.planes[number - 1].foe)
    _ask_for_flip(sky, sky.chase, chance, log)


def _ask_for_flip(sky: Sky, chase: Chase, chance: Chance, log: Log) -> None:
    sky.phase, sky.to_act = "flip", _ALONE[chase.seat]
    if sky.decks and chase.seat == 1:
        suit = solitaire.next_card(sky, sky.plane(1, chase.tailed), len(chase.flips), chance)
        assert suit
        flip(sky, 1, suit, chance, log)


def flip(sky: Sky, seat: int, suit: str, chance: Chance, log: Log) -> None:
    chase = sky.chase
    assert chase
    chasing.flip(sky, chase, suit, log)
    sky.phase, sky.to_act = "follow", _ALONE[1 - seat]
    if sky.decks and seat == 0:
        plane, reply = solitaire.reply(sky, chase, chance)
        if reply:
            follow(sky, 1, (plane.number, reply), chance, log)
        else:
            break_off(sky, 1, None, chance, log)


def follow(sky: Sky, seat: int, card: tuple[int, str], chance: Chance, log: Log) -> None:
    """S7: a different suit swaps the roles, the same suit flips again, and two matches shoot."""
    chase = sky.chase
    assert chase
    if not chasing.answer(sky, chase, sky.sides[seat].planes[card[0] - 1], card[1], log):
        chasing.shake_off(sky, chase, log)
    elif len(chase.answers) < chasing.FLIPS_TO_SHOOT:
        _ask_for_flip(sky, chase, chance, log)
        return
    else:
        cutting.shoot(sky, chase, chance, log)
    _next_chase(sky, chance, log)


def break_off(sky: Sky, seat: int, _: None, chance: Chance, log: Log) -> None:
    """S7: a pursuer with no card left is shaken off."""
    assert sky.chase
    log.add(lines.BROKE_OFF, seat=seat, plane=sky.chase.pursuer)
    chasing.shake_off(sky, sky.chase, log)
    _next_chase(sky, chance, log)


def _end_round(sky: Sky, chance: Chance, log: Log) -> None:
    """S13: the fight goes on until a side is gone, or to a set finish. S17: then bombers bomb."""
    options, (red, blue) = sky.options, sky.sides
    wiped_out = red.kills == len(blue.planes) or blue.kills == len(red.planes)
    enough_kills = options.mode != "campaign" and 0 < options.kills <= max(red.kills, blue.kills)
    if not (wiped_out or enough_kills or sky.round == options.last_round):
        sky.first = 1 - sky.first
        _start_round(sky, chance, log)
        return
    sky.phase, sky.decks = "bomb", []
    for side in sky.sides:
        side.bombs = side.force()[1] if side.aims else 0
        for plane in side.flying():
            pairing.set_free(plane)
        for plane in side.planes:
            plane.cards, plane.hand, plane.last, plane.face_up = "", "", "", False
    if red.bombs or blue.bombs:
        log.add(lines.BOMBING)
    _next_bomber(sky, chance, log)


def bomb(sky: Sky, seat: int, target: str, chance: Chance, log: Log) -> None:
    cutting.bomb(sky, seat, target, chance, log)
    _next_bomber(sky, chance, log)


def _next_bomber(sky: Sky, chance: Chance, log: Log) -> None:
    """S17: one bomber after another. S20: Blue bombs the most valuable target."""
    for seat in (sky.first, 1 - sky.first):
        side = sky.sides[seat]
        while side.bombs and side.aims:
            if not sky.automatic(seat):
                sky.to_act = _ALONE[seat]
                return
            cutting.bomb(sky, seat, side.aims[0], chance, log)
    if sky.options.mode == "campaign":
        campaign.end_wave(sky, log)
    else:
        _end_battle(sky, log)


def _end_battle(sky: Sky, log: Log) -> None:
    """S17: more points win. S13: failing that the last side flying, and then more kills."""
    red, blue = ((side.points(), bool(side.flying()), side.kills) for side in sky.sides)
    (points, flying, kills), (fewer_points, other_flying, fewer_kills) = sorted((red, blue))[::-1]
    winner: int | None = int(blue > red)
    name, line = SIDES[blue > red], lines.ENDED
    if points > fewer_points:
        reason = f"{name} wins on bombing, by {counted(points, 'point')} to {fewer_points}."
        line = lines.ENDED_ON_POINTS
    elif not flying:
        winner, reason = None, "A draw: the last planes fell together."
    elif not other_flying:
        reason = f"{name} wins: {SIDES[red > blue]} has no plane left in the sky."
    elif kills > fewer_kills:
        reason = f"{name} wins, by {counted(kills, 'kill')} to {fewer_kills}."
    else:
        winner, reason = None, f"A draw, with {counted(kills, 'kill')} each."
    sky.end(winner, reason)
    log.add(line, reason=reason)

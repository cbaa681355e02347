"""The course of a battle. Each public function is a decision, and runs on to the next one."""

from dogfight_nb.kit import Chance, Log, counted

from . import campaign, chasing, cutting, lines, pairing, solitaire
from .options import SIDES
from .state import Chase, Plane, Sky


def start(sky: Sky, chance: Chance, log: Log) -> None:
    """S4: a coin decides who starts."""
    sky.first = 0 if chance.toss(why="whose tailed planes go first (heads: Red)") else 1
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
            plane.last = plane.cards
            plane.clear_cards()
            any_bombers = any_bombers or plane.bomber
        while side.due:
            side.due -= 1
            side.planes.append(Plane(len(side.planes) + 1))
            log.add(lines.JOINED, seat=seat, plane=len(side.planes))
    pairing.pair_off(sky, chance, log, bombers=False)
    if any_bombers:
        _go_after_bombers(sky, chance, log)
    else:
        _ask_for_cards(sky, log)


def _go_after_bombers(sky: Sky, chance: Chance, log: Log) -> None:
    """S16: a side with spare fighters may pounce, and must if the enemy has no fighters."""
    for seat in (0, 1):
        if spare := len(pairing.prey(sky, seat)):
            if sky.sides[1 - seat].force().fighters:
                sky.phase = "pounce"
                sky.to_act = (seat,)
                return
            pairing.pounce(sky, seat, spare, log)
    pairing.pair_off(sky, chance, log, bombers=True)
    _ask_for_cards(sky, log)


def pounce(sky: Sky, seat: int, fighters: int, chance: Chance, log: Log) -> None:
    """S16: after the fighters have taken theirs, free bombers pair off."""
    pairing.pounce(sky, seat, fighters, log)
    pairing.pair_off(sky, chance, log, bombers=True)
    _ask_for_cards(sky, log)


def _ask_for_cards(sky: Sky, log: Log) -> None:
    sky.phase = "cards"
    sky.to_act = (0, 1)
    if sky.options.mode == "solitaire":
        solitaire.deal(sky, log)
    for seat in sky.to_act:
        side = sky.sides[seat]
        side.waiting = [plane.number for plane in side.planes if plane.role != "down"]


def give_cards(sky: Sky, seat: int, number: int, suits: str, chance: Chance, log: Log) -> None:
    """S3: both sides give each plane its cards in secret."""
    side = sky.sides[seat]
    plane = sky.plane(seat, number)
    plane.cards = plane.hand = suits
    side.waiting.remove(number)
    if side.waiting:
        return
    hands = tuple([(own.number, own.cards) for own in side.planes if own.cards])
    log.add(lines.GAVE, seat=seat, hands=hands)
    sky.has_acted(seat)
    if sky.to_act:
        return
    if sky.options.mode == "solitaire":
        solitaire.turn_up(sky, chance, log)
    for side in sky.sides:
        side.waiting = [own.number for own in side.planes if own.role == "tailed"]
    _next_chase(sky, chance, log)


def _next_chase(sky: Sky, chance: Chance, log: Log) -> None:
    """S4: one side resolves the planes that began the round tailed, and then the other."""
    sky.chase = None
    seat = sky.first if sky.sides[sky.first].waiting else 1 - sky.first
    waiting = sky.sides[seat].waiting
    if not waiting:
        _end_round(sky, chance, log)
    elif len(waiting) == 1:
        evade(sky, seat, waiting[0])
    else:
        sky.phase = "evade"
        sky.to_act = (seat,)


def evade(sky: Sky, seat: int, number: int) -> None:
    """S4: a side takes its tailed planes in the order that it likes."""
    sky.sides[seat].waiting.remove(number)
    sky.chase = Chase(seat, number, sky.plane(seat, number).foe)
    sky.phase = "flip"
    sky.to_act = (seat,)


def flip(sky: Sky, chase: Chase, suit: str, log: Log) -> None:
    """S5: the tailed plane flips, and then the pursuer."""
    chasing.flip(sky, chase, suit, log)
    sky.phase = "follow"
    sky.to_act = (1 - chase.seat,)


def follow(sky: Sky, chase: Chase, plane: Plane, suit: str, chance: Chance, log: Log) -> None:
    """S7: a different suit swaps the roles, the same suit flips again, and two matches shoot."""
    if not chasing.answer(sky, chase, plane, suit, log):
        chasing.shake_off(sky, chase, log)
        _next_chase(sky, chance, log)
    elif len(chase.answers) < chasing.FLIPS_TO_SHOOT:
        sky.phase = "flip"
        sky.to_act = (chase.seat,)
    else:
        cutting.shoot(sky, chase, chance, log)
        _next_chase(sky, chance, log)


def break_off(sky: Sky, chase: Chase, chance: Chance, log: Log) -> None:
    """S7: a pursuer with no card left is shaken off."""
    log.add(lines.BROKE_OFF, seat=1 - chase.seat, plane=chase.pursuer)
    chasing.shake_off(sky, chase, log)
    _next_chase(sky, chance, log)


def _end_round(sky: Sky, chance: Chance, log: Log) -> None:
    """S13: the fight goes on until a side is gone, or to a set finish."""
    options = sky.options
    red, blue = sky.sides
    wiped_out = red.kills == len(blue.planes) or blue.kills == len(red.planes)
    enough_kills = 0 < options.kills <= max(red.kills, blue.kills) and options.mode != "campaign"
    if wiped_out or enough_kills or sky.round == options.last_round:
        _start_bombing(sky, log)
    else:
        sky.first = 1 - sky.first  # S4
        _start_round(sky, chance, log)


def _start_bombing(sky: Sky, log: Log) -> None:
    """S17: when the fight ends, each surviving bomber attacks one target."""
    sky.phase = "bomb"
    sky.decks = []
    for side in sky.sides:
        side.bombs = side.force().bombers if side.aims else 0
        for plane in side.flying():
            pairing.set_free(plane)
        for plane in side.planes:
            plane.last = ""
            plane.clear_cards()
    if any(side.bombs for side in sky.sides):
        log.add(lines.BOMBING)
    _next_bomber(sky, log)


def bomb(sky: Sky, seat: int, target: str, chance: Chance, log: Log) -> None:
    cutting.bomb(sky, seat, target, chance, log)
    _next_bomber(sky, log)


def _next_bomber(sky: Sky, log: Log) -> None:
    """S17: one bomber after another."""
    for seat in (sky.first, 1 - sky.first):
        if sky.sides[seat].bombs and sky.sides[seat].aims:
            sky.to_act = (seat,)
            return
    if sky.options.mode == "campaign":
        campaign.end_wave(sky, log)
    else:
        _end_battle(sky, log)


def _end_battle(sky: Sky, log: Log) -> None:
    """S17: more points win. S13: failing that the last side flying, and then more kills."""
    red, blue = ((side.points(), bool(side.flying()), side.kills) for side in sky.sides)
    seat = int(blue > red)
    leader = sky.sides[seat]
    other = sky.sides[1 - seat]
    name = SIDES[seat]
    winner: int | None = seat
    line = lines.ENDED
    if leader.points() > other.points():
        points = counted(leader.points(), "point")
        line = lines.ENDED_ON_POINTS
        reason = f"{name} wins on bombing, by {points} to {other.points()}."
    elif not leader.flying():
        winner = None
        reason = "A draw: the last planes fell together."
    elif not other.flying():
        reason = f"{name} wins: {SIDES[1 - seat]} has no plane left in the sky."
    elif leader.kills > other.kills:
        reason = f"{name} wins, by {counted(leader.kills, 'kill')} to {other.kills}."
    else:
        winner = None
        reason = f"A draw, with {counted(leader.kills, 'kill')} each."
    sky.end(winner, reason)
    log.add(line, reason=reason)

"""The campaign between its battles: S22 to S27."""

from functools import lru_cache
from itertools import combinations

from dogfight_nb.engine.events import Log

from . import lines
from .options import MOST_NAMED, SIDES, Force, SquadronOptions, by_value
from .state import Report, Side, Sky, muster


@lru_cache(maxsize=32)
def affordable(options: SquadronOptions) -> tuple[Force, ...]:
    """S22: at least one plane, within the budget."""
    return tuple(
        (fighters, bombers)
        for bombers in range(options.budget // options.bomber_cost + 1)
        for fighters in range(options.budget // options.fighter_cost + 1)
        if 0 < options.cost(fighters, bombers) <= options.budget
    )


@lru_cache(maxsize=1024)
def waves(reserve: Force, wave_size: int) -> tuple[Force, ...]:
    """S23: any of the remaining planes, and at least one."""
    return tuple(
        (fighters, bombers)
        for bombers in range(reserve[1] + 1)
        for fighters in range(reserve[0] + 1)
        if 0 < fighters + bombers <= (wave_size or sum(reserve))
    )


@lru_cache(maxsize=128)
def target_lists(standing: str) -> tuple[str, ...]:
    """S23: up to four of the targets that still stand."""
    picks = (each for size in range(MOST_NAMED + 1) for each in combinations(standing, size))
    return tuple(dict.fromkeys("".join(each) for each in picks))


def plan_wave(sky: Sky) -> None:
    sky.phase, sky.to_act = "wave", (0, 1)


def buy(sky: Sky, seat: int, force: Force, log: Log) -> None:
    """S22: both buy in secret, and then show."""
    sky.sides[seat].reserve = force
    log.add(lines.BOUGHT, seat=seat, force=force)
    if len(sky.to_act) == 2:
        sky.to_act = (1 - seat,)
    else:
        log.add(lines.FORCES, forces=tuple(side.reserve for side in sky.sides))
        plan_wave(sky)


def send(sky: Sky, seat: int, force: Force, log: Log) -> None:
    sky.sides[seat].sent = force
    log.add(lines.SENT, seat=seat, force=force)


def name_targets(sky: Sky, seat: int, named: str, log: Log) -> None:
    sky.sides[seat].named = named
    log.add(lines.NAMED, seat=seat, named=named)


def launch(sky: Sky, log: Log) -> None:
    """S23: both waves are shown. S24: only named targets can be attacked."""
    sky.phase = "cards"
    for side in sky.sides:
        assert side.reserve and side.sent and side.named is not None
        side.reserve = side.reserve[0] - side.sent[0], side.reserve[1] - side.sent[1]
        side.planes, side.aims = muster(side.sent), side.named
    for seat, side in enumerate(sky.sides):
        wave = len(side.sheet) + 1
        log.add(lines.LAUNCHED, seat=seat, wave=wave, force=side.sent, named=side.named)


def _come_home(side: Side) -> Force:
    """S24: survivors return, and so do fighters that are still due."""
    assert side.reserve and side.sent and side.named is not None
    fighters, bombers = side.force()
    fighters += side.due
    side.reserve = side.reserve[0] + fighters, side.reserve[1] + bombers
    side.sheet += (Report(side.sent, side.named, by_value(side.destroyed), side.kills),)
    side.planes, side.aims, side.destroyed, side.sent, side.named = [], "", "", None, None
    side.due = side.kills = side.bombs = 0
    return fighters, bombers


def penalties(sky: Sky, seat: int) -> int:
    """S27: once for each wave that left a named target standing, unless the war was won."""
    if war_winner(sky) is not None:
        return 0
    return sky.options.penalty * sum(report.failed for report in sky.sides[seat].sheet)


def score(sky: Sky, seat: int) -> int:
    return sky.sides[seat].points() - penalties(sky, seat)


def war_winner(sky: Sky) -> int | None:
    """S25: the only side to have destroyed all ten targets."""
    red, blue = (bool(side.targets) for side in sky.sides)
    return None if red == blue else int(blue)


def end_wave(sky: Sky, log: Log) -> None:
    sky.phase, sky.round = "wave", 0
    for seat, side in enumerate(sky.sides):
        log.add(lines.RETURNED, seat=seat, force=_come_home(side))
        if side.sheet[-1].failed and sky.options.penalty:
            log.add(lines.FAILED, seat=seat, penalty=sky.options.penalty)
    if (winner := war_winner(sky)) is not None:
        reason = f"{SIDES[winner]} wins the war: all ten targets are destroyed."
        sky.end(winner, reason)
        log.add(lines.WAR_WON, reason=reason)
    elif all(side.targets and side.reserve != (0, 0) for side in sky.sides):
        plan_wave(sky)
    else:
        _count_up(sky, log)


def _count_up(sky: Sky, log: Log) -> None:
    """S26: the higher score wins. Equal scores go to the side that still has planes."""
    red, blue = ((score(sky, seat), sky.sides[seat].reserve != (0, 0)) for seat in (0, 1))
    winner = None if red == blue else int(blue > red)
    high, low = max(red, blue)[0], min(red, blue)[0]
    if winner is None:
        reason = f"A draw: the campaign ends with the score at {high} each."
    elif high == low:
        reason = f"{SIDES[winner]} wins the campaign: {high} each, and only it has planes left."
    else:
        reason = f"{SIDES[winner]} wins the campaign, with a score of {high} against {low}."
    sky.end(winner, reason)
    log.add(lines.CAMPAIGN_ENDED, reason=reason)

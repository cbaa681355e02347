"""The campaign between its battles: S22 to S27."""

from itertools import combinations, product

from dogfight_nb.kit import Log

from . import lines
from .options import MOST_NAMED, SIDES, Force, SquadronOptions, by_value
from .state import Report, Side, Sky, muster


def _forces_up_to(most: Force) -> list[Force]:
    """S22, S23: a force is at least one plane."""
    counts = product(range(most.bombers + 1), range(most.fighters + 1))
    return [Force(fighters, bombers) for bombers, fighters in counts if fighters or bombers]


def affordable(options: SquadronOptions) -> list[Force]:
    """S22: within the budget."""
    most = Force(options.budget // options.fighter_cost, options.budget // options.bomber_cost)
    return [force for force in _forces_up_to(most) if options.cost(*force) <= options.budget]


def waves(sky: Sky, seat: int) -> list[Force]:
    """S23: any of the remaining planes."""
    reserve = sky.sides[seat].reserve
    limit = sky.options.wave_size
    assert reserve
    return [force for force in _forces_up_to(reserve) if not limit or sum(force) <= limit]


def target_lists(sky: Sky, seat: int) -> list[str]:
    """S23: up to four of the enemy's targets that still stand."""
    standing = sky.sides[1 - seat].targets
    picks = (pick for size in range(MOST_NAMED + 1) for pick in combinations(standing, size))
    return ["".join(pick) for pick in dict.fromkeys(picks)]


def buy(sky: Sky, seat: int, force: Force, log: Log) -> None:
    """S22: both buy in secret, and then show."""
    sky.sides[seat].reserve = force
    log.add(lines.BOUGHT, seat=seat, force=force)
    sky.has_acted(seat)
    if not sky.to_act:
        log.add(lines.FORCES, forces=tuple(side.reserve for side in sky.sides))
        sky.phase = "wave"
        sky.to_act = (0, 1)


def send(sky: Sky, seat: int, force: Force, log: Log) -> None:
    """S23: a side picks its wave in secret."""
    sky.sides[seat].sent = force
    log.add(lines.SENT, seat=seat, force=force)


def name_targets(sky: Sky, seat: int, named: str, log: Log) -> None:
    """S23: naming its targets completes a side's plan."""
    sky.sides[seat].named = named
    log.add(lines.NAMED, seat=seat, named=named)
    sky.has_acted(seat)


def launch(sky: Sky, log: Log) -> None:
    """S23: both waves are shown. S24: only named targets can be attacked."""
    sky.phase = "cards"
    for side in sky.sides:
        assert side.reserve and side.sent and side.named is not None
        side.reserve = side.reserve.minus(side.sent)
        side.planes = muster(side.sent)
        side.aims = side.named
    for seat, side in enumerate(sky.sides):
        wave = len(side.sheet) + 1
        log.add(lines.LAUNCHED, seat=seat, wave=wave, force=side.sent, named=side.named)


def _come_home(side: Side) -> Force:
    """S24: survivors return, and so do fighters that are still due."""
    assert side.reserve and side.sent and side.named is not None
    returning = side.force().plus(Force(side.due, 0))
    side.reserve = side.reserve.plus(returning)
    side.sheet += (Report(side.sent, side.named, by_value(side.destroyed), side.kills),)
    side.planes = []
    side.aims = ""
    side.destroyed = ""
    side.sent = None
    side.named = None
    side.due = side.kills = side.bombs = 0
    return returning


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
    """S25, S26: the war goes on while both sides have targets and planes."""
    sky.phase = "wave"
    sky.round = 0
    for seat, side in enumerate(sky.sides):
        log.add(lines.RETURNED, seat=seat, force=_come_home(side))
        if side.sheet[-1].failed and sky.options.penalty:
            log.add(lines.FAILED, seat=seat, penalty=sky.options.penalty)
    if (winner := war_winner(sky)) is not None:
        reason = f"{SIDES[winner]} wins the war: all ten targets are destroyed."
        sky.end(winner, reason)
        log.add(lines.WAR_WON, reason=reason)
    elif all(side.targets and side.reserve != (0, 0) for side in sky.sides):
        sky.to_act = (0, 1)
    else:
        _count_up(sky, log)


def _count_up(sky: Sky, log: Log) -> None:
    """S26: the higher score wins. Equal scores go to the side that still has planes."""
    red, blue = ((score(sky, seat), sky.sides[seat].reserve != (0, 0)) for seat in (0, 1))
    winner = None if red == blue else int(blue > red)
    high = max(red, blue)[0]
    low = min(red, blue)[0]
    if winner is None:
        reason = f"A draw: the campaign ends with the score at {high} each."
    elif high == low:
        reason = f"{SIDES[winner]} wins the campaign: {high} each, and only it has planes left."
    else:
        reason = f"{SIDES[winner]} wins the campaign, with a score of {high} against {low}."
    sky.end(winner, reason)
    log.add(lines.CAMPAIGN_ENDED, reason=reason)

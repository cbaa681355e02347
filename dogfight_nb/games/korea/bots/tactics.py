"""How the computer plays the campaign."""

from collections.abc import Sequence
from functools import lru_cache

from dogfight_nb.engine.game import Seat
from dogfight_nb.kit.choosing import best
from dogfight_nb.probability.chance import Chance

from ..rules import flying, hexes
from ..rules.experiments import shot_odds
from ..rules.flying import Shot
from ..rules.forecast import Outlook, Prospect, flown
from ..rules.house import House
from ..rules.state import Plane, War

_NEVER = -100.0
_WHIM = 0.08


def rookie(me: Seat, luck: Chance) -> str:
    """Flies like the veteran half of the time, and otherwise anywhere that stays in the fight."""
    war = _known(me)
    if war.step not in ("plot", "move"):
        return _prepare(war, me, luck)
    outlook = Outlook(war, me.number)
    if luck.toss():
        return _best_plot(outlook, luck)
    sensible = [plot for plot in _plots(outlook) if _value(outlook, outlook.after(plot)) > -20]
    return f"{war.step} {luck.choose(sensible or _plots(outlook))}"


def veteran(me: Seat, luck: Chance) -> str:
    """Plots for the best exchange of fire and position, if the enemy flies straight on."""
    war = _known(me)
    if war.step not in ("plot", "move"):
        return _prepare(war, me, luck)
    return _best_plot(Outlook(war, me.number), luck)


def ace(me: Seat, luck: Chance) -> str:
    """Works out the enemy's likeliest plots, and picks the best answer to them all."""
    war = _known(me)
    if war.step != "plot":
        return veteran(me, luck)
    guesses = likely_plots(war, 1 - me.number)
    outlooks = [(weight, Outlook(war, me.number, guess)) for weight, guess in guesses]
    section = outlooks[0][1].section

    def expected(plot: str) -> float:
        moved = flown(war, section, plot)
        return round(sum(w * _value(each, each.meeting(*moved)) for w, each in outlooks), 6)

    return "plot " + best(_plots(outlooks[0][1]), expected, luck)


def likely_plots(war: War, enemy: int) -> list[tuple[int, dict[int, str]]]:
    """Weights for a few sets of enemy plots: their best three as a veteran sees it, and none."""
    mission, ranked = war.current, {}
    theirs = war.copy()
    for plane in theirs.current.planes:
        plane.plot = ""
    for section in range(len(mission.sections)):
        if mission.leader(section).seat == enemy:
            theirs.current.waiting = [section]
            outlook = Outlook(theirs, enemy)
            values = {plot: _value(outlook, outlook.after(plot)) for plot in _plots(outlook)}
            ranked[section] = sorted(values, key=values.__getitem__, reverse=True)
    likely = [
        (weight, {section: plots[rank] for section, plots in ranked.items()})
        for rank, weight in enumerate((5, 2, 1))
    ]
    return [*likely, (1, {})]


def _known(me: Seat) -> War:
    war: War = me.guess()
    return war


def _prepare(war: War, me: Seat, luck: Chance) -> str:
    """Brings four planes, loads up, flies high, and sends the greenest pilot home."""
    legal = me.legal_actions
    if war.step == "declare":
        return "bring 4"
    return legal[0] if war.step == "command" else legal[-1]


def _plots(outlook: Outlook) -> Sequence[str]:
    mission = outlook.war.current
    return flying.plots(mission, mission.leader(outlook.section))


def _best_plot(outlook: Outlook, luck: Chance) -> str:
    """The best, give or take a whim, so that two veterans do not circle in step for ever."""
    plot = best(
        _plots(outlook),
        lambda each: _value(outlook, outlook.after(each)) + luck.roll(6) * _WHIM,
        luck,
    )
    return f"{outlook.war.step} {plot}"


@lru_cache(maxsize=1024)
def _points(bonus: int, damaged: bool, engines: int, house: House) -> float:
    """What a shot is expected to score. Damage counts extra, since the next hit destroys."""
    odds, whole = shot_odds(bonus, damaged, house), house.worth(engines, "destroyed")
    return float(whole * (odds.probability("destroyed") + odds.probability("damaged") * 2 / 5))


def _volley(war: War, shots: list[Shot]) -> float:
    total = 0.0
    for shot in shots:
        flight = war.current.flights[shot.target.flight]
        damaged = shot.target.condition == "damaged"
        laden = 2 if flying.burden(war.current, flight) else 1
        total += laden * _points(shot.bonus, damaged, flight.aircraft.engines, war.house)
    return total


def _value(outlook: Outlook, prospect: Prospect) -> float:
    war, leader = outlook.war, prospect.planes[0]
    raider = war.current.flights[leader.flight].bombs
    if prospect.exit:
        done = prospect.exit == ("friendly" if war.current.tardy else "target")
        return -_NEVER if raider and done else _NEVER * (1 + (prospect.exit == "unfriendly"))
    exchange = _volley(war, prospect.fired) - _volley(war, prospect.faced)
    position = _progress(war, leader) if raider else _position(outlook, leader)
    return round(exchange + position, 6)


def _progress(war: War, leader: Plane) -> float:
    """Bombers press on for the middle of sector D's edge."""
    chart = war.house.map
    column, row = hexes.column_and_row(leader.hex)
    astray = max(0, abs(column - (chart.columns + 1) // 2) - chart.columns // 6 + 2)
    return 1.5 * (row - astray) - 2 * min(leader.facing, 6 - leader.facing)


def _position(outlook: Outlook, leader: Plane) -> float:
    """Fighters like to be close behind an enemy, pointing at him, and clear of the edge."""
    war = outlook.war
    mission, chart = war.current, war.house.map
    room = leader.hex + 4 * hexes.STEPS[leader.facing] in chart.sector
    laden = [plane for plane in outlook.enemies if mission.flights[plane.flight].bombs]
    prey = min(
        laden or outlook.enemies,
        key=lambda plane: hexes.apart(plane.hex, leader.hex),
        default=None,
    )
    if prey is None:
        return room - 0.1 * hexes.apart(leader.hex, chart.centre)
    gap = max(4, hexes.apart(prey.hex, leader.hex))
    aim = hexes.alignment(leader.hex, leader.facing, prey.hex)
    threat = hexes.alignment(prey.hex, prey.facing, leader.hex)
    height = abs(leader.level - prey.level - 0.3)
    return 0.5 * room + 0.5 * aim - 0.2 * threat - 0.1 * gap - 0.15 * height

"""How the computer plays the campaign."""

from collections.abc import Sequence
from functools import lru_cache

from dogfight_nb.kit import Chance, Seat, best_by

from ..rules import flying, hexes
from ..rules.experiments import shot_odds
from ..rules.forecast import Forecast, Prospect, flown
from ..rules.gunnery import Shot
from ..rules.house import House
from ..rules.moves import Bring, Course, MoveNow, Plot
from ..rules.state import Plane, War

_NEVER = -100.0  # the value of leaving the fight
_SENSIBLE = -20.0  # Any move that stays in the fight is worth more.
_JITTER = 0.08


def rookie(me: Seat, rng: Chance) -> str:
    """Flies like the veteran half of the time, and otherwise anywhere that stays in the fight."""
    war: War = me.guess()
    if war.step not in ("plot", "move"):
        return _prepare(war, me, rng)
    forecast = Forecast(war, me.number)
    if rng.toss():
        return _best_plot(forecast, rng)
    sensible = [
        plot for plot in _plots(forecast) if _value(forecast, forecast.after(plot)) > _SENSIBLE
    ]
    return _order(war, rng.choose(sensible or _plots(forecast)))


def veteran(me: Seat, rng: Chance) -> str:
    """Plots for the best exchange of fire and position, if the enemy flies straight on."""
    war: War = me.guess()
    if war.step not in ("plot", "move"):
        return _prepare(war, me, rng)
    return _best_plot(Forecast(war, me.number), rng)


def ace(me: Seat, rng: Chance) -> str:
    """Works out the enemy's likeliest plots, and picks the best answer to them all."""
    war: War = me.guess()
    if war.step != "plot":
        return veteran(me, rng)
    rated = ratings(war, me.number)
    return _order(war, best_by(list(rated), rated.__getitem__, rng))


def ratings(war: War, seat: int) -> dict[Course, float]:
    """Rate each course of the section that is to act, averaged over the enemy's likeliest plots."""
    guesses = likely_plots(war, 1 - seat) if war.step == "plot" else [(1, {})]
    forecasts = [(weight, Forecast(war, seat, guess)) for weight, guess in guesses]
    _, first = forecasts[0]

    def rating(course: Course) -> float:
        planes, stays = flown(war, first.section, course)
        total = sum(
            weight * _value(forecast, forecast.meeting(planes, stays))
            for weight, forecast in forecasts
        )
        return round(total, 6)

    return {course: rating(course) for course in _plots(first)}


def likely_plots(war: War, enemy: int) -> list[tuple[int, dict[int, Course]]]:
    """Guess the enemy's plots, with weights: a veteran's three best, and flying straight on."""
    mission = war.current
    ranked = {}
    theirs = war.copy()
    for plane in theirs.current.planes:
        plane.plot = ""
    for section in range(len(mission.sections)):
        if mission.leader(section).seat == enemy:
            theirs.current.waiting = [section]
            forecast = Forecast(theirs, enemy)
            values = {plot: _value(forecast, forecast.after(plot)) for plot in _plots(forecast)}
            ranked[section] = sorted(values, key=values.__getitem__, reverse=True)
    likely = [
        (weight, {section: plots[rank] for section, plots in ranked.items()})
        for rank, weight in enumerate((5, 2, 1))
    ]
    return [*likely, (1, {})]


def _order(war: War, course: Course) -> str:
    return (Plot if war.step == "plot" else MoveNow)(course)


def _prepare(war: War, me: Seat, rng: Chance) -> str:
    """Make a set-up choice: bring four planes, load up, fly high, send the greenest pilot home."""
    legal = me.legal_actions
    if war.step == "declare":
        return Bring(4)
    return legal[0] if war.step == "command" else legal[-1]


def _plots(forecast: Forecast) -> Sequence[Course]:
    mission = forecast.war.current
    return flying.courses(mission, mission.leader(forecast.section))


def _best_plot(forecast: Forecast, rng: Chance) -> str:
    """Choose the best plot, give or take a little, so that two veterans never circle in step."""
    plot = best_by(
        _plots(forecast),
        lambda plot: _value(forecast, forecast.after(plot)) + rng.roll(6) * _JITTER,
        rng,
    )
    return _order(forecast.war, plot)


@lru_cache(maxsize=1024)
def _points(bonus: int, damaged: bool, engines: int, house: House) -> float:
    """What a shot is expected to score. Damage counts extra, since the next hit destroys."""
    odds = shot_odds(bonus, damaged, house)
    whole = house.worth[engines, "destroyed"]
    return float(whole * (odds.probability("destroyed") + odds.probability("damaged") * 2 / 5))


def _volley(war: War, shots: list[Shot]) -> float:
    total = 0.0
    for shot in shots:
        flight = war.current.flights[shot.target.flight]
        damaged = shot.target.condition == "damaged"
        laden = 2 if flying.burden(war.current, flight) else 1
        total += laden * _points(shot.bonus, damaged, flight.aircraft.engines, war.house)
    return total


def _value(forecast: Forecast, prospect: Prospect) -> float:
    """Value a move by the points that it should win and lose now, and by where it ends."""
    war = forecast.war
    leader = prospect.planes[0]
    raider = war.current.flights[leader.flight].bombs
    if prospect.exit:
        done = prospect.exit == ("friendly" if war.current.tardy else "target")
        if raider and done:
            return -_NEVER
        return 2 * _NEVER if prospect.exit == "unfriendly" else _NEVER
    exchange = _volley(war, prospect.fired) - _volley(war, prospect.faced)
    position = _progress(war, leader) if raider else _position(forecast, leader)
    return round(exchange + position, 6)


def _progress(war: War, leader: Plane) -> float:
    """Rate a bomber's move by its progress towards the middle of sector D's edge."""
    chart = war.house.map
    column, row = hexes.column_and_row(leader.hex)
    astray = max(0, abs(column - (chart.columns + 1) // 2) - chart.columns // 6 + 2)
    return 1.5 * (row - astray) - 2 * min(leader.facing, 6 - leader.facing)


def _position(forecast: Forecast, leader: Plane) -> float:
    """Rate a fighter's place: best close behind an enemy, facing him, and clear of the edge."""
    war = forecast.war
    mission = war.current
    chart = war.house.map
    room = leader.hex + 4 * hexes.STEPS[leader.facing] in chart.sector
    laden = [plane for plane in forecast.enemies if mission.flights[plane.flight].bombs]
    prey = min(
        laden or forecast.enemies,
        key=lambda plane: hexes.distance(plane.hex, leader.hex),
        default=None,
    )
    if prey is None:
        return room - 0.1 * hexes.distance(leader.hex, chart.centre)
    gap = max(4, hexes.distance(prey.hex, leader.hex))
    aim = hexes.alignment(leader.hex, leader.facing, prey.hex)
    threat = hexes.alignment(prey.hex, prey.facing, leader.hex)
    height = abs(leader.level - prey.level - 0.3)
    return 0.5 * room + 0.5 * aim - 0.2 * threat - 0.1 * gap - 0.15 * height

"""Where the challenges begin."""

from collections.abc import Mapping
from typing import cast

from dogfight_nb import Game, new_game
from dogfight_nb.kit import NO_LOG, Recorded
from dogfight_nb.kit.teaching import Attempt

from ...rules import dogfight, moves, placement
from ...rules.entries import FieldValue
from ...rules.forecast import Forecast, Prospect
from ...rules.state import Check, War

SABRES = {"player": "Blue", "aircraft": "F-86"}
MIGS = {"player": "Red", "aircraft": "MiG-15"}
SEVEN = (3, 4)  # It makes a guest Skilled, passes a check, and starts every engine.


def muster(*flights: Mapping[str, FieldValue]) -> str:
    """Write the move that begins a mission with these flights."""
    return moves.Muster({"flights": flights})


def bombers(planes: int, aircraft: str = "A-26", player: str = "Blue") -> dict[str, FieldValue]:
    """Describe some bombers, for `muster`."""
    return {"player": player, "aircraft": aircraft, "planes": planes}


def after(*script: str | tuple[int, ...], missions: int = 3) -> Game:
    """Make a campaign by playing a script of moves and rolls. Other dice come from `SEVEN`."""
    game = new_game("korea", seed=1, chance="table", missions=missions)
    for step in script:
        if isinstance(step, tuple):
            for result in step:
                game.supply(result)
        else:
            _roll_sevens(game)
            game.play(game.to_act[0], step)
    _roll_sevens(game)
    return game


def _roll_sevens(game: Game) -> None:
    while game.pending:
        game.supply(SEVEN[len(game.chance_results) % 2])


def sweep(sabres: int, migs: int) -> tuple[str | tuple[int, ...], ...]:
    """Write the script of a sweep up to the placing of flights, with the Communists jumped."""
    declared = f"bring {migs}", f"bring {sabres}"
    return muster(SABRES, MIGS), SEVEN * 6, (5, 2), *declared, "height high"


def airborne(game: Game, *spots: str, migs_plot: str = "") -> War:
    """Turn 1, with each flight at a spot such as "2310 N 6", whatever the set-up would allow."""
    war = cast(War, game.state).copy()
    for index, spot in enumerate(spots):
        placement.put(war.current, index, cast(moves.Place, moves.read(f"place {spot}")).spot)
        war.current.flights[index].check = Check.PASSED
    war.current.queue.clear()
    dogfight.start_turn(war, Recorded(()), NO_LOG)
    if migs_plot:
        dogfight.plot(war, 1, moves.read_course(migs_plot), Recorded(()), NO_LOG)
    return war


def fight(sabres: str, migs: str, planes: int = 2, migs_plot: str = "straight level") -> War:
    """Set up two Sabres against some MiGs, which have already plotted."""
    return airborne(after(*sweep(2, planes)), sabres, migs, migs_plot=migs_plot)


def game_at(war: War) -> Game:
    """Make a game that starts from a position."""
    return Game.at_position(new_game("korea", seed=1).rules, war, seed=1)


def before(attempt: Attempt) -> War:
    """Give the position before the reader's move."""
    return cast(War, attempt.before.state)


def foreseen(attempt: Attempt) -> tuple[Forecast, Prospect] | None:
    """Where the reader's order leads, whatever the dice do. None if the flight was split."""
    move = moves.read(attempt.actions[0])
    if not isinstance(move, moves.Order):
        return None
    forecast = Forecast(before(attempt), 0)
    return forecast, forecast.after(move.course)

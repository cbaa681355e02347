"""Hints for the campaign."""

from dogfight_nb.kit import Move, Seat, Seeded
from dogfight_nb.kit.drawing import chance_text, percent
from dogfight_nb.kit.teaching import Advice, Coach

from ..rules import moves
from ..rules.forecast import Forecast, hit_chances
from ..rules.state import IN_THE_AIR, War
from .tactics import likely_plots, ratings, veteran

_REASONS: dict[type, str] = {
    moves.Start: "Start the mission: the dice decide who finds whom.",
    moves.Lead: "Either pilot can lead, since they have the same experience.",
    moves.Height: "Any height will do: the house dogfight counts only the levels inside the bands.",
    moves.Load: "Take the full load: it scores twice as much, for a slower and straighter run.",
    moves.Place: "Take the suggested place, which is legal and near the action.",
    moves.Enter: "There is no room on the table, so enter at the suggested hex.",
    moves.Abort: "Send the least experienced pilot home.",
    moves.Fly: "Fly the mission here, unless you have fought it on a table.",
}
# What the board's buttons send.
_SHORTCUTS: dict[type, str] = {moves.Start: "@auto:start", moves.Fly: "@auto:ready"}


def _why_bring(me: Seat, action: moves.Bring) -> str:
    odds = me.odds(action)
    risk = (
        f", though one goes home with chance {chance_text(odds.probability('abort'))}"
        if odds
        else ""
    )
    return f"Bring {action.planes} planes: more guns are worth the point that each costs{risk}."


def _why_plot(war: War, seat: int, plot: str) -> str:
    plotting = war.step == "plot"
    forecast = Forecast(war, seat, likely_plots(war, 1 - seat)[0][1] if plotting else None)
    prospect = forecast.after(plot)
    odds = forecast.stake(prospect).exact()
    if prospect.exit == "target":
        hits = chance_text(1 - odds.probability("missed"))
        return f"that leaves for the target, which the leader hits with chance {hits}"
    if prospect.exit:
        return "that takes the flight off the map, out of reach of any more shots"
    hit, risk = hit_chances(odds)
    enemy = "makes the move that suits him best" if plotting else "planes yet to move fly straight"
    if hit:
        return (
            f"if the enemy {enemy}, you hit with chance {percent(hit)} "
            f"and are hit with chance {percent(risk)}"
        )
    return (
        f"it gains the best position, and if the enemy {enemy} "
        f"you are hit with chance {percent(risk)}"
    )


def _best_move(me: Seat) -> Move:
    war: War = me.guess()
    if war.step not in IN_THE_AIR:
        return moves.read(veteran(me, Seeded(0)))
    rated = ratings(war, me.number)
    order = moves.Plot if war.step == "plot" else moves.MoveNow
    return order(max(rated, key=rated.__getitem__))


class KoreaCoach(Coach):
    """Advises the order that the ace rates highest, and explains it with exact odds."""

    def advise(self, me: Seat) -> Advice:
        move = _best_move(me)
        if isinstance(move, moves.Bring):
            return Advice(move, _why_bring(me, move))
        if not isinstance(move, moves.Order):
            return Advice(move, _REASONS[type(move)], control=_SHORTCUTS.get(type(move), ""))
        climb = "stay level" if move.course.climb == "level" else move.course.climb
        why = _why_plot(me.guess(), me.number, move.course)
        words = f"Fly {move.course.manoeuvre.replace('-', ' ')} and {climb}: {why}."
        return Advice(move, words)


COACH = KoreaCoach()

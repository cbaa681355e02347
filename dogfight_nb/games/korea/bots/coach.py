"""Hints for the campaign."""

from dogfight_nb.drawing.odds import exactly, percent
from dogfight_nb.engine.game import Seat
from dogfight_nb.kit.bots import bot
from dogfight_nb.kit.coach import Advice, Coach

from ..rules.forecast import Outlook, hit_chances
from ..rules.state import War
from .tactics import likely_plots

_REASONS = {
    "start": "Start the mission: the dice decide who finds whom.",
    "lead": "Either pilot can lead, since they have the same experience.",
    "height": "Any height will do: the house dogfight counts only the levels inside the bands.",
    "load": "Take the full load: it scores twice as much, for a slower and straighter run.",
    "place": "Take the suggested place, which is legal and near the action.",
    "enter": "There is no room on the table, so enter at the suggested hex.",
    "abort": "Send the least experienced pilot home.",
    "fly": "Fly the mission here, unless you have fought it on a table.",
}
_SHORTCUTS = {"start": "@auto:start", "fly": "@auto:ready"}  # what the board's buttons send


def _why_bring(me: Seat, action: str) -> str:
    odds = me.odds(action)
    risk = (
        f", though one goes home with chance {exactly(odds.probability('abort'))}" if odds else ""
    )
    return f"Bring {action.split()[1]} planes: more guns are worth the point that each costs{risk}."


def _why_plot(war: War, seat: int, plot: str) -> str:
    plotting = war.step == "plot"
    outlook = Outlook(war, seat, likely_plots(war, 1 - seat)[0][1] if plotting else None)
    prospect = outlook.after(plot)
    odds = outlook.stake(prospect).exact()
    if prospect.exit == "target":
        hits = exactly(1 - odds.probability("missed"))
        return f"that leaves for the target, which the leader hits with chance {hits}"
    if prospect.exit:
        return "that takes the flight off the map, out of reach of any more shots"
    hit, risk = hit_chances(odds)
    enemy = "makes the likeliest plots" if plotting else "planes yet to move fly straight on"
    if hit:
        return (
            f"if the enemy {enemy}, you hit with chance {percent(hit)} "
            f"and are hit with chance {percent(risk)}"
        )
    return (
        f"it gains the best position, and if the enemy {enemy} "
        f"you are hit with chance {percent(risk)}"
    )


class KoreaCoach(Coach):
    def advise(self, me: Seat) -> Advice:
        action = bot("ace", seed=0)(me)
        verb, _, what = action.partition(" ")
        if verb == "bring":
            return Advice(action, _why_bring(me, action))
        if verb in _REASONS:
            return Advice(action, _REASONS[verb], control=_SHORTCUTS.get(verb, ""))
        manoeuvre, height = what.split()
        order = f"Fly {manoeuvre.replace('-', ' ')} and {height.replace('level', 'stay level')}"
        why = _why_plot(me.guess(), me.number, what)
        return Advice(action, f"{order}: {why}.", (f"height:{me.number}-{me.decisions}:{height}",))


COACH = KoreaCoach()

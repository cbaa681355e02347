"""Hints for the campaign."""

from ...bots import bot
from ...drawing.odds import exactly
from ...engine.game import Seat
from ..coach import Advice, Coach
from .foresight import hit_chances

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


class KoreaCoach(Coach):
    def advise(self, me: Seat) -> Advice:
        action = bot("ace", seed=0)(me)
        verb, _, what = action.partition(" ")
        odds = me.odds(action)
        if verb == "bring":
            risk = (
                f", and one goes home with chance {exactly(odds.probability('abort'))}"
                if odds
                else ""
            )
            return Advice(action, f"Bring {what} planes: each costs a point{risk}.")
        if verb in _REASONS:
            return Advice(action, _REASONS[verb])
        assert odds
        move = "Fly {} and {}".format(*what.replace("level", "stay-level").split()).replace(
            "-", " "
        )
        if "hit" in odds or "missed" in odds:
            return Advice(action, f"{move}: that leaves for the target.")
        hit, risk = hit_chances(odds)
        if not hit:
            return Advice(action, f"{move}: it is the best position against their likeliest moves.")
        return Advice(
            action,
            f"{move}: if the enemy flies straight on, you hit with chance {exactly(hit)} "
            f"and are hit with chance {exactly(risk)}.",
        )


COACH = KoreaCoach()

"""Guided challenges for the campaign and its dogfight."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, cast

from dogfight_nb.drawing.odds import exactly
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.challenge import Attempt, Challenge, Verdict
from dogfight_nb.probability.chance import Recorded

from ..rules import dogfight, flying, generator, hexes, placement
from ..rules import muster as attendance
from ..rules.experiments import asked
from ..rules.forecast import Outlook, Prospect, hit_chances
from ..rules.game import RULES
from ..rules.state import KoreaOptions, War

_SKILLED = (3, 4)  # a guest pilot's dice


def _mustered(*flights: dict[str, object], initiative: tuple[int, ...] = ()) -> War:
    war = RULES.setup(KoreaOptions())
    mission = attendance.read(war, {"flights": list(flights)})
    guests = sum(flight.planes_brought - len(flight.pilots) for flight in mission.flights)
    generator.begin(war, mission, Recorded(_SKILLED * guests + initiative), NO_LOG)
    return war


def _played(war: War, *actions: str) -> War:
    for action in actions:
        RULES.apply(war, war.to_act[0], action, Recorded((3, 4) * 2), NO_LOG)  # Rolls pass.
    return war


_SABRES: dict[str, object] = {"player": "Blue", "aircraft": "F-86"}
_MIGS: dict[str, object] = {"player": "Red", "aircraft": "MiG-15"}


def _declaration() -> War:
    return _played(_mustered(_SABRES, _MIGS, initiative=(2, 5)), "bring 4")


def _interception() -> War:
    war = _mustered(_SABRES, _MIGS, {"player": "Red", "aircraft": "Tu-2"})
    steps = ("bring 2", "bring 2", "height medium", "load full", "place 2313 N 6", "place 2611 N 6")
    return _played(war, *steps)


def _fight(sabres: str, migs: str, their_plot: str = flying.STEADY) -> War:
    """A pair a side, each given like "2310 N 6". The MiGs have plotted."""
    war = _played(_mustered(_SABRES, _MIGS, initiative=(5, 2)), "bring 2", "bring 2", "height high")
    mission = war.current
    for index, spot in enumerate((sabres, migs)):
        placement.put(mission, index, generator.spot_from(f"place {spot}"))
    mission.queue.clear()
    dogfight.start_turn(war, Recorded(()), NO_LOG)
    dogfight.plot(war, mission, 1, their_plot, Recorded(()), NO_LOG)
    return war


def _limping() -> War:
    war = _fight("2304 SE 2", "2211 S 3")
    war.current.edges = dict.fromkeys(war.current.edges, 1) | {"ACE": 0}
    for plane in war.current.flying(0):
        plane.condition = "damaged"
    return war


def _war(attempt: Attempt) -> War:
    return cast(War, attempt.before.timeline.state)


def _most_jets(attempt: Attempt) -> Verdict:
    planes = int(attempt.actions[0].removeprefix("bring "))
    risks = {size: asked("unreliable", size).exact().probability("abort") for size in (2, 4, 6)}
    story = f"With {planes} jets, one goes home with chance {exactly(risks[planes])}."
    if planes == 4:
        return Verdict(True, f"{story} Two dice fall below 4 in only 3 ways out of 36.")
    if planes == 6:
        return Verdict(False, f"{story} That is more than 1 in 10.")
    return Verdict(False, f"{story} That is safe, but you could bring more.")


def _head_on(attempt: Attempt) -> Verdict:
    spot, bomber = (
        generator.spot_from(attempt.actions[0]),
        placement.bombers_of(_war(attempt).current)[0],
    )
    if spot.level < 10:
        return Verdict(False, f"Level {spot.level} is legal, but not high. Raise the flight to 10.")
    gap = hexes.apart(spot.hex, bomber.hex)
    if gap > 6:
        return Verdict(
            False, f"That is {gap} hexes from the lead bomber. The lit area comes closer."
        )
    return Verdict(
        True,
        f"{gap} hexes and {spot.level - bomber.level} levels make the distance "
        f"{gap + spot.level - bomber.level}. Height lets you start closer on the map.",
    )


def _prospect(attempt: Attempt) -> tuple[Prospect, Fraction] | None:
    """Where the plot leads and its chance of a hit, or None if the flight was split."""
    verb, _, plot = attempt.actions[0].partition(" ")
    if verb != "plot":
        return None
    outlook = Outlook(_war(attempt), 0)
    prospect = outlook.after(plot)
    return prospect, hit_chances(outlook.stake(prospect).exact())[0]


_TOGETHER = Verdict(False, "Keep the pair together this time, and plot one move for both.")


def _lead_the_target(attempt: Attempt) -> Verdict:
    if not (seen := _prospect(attempt)):
        return _TOGETHER
    prospect, hits = seen
    if not prospect.fired:
        return Verdict(
            False,
            "The MiGs move too. Aim at their pale outlines, which show where they will be.",
        )
    return Verdict(
        True, f"You aimed at where they were going, and hit with chance {exactly(hits)}."
    )


def _on_the_tail(attempt: Attempt) -> Verdict:
    if not (seen := _prospect(attempt)):
        return _TOGETHER
    prospect, hits = seen
    reasons = {why for shot in prospect.fired for why, _ in shot.reasons}
    if not prospect.fired:
        return Verdict(False, "No shot. Guns reach 3, and each level between you counts as 1.")
    if not {"on the tail", "from above"} <= reasons:
        return Verdict(
            False, f"That hits with chance {exactly(hits)}. Fly their way, and stay above."
        )
    return Verdict(True, f"The tail adds 2 and height adds 1: you hit with chance {exactly(hits)}.")


def _get_home(attempt: Attempt) -> Verdict:
    if not (seen := _prospect(attempt)):
        return _TOGETHER
    if seen[0].exit == "friendly":
        return Verdict(True, "The south edge is yours, so both pilots get home without a roll.")
    return Verdict(False, "You are still in the fight, and one more hit downs either plane.")


def _at(position: Callable[[], Any], seed: int = 1) -> Callable[[], Game]:
    return lambda: Game.at_position(RULES, position(), seed)


CHALLENGES = (
    Challenge(
        _at(_declaration),
        name="korea.jets",
        rules=("K12",),
        title="How many jets?",
        task="Bring as many MiGs as you can, while keeping the chance of engine trouble below 1 in 10.",
        right=_most_jets,
        solution=("bring 4",),
        seat=1,
        show_odds=True,
    ),
    Challenge(
        _at(_interception),
        name="korea.intercept",
        rules=("K7",),
        title="Find the bombers",
        task="Set up at level 10 or higher, within 6 hexes of the lead bomber. Raise the flight first, "
        "and watch the lit area grow.",
        right=_head_on,
        solution=("place 2319 S 10",),
        show_odds=True,
    ),
    Challenge(
        _at(lambda: _fight("2010 N 6", "1913 NE 6")),
        name="korea.plot",
        rules=("K21",),
        title="Aim ahead",
        task="The MiGs will fly straight on. Plot a move that gives you a shot at them.",
        right=_lead_the_target,
        solution=("plot right level",),
    ),
    Challenge(
        _at(lambda: _fight("2310 N 9", "2313 N 7")),
        name="korea.tail",
        rules=("K24",),
        title="The best shot",
        task="The MiGs are below you, flying straight on. Get a shot on their tail and from above.",
        right=_on_the_tail,
        solution=("plot straight dive",),
        show_odds=True,
    ),
    Challenge(
        _at(_limping),
        name="korea.home",
        rules=("K26",),
        title="Live to fly again",
        task="Both Sabres are damaged. Save your named pilots: leave by a friendly edge now.",
        right=_get_home,
        solution=("plot right dive",),
        show_odds=True,
    ),
)

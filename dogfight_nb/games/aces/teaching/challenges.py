"""Guided challenges for ACES."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from dogfight_nb.drawing.odds import exactly
from dogfight_nb.engine.game import Game
from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.game import sky_from
from dogfight_nb.games.aces.rules.state import AcesOptions, Plane, Sky
from dogfight_nb.kit.challenge import Attempt, Challenge, Verdict

from ..rules.game import RULES

_SMALL = AcesOptions(width=6, length=8)


def _position(red: str, blue: str, dice: tuple[int, ...], quiet: int = 0) -> Callable[[], Sky]:
    """Each side is written like "c1 N, d2 NE"."""
    planes = {
        each.split()[0]: Plane(seat, number, each.split()[1])
        for seat, side in enumerate((red, blue))
        for number, each in enumerate(side.split(","), 1)
    }
    sky = Sky(
        options=_SMALL,
        to_act=(0,),
        planes=planes,
        deploying=False,
        step="choose",
        dice=dice,
        quiet=quiet,
    )
    return sky.copy


def _deployment() -> Sky:
    planes = {"a1": Plane(0, 1, "N"), "e8": Plane(1, 1, "S")}
    return Sky(options=_SMALL, to_act=(0,), planes=planes)


def _after_move(judge: Callable[[Sky, str], Verdict], attempt: Attempt) -> Verdict | None:
    """Judge a finished move by the sky that it leaves, and the square that the plane is on."""
    if attempt.actions[-1].startswith("shoot"):
        return Verdict(False, "That was a shot. This time, move a plane instead.")
    if not attempt.actions[-1].startswith("face"):
        return None
    return judge(sky_from(attempt.after.view()), attempt.actions[-2].split()[1])


def _risk(sky: Sky, square: str) -> Fraction:
    return experiments.danger(sky, square).exact().probability("shot down")


def _deploy(sky: Sky, square: str) -> Verdict:
    if _risk(sky, square):
        return Verdict(False, f"Blue's plane points straight down at {square}. Try another column.")
    if not sky.planes[square].facing.startswith("N"):
        return Verdict(
            False, "The square is safe, but the enemy is to the north. Face N, NE or NW."
        )
    return Verdict(True, "It is on your own edge, out of Blue's line of fire, and faces the enemy.")


def _aim(sky: Sky, square: str) -> Verdict:
    sighted = rules.in_sights(sky, square)
    if not sighted:
        return Verdict(
            False,
            f"From {square} your plane points at empty sky. Get on a straight line or a diagonal "
            "with Blue, and face along it.",
        )
    return Verdict(
        True,
        f"Blue is straight ahead at range {sighted[1]}. You cannot move and shoot in one turn, so"
        " the shot must wait.",
    )


def _dodge(sky: Sky, square: str) -> Verdict:
    if risk := _risk(sky, square):
        return Verdict(
            False,
            f"On {square} you are still in a line of fire, and fall next turn with chance "
            f"{exactly(risk)}.",
        )
    if not rules.in_sights(sky, square):
        return Verdict(False, "You are safe, but aiming at nothing. Do both at once.")
    return Verdict(True, "Nobody points at you, and you point at them. Now Blue has to react.")


def _shoot(attempt: Attempt) -> Verdict:
    action = attempt.actions[0]
    if not action.startswith("shoot"):
        return Verdict(
            False,
            "That picks a plane to move, which gives up the shot. Click the enemy in the gunsight.",
        )
    return Verdict(
        True,
        f"Only the plane on {action[6:]} had a shot: a friend blocks the one on a1, and the "
        f"target of f1 is beyond your roll. {_shot_story(attempt.before, attempt.after, action)}",
    )


def _shot_story(before: Game, after: Game, action: str) -> str:
    odds = before.odds(0, action)
    assert odds
    hit = any(event.kind == "shot_down" for event in after.log())
    return (
        f"A shot hits with chance {odds['shot down']}, and this one {'did' if hit else 'missed'}."
    )


def _finish(attempt: Attempt) -> Verdict | None:
    if attempt.actions[0].startswith("shoot"):
        return Verdict(
            False,
            "Hit or miss, a shot starts the count again, and Blue fights on. A quiet move would "
            "have won at once.",
        )
    if not attempt.after.outcome:
        return None
    return Verdict(
        True,
        "That was the 50th turn without a shot, and you have more planes. Shooting down every "
        "enemy (A8) is the usual way to win.",
    )


def _at(position: Callable[[], Any], seed: int = 1) -> Callable[[], Game]:
    return lambda: Game.at_position(RULES, position(), seed)


CHALLENGES = (
    Challenge(
        _at(_deployment),
        name="aces.deploy",
        rules=("A2",),
        title="Take off",
        task="Place a plane where Blue is not pointing, and face it towards Blue's edge.",
        right=partial(_after_move, _deploy),
        solution=("place c1 face N",),
        show_odds=True,
    ),
    Challenge(
        _at(_position("b2 N", "e7 W", (1, 2))),
        name="aces.move",
        rules=("A5",),
        title="Fly and aim",
        task="You rolled 3. Move your plane, and finish pointing straight at Blue.",
        right=partial(_after_move, _aim),
        solution=("move b2 to e4 face N",),
        show_odds=True,
    ),
    Challenge(
        _at(_position("a1 N, a3 NE, f1 N", "a6 E, d6 N, f8 W", (2, 3))),
        name="aces.shoot",
        rules=("A6",),
        title="Open fire",
        task="You rolled 5. One of your three planes has a shot. Take it.",
        right=_shoot,
        solution=("shoot a3",),
        show_odds=True,
    ),
    Challenge(
        _at(_position("c3 W", "c7 S, f6 SW", (1, 1))),
        name="aces.dodge",
        rules=("A7",),
        title="Out of their sights",
        task="Two enemies point at you. Move to a safe square, and finish aiming at one of them.",
        right=partial(_after_move, _dodge),
        solution=("move c3 to a5 face NE",),
        show_odds=True,
    ),
    Challenge(
        _at(_position("b2 N, e2 N, f1 N", "b5 E, e7 W", (2, 2), quiet=49)),
        name="aces.finish",
        rules=("A9",),
        title="Win without firing",
        task="Nobody has fired for 49 turns, and you have more planes. Make sure of the win.",
        right=_finish,
        solution=("move e2 to e3 face N",),
        show_odds=True,
    ),
)

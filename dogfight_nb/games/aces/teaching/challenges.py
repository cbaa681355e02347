"""The tutorial of ACES: every rule, as a task or a worked example."""

from collections.abc import Callable
from functools import partial

from dogfight_nb import Game
from dogfight_nb.games.aces.rules import experiments, rules
from dogfight_nb.games.aces.rules.game import RULES
from dogfight_nb.games.aces.rules.moves import Face, FlyTo, Place, Shoot
from dogfight_nb.games.aces.rules.state import Sky
from dogfight_nb.games.aces.rules.view import sky_from
from dogfight_nb.kit import counted
from dogfight_nb.kit.drawing import chance_text
from dogfight_nb.kit.teaching import Attempt, Challenge, Verdict

from .positions import position


def _at(red: str, blue: str, dice: tuple[int, ...] = (), **fields: object) -> Callable[[], Game]:
    return lambda: Game.at_position(RULES, position(red, blue, dice, **fields), seed=1)


def _after_move(judge: Callable[[Sky, str], Verdict], attempt: Attempt) -> Verdict | None:
    """Judge a finished move by the sky that it leaves, and the square that the plane is on."""
    match attempt.actions:
        case [Shoot()]:
            return Verdict(False, "That was a shot. This time, move a plane instead.")
        case [*_, Place(square) | FlyTo(square), Face()]:
            return judge(sky_from(attempt.after.view()), square)
    return None


def _deploy(sky: Sky, square: str) -> Verdict:
    if experiments.risk(sky, square):
        return Verdict(False, f"Blue's plane points straight at {square}. Try another square.")
    if "N" not in sky.planes[square].facing:
        return Verdict(False, "The square is safe, but Blue's edge is to the north.")
    return Verdict(True, "It is on your own edge, out of Blue's line of fire, and faces the enemy.")


def _aim(sky: Sky, square: str) -> Verdict:
    if sighted := rules.in_sights(sky, square):
        ahead = f"Blue is straight ahead, {counted(sighted.range, 'square')} away."
        return Verdict(True, f"{ahead} You have moved, so the shot must wait for your next turn.")
    advice = "Get on a straight line or a diagonal with Blue, and face along it."
    return Verdict(False, f"From {square} your plane points at empty sky. {advice}")


def _dodge(sky: Sky, square: str) -> Verdict:
    if risk := experiments.risk(sky, square):
        fall = f"You would fall next turn with chance {chance_text(risk)}."
        return Verdict(False, f"On {square} you are still in a line of fire. {fall}")
    if not rules.in_sights(sky, square):
        return Verdict(False, "You are safe, but aiming at nothing. Do both at once.")
    return Verdict(True, "Nobody points at you, and you point at them. Now Blue has to react.")


def _shoots(attempt: Attempt) -> Verdict:
    if not isinstance(attempt.actions[0], Shoot):
        return Verdict(False, "That picks a plane to move, which gives up the shot. Use Shoot.")
    return Verdict(
        True,
        "From a3 the range is 3, along a diagonal. A friend blocks the plane on a1, and from f1 "
        "the range is 7: more than you rolled. One more die says whether the shot hits.",
    )


def _wins_at_once(attempt: Attempt) -> bool | None:
    if isinstance(attempt.actions[0], Shoot):
        return False
    return True if attempt.after.outcome else None


CHALLENGES = (
    Challenge(
        _at("a1 N", "e8 S"),
        name="aces.deploy",
        rules=("A1", "A2"),
        title="Take off",
        intro="You are Red. The sky is a rectangle of squares, and each side owns one short edge. "
        "Yours is the red one, and the compass points north, towards Blue.\n\n"
        "The sides take turns, Red first, to place one plane on a free square of their own edge, "
        "facing any way. A dotted line shows where a plane points.",
        task="Place a plane where Blue is not pointing, and face it towards Blue's edge.",
        right=partial(_after_move, _deploy),
        solution=("place c1 face N",),
    ),
    Challenge(
        _at("a1 N, c1 N, d1 NE", "e8 S, b8 S", to_act=(1,)),
        name="aces.start",
        rules=("A2", "A3", "A4"),
        title="Who starts?",
        intro="A whole game has three planes a side, and a sky of 6 squares by 10: a little longer "
        "than this one. Blue has one more plane to place.",
        task="Watch the dice start the game.",
        dice=(3, 3, 5, 2, 4, 2),
        steps=(
            (
                "place f8 face SW",
                "With every plane placed, each side rolls one die, and the higher roll starts. "
                "Both rolled 3, and a tie is rolled again. Then Red's 5 beat Blue's 2.",
            ),
            (
                "",
                "Every turn begins with two dice. Their sum is the turn's distance. "
                "Red rolled 4 and 2, so Red's distance is 6.",
            ),
        ),
        why="In your turn, one of your planes either flies or shoots, never both. "
        "Then it is the other side's turn.",
    ),
    Challenge(
        _at("b2 N", "e7 W", (1, 2)),
        name="aces.move",
        rules=("A4", "A5"),
        title="Fly and aim",
        intro="A plane flies in steps. Each step goes to any of the eight squares round it, "
        "diagonals too, whichever way it was facing. Take as many steps as your distance, or "
        "fewer.\n\nWhen it stops, turn it to face any of the eight directions.",
        task="You rolled 3. Move your plane, and finish pointing straight at Blue.",
        right=partial(_after_move, _aim),
        solution=("move b2 to e4 face N",),
    ),
    Challenge(
        _at("c3 N, b4 W", "c4 E, d4 E", (2, 2)),
        name="aces.detour",
        rules=("A5",),
        title="Round, not through",
        intro="A plane can never enter a square that holds another, friend or enemy.",
        task="Red has a distance of 4, and wants to get from c3 to c5. Watch the path.",
        dice=(5, 6),
        steps=(
            (
                "move c3 to c5 face S",
                "Straight on would be 2 steps, but three planes block it. A path may bend, so "
                "Red goes round all three of them, in 4 steps, and turns to face south.",
            ),
            (
                "move d4 to d4 face NW",
                "Blue rolls 11, but need not use it. The plane on d4 stays where it is and only "
                "turns. That still takes Blue's whole turn.",
            ),
        ),
    ),
    Challenge(
        _at("a1 N, a3 NE, f1 N", "a6 E, d6 N, f8 W", (2, 3)),
        name="aces.shoot",
        rules=("A4", "A6"),
        title="Open fire",
        intro="Instead of flying, one plane may shoot straight ahead, without turning first.\n\n"
        "Count the squares to the enemy: that is the range, and the next square is range 1. "
        "The range must be no more than your distance. The first plane in the line stops the "
        "shot, so a friend blocks it.",
        task="You rolled 5. One of your three planes has a shot. Take it.",
        right=_shoots,
        solution=("shoot a3",),
    ),
    Challenge(
        _at("c3 N", "c6 S", (1, 3)),
        name="aces.hit",
        rules=("A7", "A8"),
        title="Hit or miss",
        intro="A shot in range is settled by one more die. A 4, 5 or 6 shoots the target down, "
        "and anything less misses.",
        task="Each side has one plane left, at range 3. Watch the duel.",
        dice=(3, 2, 4, 1, 2, 1, 4),
        steps=(
            ("shoot c3", "Red's distance of 4 is enough to shoot. The die shows 3: a miss."),
            ("shoot c6", "Blue rolls a distance of 6 and shoots back. A 1 misses too."),
            (
                "shoot c3",
                "Red's distance is 3, just enough. The die shows 4: one hit, and Blue's plane "
                "leaves the sky for good.",
            ),
        ),
        why="Shoot down every enemy plane, and you win.",
    ),
    Challenge(
        _at("c3 W", "c7 S, f6 SW", (1, 1)),
        name="aces.dodge",
        rules=("A5", "A6"),
        title="Get out of danger",
        intro="Nobody can fly and shoot in one turn. So an enemy can shoot next turn only along "
        "the line that it points down now: its line of fire.",
        task="Two enemies point at you. Move to a safe square, and finish aiming at one of them.",
        right=partial(_after_move, _dodge),
        solution=("move c3 to a5 face NE",),
    ),
    Challenge(
        _at("b2 N, e2 N, f1 N", "b5 E, e7 W", (2, 2), quiet=49),
        name="aces.finish",
        rules=("A9",),
        title="A quiet sky",
        intro="A game also ends after 50 turns in a row with no shot, counting both sides' turns. "
        "The side with more planes then wins, and equal numbers draw. A miss counts as a shot.",
        task="Nobody has fired for 49 turns. Make sure of the win.",
        right=_wins_at_once,
        why="That was the 50th turn without a shot, and you have three planes to Blue's two.",
        hint="Hit or miss, a shot starts the count again, and Blue fights on.",
        solution=("move e2 to e3 face N",),
    ),
)

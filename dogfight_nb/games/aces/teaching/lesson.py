"""The ACES lesson: is shooting first fair?"""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb import Question
from dogfight_nb.games.aces.rules.experiments import DUEL, HIT, ROLL, SHOT
from dogfight_nb.games.aces.rules.state import AcesOptions, Sky
from dogfight_nb.kit import Chance
from dogfight_nb.kit.teaching import Lesson, Topic

from .positions import position

_HITS = HIT.exact()["shot down"]
_MISSES = 1 - _HITS
_FIRST = DUEL.exact()["first"]
_DISTANCE = ROLL.exact()


def _nose_to_nose() -> Sky:
    return position("b2 N", "b3 S", (3, 4), options=AcesOptions(width=3, length=4, planes=1))


def _reaches(distance: int) -> Fraction:
    return _DISTANCE.probability(lambda roll: roll >= distance)


def _duel(hit_on: int) -> Question:
    hits = HIT.with_params(hit_on=hit_on).exact()["shot down"]
    first = DUEL.with_params(hit_on=hit_on).exact()["first"]
    second = (1 - hits) * hits
    return Question(
        f"Two planes take turns to shoot. A roll of {hit_on} or more hits. "
        "What is the chance that the first shooter wins?",
        first,
        f"In one round the first wins {hits} of the time and the second {second}. Otherwise "
        f"they start again, so it is {hits} ÷ ({hits} + {second}) = {first}.",
        wrong={
            hits: "That counts only the very first shot. The first shooter can win later too.",
            1 - second: "That gives the first shooter every duel that goes round again.",
            Fraction(1, 2): "The die is fair, but the duel is not: the first may win unanswered.",
        },
    )


def _questions(rng: Chance) -> Sequence[Question]:
    distance = rng.choose((5, 6, 7, 8, 9, 10))
    misses = rng.choose((2, 3, 4))
    reach = _reaches(distance)
    totals = 13 - distance  # how many different totals are enough
    falls = SHOT.with_params(distance=distance).exact()["shot down"]
    return (
        _duel(4),
        Question(
            f"An enemy is {distance} squares away. What is the chance that two dice add up to "
            f"{distance} or more?",
            reach,
            f"{reach * 36} of the 36 pairs do.",
            wrong={
                Fraction(totals, 11): "That treats all eleven totals as equally likely.",
                Fraction(totals, 12): "That treats the totals as equally likely. Count pairs.",
                _DISTANCE[distance]: f"That is exactly {distance}. More will do too.",
                _reaches(distance + 1): f"That leaves out a total of exactly {distance}.",
            },
        ),
        Question(
            f"To shoot it down you must reach {distance} with two dice, and then roll 4 or more "
            "on one die. What is the chance of both?",
            falls,
            f"{reach} × {_HITS} = {falls}.",
            wrong={
                reach + _HITS: "That adds the chances. Both must happen, so multiply.",
                reach: "That is only the chance of being in range.",
                _HITS: "That is only the chance of hitting once you are in range.",
            },
        ),
        Question(
            f"A roll of 4 or more hits. You have missed {misses} times in a row. "
            "What is the chance that your next shot hits?",
            _HITS,
            f"Still {_HITS}: the die has no memory.",
            wrong={
                1 - _MISSES ** (misses + 1): "A hit is never due. The misses are already past.",
                Fraction(1): "A hit is never due. The die has no memory.",
                _MISSES**misses * _HITS: "That is the whole run. The misses are already past.",
            },
        ),
        _duel(rng.choose((2, 3, 5, 6))),
    )


_TEN, _HUNDRED = (
    HIT.exact().count("shot down", shots).probability(range(shots * 7 // 10, shots + 1))
    for shots in (10, 100)
)

LESSON = Lesson(
    title="Is shooting first fair?",
    experiment=DUEL,
    event="first",
    event_words="the first shooter wins",
    noun="duel",
    by_hand="Take turns to roll one die, Red first. The first to roll 4, 5 or 6 wins the duel.",
    misconception="A fair die makes a fair game.",
    explanation=f"In one round Red wins {_HITS} of the time, and Blue {_MISSES} × {_HITS} = "
    f"{_MISSES * _HITS}. If both miss, the duel starts again, so Red's share is {_FIRST}.",
    challenge="Make it fair: change one rule so that each shooter wins half the time.",
    solution={"handicap": 1},
    questions=_questions,
    show="Both planes are always in range. Take turns to shoot until one falls.",
    position=_nose_to_nose,
    equipment="Two dice, squared paper, and three counters a side with an arrow on each.",
    nearest={"aces.danger": "aces.shot", "aces.roll": "aces.shot"},
    topics=(
        Topic(
            "A shot after three misses",
            "A hit is due",
            HIT.name,
            f"It hits {_HITS} of the time, as always",
            "7.SP.C.5–6, HSS-CP.A.2",
            "P1–P3, P5",
        ),
        Topic(
            "Two dice reach range 7",
            "All sums are equally likely",
            ROLL.name,
            f"{_reaches(7) * 36} of the 36 pairs do",
            "7.SP.C.7–8",
            "P4, P6, P7",
        ),
        Topic(
            "The duel",
            "A fair die makes a fair game",
            DUEL.name,
            f"The first shooter wins {_FIRST} of duels",
            "7.SP.C.8, HSS-MD.B.6",
            "P8",
        ),
        Topic(
            "7 hits in 10 against 70 in 100",
            "Sample size does not matter",
            HIT.name,
            f"That many or more: {float(_TEN):.1%} against {float(_HUNDRED):.3%}",
            "HSS-MD.A.3",
            "P5",
        ),
    ),
)

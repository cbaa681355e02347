"""The Circuit lesson: what is a card worth?"""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb import Question
from dogfight_nb.games.circuit.rules.experiments import BURST
from dogfight_nb.games.circuit.rules.state import FLYING_CARDS
from dogfight_nb.kit import CARDS, Chance
from dogfight_nb.kit.teaching import Lesson, Topic

_DAMAGE = BURST.exact()
_REPLIES = _DAMAGE.total
_SAFE = _DAMAGE.ways[0]
_HURT = _REPLIES - _SAFE
_WORTH = {card: BURST.with_params(card=card).exact().mean() for card in FLYING_CARDS}


def _expected(card: str) -> Question:
    damage = BURST.with_params(card=card).exact()
    heavy, light = damage.ways.get(2, 0), damage.ways.get(1, 0)
    return Question(
        f"Against {_REPLIES} equally likely replies, the {CARDS[card].symbol} deals 2 damage to "
        f"{heavy} of them, 1 to {light}, and none to the rest. What is its expected damage?",
        damage.mean(),
        f"(2 × {heavy} + 1 × {light}) ÷ {_REPLIES} = {damage.mean()}.",
        wrong={
            Fraction(heavy + light, _REPLIES): "That counts a 2 as if it were a 1.",
            Fraction(1): "That averages 0, 1 and 2 as if they were equally likely.",
            Fraction(0): "That is the likeliest result. A mean need not be a possible result.",
        },
        is_chance=False,
    )


def _questions(luck: Chance) -> Sequence[Question]:
    gone = luck.choose((3, 4, 5, 6, 8, 9))
    hurt = Fraction(_HURT, _REPLIES)
    left = _REPLIES - gone
    both = hurt * Fraction(_HURT - 1, _REPLIES - 1)
    return (
        Question(
            f"Your 6♥ damages {_HURT} of the {_REPLIES} equally likely replies. "
            "What is the chance that it deals no damage?",
            _DAMAGE[0],
            f"{_REPLIES} − {_HURT} = {_SAFE} of the {_REPLIES} replies are safe.",
            wrong={
                Fraction(1, 3): "There are three results, but they are not equally likely.",
                Fraction(_SAFE + 1, _REPLIES + 1): "Your own card cannot be the reply.",
            },
        ),
        Question(
            f"Your 6♥ damages {_HURT} of the {_REPLIES} replies. Then you see {gone} of the safe "
            "ones on the discard pile. What is the chance of damage now?",
            Fraction(_HURT, left),
            f"The same {_HURT} cards, out of the {left} that are left.",
            wrong={
                hurt: "Cards are not dice. A discarded card cannot come up again.",
                Fraction(_SAFE - gone, left): "That is the chance of no damage.",
            },
        ),
        _expected(luck.choose([card for card in _WORTH if _WORTH[card]])),
        Question(
            f"{_HURT} of {_REPLIES} cards would be damaged. Two of the {_REPLIES} are dealt. "
            "What is the chance that both are among them?",
            both,
            f"{_HURT}/{_REPLIES} × {_HURT - 1}/{_REPLIES - 1} = {both}.",
            wrong={
                hurt**2: "Cards are not dice. The first card is gone when the second is dealt.",
                2 * hurt: "That adds the chances. Both must happen, so multiply.",
            },
        ),
    )


_BEST = max(_WORTH, key=_WORTH.__getitem__)

LESSON = Lesson(
    title="What is a card worth?",
    experiment=BURST,
    event=0,
    event_words="the 6♥ deals no damage",
    noun="round",
    by_hand="Take the 2 to 8 of every suit, A♦ and A♣, and put the 6♥ aside. Shuffle the other "
    f"{_REPLIES}, turn one up as the target's card, and look up its damage. Put it back.",
    needs_look_up=True,
    misconception="Cards behave like dice.",
    explanation=f"Each of the {_REPLIES} replies is one equally likely case, and {_SAFE} of them "
    "are safe. "
    f"Weighting each damage by its chance gives an expected {_DAMAGE.mean()}.",
    challenge="Find the card with the greatest expected damage from these spaces.",
    solution={"card": _BEST},
    questions=_questions,
    show="Play two or three rounds. Before each reveal, ask who expects a hit.",
    equipment="One deck of cards, and the track in the picture.",
    topics=(
        Topic(
            "Damage from a card",
            "Cards behave like dice",
            BURST.name,
            f"The 6♥ deals {_DAMAGE.mean()} on average, until a card is discarded",
            "HSS-MD.A.2, A.3",
            "P8",
        ),
    ),
)

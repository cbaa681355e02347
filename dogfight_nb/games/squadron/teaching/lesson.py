"""The Squadron lesson: how often does a cut show a picture?"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from dogfight_nb import Question, new_game
from dogfight_nb.kit import DECK, Chance
from dogfight_nb.kit.teaching import Lesson, RuleSheet, Topic, rule_numbers

from ..rules.experiments import BOMBING, CUT, PICTURE, SHOT, TWO_SUITS
from .challenges import CHALLENGES

_PICTURES = [card for card in reversed(DECK) if card.picture]
_ANY = PICTURE.exact()["a picture"]
_ONE = Fraction(len(_PICTURES), len(DECK))
_BOTH = CUT.exact()["both down"]
_SAME_SUITS = TWO_SUITS.exact()[SHOT]


def _at_least_one(taken_out: int) -> Question:
    answer = PICTURE.with_params(without=_PICTURES[:taken_out]).exact()["a picture"]
    cards = len(DECK) - taken_out
    pictures = len(_PICTURES) - taken_out
    plain = cards - pictures
    one = Fraction(pictures, cards)
    return Question(
        f"Two cards are cut from a deck of {cards}, of which {pictures} are pictures. "
        "What is the chance of at least one picture?",
        answer,
        f"1 − {plain}/{cards} × {plain - 1}/{cards - 1} = {answer}.",
        wrong={
            2 * one: "That adds the two chances, and so counts two pictures twice.",
            one: "That is the chance for one card. There are two.",
            1 - (1 - one) ** 2: "That puts the first card back. It stays out of the deck.",
        },
    )


def _questions(luck: Chance) -> Sequence[Question]:
    suits = luck.choose(("♥ and ♦", "♣ and ♠", "♥ and ♠", "♦ and ♣"))
    matched = TWO_SUITS.with_params(pursuer="two different suits").exact()[SHOT]
    destroyed = BOMBING.exact()["destroyed"]
    return (
        _at_least_one(0),
        Question(
            f"Two cards are cut from a full deck, which has {len(_PICTURES)} pictures. "
            "What is the chance that both are pictures?",
            _BOTH,
            f"12/52 × 11/51 = {_BOTH}.",
            wrong={
                _ONE**2: "That puts the first card back. It stays out of the deck.",
                2 * _ONE: "That adds the chances. Both must happen, so multiply.",
            },
        ),
        _at_least_one(luck.choose((1, 2, 3, 4, 6, 8))),
        Question(
            f"You hold {suits}. The enemy picks a suit at random, twice. "
            "What is the chance that it picks your two suits, in either order?",
            matched,
            f"{matched * 16} of the 16 ordered pairs.",
            wrong={
                Fraction(1, 16): "That counts only one order. Either will do.",
                Fraction(1, 10): "The ten unordered pairs are not equally likely.",
                Fraction(1, 4): "That counts the same suit twice as a match.",
            },
        ),
        Question(
            "A bomber and a defender cut from the 36 number cards. The bomber needs the higher "
            "card. What is its chance?",
            destroyed,
            f"The cards tie {1 - 2 * destroyed} of the time. Half of the rest is {destroyed}.",
            wrong={
                Fraction(1, 2): "That forgets ties, which miss.",
                Fraction(4, 9): "That puts the first card back. Only 3 of the other 35 tie.",
            },
        ),
    )


LESSON = Lesson(
    title="How often does a cut show a picture?",
    experiment=PICTURE,
    event="a picture",
    event_words="a cut shows at least one picture card",
    noun="cut",
    by_hand="Shuffle a full deck and turn up two cards. Is either a jack, queen or king? "
    "Put them back.",
    misconception="Overlapping events add.",
    explanation=f"Each card is a picture {_ONE} of the time, but {_ONE} + {_ONE} counts two "
    "pictures twice. "
    f"Taking that overlap of {_BOTH} away leaves {_ANY}.",
    challenge="Take cards out of the deck until a picture shows in fewer than one cut in three.",
    solution={
        "without": next(
            tuple(_PICTURES[:count])
            for count in range(len(_PICTURES))
            if _at_least_one(count).answer < Fraction(1, 3)
        )
    },
    questions=_questions,
    show="Match the suit to take a shot, and watch the cut. A picture card downs the other side's "
    "plane. Press Again for another.",
    position=lambda: next(c for c in CHALLENGES if c.name == "squadron.cut").new_game().state,
    equipment="Two decks of cards: one for manoeuvres, and one for cuts. Two counters a side.",
    rules=rule_numbers("S", 1, 18),
    nearest={
        "squadron.bombers": "squadron.raid",
        "squadron.bombing": "squadron.raid",
        "squadron.evasion": "squadron.chase",
        "squadron.fighters": "squadron.chase",
        "squadron.pursuit": "squadron.chase",
    },
    further_sheets={
        "solitaire": RuleSheet(
            "solitaire",
            "Three decks of cards: one for your manoeuvres, one for Blue's, and one for cuts. "
            "A counter for each plane. Bombers are on the main rule sheet.",
            [*rule_numbers("S", 1, 13), *rule_numbers("S", 19, 21)],
            partial(new_game, "squadron", seed=1, mode="solitaire"),
        ),
        "campaign": RuleSheet(
            "the campaign",
            "Two decks of cards, a counter for each plane, and paper for secret plans and the "
            "targets. Each wave is fought by S1 to S13, on the main rule sheet.",
            [*rule_numbers("S", 14, 18), *rule_numbers("S", 22, 27)],
            partial(new_game, "squadron", seed=1, mode="campaign"),
        ),
    },
    topics=(
        Topic(
            "At least one picture in a cut",
            "Overlapping events add",
            PICTURE.name,
            f"{_ANY}, not {2 * _ONE}",
            "HSS-CP.B.7–8",
            "P6, P8",
        ),
        Topic(
            "Choosing two suits",
            "Order makes no difference to the count",
            TWO_SUITS.name,
            f"Random suits match {_SAME_SUITS} of the time, not 1/10",
            "HSS-CP.B.9",
            "P7",
        ),
    ),
)

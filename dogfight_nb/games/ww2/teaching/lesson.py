"""The WW2 lesson: do the cards already dealt matter?"""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb import Question
from dogfight_nb.games.ww2.rules.experiments import EXPERIMENTS, SHOT_DOWN
from dogfight_nb.kit import Chance, cards
from dogfight_nb.kit.teaching import Lesson, Topic

from .challenges import CHALLENGES

_ATTACK, _HITS = (
    next(known for known in EXPERIMENTS if known.name == name)
    for name in ("ww2.attack", "ww2.hits")
)
_FALLS = _ATTACK.exact()
_DECK = 38  # airmen, less the target's two
_ACES = tuple(cards("AH AD AC AS"))
_WITHOUT_ACES = _ATTACK.with_params(without=_ACES).exact()[SHOT_DOWN]


def _beating(pilot: str, crew: str) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that the first card beats the pilot, the second the crew, and both."""
    hits = _HITS.with_params(pilot=pilot, crew=crew).exact()
    return (
        hits.probability(lambda result: result.pilot == "pilot hit"),
        hits.probability(lambda result: result.crew == "crew hit"),
        hits.probability(("pilot hit", "crew hit")),
    )


_PILOT, _CREW, _IN_ORDER = _beating("9H", "4D")
_HIGH, _MIDDLING = _PILOT * _DECK, (_CREW - _PILOT) * _DECK
_WORKING = (
    f"Both high: {_HIGH} × {_HIGH - 1} ways. One high and one middling, in either order: "
    f"2 × {_HIGH} × {_MIDDLING}. That is {_FALLS.ways[SHOT_DOWN]} of the {_DECK} × {_DECK - 1} "
    f"= {_FALLS.total} ways."
)


def _questions(luck: Chance) -> Sequence[Question]:
    high = luck.choose((7, 8, 9, 10))
    low = luck.choose((2, 3, 4, 5))
    pilot, crew, both = _beating(f"{high}H", f"{low}D")
    over_pilot = pilot * _DECK
    over_crew = crew * _DECK
    aces = luck.choose((1, 2, 3))
    fewer = (
        _HITS.with_params(pilot=f"{high}H", crew=f"{low}D", without=_ACES[:aces])
        .exact()
        .probability(lambda result: result.pilot == "pilot hit")
    )
    # The other questions print their pilots' counts, so this one asks about another pilot.
    other = luck.choose([rank for rank in (6, 7, 8, 10) if rank != high])
    beaten = _beating(f"{other}H", f"{low}D")[0]
    return (
        Question(
            f"Of {_DECK} cards, {_HIGH} beat both the pilot and the crew, and {_MIDDLING} more "
            "beat only the crew. You draw two and seat them as you like. "
            "What is the chance that you beat both?",
            _FALLS[SHOT_DOWN],
            _WORKING,
            wrong={
                _IN_ORDER: "That seats the cards as they come. You may swap them.",
                _PILOT * _CREW: "That treats the cards as independent, and in fixed seats.",
                2 * _IN_ORDER: "That doubles for the swap, and counts two high cards twice.",
            },
        ),
        Question(
            f"The target's pilot is {'an' if other == 8 else 'a'} {other} and its crew a {low}. "
            "One card is drawn from the "
            f"other {_DECK} aces and number cards. Aces are high, and ties miss. "
            "What is the chance that it beats the pilot?",
            beaten,
            f"{beaten * _DECK} of the {_DECK} cards do.",
            wrong={
                beaten * _DECK / 40: "The target's own two cards are no longer in the deck.",
                beaten + Fraction(3, _DECK): "That counts ties, which miss.",
            },
        ),
        Question(
            f"{over_pilot} of {_DECK} cards beat a pilot. Then {aces} of those are dealt to "
            "other planes. What is the chance that the next card beats the pilot?",
            fewer,
            f"{over_pilot - aces} of the {_DECK - aces} cards that are left.",
            wrong={
                pilot: "Cards already dealt do matter: they cannot be drawn.",
                (over_pilot - aces) / _DECK: "The whole deck has shrunk too.",
            },
        ),
        Question(
            f"Of {_DECK} cards, {over_crew} beat the crew, and {over_pilot} of those beat the "
            "pilot too. What is the chance that your first card beats the pilot and your second "
            "the crew?",
            both,
            f"{over_pilot}/{_DECK} × {over_crew - 1}/{_DECK - 1} = {both}.",
            wrong={
                pilot * crew: "The draws are not independent: the first card is gone.",
                pilot * over_crew / (_DECK - 1): "The first card was one that beats the crew.",
                pilot + crew: "That adds the chances. Both must happen, so multiply.",
            },
        ),
    )


LESSON = Lesson(
    title="Can you beat both pilot and crew?",
    experiment=_ATTACK,
    event=SHOT_DOWN,
    event_words="an attack shoots down a plane with a 9 and a 4",
    noun="attack",
    by_hand="Take the pictures out of a deck, and lay out the 9♥ and 4♦. "
    "Shuffle, and turn up two cards. "
    "Does one beat the 9 and the other the 4? Aces are high, and ties miss. Put them back.",
    misconception="Cards already dealt do not matter.",
    explanation=f"{_HIGH} high cards beat the 9, and {_MIDDLING} middling ones beat only the 4. "
    f"{_WORKING}",
    challenge="Leave the plane as it is. "
    "Deal four cards to other planes, to make it as safe as you can.",
    solution={"without": _ACES},
    questions=_questions,
    show="Ask which plane these two cards can shoot down, and why. Then watch a few more attacks.",
    position=lambda: next(c for c in CHALLENGES if c.name == "ww2.choose").new_game().state,
    equipment="One deck of cards, split into red and black.",
    nearest={"ww2.scramble": "ww2.wait"},
    topics=(
        Topic(
            "Beating both pilot and crew",
            "Cards already dealt do not matter",
            _ATTACK.name,
            f"{_FALLS[SHOT_DOWN]}, but {_WITHOUT_ACES} once the aces are dealt",
            "HSS-CP.B.8, HSS-MD.B.7",
            "P8, P9",
        ),
    ),
)

"""The Korea lesson: how many jets should you bring?"""

from collections.abc import Sequence
from fractions import Fraction

from dogfight_nb import Game, Question, new_game
from dogfight_nb.kit import Chance
from dogfight_nb.kit.teaching import Lesson, RuleSheet, Topic, rule_numbers

from ..rules.experiments import EXPERIMENTS
from .challenges import CHALLENGES

_NAMED = {experiment.name: experiment for experiment in EXPERIMENTS}
_UNRELIABLE = _NAMED["korea.unreliable"]
_FLYING = _NAMED["korea.jets_flying"]
_GUEST = _NAMED["korea.doubles_and_skill"]
_DOUBLES = _GUEST.exact().probability(lambda guest: guest[0] == "doubles")
_ACE = _GUEST.exact().probability(lambda guest: guest[1] == "Ace")
_ACE_IF_DOUBLES = _GUEST.exact().given(lambda g: g[0] == "doubles").probability(("doubles", "Ace"))
_DOUBLES_IF_ACE = _GUEST.exact().given(lambda g: g[1] == "Ace").probability(("doubles", "Ace"))


def _aborts(jets: int) -> Fraction:
    return _UNRELIABLE.with_params(planes=jets).exact().probability("abort")


def _flying(jets: int) -> Fraction:
    return _FLYING.with_params(planes=jets).exact().mean()


def _trouble(jets: int) -> Question:
    return Question(
        f"A flight of {jets} jets rolls two dice. If they add up to less than {jets}, one jet "
        "goes home. What is the chance of that?",
        _aborts(jets),
        f"{_aborts(jets) * 36} of the 36 pairs add up to less than {jets}.",
        wrong={
            Fraction(jets - 2, 11): "That treats all eleven totals as equally likely.",
            Fraction(jets - 1, 12): "That treats the totals as equally likely. Count pairs.",
            _aborts(jets) + Fraction(jets - 1, 36): f"A total of exactly {jets} is safe.",
        },
    )


def _questions(luck: Chance) -> Sequence[Question]:
    jets = luck.choose((4, 5))
    guests = f"{_DOUBLES} of guest pilots roll doubles. {_ACE} of all guests are Aces, and "
    guests += "every Ace rolled doubles."
    return (
        _trouble(6),
        Question(
            f"Of {jets} jets, one goes home if two dice add up to less than {jets}. "
            "How many jets reach the fight, on average?",
            _flying(jets),
            f"{jets} − {_aborts(jets)} = {_flying(jets)}.",
            wrong={
                Fraction(jets): "That is the likeliest number. A mean need not be possible.",
                jets - Fraction(1, 2): "The two results are not equally likely.",
                jets * (1 - _aborts(jets)): "Only one jet goes home, not the whole flight.",
            },
            is_chance=False,
        ),
        _trouble(luck.choose((3, 4, 5))),
        Question(
            f"{guests} A guest has just rolled doubles. What is the chance that he is an Ace?",
            _ACE_IF_DOUBLES,
            f"{_ACE} ÷ {_DOUBLES} = {_ACE_IF_DOUBLES}.",
            wrong={
                _DOUBLES_IF_ACE: "That reverses the condition: it is doubles, given an Ace.",
                _ACE: "That ignores what you know. Count only the guests who rolled doubles.",
            },
        ),
    )


def _dogfight() -> Game:
    game = new_game("korea", seed=1)
    while not (action := game.legal_actions(game.to_act[0])[0]).startswith("plot"):
        game.play(game.to_act[0], action)
    return game


def _settings_in(game: Game) -> dict[str, object]:
    house = game.view().get("house", {})
    return {**game.options, **house, **({"needs": house["crew_check"]} if house else {})}


LESSON = Lesson(
    title="How many jets should you bring?",
    experiment=_UNRELIABLE.with_params(planes=6),
    event="abort",
    event_words="one of six jets goes home",
    noun="flight",
    by_hand="Roll two dice and add them. If the total is less than 6, one jet goes home.",
    misconception="The mean must be a possible result.",
    explanation=f"{_aborts(6) * 36} of the 36 pairs add up to less than 6. "
    f"So {_flying(6)} jets reach the "
    "fight on average, although every real flight has 5 or 6.",
    challenge="Find the largest flight that loses a jet less than one time in ten.",
    solution={"planes": max(jets for jets in range(2, 7) if _aborts(jets) < Fraction(1, 10))},
    questions=_questions,
    show="Let the class choose how many jets to bring. "
    "Set them up, and watch the roll for engines.",
    position=lambda: next(c for c in CHALLENGES if c.name == "korea.jets").new_game().state,
    equipment="Three six-sided dice, two four-sided dice, a hex map, and a counter for each plane. "
    "This sheet sets up a mission. The dogfight has a sheet of its own.",
    rules=rule_numbers("K", 1, 16),
    settings_in=_settings_in,
    nearest={
        "korea.drop_back": "korea.straggle",
        "korea.exchange": "korea.shot",
        "korea.height_limit": "korea.crew_check",
        "korea.interception": "korea.tardy",
        "korea.push_back": "korea.crew_check",
    },
    further_sheets={
        "dogfight": RuleSheet(
            "the house dogfight",
            "Two dice, a hex map, a counter for each plane, and paper for secret plots and "
            "levels. Set up the mission from the main rule sheet.",
            [*rule_numbers("K", 15, 16), *rule_numbers("K", 20, 28)],
            _dogfight,
        ),
    },
    topics=(
        Topic(
            "Ace given doubles",
            "A condition can be reversed",
            _GUEST.name,
            f"Ace given doubles is {_ACE_IF_DOUBLES}; doubles given Ace is {_DOUBLES_IF_ACE}",
            "HSS-CP.A.3–4, B.6",
            "P9",
        ),
        Topic(
            "How many jets to bring",
            "The mean must be a possible result",
            _FLYING.name,
            f"Of six jets, {_flying(6)} fly on average",
            "HSS-MD.A.1–2, B.5",
            "P2",
        ),
    ),
)

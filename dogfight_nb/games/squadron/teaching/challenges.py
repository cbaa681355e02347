"""Guided challenges for Dogfight Squadron."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.challenge import Attempt, Challenge, Verdict
from dogfight_nb.probability.chance import Recorded
from dogfight_nb.probability.distribution import Distribution

from ..rules import notation
from ..rules.experiments import SHOT
from ..rules.game import RULES
from ..rules.lines import force_words
from ..rules.options import SquadronOptions
from ..rules.state import Sky

Judge = Callable[[Attempt], Verdict]


def _after(results: str, *moves: tuple[int, str], **options: Any) -> Callable[[], Sky]:
    """The position that these coins, cards and moves lead to."""

    def position() -> Sky:
        sky, chance = RULES.setup(SquadronOptions.read(options)), Recorded(results.split())
        RULES.begin(sky, chance, NO_LOG)
        for seat, text in moves:
            for action in RULES.read(text):
                RULES.vet(sky, seat, action)
                RULES.apply(sky, seat, action, chance, NO_LOG)
        return sky

    return position


def _is(right: str, because: str, hint: str) -> Judge:
    def judge(attempt: Attempt) -> Verdict:
        return Verdict(True, because) if attempt.actions[0] == right else Verdict(False, hint)

    return judge


def _shoots(attempt: Attempt) -> Verdict:
    cuts = [event.text for event in attempt.after.log(0) if event.kind == "cut"]
    if not cuts:
        return Verdict(False, "That suit does not match, so Blue gets away. Blue flipped ♦.")
    return Verdict(
        True,
        f"Two matches earn a shot. {cuts[0]} A higher number hits, a picture downs the other "
        "plane, and an ace calls up a new fighter.",
    )


def _best(
    score: Callable[[Distribution], Fraction], say: Callable[[Fraction], str], why: str
) -> Judge:
    """Right for any choice whose odds score highest."""

    def judge(attempt: Attempt) -> Verdict:
        def value(action: str) -> Fraction:
            odds = attempt.before.odds(0, action)
            assert odds
            return score(odds)

        mine, best = value(attempt.actions[0]), max(map(value, attempt.before.legal_actions(0)))
        if mine == best:
            return Verdict(True, f"That gives {say(mine)}. {why}")
        return Verdict(False, f"That gives {say(mine)}. Another choice gives {say(best)}.")

    return judge


def _safest(why: str) -> Judge:
    return _best(
        lambda odds: -odds.probability(SHOT),
        lambda risk: f"Blue a shot with chance {-risk}" if risk else "Blue no shot at all",
        why,
    )


def _buys(attempt: Attempt) -> Verdict:
    force = notation.parse(attempt.actions[0])[1]
    cost = SquadronOptions().cost(*force)
    bill = f"{force_words(force).capitalize()}: {cost} points."
    if force == (13, 4):
        return Verdict(True, f"{bill} Each bomber costs as much as three fighters.")
    return Verdict(False, f"{bill} Take exactly four bombers, and spend all 25.")


def _at(position: Callable[[], Any], seed: int = 1) -> Callable[[], Game]:
    return lambda: Game.at_position(RULES, position(), seed)


CHALLENGES = (
    Challenge(
        _at(_after("H H", (0, "cards 1 HC"), (1, "cards 1 CS flip C"), planes=1)),
        name="squadron.follow",
        rules=("S7",),
        title="Stay on the tail",
        task="You are Red, right behind Blue. Blue has flipped ♣ to peel left. Follow it.",
        right=_is(
            "follow 1 C",
            "The same suit keeps you on the tail. Match the second card too, and you shoot.",
            "A different suit shakes you off, and now Blue is on your tail. Match the ♣.",
        ),
        solution=("follow 1 C",),
        show_odds=True,
    ),
    Challenge(
        _at(_after("H H", (0, "cards 1 HD cards 2 CS"), (1, "cards 1 HS flip S"), planes=(2, 1))),
        name="squadron.take_over",
        rules=("S6",),
        title="Call in a wingman",
        task="Blue peels right with ♠, and Red 1 has no spade. Red 2 is free. Keep up the chase.",
        right=_is(
            "follow 2 S",
            "Red 2 takes over. Red 1 is free now, and its ♥ and ♦ can still answer the next flip.",
            "That is not a spade, so Blue gets away. A free plane may answer instead.",
        ),
        solution=("follow 2 S",),
        show_odds=True,
    ),
    Challenge(
        _at(
            _after(
                "H H",
                (0, "cards 1 HD cards 2 CS"),
                (1, "cards 1 HD flip H"),
                (0, "follow 1 H"),
                (1, "flip D"),
                planes=(2, 1),
            ),
            seed=7,
        ),
        name="squadron.cut",
        rules=("S8",),
        title="Take the shot",
        task="You matched Blue's first card. Match the second, and watch the cut.",
        right=_shoots,
        solution=("follow 1 D",),
        show_odds=True,
    ),
    Challenge(
        _at(_after("H H", (0, "cards 1 HD"), planes=(2, 1))),
        name="squadron.cover",
        rules=("S3",),
        title="Cover every move",
        task="Red 1 is tailing, and holds ♥♦. Give Red 2, which is free, the cards that help most.",
        right=_best(
            lambda odds: odds.probability(SHOT),
            lambda chance: f"you a shot with chance {chance}",
            "With one card of each suit between you, only a double gets away.",
        ),
        solution=("cards 2 CS",),
        show_odds=True,
    ),
    Challenge(
        _at(_after("H T", planes=1)),
        name="squadron.dodge",
        rules=("S5",),
        title="Hard to guess",
        task="Blue is on your tail, and picks each of its suits at random. Choose the safest cards.",
        right=_safest("Blue can hold ♥♦ in two ways, as ♥♦ or ♦♥, but a double in only one."),
        solution=("cards 1 HH",),
    ),
    Challenge(
        _at(_after("H T 2H 3S", (0, "cards 1 HD"), mode="solitaire", planes=1)),
        name="squadron.solitaire",
        rules=("S20",),
        title="Draw off the wingman",
        task="In solitaire Blue's free plane shows its cards, and takes over whenever it can. You hold "
        "♥♦. One of them, flipped first, makes you safe.",
        right=_safest("Blue 2 must take over with its ♥, and then its ♠ cannot follow your ♦."),
        solution=("flip H",),
    ),
    Challenge(
        _at(
            _after(
                "H 2H 3D",
                (0, "cards 1 HDC flip H"),
                mode="solitaire",
                planes=(0, 2),
                bombers=(1, 0),
                rounds=1,
            )
        ),
        name="squadron.bomber",
        rules=("S14",),
        title="A card to spare",
        task="Your bomber has three cards. Blue 2 has followed the first, and its other card is face "
        "up. Get away.",
        right=_is(
            "flip C",
            "Blue 2 cannot follow. A bomber never tails a fighter, so both go free (S15).",
            "Blue 2 was showing ♦, so it matches and shoots. Use the card that it does not hold.",
        ),
        solution=("flip C",),
        show_odds=True,
    ),
    Challenge(
        _at(
            _after(
                "T H 9C 4D",
                (0, "cards 1 HHH"),
                (1, "cards 1 DDD flip D"),
                (0, "follow 1 H"),
                (1, "bomb Q"),
                planes=0,
                bombers=1,
                targets="JQK",
                rounds=1,
            )
        ),
        name="squadron.bomb",
        rules=("S17",),
        title="Bombs away",
        task="Blue has scored 2 points. You have one bomber. Go for the target that could put you "
        "ahead.",
        right=_is(
            "bomb K",
            "A factory is worth 3, and it is no harder to hit than a lorry.",
            "Even a hit would not put you ahead. Every target is equally hard to hit.",
        ),
        solution=("bomb K",),
        show_odds=True,
    ),
    Challenge(
        _at(_after("", mode="campaign")),
        name="squadron.buy",
        rules=("S22",),
        title="Buy an air force",
        task="Spend all 25 points on a force with exactly four bombers.",
        right=_buys,
        solution=("buy 13 4",),
        show_odds=True,
    ),
    Challenge(
        _at(_after("", (0, "buy 10 5"), (1, "buy 16 3"), (0, "send 10 5"), mode="campaign")),
        name="squadron.name",
        rules=("S27",),
        title="One target too many",
        task="Suppose that all five of your bombers get through. Name the targets that score best on "
        "average, penalty included.",
        right=_best(
            Distribution.mean,
            lambda mean: f"{float(mean):+.2f} on average",
            "Each extra target adds points, but also a way to fail.",
        ),
        solution=("name KK",),
        show_odds=True,
    ),
)

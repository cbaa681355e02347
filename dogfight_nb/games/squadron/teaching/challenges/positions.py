"""What the challenges share: positions reached by play, and a judge that goes by the odds."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from dogfight_nb import Distribution, Game
from dogfight_nb.kit import NO_LOG, Recorded
from dogfight_nb.kit.teaching import Attempt, Verdict

from ...rules.experiments import SHOT
from ...rules.game import RULES
from ...rules.moves import NOTATION
from ...rules.options import SquadronOptions

RED, BLUE = 0, 1

Happening = str | tuple[int, str]  # some coins and cards, or a seat's moves

# Where Red 1 tails Blue 1 and both hold ♥♦: Red then needs only its ♦ to fire.
RED_MATCHES_ONCE = ((BLUE, "flip H"), (RED, "follow 1 H"), (BLUE, "flip D"))


def after(*happenings: Happening, **options: Any) -> Callable[[], Game]:
    """The position that these lead to. Heads puts Red first, and then on the tail in each pair."""

    def start() -> Game:
        chance = Recorded(" ".join(step for step in happenings if isinstance(step, str)).split())
        sky = RULES.setup(SquadronOptions.read(options))
        RULES.begin(sky, chance, NO_LOG)
        for seat, text in (step for step in happenings if not isinstance(step, str)):
            for move in NOTATION.read(text):
                RULES.validate(sky, seat, move)
                RULES.apply(sky, seat, move, chance, NO_LOG)
        return Game.at_position(RULES, sky, seed=1)

    return start


def best_by_odds(
    score: Callable[[Distribution], Fraction], say: Callable[[Fraction], str], why: str, hint: str
) -> Callable[[Attempt], Verdict]:
    """Right for any choice whose odds score highest."""

    def judge(attempt: Attempt) -> Verdict:
        def value(action: str) -> Fraction:
            odds = attempt.before.odds(RED, action)
            assert odds
            return score(odds)

        mine = value(attempt.actions[0])
        best = max(map(value, attempt.before.legal_actions(RED)))
        if mine == best:
            return Verdict(True, f"That gives {say(mine)}. {why}")
        return Verdict(False, f"That gives {say(mine)}. Another choice gives {say(best)}. {hint}")

    return judge


def safest(why: str, hint: str) -> Callable[[Attempt], Verdict]:
    return best_by_odds(
        lambda odds: -odds.probability(SHOT),
        lambda risk: f"Blue a shot with chance {-risk}" if risk else "Blue no shot at all",
        why,
        hint,
    )

"""Guided challenges for Dogfight Circuit."""

from collections.abc import Callable
from typing import Any

from dogfight_nb.common.errors import listed
from dogfight_nb.engine.game import Game
from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.state import FLYING_CARDS, CircuitOptions, Pilot, Race, Space
from dogfight_nb.kit.challenge import Attempt, Challenge, Verdict
from dogfight_nb.probability.cards import CARDS, card, cards

from ..rules.game import RULES


def _position(
    hand: str, spaces: tuple[Space, Space], reply: str, last: str = "", damage: int = 0
) -> Callable[[], Race]:
    """Richthofen to play. Coppens has chosen `reply`, and has taken `damage`."""
    mine, played = cards(hand), cards(last)
    spare = [each for each in FLYING_CARDS if each not in (*mine, *played, card(reply))]
    pile = []
    for red in (True, False):
        short = rules.share(0, red) - sum(each.red == red for each in mine + played)
        pile += [each for each in spare if each.red == red][:short]
    theirs = [card(reply), *(each for each in spare if each not in pile)]
    their_discards = [
        theirs.pop(next(n for n, c in enumerate(theirs) if n and c.value in (4, 5))) for _ in played
    ]
    me = Pilot(spaces[0], 0, mine, pile, played, last=played[-1] if played else None)
    other = Pilot(
        spaces[1], damage, theirs[: len(mine)], theirs[len(mine) :], their_discards, card(reply)
    )
    return Race(
        options=CircuitOptions(hand=len(mine)), to_act=(0,), pilots=(me, other), round=1
    ).copy


def _flight(attempt: Attempt) -> tuple[str, Space]:
    """The flight in words, and where it ended."""
    path = next(event.facts["path"] for event in attempt.after.log(0) if event.kind == "flew")
    return f"The {CARDS[attempt.actions[0]].symbol} flies {listed(path, 'then')}.", path[-1]


def _lands_on(goal: Space, because: str, hint: str) -> Callable[[Attempt], Verdict]:
    def judge(attempt: Attempt) -> Verdict:
        story, end = _flight(attempt)
        return Verdict(end == goal, f"{story} {because if end == goal else hint}")

    return judge


def _deals(goal: int, because: str) -> Callable[[Attempt], Verdict]:
    def judge(attempt: Attempt) -> Verdict:
        story, _ = _flight(attempt)
        dealt = attempt.after.view(0)["damage"][1] - attempt.before.view(0)["damage"][1]
        if dealt == goal:
            return Verdict(True, f"{story} {because}")
        if not CARDS[attempt.actions[0]].red:
            return Verdict(False, f"{story} A black card never fires.")
        return Verdict(False, f"{story} That deals {dealt}. Finish exactly one space behind him.")

    return judge


def _best_odds(attempt: Attempt) -> Verdict:
    def net(action: str) -> float:
        odds = attempt.before.odds(0, action)
        assert odds
        return float(odds.map(lambda damage: damage.dealt - damage.taken).mean())

    played, best = attempt.actions[0], max(map(net, attempt.before.legal_actions(0)))
    worth = (
        f"For the {CARDS[played].symbol}, damage dealt minus damage taken averages "
        f"{net(played):+.2f}."
    )
    if net(played) == best:
        return Verdict(True, f"{worth} No card does better, whatever happened this once.")
    return Verdict(
        False, f"{worth} Another card averages {best:+.2f}. Look for much green and little red."
    )


def _at(position: Callable[[], Any], seed: int = 1) -> Callable[[], Game]:
    return lambda: Game.at_position(RULES, position(), seed)


CHALLENGES = (
    Challenge(
        _at(_position("3S 4H 5S 7H", (6, 2), "4S")),
        name="circuit.fly",
        rules=("C4",),
        title="Round the loop",
        task="You are the red biplane, on space 6. Play the card that takes you to space 3.",
        right=_lands_on(
            3, "After 7 the numbers start again at 0.", "Count the steps from 6 to 3, past 7 and 0."
        ),
        solution=("5S",),
    ),
    Challenge(
        _at(_position("2S 2C 4D 3H", (0, 4), "5S")),
        name="circuit.turn",
        rules=("C5",),
        title="Cut across",
        task="Inner spaces are safe from all fire. Stop on A.",
        right=_lands_on(
            "A",
            "A club turns at the first junction, and the inner space costs one step.",
            "Only a diamond or a club turns in, and A is two steps away.",
        ),
        solution=("2C",),
    ),
    Challenge(
        _at(_position("3C 4C 5H 2D", (0, 5), "5S", last="7S")),
        name="circuit.fast",
        rules=("C6",),
        title="Too fast to turn",
        task="Your last card was a 7. Finish on space 4.",
        right=_lands_on(
            4,
            "After a 7 even a club stays on the outer track.",
            "After a 6, 7 or 8 there is no short cut.",
        ),
        solution=("4C",),
    ),
    Challenge(
        _at(_position("4H 5S 5H 6H", (0, 4), "2S")),
        name="circuit.fire",
        rules=("C7",),
        title="On his tail",
        task="Coppens is about to fly 2 spaces, to space 6. Deal him 2 damage.",
        right=_deals(2, "A red card fires, and one space behind deals 2."),
        solution=("5H",),
    ),
    Challenge(
        _at(_position("2H 3H 4H 6S", (0, 3), "2S", last="3S", damage=5)),
        name="circuit.stall",
        rules=("C10",),
        title="Keep your speed up",
        task="You just played a 3, so slow cards are barred. Coppens has 5 damage and will fly to "
        "space 5. Finish him.",
        right=_deals(2, "It beats your 3, and a seventh damage point wins the game (C11)."),
        solution=("4H",),
    ),
    Challenge(
        _at(_position("2D 4S 6H 7C", (0, 6), "3S")),
        name="circuit.odds",
        rules=("C3",),
        title="Play the odds",
        task="This time you do not know his card. Play the one that does best on average. Dark green "
        "and dark red mean 2 damage.",
        right=_best_odds,
        solution=("6H",),
        show_odds=True,
    ),
)

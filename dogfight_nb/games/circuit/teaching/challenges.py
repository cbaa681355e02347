"""The tutorial of Dogfight Circuit: every rule, as a task or a worked example."""

from collections.abc import Callable
from typing import Any

from dogfight_nb import Game
from dogfight_nb.games.circuit.rules.game import RULES
from dogfight_nb.games.circuit.rules.state import Space
from dogfight_nb.kit import CARDS, listed
from dogfight_nb.kit.teaching import Attempt, Challenge, Verdict

from .positions import position


def _at(mine: str, his: str, is_task: bool = True, **fields: Any) -> Callable[[], Game]:
    """In a task, Coppens has chosen the first card of his hand."""

    def start() -> Game:
        race = position((mine, his), **fields)
        if is_task:
            race.sealed[1] = race.hands[1][0]
            race.to_act = (0,)
        return Game.at_position(RULES, race, seed=1)

    return start


def _flight(attempt: Attempt, seat: int) -> tuple[str, Space]:
    """A flight in words, and where it ended."""
    facts = [event.facts for event in attempt.after.log(0) if event.kind == "flew"][seat]
    path = facts["path"]
    return f"{('You fly', 'He flies')[seat]} {listed(path, 'then')}.", path[-1]


def _lands_on(goal: Space, because: str, hint: str) -> Callable[[Attempt], Verdict]:
    def judge(attempt: Attempt) -> Verdict:
        story, end = _flight(attempt, 0)
        return Verdict(end == goal, f"{story} {because if end == goal else hint}")

    return judge


def _deals_two(because: str) -> Callable[[Attempt], Verdict]:
    def judge(attempt: Attempt) -> Verdict:
        story = " ".join(_flight(attempt, seat)[0] for seat in (1, 0))
        dealt = attempt.after.view(0)["damage"][1] - attempt.before.view(0)["damage"][1]
        if dealt == 2:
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

    played = attempt.actions[0]
    best = max(map(net, attempt.before.legal_actions(0)))
    worth = (
        f"For the {CARDS[played].symbol}, damage dealt minus damage taken averages "
        f"{net(played):+.2f}."
    )
    if net(played) == best:
        return Verdict(True, f"{worth} No card does better, whatever happened this once.")
    return Verdict(False, f"{worth} Another card averages {best:+.2f}.")


CHALLENGES = (
    Challenge(
        _at("3S 4H 5S 7H", "4S AD 2H 6S", spaces=(6, 2)),
        name="circuit.fly",
        rules=("C4",),
        title="Round the loop",
        intro="You are Richthofen, in the red biplane. Get behind Coppens, in the blue one, to "
        "shoot him down.\n\nA card flies your plane exactly as many spaces as its number, "
        "anticlockwise, the way the arrows point. Planes may pass each other, or share a space.",
        task="You are on space 6. Play the card that takes you to space 3.",
        right=_lands_on(
            3, "After 7 the numbers start again at 0.", "Count the steps from 6, past 7 and 0."
        ),
        solution=("5S",),
    ),
    Challenge(
        _at("AD 2C 4S 5H 6D 8C", "5S 2H 3D 4C 7H 8S", is_task=False),
        name="circuit.deal",
        rules=("C1", "C2", "C3"),
        title="The cards, and a round",
        intro="You need one pack. The A♥ is Richthofen's plane and the A♠ is Coppens's. Nines to "
        "kings only mark things: ten lie face down as the track, with spaces 0 to 7 in a loop and "
        "spaces A and B inside. The rest count damage: add coins if they run out.\n\nRichthofen "
        "starts on 0, and Coppens on 4.",
        task="Watch the first round.",
        dice=("3H", "6C"),
        steps=(
            (
                "",
                "The other thirty cards are the ones that you play: 2 to 8 in every suit, and "
                "the A♦ and A♣, which count 1.",
            ),
            (
                "",
                "The red cards are dealt out, and then the black. Richthofen gets 8 red and 7 "
                "black, and Coppens 7 red and 8 black. Each shuffles those 15 into a face-down "
                "draw pile, and draws a secret hand of six. That leaves 9 in each pile.",
            ),
            (0, "4S", "Each round, both pilots choose one card in secret. You choose the 4♠."),
            (
                1,
                "5S",
                "When both have chosen, the cards are shown together, and both planes fly. "
                "Each card stays face up on its pilot's own discard pile.",
            ),
            ("", "Then each pilot draws back up to six cards. You drew the 3♥."),
        ),
        why="You must play a card in every round. To keep them simple, some tasks use four cards.",
    ),
    Challenge(
        _at("2S 2C 4D 3H", "5S AD 2H 6S"),
        name="circuit.turn",
        rules=("C5",),
        title="Cut across",
        intro="Two short cuts cross the middle: from 1 through A to 4, and from 5 through B to 0. "
        "Taking one is a tight turn, and A or B counts as one step.\n\n"
        "A diamond or a club must take the first short cut that it comes to. "
        "A heart or a spade never does.",
        task="You are on space 0. Stop on A.",
        right=_lands_on(
            "A", "A club turns in, and A is the second step.", "Mind both the suit and the number."
        ),
        solution=("2C",),
    ),
    Challenge(
        _at("5C 3C 4C 7H", "2C 4S 5S 6H", is_task=False),
        name="circuit.cuts",
        rules=("C5",),
        title="More tight turns",
        intro="A plane turns in as it leaves space 1 or 5, even if it began its move there.",
        task="Watch three rounds of clubs and spades.",
        dice=("4H", "8D", "2H", "7D"),
        steps=(
            (0, "5C", "You choose the 5♣, and Coppens the 2♣."),
            (
                1,
                "2C",
                "You fly 1, A, 4, 5, 6. A card makes only one tight turn, so you pass the second "
                "short cut. Coppens flies 5, B, and stops there. (After a 2 he must speed "
                "up: that rule comes later.)",
            ),
            (0, "3C", "Now you choose the 3♣, and Coppens the 4♠."),
            (
                1,
                "4S",
                "You fly 7, 0, 1. You never leave 1 or 5, so there is no turn. Coppens flies 0, "
                "1, 2, 3: any suit leaves A or B by its exit.",
            ),
            (0, "4C", "You choose the 4♣, and Coppens the 5♠."),
            (1, "5S", "You start on 1, so you turn in at once: A, 4, 5, 6."),
        ),
        why="Leaving A or B is not a tight turn, so a diamond or club that starts there must "
        "still take the next short cut.",
    ),
    Challenge(
        _at("3C 4C 5H 2D", "5S AD 2H 6S", spaces=(0, 5), played=("7S", "4H")),
        name="circuit.fast",
        rules=("C6",),
        title="Too fast to turn",
        intro="After a 6, 7 or 8 you are going too fast. Your next card makes no tight turn, "
        "whatever its suit. In every other way it works as usual.",
        task="Your last card was a 7. Fly from space 0 to space 4.",
        right=_lands_on(
            4,
            "After a 7 even a club stays on the outer track.",
            "After a 6, 7 or 8 there is no short cut.",
        ),
        solution=("4C",),
    ),
    Challenge(
        _at("4H 5S 5H 6H", "2C AD 3H 6S", played=("4S", "7S")),
        name="circuit.fire",
        rules=("C6", "C7"),
        title="On his tail",
        intro="When both planes have flown, each pilot who played a red card, a heart or a "
        "diamond, fires forward along the outer track. An enemy one space ahead takes 2 damage. "
        "Two spaces ahead, it takes 1. A diamond fires even when it is too fast to turn.",
        task="Coppens's last card was a 7, and now he will play the 2♣. Deal him 2 damage.",
        right=_deals_two("He was too fast to turn, and your red card fires from one space behind."),
        solution=("5H",),
    ),
    Challenge(
        _at("4H 5H 7H 3C", "2C 4S 5S 6H", is_task=False),
        name="circuit.guns",
        rules=("C7",),
        title="Out of reach",
        intro="Guns reach only the next two spaces of the outer track. Damage is never mended.",
        task="Watch three red cards fire.",
        dice=("3H", "8D", "2H", "7D"),
        steps=(
            (0, "4H", "You choose the 4♥, and Coppens the 2♣."),
            (1, "2C", "He stops on B. A plane on A or B cannot be hit, and cannot fire either."),
            (0, "5H", "You choose the 5♥, and Coppens the 4♠."),
            (1, "4S", "You are on 1 and he is on 3, two spaces ahead. He takes 1 damage."),
            (0, "7H", "You choose the 7♥, and Coppens the 5♠."),
            (1, "5S", "You both stop on 0. A plane on your own space takes no damage."),
        ),
    ),
    Challenge(
        _at("2H 3H 4H 6S", "2S AD 5H 7S", spaces=(0, 3), played=("3S", "4D"), damage=5),
        name="circuit.stall",
        rules=("C10", "C11"),
        title="Keep your speed up",
        intro="A plane with 7 damage is shot down, and its pilot loses the game.\n\n"
        "A 2 or a 3 leaves you flying too slowly. Your next card must be higher than that one. "
        "An ace sets no such limit.",
        task="You just played a 3. Coppens has 5 damage, and will play the 2♠. Win the game.",
        right=_deals_two("Your 4 is higher than your 3, and 2 more damage makes 7."),
        solution=("4H",),
    ),
    Challenge(
        _at("3S 2H 2D AC 3C 2S", "5S 4H 6D 7C 8H 8S", is_task=False),
        name="circuit.crash",
        rules=("C10",),
        title="A stall",
        intro="After a 2 or a 3, a pilot who draws and still has no higher card stalls: the plane "
        "drops out of the sky.",
        task="This hand is all low cards. Watch what a 3 risks.",
        dice=("3H", "6C"),
        steps=(
            (0, "3S", "You choose the 3♠. You have nothing higher, so you need a lucky draw."),
            (1, "5S", "You draw the 3♥. A 3 is not higher than a 3, so you stall and lose."),
        ),
        why="If both pilots stall in the same round, the game is a draw.",
    ),
    Challenge(
        _at(
            "3S 2S 4H 6D 7C 8H",
            "8S 3C 5H 2D 6C 7D",
            is_task=False,
            spaces=(0, 1),
            played=("5S", "4S"),
            piles_are_empty=True,
        ),
        name="circuit.reshuffle",
        rules=("C8", "C9"),
        title="The reshuffle",
        intro="It is round 10, and both draw piles are empty.",
        task="Watch where the next cards come from.",
        steps=(
            (0, "3S", "You choose the 3♠, and Coppens the 8♠."),
            (
                1,
                "8S",
                "Now you both need a card. Each shuffles their discards, and hands them to the "
                "other pilot as a new draw pile. You keep the cards in your hand.",
            ),
            (
                0,
                "2S",
                "After a reshuffle, nobody is too fast or too slow. So you may follow your 3 "
                "with a 2.",
            ),
            (1, "3C", "And Coppens's club makes a tight turn, although his last card was an 8."),
        ),
        why="This happens every time the piles run out.",
    ),
    Challenge(
        _at("2D 4S 6H 7C", "3S AD 5H 8S", spaces=(0, 6)),
        name="circuit.odds",
        rules=("C3", "C7"),
        title="Use the odds",
        intro="In a real game his card is a secret. But it cannot be one in your hand, or a "
        "face-up discard. The blue shading shows where the other cards would take him.\n\n"
        "Each of your cards has two gauges: green for the chance to hit, and red for the chance "
        "to be hit. The stronger colour means 2 damage.",
        task="Play the card that does best on average.",
        right=_best_odds,
        solution=("6H",),
        show_odds=True,
    ),
)

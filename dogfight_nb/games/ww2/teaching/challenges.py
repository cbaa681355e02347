"""The tutorial of WW2 Dogfight: every rule, as a task or a worked example."""

from collections.abc import Callable
from dataclasses import replace

from dogfight_nb import Game
from dogfight_nb.games.ww2.rules import experiments
from dogfight_nb.games.ww2.rules.game import RULES
from dogfight_nb.games.ww2.rules.lines import named
from dogfight_nb.games.ww2.rules.state import Battle
from dogfight_nb.games.ww2.rules.view import battle_from
from dogfight_nb.kit import cards
from dogfight_nb.kit.drawing import chance_text
from dogfight_nb.kit.teaching import Attempt, Challenge, Verdict

from .positions import before_the_scramble, position


def _at(battle: Battle) -> Callable[[], Game]:
    """Where both sides owe a move, Black has made its own."""
    return lambda: Game.at_position(RULES, replace(battle, to_act=battle.to_act[:1]).copy(), seed=1)


def _ace_as_pilot(attempt: Attempt) -> Verdict:
    if attempt != "swap KH":
        return Verdict(False, "The ace is still the crew. Use the K♥ swap button first.")
    before, after = (attempt.before.odds(0, action) for action in ("keep", attempt))
    assert before and after
    return Verdict(
        True,
        f"The risk was {chance_text(before[1])}, and now it is {chance_text(after[1])}. "
        "An attacker may swap its cards too, so your own seating never matters.",
    )


def _kills(because: str, hint: str) -> Callable[[Attempt], Verdict]:
    def judge(attempt: Attempt) -> Verdict:
        shot = next(event for event in attempt.after.log(0) if event.kind == "attacked")
        right = all(shot.facts["hits"])
        return Verdict(right, because if right else hint)

    return judge


def _toughest(attempt: Attempt) -> Verdict:
    before, after = (battle_from(game.view()) for game in (attempt.before, attempt.after))
    risks = {
        plane.card: experiments.danger(before, plane).exact().probability(experiments.SHOT_DOWN)
        for plane in before.planes[1]
    }
    target = next((card for card in risks if card not in after.flying(1)), None)
    if not target:
        return Verdict(False, "That seating misses. With the right one, these cards beat anybody.")
    story = f"The {named(target)} falls to another attack with chance {chance_text(risks[target])}."
    if risks[target] == min(risks.values()):
        return Verdict(True, f"{story} You might have waited a long time for cards this good.")
    return Verdict(False, f"{story} Ordinary cards can do that job. Spend these on a harder one.")


_RED = "KH 8H 6D, QD 5H 3D"

CHALLENGES = (
    Challenge(
        _at(before_the_scramble()),
        name="ww2.scramble",
        rules=("W1", "W2", "W3"),
        title="Scramble!",
        intro="You are Red, with the 26 red cards of one pack, shuffled. Black has the rest. "
        "Kings, queens and jacks are planes, and all play alike.\n\n"
        "A battle opens with the scramble. A coin says who starts, and the sides take turns to "
        "flip one card. A plane takes off, and any other card is discarded.",
        task="Start the scramble, and watch for what stops it.",
        dice=["heads", *cards("KH 5S 7D QC QD 2C 3H JS JH 8H 6D 5H 3D 10H 2D 9S 4C 7C 6S")],
        right=("scramble",),
        why="It stops the moment that one side has three planes up. Black has only two. "
        "Then each plane is dealt two more cards: its pilot and its crew.",
    ),
    Challenge(
        _at(before_the_scramble()),
        name="ww2.grounded",
        rules=("W3", "W4"),
        title="Caught on the ground",
        intro="Shoot down all the enemy's planes to win a battle, and score 1 point. The first "
        "side to 3 points wins the match.",
        task="Watch a scramble in which Red is unlucky.",
        dice=["tails", *cards("KS 4H QC 9D JS")],
        steps=(("scramble", "Black has three planes up before Red has any."),),
        why="That ends the battle at once, and scores double: 2 points.",
    ),
    Challenge(
        _at(position("KH 4D AH", "KS 9S 3C, QC 7C 6S, JS 2S 5C")),
        name="ww2.seats",
        rules=("W1", "W5"),
        title="Take your seats",
        intro="The other cards are airmen: 2 is the weakest, and an ace is above a 10.\n\n"
        "Each plane gets two airmen from its own side's deck, as pilot and crew, either way "
        "round. Picture cards drawn now are discarded, and an empty deck is remade from its "
        "discards. A plane's risk is its chance of falling to one attack.",
        task="Make the ace your pilot, then go into battle. Does your risk change?",
        right=_ace_as_pilot,
        solution=("swap KH",),
        show_odds=True,
    ),
    Challenge(
        _at(position(_RED, "KS 9S 3C, QC 7C 6S")),
        name="ww2.attackers",
        rules=("W6", "W7", "W8"),
        title="Who attacks?",
        intro="The planes in the air never attack. They are the targets. Attackers come from the "
        "deck.",
        task="Watch the first two attacks.",
        dice=cards("5S 8D JC KD 9H 4S QS 10C 7D"),
        steps=(
            (
                "keep",
                "Every card but the planes and their airmen is shuffled into one deck, discards "
                "too. Cards are turned up one at a time: the 5♠ and 8♦ are discarded, and then "
                "comes the J♣. A picture card is an attacker for the side of its colour.",
            ),
            (
                "",
                "An attacker draws two airmen of any colour, and discards any picture card on the "
                "way. This one has the 9♥ and the 4♠. Black may aim at any of Red's planes.",
            ),
            (
                "attack KH 9H",
                "Pilot meets pilot, and crew meets crew. A higher card is a hit. The 9 beats the "
                "8, but the 4 loses to the 6. One hit does no harm, and is not carried over.",
            ),
            (
                "attack KH 10C",
                "The next picture card is black too, so Black attacks again. This time both "
                "cards are higher. Two hits in one attack shoot a plane down.",
            ),
        ),
        why="An attacker makes one attack, and cannot be shot at.",
    ),
    Challenge(
        _at(position(_RED, "KS 9S 2C, QC 8C 5S, JS 7S 7C", "JH 9H 6C")),
        name="ww2.hits",
        rules=("W8",),
        title="Two hits",
        intro="Your attacker is in the middle. Its pilot must be higher than the target's pilot, "
        "and its crew higher than the target's crew. Equal cards are a miss.",
        task="Click a plane to aim at it, and fire. Shoot one down.",
        right=_kills("Both cards are higher.", "Both of your cards must be higher."),
        solution=("attack QC 9H",),
    ),
    Challenge(
        _at(position(_RED, "KS 9S 3C, QC 6C 6S", "JH 4H 10D")),
        name="ww2.swap",
        rules=("W7",),
        title="Change places",
        intro="An attacker's two airmen may sit either way round. You choose after you have seen "
        "them, and the targets.",
        task="Shoot a plane down.",
        right=_kills(
            "With the 10 as pilot, 10 beats 9 and 4 beats 3.",
            "Your 4 has to beat somebody. Which enemy card is low enough, and in which seat?",
        ),
        solution=("attack KS 10D",),
    ),
    Challenge(
        _at(position(_RED, "KS 10S 7C, QC AC 5S, JS 8S 9C", "JH AD 7H")),
        name="ww2.aces",
        rules=("W9",),
        title="Aces",
        intro="No card is higher than an ace. If equal aces missed, a plane with an ace could "
        "never fall. So there is one exception: an attacking ace beats every card, even another "
        "ace, as pilot or as crew. Nothing else beats an ace.",
        task="You have drawn an ace and a 7. Shoot a plane down.",
        right=_kills(
            "Your ace beats their ace, which is the one tie that hits, and your 7 beats the 5.",
            "Your ace hits anybody, but your 7 must beat a card too.",
        ),
        solution=("attack QC AD",),
    ),
    Challenge(
        _at(position(_RED, "KS 4S 2C, QC 10C 9S", "JH 9H 6C", deck="2H JD 7S 3S QH 5C")),
        name="ww2.deck",
        rules=("W10",),
        title="The shrinking deck",
        intro="Used cards do not go back into the deck until it is empty. Only six are left in "
        "this one, and the chart of airmen shows their ranks.",
        task="Watch it run out.",
        dice=cards("2H JD 7S 3S QH 5C 9D"),
        steps=(
            (
                "attack KS 9H",
                "After an attack, the attacker and its two airmen are discarded. So is a plane "
                "that is shot down, with its pilot and crew.",
            ),
            (
                "attack QC 7S",
                "The J♦ misses. Then the Q♥ turns up and draws the 5♣, the deck's last card. It "
                "needs one more, so all the discards are shuffled into a new deck.",
            ),
            ("attack QC 9D", "It draws the 9♦ from the new deck, and its attack goes ahead."),
        ),
        why="Every card that goes changes each plane's risk.",
    ),
    Challenge(
        _at(position(_RED, "KS 4S 2C, QC 10C 9S, JS 7S 5C", "JH AD 10H")),
        name="ww2.choose",
        rules=("W7", "W8"),
        title="Pick your target",
        intro="To win the battle you must shoot down every enemy plane in the end.",
        task="These cards can shoot down any of the three. Which should go now?",
        right=_toughest,
        solution=("attack QC AD",),
        show_odds=True,
    ),
    Challenge(
        _at(before_the_scramble()),
        name="ww2.four_aces",
        rules=("W5", "W11"),
        title="Four aces",
        intro="If all four aces are dealt to planes, as pilots or as crew, no attacker can draw "
        "one.",
        task="Watch the crews being dealt after this scramble.",
        dice=[
            "heads",
            *cards("KH KS QD 3C JH"),
            *cards("AH KD 5D 6H AD 7D 2H AS AC"),
            *cards("9H 4D 8D 3H 6D 10H 7S 5C"),
        ],
        steps=(
            (
                "scramble",
                "Red was dealt the A♥ and A♦, and Black the A♠ and A♣. So each side gathered up "
                "all its cards but its planes in the air, shuffled, and dealt new crews.",
            ),
        ),
        why="Nobody scores, and the battle goes on with the new crews.",
    ),
    Challenge(
        _at(position("KH AH AD", "KS AS 10S, QS 2S 3S", "JH 9H 8H")),
        name="ww2.deadlock",
        rules=("W12",),
        title="Deadlock",
        intro="Three aces are sitting in planes here. Beating either king would take two aces, and "
        "only one is left to draw.",
        task="Watch what happens when the Q♠ falls.",
        steps=(
            (
                "attack QS 9H",
                "Now no plane on either side could be beaten by any two cards that are not "
                "seated. That is a deadlock, so the crews are dealt again, as for four aces.",
            ),
        ),
        why="Planes that were shot down stay down.",
    ),
    Challenge(
        _at(replace(position(_RED, "QC 5C 8S", "JH 9H 6C"), score=(2, 2), number=5)),
        name="ww2.win",
        rules=("W13",),
        title="The last plane",
        intro="Shoot down the last enemy plane, and you win the battle and 1 point. Then the "
        "sides sort the pack into red and black again, and scramble for the next battle, until "
        "one has 3 points.",
        task="The score is 2 all. Win the match.",
        right=_kills("That is your third point.", "One hit is not enough. Look at both seats."),
        solution=("attack QC 6C",),
    ),
)

"""The first part of the tutorial: a battle of fighters, S1 to S13."""

from dogfight_nb.kit.teaching import Challenge

from ...rules.experiments import SHOT
from .positions import BLUE, RED, RED_MATCHES_ONCE, after, best_by_odds, safest

_DUEL = ("H H", (RED, "cards 1 HD"), (BLUE, "cards 1 HD"), *RED_MATCHES_ONCE)

CHALLENGES = (
    Challenge(
        after("H H", (RED, "cards 1 HC"), (BLUE, "cards 1 CS flip C"), planes=1),
        name="squadron.follow",
        rules=("S1", "S5"),
        title="Stay on the tail",
        intro="Each plane holds two secret cards, and a suit says how it flies: ♥ climbs, ♦ dives, "
        "♣ peels left and ♠ peels right.\n\nThe plane in front is tailed, and flips a card first. "
        "The pursuer, tailing it, must fly the same way to keep up.",
        task="You are Red, the pursuer. Flip the card that keeps you on Blue's tail.",
        right=["follow 1 C"],
        why="The same suit is a match. Each plane may flip either of its cards first. Now both "
        "flip their second card.",
        hint="That is another suit, so Blue got away. Which way did Blue fly?",
    ),
    Challenge(
        after("H T", (RED, "cards 1 HS"), (BLUE, "cards 1 HD"), planes=1),
        name="squadron.swap",
        rules=("S5", "S7"),
        title="Get behind Blue",
        intro="Now Blue is on your tail. It needs to match both of your cards to get a shot.",
        task="See what happens when it cannot.",
        steps=[
            (RED, "flip H", "The tailed plane always flips first. You climb."),
            (BLUE, "follow 1 H", "Blue sees your ♥, and picks its own. A match, so flip again."),
            (RED, "flip S", "You peel right with your last card."),
            (BLUE, "follow 1 D", "Blue has only ♦. You shake it off, and loop onto its tail."),
        ],
        why="Different suits, on either flip, swap the two planes. That pair is then done. Once "
        "every pair has flown, the round is over, and all planes get new cards for the next.",
    ),
    Challenge(
        after(
            "H H",
            (RED, "cards 1 HD cards 2 CS"),
            (BLUE, "cards 1 HD"),
            *RED_MATCHES_ONCE,
            planes=(2, 1),
        ),
        name="squadron.cut",
        rules=("S7", "S8", "S9"),
        title="Take the shot",
        intro="Two matches earn a shot, which is settled by a cut: shuffle a second, full deck, "
        "and each side draws one card from it.\n\nIf both are numbers, 2 to 10, the shooter needs "
        "the higher one.",
        task="You have matched Blue's first card. Earn the shot, and watch the cut.",
        dice=["9S", "4D"],
        right=["follow 1 D"],
        why="Your 9 beats Blue's 4, so Blue 1 is shot down. That counts as a kill for you.",
        hint="That suit does not match Blue's second card, so there is no shot.",
    ),
    Challenge(
        after(*_DUEL, planes=1),
        name="squadron.miss",
        rules=("S9", "S12"),
        title="A miss",
        intro="You are about to make your second match, and fire.",
        task="What if both sides cut the same number?",
        dice=["7H", "7C"],
        steps=[(RED, "follow 1 D", "7 against 7. An equal or a lower number is a miss.")],
        why="Nobody falls, and the planes do not swap. You start the next round still on Blue's "
        "tail.",
    ),
    Challenge(
        after(
            "H T H",
            (RED, "cards 1 HD cards 2 HD"),
            (BLUE, "cards 1 HD cards 2 HD"),
            *((RED, "flip H"), (BLUE, "follow 1 H"), (RED, "flip D")),
        ),
        name="squadron.pictures",
        rules=("S10", "S13"),
        title="Picture cards",
        intro="A jack, queen or king is a picture. Cut one, and the other side's plane is shot "
        "down, whichever of you was shooting.",
        task="Blue 1 is about to fire at Red 1. Watch two cuts.",
        seat=RED,
        dice=["10C", "JD", "KH", "QS"],
        steps=[
            (BLUE, "follow 1 D", "Blue cuts a 10, but your jack brings down the shooter!"),
            (BLUE, "flip H", "On to the other pair. Blue 2 climbs."),
            (RED, "follow 2 H", "Red 2 matches."),
            (BLUE, "flip D", "Blue 2 dives."),
            (RED, "follow 2 D", "Red 2 fires. Two pictures bring both planes down."),
        ],
        why="Every plane that falls is a kill for the other side. Only Red has a plane left, so "
        "Red wins.",
    ),
    Challenge(
        after(*_DUEL, planes=1),
        name="squadron.ace",
        rules=("S11",),
        title="Aces",
        intro="An ace is neither high nor low. Cut one, as the shooter or as the target, and a new "
        "fighter plane joins your side next round.",
        task="You are about to fire.",
        dice=["AS", "2D"],
        steps=[(RED, "follow 1 D", "An ace against a number is a miss. But here comes Red 2.")],
        why="Red 2 is free: it is neither tailing nor tailed.",
    ),
    Challenge(
        after(*_DUEL, planes=1),
        name="squadron.win",
        rules=("S11", "S13"),
        title="Winning",
        intro="A side with no plane flying at the end of a round loses. If neither side has one, "
        "it is a draw.\n\nFor a shorter game, agree to stop after so many rounds or kills. More "
        "kills then win, and equal kills draw.",
        task="Can an ace save Blue's last plane?",
        dice=["KS", "AD"],
        steps=[(RED, "follow 1 D", "Both cards count: your king hits, and Blue's ace calls help.")],
        why="But the help is due next round, and Blue has nothing flying at the end of this one. "
        "Red wins.",
    ),
    Challenge(
        after(
            "H H T",
            (RED, "cards 1 CC cards 2 HD cards 3 SS cards 4 SS"),
            (BLUE, "cards 1 HD cards 2 HD"),
            *((RED, "flip H"), (BLUE, "follow 2 H"), (RED, "flip D")),
            planes=(4, 2),
        ),
        name="squadron.pairing",
        rules=("S2", "S12"),
        title="Pairing off",
        intro="Planes are numbered, and all start free. As each round begins, the first too, free "
        "fighters pair off with free enemy fighters, lowest numbers first. For each new pair, toss "
        "a coin to see who tails.",
        task="Red 3 and Red 4 found no enemy to pair with. Watch them.",
        seat=RED,
        dice=["10C", "3D", "heads"],
        steps=[
            (BLUE, "follow 2 D", "Blue 2 shoots down Red 2. The survivor of a pair is free."),
            (BLUE, "flip H", "The other pair flies. Blue 1 climbs."),
            (
                RED,
                "follow 1 C",
                "Blue 1 gets away, and a new round begins. Blue 2 pairs with Red 3, your lowest "
                "free number, and the coin puts Red 3 behind.",
            ),
        ],
        why="Red 4 has nobody to pair with, so it stays free. Start a game with two planes a side, "
        "or up to four.",
    ),
    Challenge(
        after("H T T H", planes=3),
        name="squadron.round",
        rules=("S3", "S4"),
        title="A whole round",
        intro="A round has three parts: pair off, choose cards, then fly each pair once.\n\nOne "
        "side takes its tailed planes first, and then the other. A coin says which side starts the "
        "first round. After that they take turns to start.",
        task="Here the coin chose Red. Red 1 and Red 2 are tailed.",
        steps=[
            (
                "",
                "On a real table you need two decks: one to pick suits from, and one for cuts. "
                "Mark each plane with a coin: heads up if it is tailing, tails up if it is tailed, "
                "and none if it is free. Its cards will lie opposite its enemy's.",
            ),
            (
                RED,
                "cards 1 HD cards 2 CC cards 3 HS",
                "Give every plane two cards, face down. Pick any suits you like, even the same one "
                "twice: they never run out, and their numbers do not matter.",
            ),
            (
                BLUE,
                "cards 1 CS cards 2 HD cards 3 DD",
                "Blue does the same, in secret. Nobody may change a card during the round.",
            ),
            (RED, "evade 2 flip C", "You take your tailed planes in any order. Red 2 goes first."),
            (BLUE, "follow 2 H", "No match. Blue 2 is tailed now, but this pair is done."),
            (RED, "flip H", "Your other tailed plane, Red 1, climbs."),
            (BLUE, "follow 1 C flip D", "No match. Now for Blue's tailed plane: Blue 3 dives."),
            (RED, "follow 3 H", "No match. Every pair has flown once, so the round is over."),
        ],
        why="In round 2 all cards are chosen afresh, and Blue's tailed planes go first.",
    ),
    Challenge(
        after("H H", (RED, "cards 1 HD cards 2 CS"), (BLUE, "cards 1 HS flip S"), planes=(2, 1)),
        name="squadron.take_over",
        rules=("S6",),
        title="Call in a wingman",
        intro="A free plane, or wingman, may answer a flip in place of the pursuer, on either "
        "flip. It takes over the chase, and the plane that it replaces is free.\n\nEach card can "
        "be flipped once a round, and a pursuer with none left is shaken off. A tailed plane gets "
        "no such help.",
        task="Keep up the chase.",
        right=["follow 2 S"],
        why="Red 2 takes over. Red 1 is free now, so its ♥ and ♦ can still answer the next flip. "
        "Any two matches earn the shot, even from different planes.",
        hint="That suit does not match, so Blue gets away. Look at all four of your cards.",
    ),
    Challenge(
        after("H H", (RED, "cards 1 HD"), planes=(2, 1)),
        name="squadron.cover",
        rules=("S3", "S6"),
        title="Cover every move",
        intro="Free planes get cards too. When you are chasing, what counts is all that the "
        "pursuer and the free planes hold between them.",
        task="Red 1 holds ♥♦, and Blue picks each suit at random. Give Red 2 the cards that make "
        "a shot most likely.",
        right=best_by_odds(
            lambda odds: odds.probability(SHOT),
            lambda chance: f"you a shot with chance {chance}",
            why="With one card of each suit, Blue gets away only when Blue flips the same suit "
            "twice.",
            hint="Which flips can Red 1 not answer?",
        ),
        solution=["cards 2 CS"],
    ),
    Challenge(
        after("H T", planes=1),
        name="squadron.dodge",
        rules=("S3", "S5"),
        title="Hard to guess",
        intro="One against one, the pursuer shoots only if it holds the same two suits as you. "
        "Their order does not matter.\n\n(For a harder game, agree that fighters must flip their "
        "cards in the order that they were laid.)",
        task="Blue is on your tail, and picks each of its suits at random. Choose the safest "
        "cards.",
        right=safest(
            why="Blue can pick ♥♦ in two ways, ♥ first or ♦ first, but ♥♥ in only one.",
            hint="In how many orders could Blue pick your two suits?",
        ),
        solution=["cards 1 HH"],
    ),
)

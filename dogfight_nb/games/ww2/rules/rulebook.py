"""The rules of WW2 Dogfight in words."""

from dogfight_nb.kit import Paragraph, Rulebook

RULEBOOK = Rulebook(
    "Scramble your planes and deal their crews. Beat both pilot and crew to shoot one down.",
    "WW2 Dogfight was designed by gameleaper.",
    (
        Paragraph(
            "W1",
            "The cards",
            "Red owns the hearts and diamonds, and Black the clubs and spades. Picture cards are "
            "planes: kings are fighters, queens bombers and jacks fighter-bombers, and all play "
            "alike. The other cards are airmen. A 2 is the weakest, and an ace ranks above a 10.",
        ),
        Paragraph(
            "W2",
            "The scramble",
            "Each battle starts with both sides shuffling their own 26 cards. They take turns to "
            "flip one. A picture card takes off.",
            "Any other card is discarded, and a coin decides who flips first in each battle. The "
            "original says neither, and flipping first is an advantage.",
        ),
        Paragraph(
            "W3",
            "Three planes up",
            "The scramble stops as soon as one side has three planes. The other side must make "
            "do with what it has.",
        ),
        Paragraph(
            "W4",
            "Caught on the ground",
            "If the other side has no plane at all, the battle is over at once, and the side "
            "with three scores 2 points.",
        ),
        Paragraph(
            "W5",
            "Pilots and crews",
            "For each of your planes, draw two airmen from your own deck, discarding pictures. "
            "One is the pilot and one the crew, whichever way round you like.",
            "A deck that runs out is remade from its discards. The original does not say, and a "
            "long scramble can leave too few cards.",
        ),
        Paragraph(
            "W6",
            "Attackers",
            "Shuffle every card that is not in play into one deck, and turn them over one at a "
            "time. A picture card is an attacker for the side of its colour.",
            "Other cards are discarded. The original also speaks of taking turns to attack, so "
            "that is an option: any picture then attacks for the side whose turn it is. The side "
            "with fewer planes starts, and a re-deal does not change whose turn it is.",
        ),
        Paragraph(
            "W7",
            "The attack",
            "The attacker draws two airmen of any colour, discarding pictures. Its side then "
            "picks an enemy plane to attack.",
            "The two cards sit either way round, as they do in every other plane. The original "
            "is silent here. An option makes the first card drawn the pilot, in all planes.",
        ),
        Paragraph(
            "W8",
            "Hits",
            "Compare pilot with pilot, and crew with crew. Each higher card scores a hit, and a "
            "tie misses. Two hits in one attack shoot the plane down. One hit does nothing.",
        ),
        Paragraph(
            "W9",
            "Aces",
            "Only an ace can beat an ace.",
            "An attacking ace does beat an ace, as pilot or as crew, although other ties miss. "
            "The original mentions only pilots.",
        ),
        Paragraph(
            "W10",
            "The shrinking deck",
            "After an attack, the attacker and its two cards are discarded, and so are a downed "
            "plane and its two. When a card is needed and the deck is empty, even in the middle "
            "of an attack, every card that is not in play is reshuffled.",
            "Used cards wait for that reshuffle. The original puts them under the deck, but then "
            "the deck could hardly run out as it says.",
        ),
        Paragraph(
            "W11",
            "Four aces",
            "If all four aces are seated, each side gathers up its cards, leaves its planes in "
            "the air, and deals the crews again.",
            "Any seats count, not only the pilots': either way, no ace is left to attack with.",
        ),
        Paragraph(
            "W12",
            "Deadlock",
            "The crews are also dealt again whenever no plane on either side can be beaten by "
            "two cards that are not seated. Planes that have been shot down stay down.",
            "This whole rule is ours. Without it, two aces against an ace and a 10 would fight "
            "for ever: each kill needs two aces, and only one is left.",
        ),
        Paragraph(
            "W13",
            "Winning",
            "A side that loses its last plane loses the battle. Battles are fought until one "
            "side has 3 points and wins the match.",
            "A battle scores 1 point. The original gives only the 2 points of W4, and calls "
            "them a double loss.",
        ),
    ),
)

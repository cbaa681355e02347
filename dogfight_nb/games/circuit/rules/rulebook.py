"""The rules of Dogfight Circuit in words."""

from dogfight_nb.kit import Paragraph, Rulebook

RULEBOOK = Rulebook(
    "Two biplanes chase each other round a loop. Pick a card in secret, and get on their tail.",
    "The designer of Dogfight Circuit is unknown. It is a playing-card version of the board "
    "game Dogfight!.",
    (
        Paragraph(
            "C1",
            "The cards and the track",
            "Richthofen flies the A♥ and Coppens the A♠. Nines to kings only mark the track and "
            "the damage. You play with the other thirty cards: 2 to 8 in each suit, A♦ and A♣. "
            "The planes start opposite each other on a loop of eight spaces.",
            "Aces count 1. Inner space A lies between 1 and the halfway space, and B between the "
            "space after that and 0. The original's diagrams are lost, and it gives aces no value.",
        ),
        Paragraph(
            "C2",
            "The deal",
            "The red cards are shared out, and then the black. Each pilot shuffles their fifteen "
            "cards into a draw pile.",
            "Richthofen gets 8 red and 7 black, Coppens 7 red and 8 black, because fifteen cards "
            "do not split evenly.",
        ),
        Paragraph(
            "C3",
            "A round",
            "Draw until you hold six cards, and choose one in secret. Both cards are then shown "
            "and discarded face up.",
            "The original also says to draw two cards, which would break its own hand limit. "
            "The limit wins.",
        ),
        Paragraph(
            "C4",
            "Flying",
            "Both planes fly anticlockwise round the track.",
            "A plane moves as many spaces as its card's value. Planes may pass each other and "
            "share a space. The original takes this for granted.",
        ),
        Paragraph(
            "C5",
            "Tight turns",
            "A diamond or a club must cut across the middle in a tight turn. "
            "A heart or a spade never does.",
            "You turn at the first junction that you move on from, even the one you start on, and "
            "only once in a move. An inner space costs one step. If you pass no junction, you fly "
            "as usual. From an inner space you leave by its exit whatever the suit, and that is "
            "not this move's turn. The original showed all this in a lost diagram.",
        ),
        Paragraph(
            "C6",
            "Too fast to turn",
            "After a 6, 7 or 8, your next card makes no tight turn. It still moves you, "
            "and a diamond still fires.",
        ),
        Paragraph(
            "C7",
            "Firing",
            "When both planes have moved, each red card fires forward along the outer track. An "
            "enemy one space ahead takes 2 damage, and two spaces ahead 1. One on your own space "
            "takes none. A plane on an inner space cannot fire or be hit.",
        ),
        Paragraph(
            "C8",
            "The reshuffle",
            "When a card is needed and the draw piles are empty, each pilot shuffles their "
            "discards and hands them to the other as a new draw pile. You keep your hand.",
            "The original speaks of empty discard piles where it must mean draw piles. Elsewhere "
            "it has you keep your own pile: switch off swapping to play that way.",
        ),
        Paragraph(
            "C9",
            "A clean slate",
            "After a reshuffle, C6 and C10 do not apply to your next card.",
            "All history is wiped. The original lists cards here that fit neither rule.",
        ),
        Paragraph(
            "C10",
            "Stalling",
            "After a 2 or a 3 you must play a higher card than that one. If you hold none after "
            "drawing, you stall and lose.",
            "If both stall at once, it is a draw. The original does not say.",
        ),
        Paragraph("C11", "Winning", "A plane with 7 damage is shot down, and its pilot loses."),
    ),
)

"""The rules of ACES in words."""

from dogfight_nb.kit import Paragraph, Rulebook

RULEBOOK = Rulebook(
    "Roll two dice, then fly or fire. Line up a shot without sitting in anyone's sights.",
    "ACES was designed by the author of the On the Table blog.",
    (
        Paragraph(
            "A1",
            "The sky",
            "Red and Blue fight over a rectangle of squares. A letter and a number name each "
            "square. Red's edge is row 1, and north points towards Blue.",
            "The sky is 6 by 10 with three planes a side, and you can change both. "
            "The original gives no size and no number of planes.",
        ),
        Paragraph(
            "A2",
            "Deploying",
            "Put your planes on your own short edge, one to a square, facing any way you like.",
            "The sides take turns to place one plane, Red first. The original gives no order, "
            "and this way neither side sees the other's whole line first.",
        ),
        Paragraph(
            "A3",
            "Who starts",
            "Both sides roll one die. The higher roll takes the first turn.",
            "Equal rolls are rolled again. The original does not mention ties.",
        ),
        Paragraph(
            "A4",
            "A turn",
            "Roll two dice and add them. That is your distance for this turn. "
            "Then either move one plane or shoot with one plane. You cannot do both.",
        ),
        Paragraph(
            "A5",
            "Moving",
            "Fly from square to neighbouring square, taking no more steps than your distance. "
            "Then point the plane in any direction.",
            "There are eight directions, or four with diagonals off. A path may bend but cannot "
            "enter a square that holds a plane. A plane may stay put and only turn. The original "
            "allows any direction and says no more.",
        ),
        Paragraph(
            "A6",
            "Taking aim",
            "Guns fire straight ahead. The next square is range 1. You may shoot at an enemy "
            "whose range is no more than your distance.",
            "The first plane in the line stops the shot, so a friend blocks it. You cannot shoot "
            "without a target in range. The original does not cover planes in the way.",
        ),
        Paragraph(
            "A7",
            "The shot",
            "Roll one die. A 4, 5 or 6 shoots the target down, and anything less misses. "
            "An option changes the lowest roll that hits.",
        ),
        Paragraph("A8", "Winning", "Shoot down every enemy plane and you win."),
        Paragraph(
            "A9",
            "A quiet sky",
            "After 50 turns in a row without a shot, the side with more planes wins. Equal "
            "numbers draw. Each player's turn counts as one, and a miss counts as a shot.",
            "The whole rule is ours. Nobody can move and shoot in one turn, so without it "
            "a lone plane could dodge almost for ever.",
        ),
    ),
)

"""Part 3 of the tutorial: pilots' careers, and the winner."""

from functools import partial

from dogfight_nb.kit.teaching import Challenge

from ...rules.moves import EditPilot, Result
from .positions import MIGS, SABRES, SEVEN, after, muster, sweep

_DOWN = {"condition": "destroyed"}
_PLACED = ("place 2310 N 6", "place 2320 S 6")
_BRIEFED = (*sweep(4, 4), *_PLACED)
_SAFE = _DOWN | {"fate": "returned"}

CHALLENGES = (
    Challenge(
        partial(
            after, muster(SABRES, MIGS), (3, 5, 1, 3), SEVEN * 4, (5, 2), "bring 4", "bring 4",
            "height high", *_PLACED, (1, 2),
        ),
        name="korea.learners",
        title="Who stays in the fight?",
        rules=("K2", "K12"),
        intro="A campaign is a run of missions. Named pilots learn from them: 1 experience for a "
        "mission with at least one hit, and 1 more for each kill.\n\nGuest pilots fly once, and "
        "gain nothing.",
        task="One jet has engine trouble. Keep everyone who could learn, and the best of the rest.",
        right=("abort U4",),
        wrong={"abort U3": "He is a guest, but he shoots better than the other guest."},
        hint="He is a named pilot, and cannot gain experience at home.",
        why="A Green guest adds nothing to his dice, and has no career to build.",
    ),
    Challenge(
        partial(after, *_BRIEFED),
        name="korea.experience",
        title="Getting better",
        rules=("K2",),
        intro="A new named pilot starts with 6 experience, so he is Skilled. At 12 he is a "
        "Veteran. At 24 he is an Expert, and only then flies with an Ace's skill.\n\nFalcon has "
        "10, and 3 kills. Comet has 6.",
        task="Watch a good day's result come in.",
        steps=(
            (Result({"Falcon": {"hits": 3, "kills": 2}, "Comet": {"hits": 2}, "C3": _DOWN,
                     "C4": _DOWN}),
             "Comet hit twice, with no kill. A mission counts only once, so he gains 1."),
            ("", "Falcon gains 1 for hitting, and 2 for his two kills. With 13 he is a Veteran."),
            ("", "He now has five kills, which makes him an ace on paper. That is an honour, and "
             "adds nothing to his dice."),
        ),
    ),
    Challenge(
        partial(after, *_BRIEFED),
        name="korea.survive",
        title="Shot down",
        rules=("K5",),
        intro="A named pilot who is shot down rolls two dice plus his skill bonus. He adds 1 in a "
        "sector beside his own long edge.\n\nOn 7 or more he returns. On 6 he is a prisoner (POW), "
        "on 5 missing (MIA), and otherwise lost (KIA).",
        task="Watch two Skilled pilots roll the same dice.",
        dice=(2, 3, 2, 3),
        steps=(
            (Result({"Falcon": _DOWN | {"sector": "D"}, "Comet": _DOWN | {"sector": "C"},
                     "C3": {"kills": 2}}),
             "Falcon fell in D, beside his own edge: 5 + 1 + 1 is 7, and he returns. Comet fell "
             "in C: 5 + 1 is 6, and he is a prisoner."),
            ("", "Comet stays in the records. A new named pilot, with 6 experience, takes his "
             "place before the next mission. Lost planes are always replaced."),
        ),
        show_odds=True,
    ),
    Challenge(
        after,
        name="korea.roster",
        title="The roster",
        rules=("K1", "K3"),
        intro="The roster lists the named pilots. A campaign player has up to four, and brings "
        "his own flight, with at least one of them in it.\n\nA guest player has none. He borrows "
        "a spare flight, with guest pilots.",
        task="Watch Blue fill his four places.",
        dice=SEVEN * 12,
        steps=(
            (EditPilot({"name": "Tern", "player": "Blue", "aircraft": "F-84"}), "Tern joins, in a "
             "Thunderjet. A named pilot flies one type for life. It may be any fighter or "
             "fighter-bomber, but never a bomber."),
            (EditPilot({"name": "Grach", "player": "Blue", "aircraft": "Yak-9"}), "A player may "
             "have pilots on both sides, though he flies for only one side in a mission. With "
             "Grach, Blue has his four."),
            (muster(SABRES | {"aircraft": "F-84"}, MIGS, SABRES | {"player": "Guest"}), "Blue "
             "brings Thunderjets. A named pilot flies whenever his player brings his type, so Tern "
             "flies, and Falcon rests. The guest player borrows some Sabres."),
        ),
    ),
    Challenge(
        partial(
            after, *_BRIEFED, Result({"Sokol": {"kills": 1}, "Falcon": _SAFE}), *_BRIEFED,
            missions=2,
        ),
        name="korea.winner",
        title="Winning the campaign",
        rules=("K13", "K14"),
        intro="Victory points add up from mission to mission. After the last one, the side with "
        "more wins, and equal points are a draw.\n\nThe usual campaign is a sweep and then a raid "
        "by each side. A club may fly on with no end.",
        task="Watch the last mission of a short campaign.",
        steps=(
            ("", "The United Nations have −4 points and the Communists 0. Each side has brought "
             "four fighters again, so each will pay 4."),
            (Result({"Comet": {"hits": 2, "kills": 1}, "C3": _DOWN,
                     "C4": {"condition": "damaged"}}),
             "One MiG shot down and one damaged score 5. That makes −3 against −4, and the United "
             "Nations win."),
        ),
    ),
)  # fmt: skip

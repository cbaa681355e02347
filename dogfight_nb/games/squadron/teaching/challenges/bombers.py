"""The second part of the tutorial: solitaire, S19 to S21, and bombers, S14 to S18."""

from dogfight_nb.kit.teaching import Challenge

from .positions import BLUE, RED, after, safest

CHALLENGES = (
    Challenge(
        after("H T", mode="solitaire", planes=1),
        name="squadron.deal",
        rules=("S19", "S20", "S21"),
        title="Playing alone",
        intro="In solitaire nobody plays Blue: its cards come from a deck of its own. It gets one "
        "plane more than you, up to 12.\n\nEach round, once the planes have paired off, shuffle "
        "that deck and deal each Blue plane its cards, face down. If it runs out, go on with a "
        "fresh one.",
        task="Blue 1 is on your tail, and Blue 2 is free.",
        dice=["2D", "3S", "5C", "3C", "8H"],
        steps=[
            (
                RED,
                "cards 1 CS",
                "Choose your cards as usual. Only then turn up the cards of Blue's free planes: "
                "Blue 2 has ♦ and ♠.",
            ),
            (
                RED,
                "flip C",
                "You peel left. No face-up card matches, so the pursuer flips its next face-down "
                "card. By luck it is a ♣.",
            ),
            (
                RED,
                "flip S",
                "A face-up card that matches is always used. Blue 2 takes over, fires, and misses.",
            ),
        ],
        why="Blue never chooses. Its tailed planes go in number order, and each flips its next "
        "card. If several face-up cards match, the pursuer's own comes first, and then the "
        "lowest-numbered plane's.",
    ),
    Challenge(
        after("H T 2H 3S", (RED, "cards 1 HD"), mode="solitaire", planes=1),
        name="squadron.solitaire",
        rules=("S20",),
        title="Which card first?",
        intro="You can see the cards of Blue's free plane, and it must take over whenever it can. "
        "Blue 1's face-down cards are flipped only while Blue 1 is the pursuer.",
        task="You hold ♥♦. One of them, flipped first, makes you safe. Which?",
        right=safest(
            why="Blue 2 must take over with its ♥, and then its ♠ cannot follow your ♦.",
            hint="Which plane would you rather have behind you for the second flip?",
        ),
        solution=["flip H"],
    ),
    Challenge(
        after(
            "H 2H 3D",
            (RED, "cards 1 HDC flip H"),
            mode="solitaire",
            planes=(0, 2),
            bombers=(1, 0),
        ),
        name="squadron.bomber",
        rules=("S14", "S15"),
        title="A card to spare",
        intro="A bomber is the big plane. It holds three cards, and flips at most two of them in a "
        "round, in any order.\n\nIt never tails a fighter, so it cannot take over the chase of "
        "one either.",
        task="Blue 2 has matched your bomber's first card, and its other card is face up. Get "
        "away.",
        right=["flip C"],
        why="Blue 2 cannot follow. A bomber that shakes off a fighter does not swap with it: both "
        "are free, until the bomber is chased again next round.",
        hint="Blue 2 was showing that suit, so it matches and shoots.",
    ),
    Challenge(
        after("H H", planes=(3, 1), bombers=(1, 2)),
        name="squadron.pounce",
        rules=("S16",),
        title="Chasing bombers",
        intro="Fighters pair off first. Each spare fighter may then pounce: it gets on the tail of "
        "a free enemy bomber, with no coin, lowest numbers first. It must if the enemy has no "
        "fighters.\n\nLast, free bombers pair off with each other, with a coin.",
        task="How many fighters should pounce? Get both Blue bombers into a chase, and your own "
        "bomber, Red 4, too.",
        dice=["heads"],
        right=["pounce 1"],
        why="Red 2 takes one bomber, and Red 4 pairs with the other. Red 3 stays free, to help in "
        "any chase. Two bombers chase and shoot just as fighters do. In solitaire, Blue always "
        "pounces.",
        wrong={
            "pounce 0": "Red 4 can pair with only one bomber, so the other stays free.",
            "pounce 2": "Your fighters took both bombers, and left none for Red 4.",
        },
    ),
    Challenge(
        after(
            "H H",
            (RED, "cards 1 HHH cards 2 CCC"),
            (BLUE, "cards 1 DDD flip D"),
            planes=0,
            bombers=(2, 1),
            targets="JQK",
            rounds=1,
        ),
        name="squadron.bombing_run",
        rules=("S17", "S18"),
        title="The bombing run",
        intro="Each side may have ground targets, laid out as picture cards. A jack (a lorry) is "
        "worth 1 point, a queen (a bridge) 2, and a king (a factory) 3.\n\nSuch a battle stops "
        "after three rounds, unless you agree on another number, or sooner if a side has no plane "
        "left.",
        task="This is the last flip of the last round.",
        dice=["9C", "4D", "6H", "6S", "10D", "2C"],
        steps=[
            (
                RED,
                "follow 1 H",
                "The fight is over. Each bomber still flying now attacks one target that its owner "
                "picks. The side that started the last round goes first.",
            ),
            (RED, "bomb Q", "Bomber and defender cut. Your 9 is higher: the bridge is destroyed."),
            (
                RED,
                "bomb K",
                "An equal or lower number misses. Pictures and aces do nothing here: put them "
                "aside, and draw again.",
            ),
            (BLUE, "bomb J", "Blue's bomber destroys a lorry. Red wins, by 2 points to 1."),
        ],
        why="With equal points, the only side still flying wins, or else the one with more kills. "
        "It is a draw if those are equal too, or if nobody is flying.",
    ),
    Challenge(
        after(
            "T H 9C 4D",
            (RED, "cards 1 HHH"),
            (BLUE, "cards 1 DDD flip D"),
            (RED, "follow 1 H"),
            (BLUE, "bomb Q"),
            planes=0,
            bombers=1,
            targets="JQK",
            rounds=1,
        ),
        name="squadron.bomb",
        rules=("S17",),
        title="Bombs away",
        intro="Every target is equally hard to hit. In solitaire, Blue's bombers always go for the "
        "most valuable one.",
        task="Blue has bombed already, and you have one bomber. Pick the only target that can win "
        "you the battle.",
        dice=["8S", "5H"],
        right=["bomb K"],
        why="The factory's 3 points beat Blue's 2.",
        hint="Even a hit does not put you ahead. How many points has Blue?",
    ),
)

"""The rules of Dogfight Squadron in words."""

from dogfight_nb.kit import Paragraph, Rulebook

_BATTLE = (
    Paragraph(
        "S1",
        "Manoeuvres",
        "Each suit is a manoeuvre. ♥ climbs, ♦ dives, ♣ peels left and ♠ peels right.",
    ),
    Paragraph(
        "S2",
        "Pairing off",
        "A plane is tailing an enemy, tailed by one, or free. When a round starts, free fighters"
        " pair off with free enemy fighters. The larger side's extra planes stay free.",
        "The lowest numbers pair first, and a coin says who tails. The original does not say how"
        " a chase begins.",
    ),
    Paragraph(
        "S3",
        "Choosing cards",
        "Both sides give each of their fighters two cards, in secret. They cannot be changed "
        "during the round.",
        "You pick any suits you like, afresh each round, and ranks do not count. The original "
        "has you choose cards but sets no limit on them.",
    ),
    Paragraph(
        "S4",
        "The order of play",
        "One side tries to shake off its pursuers, one plane at a time in any order. Then the "
        "other side does.",
        "A coin says who starts, and the sides then take turns to start. Each pair is resolved "
        "once a round, or two planes could swap places with no cards left.",
    ),
    Paragraph(
        "S5",
        "Flip and follow",
        "The tailed plane flips one of its cards. The pursuer sees it, and flips one in answer.",
        "Each may flip any card that it still has. The original can also be read as first card, "
        "then second: choose the fixed order of flipping to play that way.",
    ),
    Paragraph(
        "S6",
        "Taking over",
        "The pursuing side may answer with an unflipped card of one of its free planes instead.",
        "That plane takes over the chase. The one that it replaces is free, and keeps its "
        "unflipped cards. A card is used once a round, and a bomber takes over only the chase of"
        " a bomber. The original lets a free plane carry on the fight without saying what "
        "becomes of the other.",
    ),
    Paragraph(
        "S7",
        "Match or swap",
        "If the suits differ, the tailed plane gets away and is now the one tailing. That pair "
        "is done for the round. If they match, flip again. After two matches the pursuer shoots.",
        "A pursuer that took over with its last card has none for the second flip. Unless a free"
        " plane answers, it is shaken off. The original does not foresee this.",
    ),
    Paragraph(
        "S8",
        "The cut",
        "To settle a shot, each side draws one card from a second deck.",
        "Both come from one full deck of 52, shuffled for each shot. The original does not say "
        "when to shuffle.",
    ),
    Paragraph(
        "S9",
        "Numbers",
        "If both cards are from 2 to 10, the shooter needs the higher one to shoot the target "
        "down. An equal or lower card misses.",
    ),
    Paragraph(
        "S10",
        "Pictures",
        "Draw a jack, queen or king and the other side's plane is shot down, even if it was the "
        "one shooting. Two pictures bring both planes down.",
    ),
    Paragraph(
        "S11",
        "Aces",
        "Draw an ace and a new fighter joins your side next round, as a free plane.",
        "An ace has no rank, so against a number it is a miss. Against a picture both cards have"
        " their effect. The original keeps aces out of the high-low cut.",
    ),
    Paragraph(
        "S12",
        "After a shot",
        "A plane whose foe is shot down becomes free.",
        "After a miss the pursuer stays on the tail. The original does not say.",
    ),
    Paragraph(
        "S13",
        "Winning",
        "If you have no plane flying at the end of a round you lose, even if a new one was due. "
        "If neither side has one it is a draw. You can also agree to stop after some rounds or "
        "kills: the side with more kills then wins, and equal kills draw. Every plane that falls"
        " is a kill for the other side.",
    ),
)
_BOMBERS = (
    Paragraph(
        "S14",
        "A bomber's cards",
        "A bomber holds three cards, and plays at most two of them in a round. It picks them "
        "freely, even when the order of flipping is fixed.",
    ),
    Paragraph(
        "S15",
        "Bombers do not hunt",
        "A bomber never tails a fighter. When it shakes one off, both planes are free.",
    ),
    Paragraph(
        "S16",
        "Tailing a bomber",
        "Only a free fighter or a free bomber can get on a bomber's tail.",
        "Once the fighters have paired off, you may put each spare fighter on a free enemy "
        "bomber, with no coin. You must if the enemy has no fighters, or the battle might never "
        "end. Free bombers then pair off with each other, with a coin.",
    ),
    Paragraph(
        "S17",
        "Ground targets",
        "When the fight ends, each bomber that is still flying attacks a target of its owner's "
        "choice, one after another. A jack (a lorry) is worth 1 point, a queen (a bridge) 2 and a "
        "king (a factory) 3. In a single battle with targets, more points win, and S13 settles a"
        " tie.",
        "Such a battle lasts three rounds unless you set another number, since otherwise only "
        "the winner would have bombers left. The side that started the last round bombs first.",
    ),
    Paragraph(
        "S18",
        "Bombing",
        "The bomber and the defender cut. A higher card for the bomber destroys the target. An "
        "equal or lower card misses.",
        "Pictures and aces are put aside and drawn again, so only the 36 number cards count. The"
        " original leaves them out without saying how.",
    ),
)
_SOLITAIRE = (
    Paragraph(
        "S19",
        "Solitaire: the deal",
        "Blue's cards are dealt face down from a deck that is shuffled each round. You choose "
        "your cards as usual. Then the cards of Blue's free planes are turned up.",
    ),
    Paragraph(
        "S20",
        "Solitaire: how Blue flies",
        "When Blue pursues, it answers with a free plane's face-up card if one matches. "
        "Otherwise, and whenever it is tailed, it flips the plane's next card.",
        "Blue never chooses. It takes its planes in number order, always chases a bomber, and "
        "bombs the most valuable target. A plane that has taken over uses its own face-up match "
        "first. The original leaves such choices open.",
    ),
    Paragraph(
        "S21",
        "Solitaire: the odds against you",
        "Blue has one plane more than you, unless you give each side its own number.",
        "Blue starts with at most 12 planes, bombers included, so against 12 or more it gets "
        "no extra one. A deck that runs out is followed by a fresh one. The original sets no "
        "limit.",
    ),
)
_CAMPAIGN = (
    Paragraph(
        "S22",
        "Campaign: your air force",
        "Spend up to 25 points on at least one plane. A fighter costs 1 and a bomber 3. Each "
        "side defends ten targets: five jacks, three queens and two kings.",
        "Both sides buy in secret and then show, so that neither can answer the other's choice.",
    ),
    Paragraph(
        "S23",
        "Campaign: a wave",
        "Send any of the planes that you have left, and name up to four enemy targets that still"
        " stand.",
        "Both sides plan in secret, and each must send at least one plane, or the campaign might"
        " never end.",
    ),
    Paragraph(
        "S24",
        "Campaign: the battle",
        "Each wave is fought as a battle. Only bombers destroy targets, and only those that you "
        "named. Planes that survive go back to your air force.",
        "So do fighters that aces brought you, even one that was still due when your wave was "
        "wiped out. The original does not say.",
    ),
    Paragraph(
        "S25",
        "Campaign: winning the war",
        "The first side to destroy all ten enemy targets wins the war. If both do it in the same"
        " wave, S26 decides.",
        "When both do it in the same wave, nobody has won the war, so the penalties of S27 "
        "count. The original does not cover this.",
    ),
    Paragraph(
        "S26",
        "Campaign: counting up",
        "Otherwise the campaign ends when a side has no planes. Each side scores the targets "
        "that it destroyed, and the higher score wins.",
        "Equal scores go to the side that still has planes, and failing that are a draw. The "
        "original has no tie-break.",
    ),
    Paragraph(
        "S27",
        "Campaign: the penalty",
        "If nobody won the war, you lose 5 points for failing to destroy all the targets that "
        "you named. Naming none costs nothing.",
        "The penalty counts once for each wave that failed. The original can be read either way.",
    ),
)

RULEBOOK = Rulebook(
    "Pick two manoeuvres for each plane in secret. Match both of theirs, and you get a shot.",
    "Dogfight Squadron (version 7) was designed by Mark Ainsworth.",
    (*_BATTLE, *_BOMBERS, *_SOLITAIRE, *_CAMPAIGN),
)

"""The last part of the tutorial: the campaign, S22 to S27."""

from dogfight_nb import Distribution
from dogfight_nb.kit.teaching import Attempt, Challenge, Verdict

from ...rules.lines import force_words
from ...rules.moves import Buy
from ...rules.options import Force, SquadronOptions
from .positions import BLUE, RED, RED_MATCHES_ONCE, Happening, after, best_by_odds

_BOUGHT = ((RED, "buy 13 4"), (BLUE, "buy 16 3"))
_HIT, _MISS = "9C 4D", "4C 9D"


def _about_to_fire(bombers: int, named: str) -> list[Happening]:
    """A wave of one fighter each, in which Red's escorts some bombers."""
    cards = " ".join(f"cards {number} HHH" for number in range(2, 2 + bombers))
    return [
        *((RED, f"send 1 {bombers} name {named}"), (BLUE, "send 1 0 name none"), "H H"),
        *((RED, f"cards 1 HD {cards}"), (BLUE, "cards 1 HD"), *RED_MATCHES_ONCE),
    ]


def _raid(named: str, *cuts: str) -> list[Happening]:
    """Red clears the sky, and its bombers attack the named targets in turn, while cuts last."""
    bombs = [(RED, f"bomb {target}") for target in named[: len(cuts)]]
    return [*_about_to_fire(len(named), named), (RED, "follow 1 D"), _HIT, *bombs, *cuts]


def _spends_it_all(attempt: Attempt) -> Verdict:
    (move,) = attempt.actions
    assert isinstance(move, Buy)
    force = Force(move.fighters, move.bombers)
    bill = f"{force_words(force).capitalize()} cost {SquadronOptions().cost(*force)} points."
    if force == (13, 4):
        return Verdict(True, f"{bill} Both sides buy in secret, and then show.")
    return Verdict(False, f"{bill} Take exactly four bombers, and spend all 25.")


CHALLENGES = (
    Challenge(
        after(mode="campaign"),
        name="squadron.buy",
        rules=("S22",),
        title="Buy an air force",
        intro="A campaign is a war of many battles. Each side defends ten targets: five jacks, "
        "three queens and two kings.\n\nFirst spend up to 25 points on your air force, of at least "
        "one plane. A fighter costs 1 and a bomber 3, unless you agree on other prices.",
        task="Spend all 25 points on a force with exactly four bombers.",
        right=_spends_it_all,
        solution=["buy 13 4"],
    ),
    Challenge(
        after(*_BOUGHT, mode="campaign"),
        name="squadron.wave",
        rules=("S23", "S24"),
        title="Plan a wave",
        intro="Each battle of the campaign is called a wave. Both sides plan theirs in secret.",
        task="You have 13 fighters and 4 bombers.",
        dice=["heads", "heads"],
        steps=[
            (RED, "send 1 2", "Send any of your planes: at least one, and all if you like."),
            (
                RED,
                "name KQ",
                "Name up to four enemy targets that still stand: here a factory and a bridge. "
                "Your bombers may attack only these, and fighters never bomb.",
            ),
            (
                BLUE,
                "send 1 0 name none",
                "Blue sends one fighter and names nothing. Both plans are shown, and the planes "
                "pair off.",
            ),
        ],
        why="The wave is fought like any battle, until one side has no plane in the sky.",
    ),
    Challenge(
        after(*_BOUGHT, *_about_to_fire(2, "KQ"), mode="campaign"),
        name="squadron.penalty",
        rules=("S24", "S27"),
        title="Coming home",
        intro="A wave that leaves any named target standing costs a penalty of 5 points, once for "
        "that wave. Naming none costs nothing.",
        task="You named a factory and a bridge, and are about to fire at Blue's only plane.",
        dice=["KS", "AD", *_HIT.split(), *_MISS.split()],
        steps=[
            (RED, "follow 1 D", "Your king clears the sky, so your two bombers go in."),
            (RED, "bomb K", "A hit. The factory is worth 3, and stays destroyed."),
            (RED, "bomb Q", "A miss. The bridge stands, so your score is 3 − 5 = −2."),
        ],
        why="Survivors go home, and can fly again. So do fighters that aces brought: Blue lost "
        "one and gained one, and still has 16.",
    ),
    Challenge(
        after((RED, "buy 10 5"), (BLUE, "buy 16 3"), (RED, "send 10 5"), mode="campaign"),
        name="squadron.name",
        rules=("S23", "S27"),
        title="One target too many",
        intro="A bomber hits a little less than half the time, and several may try the same "
        "target in turn. Each extra target that you name is more points, and more risk of the "
        "penalty.",
        task="Suppose that all five of your bombers get through. Name the targets that score best "
        "on average.",
        right=best_by_odds(
            Distribution.mean,
            lambda mean: f"{float(mean):+.2f} on average".replace("-", "−"),
            why="Five bombers usually hit twice, but a third hit is too much to count on.",
            hint="How many hits can you count on, and what are they best spent on?",
        ),
        solution=["name KK"],
    ),
    Challenge(
        after(
            *_BOUGHT,
            *_raid("KKQQ", _HIT, _HIT, _HIT, _HIT),
            *_raid("QJJJ", _HIT, _HIT, _HIT, _MISS),
            *_raid("JJJ", _HIT, _HIT),
            mode="campaign",
        ),
        name="squadron.war",
        rules=("S25", "S27"),
        title="Winning the war",
        intro="The first side to destroy all ten enemy targets wins the war, whatever the score.",
        task="Blue has one lorry left, and you have one bomber still to attack.",
        dice=_HIT.split(),
        steps=[(RED, "bomb J", "A hit, and the war is won. Penalties no longer count.")],
        why="If both sides destroy their tenth target in the same wave, nobody has won the war, "
        "and the scores decide.",
    ),
    Challenge(
        after(
            *((RED, "buy 13 4"), (BLUE, "buy 3 0")),
            *_raid("KQ", _HIT, _MISS),
            *_raid("K", _HIT),
            *_about_to_fire(1, "Q"),
            mode="campaign",
        ),
        name="squadron.count",
        rules=("S26", "S27"),
        title="Counting up",
        intro="If nobody wins the war, the campaign ends when a side has no planes left, in the "
        "sky or at home. Each side adds up the targets that it destroyed, and takes off its "
        "penalties.",
        task="Blue is down to its last fighter.",
        dice=[*_HIT.split(), *_HIT.split()],
        steps=[
            (RED, "follow 1 D", "Blue's last plane falls. Your bomber still makes its attack."),
            (RED, "bomb Q", "A hit. Red has 3 + 3 + 2 points, less one penalty: 8 − 5 = 3."),
        ],
        why="The higher score wins, even for a side with no planes. Equal scores go to the side "
        "that has planes left, and are a draw if neither or both have.",
    ),
)

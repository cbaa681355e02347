"""The puzzles of Dogfight Squadron."""

from collections.abc import Sequence
from itertools import product
from typing import cast

from dogfight_nb.kit import SUITS, Chance, Scene, Seat, counted, listed
from dogfight_nb.kit.drawing import (
    CARD_WIDTH,
    INK,
    Markup,
    card_face,
    el,
    in_the_sky,
    join,
    moved,
    percent,
    plane,
    text,
)
from dogfight_nb.kit.teaching import PuzzleKind

from ..board.board import BOARD
from ..rules import chasing
from ..rules.experiments import BOMBING, DESTROYED, SHOT, gets_shot
from ..rules.lines import TARGET_NAMES, symbols
from ..rules.moves import Cards, Name
from ..rules.options import POINTS, SIDES
from ..rules.state import Plane

_BOMBERS = range(2, 5)  # few enough for a tree that can be drawn by hand


def _team(me: Seat, move: str) -> list[Plane]:
    """Give the planes of a chase, pursuer first, once one of them has been given these cards."""
    given = cast(Cards, move)
    sky = me.guess()
    holder = sky.plane(me.number, given.plane)
    holder.hand = given.suits
    return [] if holder.role == "tailed" else chasing.pursuers_around(sky, me.number, holder)


def _suits(suits: str) -> Markup:
    """Write suits in their colours."""
    coloured = (el("span", symbols(suit), class_=suit in "HD" and "df-risk") for suit in suits)
    return el("span.df-suits", coloured)


class CoverTheGaps(PuzzleKind):
    """The last plane of a team should hold the suits that its friends cannot match."""

    question = "Which of these cards give you the best chance of a shot?"
    variants = ({"planes": (2, 1)}, {"planes": (3, 2)}, {"planes": (3, 1)}, {"planes": (2, 3)})

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        if not isinstance(me.legal_actions[0], Cards):
            return []
        team = _team(me, me.legal_actions[0])
        is_last_to_choose = len(team) > 1 and all(plane.hand for plane in team)
        return me.legal_actions if is_last_to_choose else []

    def score(self, outcome: str) -> bool:
        return outcome == SHOT

    def givens(self, me: Seat) -> Markup:
        own = SIDES[me.number]
        enemy = SIDES[1 - me.number]
        choosing = cast(Cards, me.legal_actions[0])
        team = _team(me, choosing)
        friends = [plane for plane in team if plane.number != choosing.plane]
        return join(
            f"{own} {team[0].number} is on the tail of {enemy} {team[0].foe}. ",
            [(f"{own} {plane.number} holds ", _suits(plane.hand), ". ") for plane in friends],
            f"Choose for {own} {choosing.plane}.",
            el(
                "small",
                f"{enemy} flips two random suits, one at a time, and you must match both. "
                "Any of these planes may match either flip, but each card is used only once.",
            ),
        )

    def label(self, me: Seat, move: str) -> Markup:
        return _suits(cast(Cards, move).suits)

    def working(self, me: Seat, move: str) -> Markup:
        hands = tuple(plane.hand for plane in _team(me, move))
        flips = ["".join(pair) for pair in product(SUITS, repeat=2)]
        matched = [pair for pair in flips if gets_shot(pair, hands)]
        shown = join((", " if index else "", _suits(pair)) for index, pair in enumerate(matched))
        return join(f"You match {len(matched)} of the {len(flips)} pairs: ", shown)


class NameTheTargets(PuzzleKind):
    """More targets are worth more points, and make the penalty more likely."""

    question = "Which of these lists of targets scores the most, on average?"
    unit = "points"
    variants = tuple({"mode": "campaign", "penalty": penalty} for penalty in range(1, 7))
    longest_opening = 0

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        if not isinstance(me.legal_actions[0], Name):
            return []
        bombers = me.guess().sides[me.number].sent.bombers
        if bombers not in _BOMBERS:
            return []
        # One list of each length, so that the choice is between greed and caution.
        names = cast(Sequence[Name], me.legal_actions)
        by_length = ([name for name in names if len(name.targets) == n] for n in range(1, 5))
        return [rng.choose(lists) for lists in by_length if lists][: max(3, bombers)]

    def score(self, outcome: int) -> int:
        return outcome

    def givens(self, me: Seat) -> Markup:
        sky = me.guess()
        bombers = counted(sky.sides[me.number].sent.bombers, "bomber")
        return join(
            f"Suppose that your {bombers} get through. Each attacks the best target left on your "
            f"list, and destroys it with chance {BOMBING.exact()[DESTROYED]}. If any on the list "
            "is left standing, you lose ",
            el("b", counted(sky.options.penalty, "point")),
            ".",
        )

    def picture(self, scene: Scene, moves: Sequence[str]) -> Markup:
        assert scene.me
        seat = scene.me.number
        count = scene.me.guess().sides[seat].sent.bombers
        bomber = el("g", plane("bomber", BOARD.liveries[seat], 100), transform="rotate(180)")
        bombers = (moved(230 + 108 * (n - (count - 1) / 2), 76, bomber) for n in range(count))
        ground = el("path", d="M0 236Q120 206 240 230T460 220V360H0Z", fill="#8fbf6a")
        targets = (
            moved(
                110 + 120 * place,
                190,
                moved(-CARD_WIDTH / 2, 0, card_face(f"{rank}S")),
                text(0, 112, TARGET_NAMES[rank].capitalize(), 17, fill=INK),
                text(0, 136, counted(points, "point"), 19, fill=INK, font_weight=800),
            )
            for place, (rank, points) in enumerate(POINTS.items())
        )
        worth = listed((f"a {rank} scores {points}" for rank, points in POINTS.items()), "and")
        label = f"{counted(count, 'bomber')} over the targets: {worth}."
        return in_the_sky(460, 360, ground, bombers, targets, label=label)

    def label(self, me: Seat, move: str) -> str:
        return " + ".join(TARGET_NAMES[rank].capitalize() for rank in cast(Name, move).targets)

    def working(self, me: Seat, move: str) -> str:
        # Each hit scores more, so the scores in order are those of 0 hits, 1 hit, and so on.
        scores = sorted(self.experiment(me, move).exact().items())
        terms = (
            el(
                "span.df-term",
                f"{percent(chance, 1)} × {points} ".replace("-", "−"),
                el("i", f"({counted(hits, 'hit')})"),
            )
            for hits, (points, chance) in enumerate(scores)
        )
        return join((" + " if index else "", term) for index, term in enumerate(terms))


PUZZLES = (CoverTheGaps(), NameTheTargets())

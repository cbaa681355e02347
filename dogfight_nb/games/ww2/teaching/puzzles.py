"""The puzzles of WW2 Dogfight."""

from collections.abc import Sequence
from itertools import combinations

from dogfight_nb.games.ww2.board.board import BOARD
from dogfight_nb.games.ww2.rules import rules
from dogfight_nb.games.ww2.rules.state import AIRMEN, PLANE_KINDS, Battle
from dogfight_nb.games.ww2.rules.strikes import Strike, best_strikes
from dogfight_nb.kit import Card, Chance, Experiment, Scene, Seat
from dogfight_nb.kit.drawing import (
    CARD_WIDTH,
    GOLD,
    INK,
    Livery,
    Markup,
    card_face,
    card_row,
    el,
    in_the_sky,
    join,
    moved,
    plane,
    text,
)
from dogfight_nb.kit.teaching import LETTERS, PuzzleKind

BOTH = "two planes fall"
FEWER = "fewer fall"
_AIRMEN_LEFT = range(5, 13)  # few enough to count their pairs by hand


def _airmen_left(battle: Battle) -> list[Card]:
    return [card for card in AIRMEN if card in battle.deck.cards]


def _strike(battle: Battle, move: str) -> Strike:
    return next(option for option in best_strikes(battle) if option.move == move)


def _downs_another(battle: Battle, first: Strike, airmen: Sequence[Card]) -> bool:
    others = (plane for plane in battle.planes[1 - battle.turn] if plane.card != first.target)
    return any(rules.can_shoot_down(airmen, plane.airmen) for plane in others)


def _plane(card: Card, livery: Livery, span: int) -> Markup:
    return plane(PLANE_KINDS[card.rank], livery, span)


def _crew(airmen: Sequence[Card], y: int) -> Markup:
    return join(moved(-CARD_WIDTH - 2, y, card_face(airmen[0])), moved(2, y, card_face(airmen[1])))


class TwoInTwo(PuzzleKind):
    """When more than one plane can be shot down, it pays to leave the ones that the deck beats."""

    question = "Which target gives the best chance of two kills in two attacks?"
    variants = ({"points": 21},)
    longest_opening = 0

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        battle = me.guess()
        if len(_airmen_left(battle)) not in _AIRMEN_LEFT:
            return []
        strikes = best_strikes(battle)
        return (
            [option.move for option in strikes]
            if sum(option.kills for option in strikes) > 1
            else []
        )

    def experiment(self, me: Seat, move: str) -> Experiment:
        battle = me.guess()
        first = _strike(battle, move)

        def next_attack(chance: Chance) -> str:
            deck = _airmen_left(battle)
            airmen = [chance.draw(deck, f"the {order} airman") for order in ("first", "second")]
            return BOTH if first.kills and _downs_another(battle, first, airmen) else FEWER

        question = f"If you attack {first.target.symbol} now, do two planes fall in two attacks?"
        assumption = "Your next attacker draws from the airmen now in the deck."
        return Experiment(next_attack, "ww2.two_in_two", question, (BOTH, FEWER), assumption)

    def score(self, outcome: str) -> bool:
        return outcome == BOTH

    def givens(self, me: Seat) -> Markup:
        battle = me.guess()
        return join(
            "You attack with ",
            card_row(battle.drawn),
            " now, and then with any two of ",
            card_row(_airmen_left(battle)),
            el(
                "small",
                "A plane falls if your two cards, either way round, beat its two. "
                "A tie misses, but an ace beats any card.",
            ),
        )

    def label(self, me: Seat, move: str) -> Markup:
        return join("Attack ", card_row(_strike(me.guess(), move).against))

    def working(self, me: Seat, move: str) -> str:
        battle = me.guess()
        first = _strike(battle, move)
        if not first.kills:
            return "Your cards do not beat both of its cards, so it does not fall."
        pairs = list(combinations(_airmen_left(battle), 2))
        good = sum(_downs_another(battle, first, pair) for pair in pairs)
        return f"It falls. Then {good} of the {len(pairs)} pairs of cards beat one of the others."

    def picture(self, scene: Scene, moves: Sequence[str]) -> Markup:
        assert scene.me
        battle = scene.me.guess()
        own = BOARD.liveries[battle.turn]
        enemy = BOARD.liveries[1 - battle.turn]
        targets = []
        for place, move in enumerate(moves):
            strike = _strike(battle, move)
            disc = el("circle", r=15, fill=GOLD, stroke=INK)
            badge = moved(-48, -34, disc, text(0, 6, LETTERS[place], 18, font_weight=800, fill=INK))
            diving = el("g", _plane(strike.target, enemy, 104), transform="rotate(180)")
            targets.append(moved(80 + 150 * place, 62, diving, badge, _crew(strike.against, 56)))
        attacker = moved(230, 290, _plane(battle.attacker, own, 120))
        pilot, crew = (
            moved(x, 250, card_face(c)) for x, c in zip((95, 305), battle.drawn, strict=True)
        )
        label = "Your attacker, facing three enemy planes and their cards."
        return in_the_sky(460, 360, targets, attacker, pilot, crew, label=label)


PUZZLES = (TwoInTwo(),)

"""The puzzles of Dogfight Circuit."""

from collections.abc import Sequence

from dogfight_nb.games.circuit.board import course, poster, track
from dogfight_nb.games.circuit.board.table import Table, in_order
from dogfight_nb.games.circuit.rules import card_counting, experiments, rules
from dogfight_nb.games.circuit.rules.experiments import Approach, Damage
from dogfight_nb.games.circuit.rules.state import SIDES
from dogfight_nb.kit import CARDS, Card, Chance, Scene, Seat
from dogfight_nb.kit.drawing import Markup, card_row, el, join, moved, svg
from dogfight_nb.kit.teaching import PuzzleKind

_REPLIES = range(5, 11)  # few enough cards to go through by hand
_MARGIN = 8


def _replies(me: Seat) -> list[Card]:
    return in_order(list(card_counting.replies(me.guess(), me.number)))


class _CardPuzzle(PuzzleKind):
    """Late in the pile, few cards are left unseen, and each can be followed round the track."""

    variants = ({"track": 8}, {"track": 10})
    longest_opening = 14

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        return me.legal_actions if len(_replies(me)) in _REPLIES else []

    def givens(self, me: Seat) -> Markup:
        too_fast = [
            SIDES[seat]
            for seat, pilot in enumerate(me.guess().pilots)
            if rules.too_fast_to_turn(pilot.last)
        ]
        cannot = (
            "",
            f", but {''.join(too_fast)} is too fast to turn and stays outside",
            ", but both are too fast to turn and stay outside",
        )
        return join(
            f"{SIDES[1 - me.number]} plays any of these, with equal chance: ",
            card_row(_replies(me)),
            el(
                "small",
                f"A card flies its value. ♦ and ♣ take the inner lanes{cannot[len(too_fast)]}. "
                "Then a red card hits a plane 1 or 2 spaces ahead, on the outer track.",
            ),
        )

    def label(self, me: Seat, move: str) -> Markup:
        return join("Play ", card_row([move]))

    def working(self, me: Seat, move: str) -> Markup:
        race = me.guess()
        card = CARDS[move]
        planes = [Approach(pilot.space, pilot.last) for pilot in race.pilots]
        mine, theirs = planes[me.number], planes[1 - me.number]
        replies = _replies(me)
        counted = [
            reply
            for reply in replies
            if self.score(experiments.exchange(race.options.track, mine, theirs, card, reply))
        ]
        end = rules.flight_path(race.options.track, mine.space, card, mine.last)[-1]
        share = f"{len(counted)} of his {len(replies)}"
        result = f"Hits {share}" if self.highest_wins else f"Hit by {share}"
        count = f"Lands on {end}. {result}"
        return join(count, ": " if counted else ".", card_row(counted))

    def picture(self, scene: Scene, moves: Sequence[str]) -> Markup:
        table = Table(scene)
        table.choices = [card for card in table.choices if card in moves]
        size = course.WIDTH + 2 * _MARGIN, course.HEIGHT + 2 * _MARGIN
        drawn = moved(_MARGIN, _MARGIN, track.draw(table))
        return svg(*size, poster.sunrise(*size), drawn, label=track.describe(table))


class BestShot(_CardPuzzle):
    """Count the replies that land in each red card's sights."""

    question = "Which of these cards is most likely to hit?"

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        return [card for card in super().moves(me, rng) if CARDS[card].red]

    def score(self, outcome: Damage) -> bool:
        return outcome.dealt > 0


class SafestCard(_CardPuzzle):
    """Count the red replies that land behind each card."""

    question = "Which of these cards is least likely to get you hit?"
    highest_wins = False

    def score(self, outcome: Damage) -> bool:
        return outcome.taken > 0


PUZZLES = (BestShot(), SafestCard())

"""The puzzles of the Korea campaign."""

from collections.abc import Sequence
from typing import cast

from dogfight_nb.kit import Chance, Scene, Seat, counted
from dogfight_nb.kit.drawing import GOLD, INK, Markup, el, moved, polyline, svg, text
from dogfight_nb.kit.teaching import LETTERS, PuzzleKind

from ..board.hex_map import at
from ..board.mission_map import MissionMap
from ..rules import experiments, hexes
from ..rules.forecast import HIT, Forecast, Prospect, flown
from ..rules.moves import Fly, Order, Start
from ..rules.state import War

_SIZE = (400, 330)


def _prospect(me: Seat, move: str) -> Prospect:
    return Forecast(me.guess(), me.number).after(cast(Order, move).course)


def _bonuses(prospect: Prospect) -> tuple[int, ...]:
    return tuple(sorted((shot.bonus for shot in prospect.fired), reverse=True))


def _leader(prospect: Prospect) -> int:
    return prospect.planes[0].hex


class ManyShots(PuzzleKind):
    """One good shot, or several poor ones: at least one hit is 1 less the chance that all miss."""

    question = "Which move gives the best chance of at least one hit?"
    variants = ({"missions": 3},)
    longest_opening = 0

    def play(self, me: Seat, rng: Chance) -> str:
        """Close with the enemy, since planes that fly at random seldom meet."""
        legal = me.legal_actions
        if isinstance(legal[0], Start | Fly):
            return legal[0]
        orders = [action for action in legal if isinstance(action, Order)]
        if not orders:
            return rng.choose(legal)
        war: War = me.guess()
        forecast = Forecast(war, me.number)

        def distance(order: Order) -> int:
            (leader, *_), _ = flown(war, forecast.section, order.course)
            gaps = (
                hexes.distance(leader.hex, enemy.hex) + abs(leader.level - enemy.level)
                for enemy in forecast.enemies
            )
            return min(gaps, default=0)

        return min((rng.choose(orders) for _ in range(6)), key=distance)

    def moves(self, me: Seat, rng: Chance) -> Sequence[str]:
        orders = [action for action in me.legal_actions if isinstance(action, Order)]
        if not orders:
            return []
        forecast = Forecast(me.guess(), me.number)
        volleys: dict[tuple[int, ...], Order] = {}
        ends = set()
        for order in orders:
            prospect = forecast.after(order.course)
            volley = _bonuses(prospect)
            if volley and volley not in volleys and _leader(prospect) not in ends:
                volleys[volley] = order
                ends.add(_leader(prospect))
        # The move with the most shots must not also have the best one, or it would need no thought.
        is_a_dilemma = volleys and max(volleys, key=lambda v: (len(v), v))[0] < max(volleys)[0]
        return list(volleys.values()) if is_a_dilemma else []

    def score(self, outcome: str) -> bool:
        return outcome in HIT

    def givens(self, me: Seat) -> str:
        return (
            "Suppose that the enemy flies straight on, to the pale planes. Each of your shots "
            "then rolls two dice. A shot marked 9+ hits if they add up to 9 or more."
        )

    def label(self, me: Seat, move: str) -> str:
        hit_on = me.guess().house.hit_on
        needs = [f"{hit_on - bonus}+" for bonus in _bonuses(_prospect(me, move))]
        return f"{counted(len(needs), 'shot')}: {', '.join(needs)}"

    def working(self, me: Seat, move: str) -> str:
        house = me.guess().house
        misses = " × ".join(
            str(experiments.shot_odds(bonus, True, house).probability("miss"))
            for bonus in _bonuses(_prospect(me, move))
        )
        return f"1 − the chance that all miss = 1 − {misses}"

    def picture(self, scene: Scene, moves: Sequence[str]) -> Markup:
        assert scene.me
        prospects = [_prospect(scene.me, move) for move in moves]
        targets = [shot.target for prospect in prospects for shot in prospect.fired]
        trails = [prospect.planes[0].trail for prospect in prospects]
        places = [
            *(place for trail in trails for place in trail),
            *(enemy.hex for enemy in targets),
        ]
        chart = MissionMap(Scene(scene.view, scene.events), *_SIZE, whole=False, places=places)
        chart.keep_clear.update(map(at, places))
        ghosts = {
            enemy.tag: chart.ghost(enemy.flight, enemy.hex, enemy.facing) for enemy in targets
        }
        paths = "".join(polyline([*map(at, trail)]) for trail in trails)
        under = el(
            "g",
            el("path", d=paths, fill="none", stroke=GOLD, stroke_width=2, stroke_dasharray="2 4"),
            el("g", ghosts.values(), fill_opacity=0.55),
        )
        disc = el("circle", r=13, fill=GOLD, stroke=INK)
        badges = (
            moved(*at(trail[-1]), disc, text(0, 6, letter, 16, font_weight=800, fill=INK))
            for letter, trail in zip(LETTERS, trails, strict=False)
        )
        return svg(*_SIZE, chart.draw(under, el("g", badges)), label=chart.describe())


PUZZLES = (ManyShots(),)

"""The odds of a choice of cards, drawn as a square of everything that the enemy may hold."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dogfight_nb.kit import SUITS, Experiment, Scene, Seat, drawing
from dogfight_nb.kit.drawing import INK, PAPER, Markup, el, join, moved, percent, svg

from ..rules.experiments import SHOT
from ..rules.moves import Cards
from ..rules.options import SIDES
from ..rules.stakes import shots_by_guess
from ..rules.view import PlaneView

_CELL = 10
_SIDE = 4 * _CELL
_LINES = "".join(f"M{n} 0v{_SIDE}M0 {n}h{_SIDE}" for n in range(_CELL, _SIDE, _CELL))
_GOOD, _BAD = "#12934d", "#dc2a20"


class Forecast(NamedTuple):
    """What one choice of cards leads to."""

    stake: Experiment
    chance: Fraction  # of a shot
    shots: tuple[str, ...] | None  # the enemy's pairs of suits that bring one, if two decide it


def forecasts(scene: Scene) -> dict[Cards, Forecast]:
    """Give a forecast for each choice of cards. With Odds off there are none."""
    if not (scene.me and scene.show_odds):
        return {}
    # The stage and the tray both ask, so the answer is kept for as long as this decision.
    kept: dict[tuple[int, int], dict[Cards, Forecast]] = scene.draft.setdefault("forecasts", {})
    position = scene.me.number, scene.me.decisions
    if position not in kept:
        kept[position] = _work_out(scene, scene.me)
    return kept[position]


def _work_out(scene: Scene, me: Seat) -> dict[Cards, Forecast]:
    sky = me.guess()
    found = {}
    for move in scene.actions:
        if isinstance(move, Cards) and (stake := scene.stake(move)):
            guesses = shots_by_guess(sky, me.number, move)
            shots = tuple(suits for suits in guesses if guesses[suits]) if guesses else None
            found[move] = Forecast(stake, stake.exact().probability(SHOT), shots)
    return found


def best(choices: dict[Cards, Forecast], is_tailed: bool) -> Cards:
    """Pick the first choice with the best odds: the least chance of a shot, if it is tailed."""
    pick = min if is_tailed else max
    return pick(choices, key=lambda move: choices[move].chance)


def brief(chance: Fraction) -> str:
    """Write a chance as a fraction while that is short enough to take in."""
    return str(chance) if 1 < chance.denominator < 300 else percent(chance)


def _cell_outline(suits: str) -> str:
    """Give the path round a pair's cell. The first suit is its row, and the second its column."""
    row, column = map(SUITS.index, suits)
    return f"M{_CELL * column} {_CELL * row}h{_CELL}v{_CELL}h-{_CELL}z"


@lru_cache(maxsize=512)
def _shading(shots: tuple[str, ...] | None, chance: Fraction, is_tailed: bool) -> Markup:
    """Colour the cells that bring a shot, or else fill the same share of the whole square."""
    if shots is None:
        outline = f"M0 {_SIDE}v-{float(_SIDE * chance):.1f}h{_SIDE}V{_SIDE}z"
    else:
        outline = "".join(map(_cell_outline, shots))
    return el("path", d=outline, fill=_BAD if is_tailed else _GOOD)


def _square(shading: object, has_cells: bool) -> Markup:
    return join(
        el("rect", width=_SIDE, height=_SIDE, fill=PAPER, stroke=INK),
        shading,
        has_cells and el("path", d=_LINES, stroke=INK, stroke_opacity=0.35),
    )


def small_square(forecast: Forecast, is_tailed: bool) -> Markup:
    """Draw the square that goes on a choice's button."""
    square = _square(
        _shading(forecast.shots, forecast.chance, is_tailed), forecast.shots is not None
    )
    return svg(_SIDE, _SIDE, square, class_="squadron-square")


def key(scene: Scene, plane: PlaneView, choices: dict[Cards, Forecast]) -> Markup:
    """Explain the squares, beside a large one for the choice pointed at, or else the best."""
    assert scene.me
    enemy = SIDES[1 - scene.me.number]
    is_tailed = plane["role"] == "tailed"
    has_cells = next(iter(choices.values())).shots is not None
    at_rest = best(choices, is_tailed)
    shadings = []
    figures = []
    for move, forecast in choices.items():
        shown = {"data_shown_by": move, "class_": move == at_rest and "squadron-at-rest"}
        shadings.append(el("g", _shading(forecast.shots, forecast.chance, is_tailed), **shown))
        figures.append(el("span", brief(forecast.chance), **shown))
    headings = (
        (
            drawing.suit_symbol(suit, 17 + _CELL * place, 6, 0.72),
            drawing.suit_symbol(suit, 6, 17 + _CELL * place, 0.72),
        )
        for place, suit in enumerate(SUITS)
    )
    square = moved(12, 12, _square(shadings, has_cells))
    if has_cells:
        meaning = f"Each small square is a pair of suits that {enemy} may pick. "
    else:
        meaning = f"The square stands for every hand that {enemy}'s planes may hold. "
    figure = el("span.squadron-figure", figures)
    if is_tailed:
        shading = el("b.squadron-bad", "Shaded: you are shot at, ", figure)
    else:
        shading = el("b.squadron-good", "Shaded: you get a shot, ", figure)
    return el(
        "div.squadron-forecast",
        svg(54, 54, has_cells and headings, square),
        el("p", meaning, shading),
    )

"""The decision, drawn on the track: where the enemy may land, and what each card would cover."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.state import SIDES, Space
from dogfight_nb.kit import Card, drawing
from dogfight_nb.kit.drawing import FLAME, GOLD, Markup, el, join, moved, percent, text

from . import course
from .course import HALF_LANE
from .poster import CREAM, LIVERIES, NAVY
from .table import Table

_RIM = HALF_LANE + 14  # how far outside the middle of the lane the cards and their arcs lie
_TAG_WIDTH = 22
_FIRE = "#d9480f"
_OUTLINED = {"stroke": CREAM, "stroke_width": 3, "paint_order": "stroke", "fill": NAVY}


def shading(table: Table) -> Iterator[Markup]:
    """Ink the spaces in the enemy's colour. The likelier a landing, the heavier the ink."""
    for space, chance in table.landings.items():
        yield el(
            "path.circuit-landing",
            d=course.outline(table.track, space),
            fill=LIVERIES[1 - table.seat].wing,
            fill_opacity=min(1.0, 3.2 * float(chance)),
        )


def figures(table: Table) -> Iterator[Markup]:
    """Write the chance on each shaded space, clear of any plane that is there now."""
    for space, chance in table.landings.items():
        x, y = course.centre(table.track, space)
        if space in table.view["spaces"]:
            is_outer = isinstance(space, int)
            x, y = course.on_loop(table.track, int(space) - 0.3, 14) if is_outer else (x, y + 22)
        yield text(x, y + 5, percent(chance), 14, **_OUTLINED)


def _fires(card: Card, end: Space) -> bool:
    return card.red and isinstance(end, int)


def _stream(path: str, damage: int) -> Markup:
    """Draw a stream of bullets, heavy where it does more damage."""
    width = 3 * damage + 1
    return el(
        "g.circuit-arc",
        el("path", d=path, stroke=_FIRE, stroke_width=width + 2),
        el("path", d=path, stroke=GOLD, stroke_width=width - 2, stroke_dasharray="7 8"),
        fill="none",
        stroke_linecap="round",
    )


def _firing_arc(track: int, space: int) -> Iterator[Markup]:
    for gap, damage in reversed(rules.DAMAGE_AT_RANGE.items()):
        yield _stream(course.arc(track, space, space + gap + 0.3, _RIM - 5), damage)


def key(table: Table) -> Iterator[Markup]:
    """Explain the shading and the arcs, in the bottom corners."""
    if not table.replies:
        return
    enemy = 1 - table.seat
    y = course.HEIGHT - 9
    yield el("rect", y=y - 12, width=20, height=14, fill=LIVERIES[enemy].wing, stroke=NAVY)
    yield text(25, y, f"{SIDES[enemy]} may land", 13, text_anchor="start")
    yield moved(course.WIDTH - 24, y - 5, _stream("M0 0h21", 2))
    yield text(course.WIDTH - 33, y, "Your fire", 13, text_anchor="end")


def _tags(track: int, space: Space, cards: list[Card]) -> Markup:
    """Draw small copies of the cards that land on a space, beside it."""
    if isinstance(space, int):
        x, y = course.on_loop(track, space, _RIM)
    else:
        x, y = course.centre(track, space)
        x += 34 if space == "A" else -34
    step = min(_TAG_WIDTH, 3 * _TAG_WIDTH / len(cards))
    left = x - (step * (len(cards) - 1) + _TAG_WIDTH) / 2
    left = min(max(0, left), course.WIDTH - step * (len(cards) - 1) - _TAG_WIDTH)
    return join(
        moved(left + step * index, y - 14, drawing.card_chip(card), scale=0.92)
        for index, card in enumerate(cards)
    )


def reach(table: Table) -> Iterator[Markup]:
    """Show where each card in the hand lands and, with odds on, the arc that a red one fires in."""
    if table.scene.in_challenge and not table.scene.show_odds:
        return  # Working out where a card goes is the reader's task.
    landing_on = defaultdict(list)
    for card in table.choices:
        landing_on[table.path(table.seat, card)[-1]].append(card)
    for space, cards in landing_on.items():
        if table.replies and any(_fires(card, space) for card in cards):
            yield from _firing_arc(table.track, int(space))
    for space, cards in landing_on.items():
        yield _tags(table.track, space, cards)


def _targets(track: int, space: int) -> Iterator[Markup]:
    for gap, damage in rules.DAMAGE_AT_RANGE.items():
        target = course.outline(track, (space + gap) % track)
        yield el("path", d=target, stroke=FLAME, stroke_width=3 * damage)


@cache
def _preview(track: int, seat: int, spaces: tuple[Space, ...], shows_targets: bool) -> Markup:
    flight = course.curve(track, spaces)
    x, y = flight[-1]
    colour = LIVERIES[seat].body
    dots = {"stroke_width": 6, "stroke_dasharray": "0 11", "stroke_linecap": "round"}
    return join(
        shows_targets and _targets(track, int(spaces[-1])),
        el("path", d=drawing.polyline(flight), stroke=colour, **dots),
        el("circle", cx=x, cy=y, r=21, stroke=colour, stroke_width=5),
    )


def previews(table: Table) -> Iterator[Markup]:
    """Draw each card's flight, and the spaces in its sights, to appear when it is pointed at."""
    if table.scene.in_challenge and not table.scene.show_odds:
        return
    for card in table.choices:
        spaces = (table.view["spaces"][table.seat], *table.path(table.seat, card))
        shows_targets = bool(table.replies) and _fires(card, spaces[-1])
        drawn = _preview(table.track, table.seat, spaces, shows_targets)
        yield el("g", drawn, fill="none", data_shown_by=card)

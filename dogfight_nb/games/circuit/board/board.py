"""The board of Dogfight Circuit. Each method draws one part of the screen from a `Scene`."""

from pathlib import Path

from dogfight_nb.games.circuit.rules import rules
from dogfight_nb.games.circuit.rules.game import RULES
from dogfight_nb.games.circuit.rules.state import SIDES
from dogfight_nb.kit import Board, Scene, drawing
from dogfight_nb.kit.drawing import (
    CARD_HEIGHT,
    CARD_WIDTH,
    Markup,
    el,
    join,
    moved,
    svg,
    text,
)

from . import cards, course, poster, track
from .hand import hand
from .story import story
from .table import Table

_MOST_PIPS = 10  # points of damage that the score shows one by one
_MARGIN = 110  # on each side of the track in a picture, for a pilot's last card


class CircuitBoard(Board):
    """The track between the cards played and the cards unseen, over the player's hand."""

    liveries = poster.LIVERIES
    airframe = "biplane"
    style = Path(__file__).with_name("board.css")
    first_game = RULES.presets["Quick"]
    minutes = 2

    def cover(self) -> Markup:
        return poster.cover()

    def picture(self, scene: Scene) -> Markup:
        table = Table(scene)
        width = course.WIDTH + 2 * _MARGIN
        height = course.HEIGHT + (CARD_HEIGHT + 10 if table.hand else 0)
        step = CARD_WIDTH + 6
        left = (width - step * len(table.hand) + 6) / 2
        held = (
            moved(left + step * index, course.HEIGHT - 4, drawing.card_face(card))
            for index, card in enumerate(table.hand)
        )
        return svg(
            width,
            height,
            poster.sunrise(width, height),
            moved(_MARGIN, 0, track.draw(table)),
            moved(_MARGIN / 2 + 12, 70, _pilot(table, 0)),
            moved(width - _MARGIN / 2 - 12, 70, _pilot(table, 1)),
            held,
            label=track.describe(table),
        )

    def stage(self, scene: Scene) -> Markup:
        table = Table(scene)
        stage = el(
            "div.circuit-stage",
            cards.last_played(table, 0),
            cards.last_played(table, 1),
            svg(course.WIDTH, course.HEIGHT, track.draw(table), label=track.describe(table)),
            cards.count(table),
        )
        return el("div.circuit-room", stage)

    def tray(self, scene: Scene) -> Markup:
        return hand(Table(scene))

    def score(self, scene: Scene, seat: int) -> Markup | str:
        table = Table(scene)
        limit = table.options.damage_limit
        left = max(0, limit - table.view["damage"][seat])
        if limit > _MOST_PIPS:
            return f"{left} left"
        step = min(14, 56 // limit)
        pips = [f"M{step * index} 1h{step - 2}v16h-{step - 2}z" for index in range(limit)]
        return svg(
            step * limit,
            18,
            el("path", d="".join(pips[:left]), fill=poster.LIVERIES[seat].wing),
            el("path", d="".join(pips[left:]), fill="currentColor", opacity=0.18),
            label=f"Shot down after {left} more damage",
            style="height:18px",
        )

    def prompt(self, scene: Scene) -> str:
        table = Table(scene)
        last = table.planes[table.seat].last
        if last and last in rules.SLOW_CARDS:
            return f"play a card higher than {last.rank}, or you would stall."
        if scene.in_challenge:
            return "play a card."
        to_go = table.options.damage_limit - table.view["damage"][1 - table.seat]
        return f"play a card to fly that far. Red cards fire. {to_go} damage to win."

    def story(self, scene: Scene) -> str:
        limit = Table(scene).options.damage_limit
        return story(scene.events, scene.view["outcome"]["winner"], limit)


def _pilot(table: Table, seat: int) -> Markup:
    """Draw a pilot's name, last card and damage, for a picture that has no header."""
    limit = table.options.damage_limit
    taken = min(limit, table.view["damage"][seat])
    ink = {"fill": poster.NAVY}
    return join(
        text(0, 0, SIDES[seat], 18, fill=poster.LIVERIES[seat].body, font_weight=800),
        moved(-0.7 * CARD_WIDTH, 12, cards.top_card(table, seat), scale=1.4),
        text(0, 152, f"Damage {taken} of {limit}", 14, **ink),
        text(0, 172, cards.restriction(table, seat), 13, **ink),
    )


BOARD = CircuitBoard()

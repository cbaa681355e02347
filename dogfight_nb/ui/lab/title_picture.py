"""The picture that heads a lesson."""

from dogfight_nb.drawing import cards, dice
from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.markup import Markup, el, moved, svg, text
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.registry import spec_named


def title_picture(game: str | None, with_cards: bool = False) -> Markup:
    """A game's two aircraft nose to nose, with chance between them."""
    board = spec_named(game).board if game else Board
    planes = (
        el("g", aircraft(board.airframe, livery), transform=f"translate({x} 52) rotate({turn})")
        for livery, x, turn in zip(board.liveries, (56, 284), (90, -90), strict=True)
    )
    unknown = (
        moved(140, 10, cards.card_back()) if with_cards else moved(141, 23, dice.die(0), scale=1.3)
    )
    return svg(
        340,
        104,
        planes,
        unknown,
        el("circle", cx=170, cy=52, r=18, fill="#fffdf8"),
        text(170, 63, "?", 30, fill="#14283c", font_weight=800),
        class_="dfl-scene",
    )

"""The picture that heads a game's lesson."""

from dogfight_nb.drawing import cards, dice
from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.markup import Markup, el, moved, svg, text
from dogfight_nb.framework.registry import spec_named


def title_picture(game: str, with_cards: bool = False) -> Markup:
    """Draw a game's two aircraft nose to nose, with a die or a card between them."""
    board = spec_named(game).board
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

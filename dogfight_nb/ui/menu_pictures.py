"""The pictures on the menu."""

from functools import cache, lru_cache

from dogfight_nb.drawing import dice
from dogfight_nb.drawing.colours import paints
from dogfight_nb.drawing.markup import Markup, el, image, moved, svg, text
from dogfight_nb.drawing.palette import GOLD
from dogfight_nb.drawing.spinner import spinner
from dogfight_nb.framework.bots import bot
from dogfight_nb.framework.catalogue import experiment
from dogfight_nb.framework.registry import new_game
from dogfight_nb.framework.scene import Scene
from dogfight_nb.framework.spec import GameSpec

_STORED_WIDTH = 240  # pixels, in a notebook that has no kernel


@lru_cache(maxsize=32)
def game_picture(spec: GameSpec) -> Markup:
    """Draw a game's cover. A game that has none is shown in progress."""
    picture = spec.board.cover() or _in_progress(spec)
    return image(picture, f"A game of {spec.rules.title}", _STORED_WIDTH)


def _in_progress(spec: GameSpec) -> Markup:
    game = new_game(spec.rules.name, seed=3)
    player = bot("rookie", seed=3)
    for _ in range(spec.board.preview_moves):
        if game.to_act:
            game.play(game.to_act[0], player(game.seat(game.to_act[0])))
    return spec.board.picture(Scene(game.view(0), game.log(0)))


def badge(colour: str, *shapes: object) -> Markup:
    """Draw an activity's picture: shapes in a space of 80 by 80, on a coloured square."""
    return svg(80, 80, el("rect", width=80, height=80, fill=colour), shapes)


@cache
def lessons_picture() -> Markup:
    """Draw two dice over the chances of each of their sums."""
    bars = []
    for total, chance in experiment(lambda chance: chance.total(2, 6)).exact().items():
        height = 220 * float(chance)
        fill = GOLD if total == 7 else "#bfe9dc"
        bars.append(el("rect", x=6 * total - 4.5, y=73 - height, width=5, height=height, fill=fill))
    pair = moved(8, 8, dice.die(3), scale=0.55), moved(50, 8, dice.die(4), scale=0.55)
    return badge("#0f6b5c", bars, pair)


@cache
def builder_picture() -> Markup:
    """Draw a spinner, as the builder would."""
    names = ["gold", "blue", "white"]
    return badge(
        "#5b3aa8", moved(7, 7, spinner(names, [3, 2, 1], paints(names), None, 0), scale=0.55)
    )


@cache
def puzzles_picture() -> Markup:
    """Draw a gunsight with a question in it."""
    sight = {"fill": "none", "stroke": "#e9ddff", "stroke_width": 3, "stroke_linecap": "round"}
    ring = el("circle", cx=40, cy=40, r=25, **sight)
    hairs = el("path", d="M40 8v12M40 60v12M8 40h12M60 40h12", **sight)
    return badge("#55309b", ring, hairs, text(40, 52, "?", 34, fill=GOLD, font_weight=800))

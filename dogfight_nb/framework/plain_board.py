"""The board of a game that has none: each seat's things on its own side, and the rest between."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dogfight_nb.common.aliases import Json
from dogfight_nb.drawing import cards, dice
from dogfight_nb.drawing.aircraft import plane
from dogfight_nb.drawing.controls import hotspot
from dogfight_nb.drawing.markup import Markup, el, join, moved, text
from dogfight_nb.drawing.palette import GOLD, INK, PAPER
from dogfight_nb.engine.rules import AnyRules
from dogfight_nb.engine.secrets import FACE_DOWN
from dogfight_nb.probability.cards import CARDS

from .board import Board
from .scene import Scene

_IN_EVERY_VIEW = ("game", "seat", "options", "to_act", "outcome")
_DICE_WORDS = {"die", "dice", "roll", "rolls"}
_LONGEST_TEXT = 28
_MOST_ITEMS = 40  # Of a longer list, only the end is drawn.
_MOST_CARDS_APART = 5
_MOST_BACKS_SHOWN = 7
_CARD_OVERLAP = 30
_COVERED_DIE = "#2453b3"
_NAME_WIDTH = 104
_GAP = 16


class _Piece(NamedTuple):
    """Something drawn, with the origin at its top left."""

    width: float
    height: float
    markup: Markup


def _row(parts: Iterable[_Piece], gap: float) -> _Piece:
    """Set pieces side by side. A negative gap overlaps them."""
    pieces = list(parts)
    height = max((piece.height for piece in pieces), default=0)
    placed = []
    x = 0.0
    for piece in pieces:
        placed.append(moved(x, (height - piece.height) / 2, piece.markup))
        x += piece.width + gap
    return _Piece(max(0, x - gap), height, join(placed))


def _column(parts: Iterable[_Piece], gap: float) -> _Piece:
    """Set pieces one above another."""
    pieces = list(parts)
    width = max((piece.width for piece in pieces), default=0)
    placed = []
    y = 0.0
    for piece in pieces:
        placed.append(moved((width - piece.width) / 2, y, piece.markup))
        y += piece.height + gap
    return _Piece(width, max(0, y - gap), join(placed))


def _fitted(pieces: Sequence[_Piece], x: float, y: float, width: float, height: float) -> Markup:
    """Centre pieces in a box, in whatever number of rows lets them be drawn largest."""
    if not pieces:
        return Markup()

    def in_rows_of(count: int) -> _Piece:
        starts = range(0, len(pieces), count)
        return _column((_row(pieces[start : start + count], _GAP) for start in starts), 8)

    def scale_of(layout: _Piece) -> float:
        return min(1.25, width / max(1, layout.width), height / max(1, layout.height))

    best = max(map(in_rows_of, range(len(pieces), 0, -1)), key=scale_of)
    scale = scale_of(best)
    left = (width - best.width * scale) / 2
    top = (height - best.height * scale) / 2
    return moved(x + left, y + top, best.markup, scale=scale)


def _counter(value: object) -> _Piece:
    """Draw a number or a word on a tile."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    words = f"{value:.4g}" if isinstance(value, float) else str(value)
    words = words if len(words) <= _LONGEST_TEXT else f"{words[: _LONGEST_TEXT - 1]}…"
    size = 24 if len(words) <= 3 else 17
    width = max(44, 16 + 0.62 * size * len(words))
    tile = el("rect", width=width, height=44, rx=22, fill=INK, stroke=PAPER, stroke_width=2)
    shown = text(width / 2, 22 + size * 0.35, words, size, fill=PAPER, font_weight=750)
    return _Piece(width, 44, join(tile, shown))


def _face_down(count: int) -> _Piece:
    """Draw a few face-down cards side by side, or many as a pile that shows its size."""
    back = _Piece(cards.CARD_WIDTH, cards.CARD_HEIGHT, cards.card_back())
    if count <= _MOST_BACKS_SHOWN:
        return _row([back] * count, -_CARD_OVERLAP)
    pile = _row([back] * 3, 3 - cards.CARD_WIDTH)
    badge = el("circle", cx=36, cy=42, r=17, fill=PAPER), text(36, 48, count, 18, fill=INK)
    return pile._replace(markup=join(pile.markup, badge))


def _list_piece(items: Sequence[Json], is_dice: bool) -> _Piece:
    """Draw a list as a row, as a pile of face-down cards, or as a column if its items are lists."""
    if is_dice and FACE_DOWN in items:
        return _row((_piece(item, is_dice) for item in items), 4)
    if all(item == FACE_DOWN for item in items):
        return _face_down(len(items))
    pieces = [_piece(item, is_dice) for item in items[-_MOST_ITEMS:]]
    if all(isinstance(item, list | tuple | Mapping) for item in items):
        return _column(pieces, 4)
    is_large_hand = len(items) > _MOST_CARDS_APART and pieces[0].height == cards.CARD_HEIGHT
    return _row(pieces, -_CARD_OVERLAP if is_large_hand else 4)


def _piece(value: Json, is_dice: bool) -> _Piece:
    """Draw any value of a view, as whatever it seems to be."""
    if isinstance(value, Mapping):
        return _row((_captioned(name, item) for name, item in value.items()), 8)
    if isinstance(value, list | tuple) and value:
        return _list_piece(value, is_dice)
    if value == FACE_DOWN and is_dice:
        blank = dice.die(1, _COVERED_DIE, _COVERED_DIE)
        return _Piece(dice.SIZE, dice.SIZE, join(blank, text(22, 31, FACE_DOWN, 26, fill=PAPER)))
    if value == FACE_DOWN:
        return _face_down(1)
    if isinstance(value, str) and value in CARDS:
        return _Piece(cards.CARD_WIDTH, cards.CARD_HEIGHT, cards.card_face(value))
    if is_dice and type(value) is int and value > 0:
        return _Piece(dice.SIZE, dice.SIZE, dice.die(value))
    if value in (None, "", " ", [], ()) or (is_dice and value == 0):
        outline = el("rect", width=44, height=44, rx=9, fill="#fff", fill_opacity=0.35)
        return _Piece(44, 44, outline)
    return _counter(value)


def _grid(rows: Sequence[Sequence[Json]], actions: Sequence[str]) -> _Piece:
    """Draw a grid. A square can be clicked if an action names it, with "a1" at the top left."""

    def square(name: str, value: Json) -> _Piece:
        piece = _piece(value, is_dice=False)
        if name not in actions:
            return piece
        lit = el("rect", width=piece.width, height=piece.height, rx=9, fill="none", stroke=GOLD)
        words = not value and text(22, 27, name, 13, font_weight=400)
        drawn = hotspot(name, piece.markup, lit, words, data_action=name, stroke_width=3)
        return piece._replace(markup=drawn)

    def rank(number: int, values: Sequence[Json]) -> _Piece:
        names = (f"{chr(ord('a') + column)}{number}" for column in range(len(values)))
        return _row(map(square, names, values), 4)

    return _column((rank(number, values) for number, values in enumerate(rows, 1)), 4)


def _is_pair(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and {type(item) for item in value} == {kind}


def _is_dice(name: str) -> bool:
    return not _DICE_WORDS.isdisjoint(name.split("_"))


def _captioned(name: object, value: Json, actions: Sequence[str] = ()) -> _Piece:
    words = str(name).replace("_", " ")
    width = 7.6 * len(words)
    caption = _Piece(width, 14, text(width / 2, 12, words, 14))
    is_grid = actions and _is_list_of(list, value)
    piece = _grid(value, actions) if is_grid else _piece(value, _is_dice(str(name)))
    return _column((piece, caption), 3)


def _latest(scene: Scene, kind: str) -> list[_Piece]:
    """Draw the last die or card that came up, or the last choices that were shown."""
    events = [event.facts for event in scene.events if event.kind == kind]
    if not events:
        return []
    if kind == "shown":
        piece = _captioned("last shown", events[-1]["actions"])
    else:
        piece = _piece(events[-1]["result"], events[-1]["of"] == "die")
    return [piece._replace(markup=el("g.df-flip", piece.markup, data_key=f"{kind}{len(events)}"))]


class PlainBoard(Board):
    """Draws any game from its view alone.

    A field with two values is taken to hold one for each seat, and a field with a name such as
    "die" to hold dice.
    """

    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules

    def draw(self, scene: Scene) -> Markup:
        fields = {name: value for name, value in scene.view.items() if name not in _IN_EVERY_VIEW}
        if any(sealed := fields.pop("sealed", ())):
            fields["chosen"] = sealed
        by_seat = {name: fields.pop(name) for name in self._fields_by_seat(scene, fields)}
        shared = [_captioned(name, value, scene.actions) for name, value in fields.items()]
        if not any(map(_is_dice, (*fields, *by_seat))):
            shared += _latest(scene, "thrown")
        shared += _latest(scene, "shown")
        width, height = self.size
        near = scene.view["seat"] or 0  # The viewer's own side is at the bottom.
        band: float  # the height of each side's panel
        if not by_seat:
            band = 56
        elif shared:
            band = 92
        else:
            band = height / 2 - 8
        return join(
            self._side(scene, 1 - near, by_seat, 4, band),
            _fitted(shared, 8, band + 12, width - 16, height - 2 * band - 24),
            self._side(scene, near, by_seat, height - band - 4, band),
        )

    def _fields_by_seat(self, scene: Scene, fields: Mapping[str, Json]) -> list[str]:
        """Name the fields that hold a value for each seat.

        Such a field is a pair both now and at the start, so that a list that only happens to
        have two items does not jump to the sides. Two dice are never one for each seat.
        """
        opening = self._rules.setup(self._rules.options.read(scene.view["options"]))
        return [
            name
            for name, value in fields.items()
            if _is_pair(value)
            and _is_pair(getattr(opening, name, value))
            and not (name == "dice" and _is_list_of(int, value))
        ]

    def _side(
        self, scene: Scene, seat: int, fields: Mapping[str, Json], top: float, height: float
    ) -> Markup:
        """Draw one side's panel, with its name and its half of each field."""
        livery = self.liveries[seat]
        width = self.size[0] - 8
        acts = seat in scene.view["to_act"]
        panel = el(
            "rect",
            width=width,
            height=height,
            rx=14,
            fill=livery.wing,
            fill_opacity=0.2,
            stroke=GOLD if acts else livery.wing,
            stroke_width=4 if acts else 1,
        )
        span = min(64, height / 2.2 + 6)
        emblem = moved(_NAME_WIDTH / 2, height / 2 - 8, plane(self.airframe, livery, span))
        name = text(
            _NAME_WIDTH / 2, height / 2 + span / 2 + 6, self._rules.sides[seat], 15, font_weight=750
        )
        things = [_captioned(name, value[seat]) for name, value in fields.items()]
        room = _fitted(things, _NAME_WIDTH, 5, width - _NAME_WIDTH - 10, height - 10)
        return moved(4, top, panel, emblem, name, room)

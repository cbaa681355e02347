"""The board of a game that has none: each seat's things on its own side, and the rest between."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from dogfight_nb.drawing import cards, dice
from dogfight_nb.drawing.aircraft import plane
from dogfight_nb.drawing.controls import hotspot
from dogfight_nb.drawing.markup import Markup, el, join, moved, text
from dogfight_nb.drawing.palette import GOLD, INK, PAPER
from dogfight_nb.engine.rules import Rules
from dogfight_nb.engine.secrets import FACE_DOWN
from dogfight_nb.probability.cards import CARDS

from .board import Board
from .scene import Scene

_IN_EVERY_VIEW = ("game", "seat", "options", "to_act", "outcome")
_DICE_WORDS = {"die", "dice", "roll", "rolls"}
_LONGEST_TEXT, _MOST_THINGS = 28, 40
_COVER = "#2453b3"
_NAME_WIDTH, _GAP = 104, 16


class _Piece(NamedTuple):
    """Something drawn, with the origin at its top left."""

    width: float
    height: float
    markup: Markup


def _row(pieces: Iterable[_Piece], gap: float) -> _Piece:
    pieces, x, placed = list(pieces), 0.0, []
    height = max((each.height for each in pieces), default=0)
    for each in pieces:
        placed.append(moved(x, (height - each.height) / 2, each.markup))
        x += each.width + gap
    return _Piece(max(0, x - gap), height, join(placed))


def _column(pieces: Iterable[_Piece], gap: float) -> _Piece:
    pieces, y, placed = list(pieces), 0.0, []
    width = max((each.width for each in pieces), default=0)
    for each in pieces:
        placed.append(moved((width - each.width) / 2, y, each.markup))
        y += each.height + gap
    return _Piece(width, max(0, y - gap), join(placed))


def _fitted(pieces: Sequence[_Piece], x: float, y: float, width: float, height: float) -> Markup:
    """Centred in a box, in as many rows as lets them be largest."""

    def scale(piece: _Piece) -> float:
        return min(1.25, width / max(1, piece.width), height / max(1, piece.height))

    layouts = (
        _column((_row(pieces[at : at + n], _GAP) for at in range(0, len(pieces), n)), 8)
        for n in range(len(pieces), 0, -1)
    )
    if not (best := max(layouts, key=scale, default=None)):
        return Markup()
    left, top = (width - best.width * scale(best)) / 2, (height - best.height * scale(best)) / 2
    return moved(x + left, y + top, best.markup, scale=scale(best))


def _counter(value: object) -> _Piece:
    """A number or a word on a tile."""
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
    """A few cards side by side, or a pile with its size."""
    back = _Piece(cards.CARD_WIDTH, cards.CARD_HEIGHT, cards.card_back())
    if count <= 7:
        return _row([back] * count, -30)
    pile = _row([back] * 3, 3 - cards.CARD_WIDTH)
    badge = el("circle", cx=36, cy=42, r=17, fill=PAPER), text(36, 48, count, 18, fill=INK)
    return pile._replace(markup=join(pile.markup, badge))


def _piece(value: Any, is_dice: bool) -> _Piece:
    if isinstance(value, Mapping):
        return _row((_captioned(name, each) for name, each in value.items()), 8)
    if isinstance(value, list | tuple) and value:
        if is_dice and FACE_DOWN in value:
            return _row((_piece(each, is_dice) for each in value), 4)
        if all(each == FACE_DOWN for each in value):
            return _face_down(len(value))
        pieces = [_piece(each, is_dice) for each in value[-_MOST_THINGS:]]
        if all(isinstance(each, list | tuple | Mapping) for each in value):
            return _column(pieces, 4)
        return _row(pieces, -30 if len(value) > 5 and pieces[0].height == cards.CARD_HEIGHT else 4)
    if value == FACE_DOWN:
        covered = join(dice.die(1, _COVER, _COVER), text(22, 31, FACE_DOWN, 26, fill=PAPER))
        return _Piece(dice.SIZE, dice.SIZE, covered) if is_dice else _face_down(1)
    if isinstance(value, str) and value in CARDS:
        return _Piece(cards.CARD_WIDTH, cards.CARD_HEIGHT, cards.card_face(value))
    if is_dice and type(value) is int and value > 0:
        return _Piece(dice.SIZE, dice.SIZE, dice.die(value))
    if value in (None, "", " ", [], ()) or (is_dice and value == 0):
        outline = el("rect", width=44, height=44, rx=9, fill="#fff", fill_opacity=0.35)
        return _Piece(44, 44, outline)
    return _counter(value)


def _grid(rows: Sequence[Sequence[Any]], actions: Sequence[str]) -> _Piece:
    """A square can be clicked where an action is its name: "a1" is at the top left."""

    def square(name: str, value: Any) -> _Piece:
        piece = _piece(value, is_dice=False)
        if name not in actions:
            return piece
        lit = el("rect", width=piece.width, height=piece.height, rx=9, fill="none", stroke=GOLD)
        words = not value and text(22, 27, name, 13, font_weight=400)
        drawn = hotspot(name, piece.markup, lit, words, data_action=name, stroke_width=3)
        return piece._replace(markup=drawn)

    return _column(
        (
            _row((square(f"{chr(ord('a') + x)}{y}", each) for x, each in enumerate(row)), 4)
            for y, row in enumerate(rows, 1)
        ),
        4,
    )


def _is_dice(name: str) -> bool:
    return not _DICE_WORDS.isdisjoint(name.split("_"))


def _captioned(name: object, value: Any, actions: Sequence[str] = ()) -> _Piece:
    words = str(name).replace("_", " ")
    width = 7.6 * len(words)
    caption = _Piece(width, 14, text(width / 2, 12, words, 14))
    is_grid = actions and isinstance(value, list) and {*map(type, value)} == {list}
    piece = _grid(value, actions) if is_grid else _piece(value, _is_dice(str(name)))
    return _column((piece, caption), 3)


def _latest(scene: Scene, kind: str) -> list[_Piece]:
    """The last die or card that came up, or the last choices shown. New ones flip into view."""
    events = [each.facts for each in scene.events if each.kind == kind]
    if not events:
        return []
    if kind == "shown":
        piece = _captioned("last shown", events[-1]["actions"])
    else:
        piece = _piece(events[-1]["result"], events[-1]["of"] == "die")
    return [piece._replace(markup=el("g.df-flip", piece.markup, data_key=f"{kind}{len(events)}"))]


class PlainBoard(Board):
    """Knows a field for each seat by its length of two, and dice by a name such as "die"."""

    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules

    def draw(self, scene: Scene) -> Markup:
        fields = {name: v for name, v in scene.view.items() if name not in _IN_EVERY_VIEW}
        if any(sealed := fields.pop("sealed", ())):
            fields["chosen"] = sealed
        by_seat = {name: fields.pop(name) for name in self._by_seat(scene, fields)}
        shared = [_captioned(name, value, scene.actions) for name, value in fields.items()]
        if not any(map(_is_dice, (*fields, *by_seat))):
            shared += _latest(scene, "thrown")
        shared += _latest(scene, "shown")
        (width, height), near = self.size, scene.view["seat"] or 0
        band = 56 if not by_seat else 92 if shared else height / 2 - 8
        return join(
            self._side(scene, 1 - near, by_seat, 4, band),
            _fitted(shared, 8, band + 12, width - 16, height - 2 * band - 24),
            self._side(scene, near, by_seat, height - band - 4, band),
        )

    def _by_seat(self, scene: Scene, fields: Mapping[str, Any]) -> list[str]:
        opening = self._rules.setup(self._rules.options.read(scene.view["options"]))
        return [
            name
            for name, value in fields.items()
            if not (name == "dice" and isinstance(value, list) and {*map(type, value)} <= {int})
            and all(
                isinstance(each, list | tuple) and len(each) == 2
                for each in (value, getattr(opening, name, value))
            )
        ]

    def _side(
        self, scene: Scene, seat: int, fields: Mapping[str, Any], top: float, height: float
    ) -> Markup:
        livery, width = self.liveries[seat], self.size[0] - 8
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

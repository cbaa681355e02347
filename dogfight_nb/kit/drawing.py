"""The pieces, colours and controls from which a board is drawn."""

from dogfight_nb.drawing.aircraft import AIRFRAMES, Pose, aircraft, heading, plane, posed
from dogfight_nb.drawing.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    blank_card,
    card_back,
    card_chip,
    card_face,
    card_outline,
    card_picture,
    card_row,
    suit_symbol,
)
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button, field, fields, hotspot, tool, upload
from dogfight_nb.drawing.dice import coin, die, die_picture
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, coordinate, el, join, moved, svg, text
from dogfight_nb.drawing.odds import chance_text, odds_bar, percent
from dogfight_nb.drawing.palette import BLACK, BLUE, CARD_RED, FLAME, GOLD, INK, PAPER, RED, Livery
from dogfight_nb.drawing.sky import burst, falling, in_the_sky, polyline, reticle, smoke, tracer

__all__ = [
    "AIRFRAMES",
    "BLACK",
    "BLUE",
    "CARD_HEIGHT",
    "CARD_RED",
    "CARD_WIDTH",
    "FLAME",
    "GOLD",
    "INK",
    "PAPER",
    "RED",
    "Command",
    "Livery",
    "Markup",
    "Pose",
    "aircraft",
    "blank_card",
    "burst",
    "button",
    "card_back",
    "card_chip",
    "card_face",
    "card_outline",
    "card_picture",
    "card_row",
    "chance_text",
    "coin",
    "coordinate",
    "die",
    "die_picture",
    "el",
    "falling",
    "field",
    "fields",
    "heading",
    "hotspot",
    "icon",
    "in_the_sky",
    "join",
    "moved",
    "odds_bar",
    "percent",
    "plane",
    "polyline",
    "posed",
    "reticle",
    "smoke",
    "suit_symbol",
    "svg",
    "text",
    "tool",
    "tracer",
    "upload",
]

"""All that the author of a game needs. The guide is docs/adding-a-game.md."""

from typing import TYPE_CHECKING

import lazy_loader

from dogfight_nb.common.options import Number, OneOf, Options, Switch
from dogfight_nb.drawing.aircraft import posed
from dogfight_nb.drawing.aircraft import sized as plane
from dogfight_nb.drawing.cards import back as card_back
from dogfight_nb.drawing.cards import face as card_face
from dogfight_nb.drawing.controls import hotspot
from dogfight_nb.drawing.dice import coin, die
from dogfight_nb.drawing.markup import el, moved, text
from dogfight_nb.engine.events import Line, Log
from dogfight_nb.engine.game import Seat
from dogfight_nb.engine.notation import Move, Notation
from dogfight_nb.engine.rules import Paragraph, Rulebook, Rules, SimultaneousRules
from dogfight_nb.engine.state import Hidden, Own, Rolled, SimultaneousState, State
from dogfight_nb.probability.cards import Card, card, cards
from dogfight_nb.probability.chance import Chance

from .board import Board, Scene
from .challenge import Attempt, Challenge, Verdict
from .coach import Advice, Coach
from .spec import GameSpec
from .tactics import Tactics

if TYPE_CHECKING:
    from .conformance import check_game
else:  # It brings in the reading of files, which is slow to import.
    __getattr__, _, _ = lazy_loader.attach(__name__, submod_attrs={"conformance": ["check_game"]})

__all__ = [
    "Advice",
    "Attempt",
    "Board",
    "Card",
    "Challenge",
    "Chance",
    "Coach",
    "GameSpec",
    "Hidden",
    "Line",
    "Log",
    "Move",
    "Notation",
    "Number",
    "OneOf",
    "Options",
    "Own",
    "Paragraph",
    "Rolled",
    "Rulebook",
    "Rules",
    "Scene",
    "Seat",
    "SimultaneousRules",
    "SimultaneousState",
    "State",
    "Switch",
    "Tactics",
    "Verdict",
    "card",
    "card_back",
    "card_face",
    "cards",
    "check_game",
    "coin",
    "die",
    "el",
    "hotspot",
    "moved",
    "plane",
    "posed",
    "text",
]

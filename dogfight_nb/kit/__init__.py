"""Everything that the author of a game needs. Our five games are written with it too.

This module has the rules, positions, options and chance, and the commonest names of its
submodules: `kit.drawing`, `kit.teaching` and `kit.files`.
"""

from typing import TYPE_CHECKING

import lazy_loader

from dogfight_nb.common.display import LabelledString
from dogfight_nb.common.errors import counted, listed, quoted
from dogfight_nb.common.options import (
    Number,
    OneOf,
    OptionKind,
    Options,
    RealNumber,
    Setting,
    Switch,
    TextInput,
    from_form,
    read_settings,
    settings_of,
    whole_number,
)
from dogfight_nb.drawing.aircraft import plane, posed
from dogfight_nb.drawing.cards import card_back, card_face
from dogfight_nb.drawing.controls import hotspot
from dogfight_nb.drawing.dice import coin, die
from dogfight_nb.drawing.markup import el, moved, text
from dogfight_nb.engine.copying import deep_copy
from dogfight_nb.engine.events import NO_LOG, Event, Line, Log
from dogfight_nb.engine.notation import Move, Notation, Syntax
from dogfight_nb.engine.record import Record
from dogfight_nb.engine.rules import Paragraph, Rulebook, Rules, View, require
from dogfight_nb.engine.seat import Seat
from dogfight_nb.engine.simultaneous import SimultaneousRules
from dogfight_nb.engine.state import Hidden, Own, Rolled, SimultaneousState, State
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.board_commands import BoardContext, Click, board_command
from dogfight_nb.framework.bots import Bot
from dogfight_nb.framework.challenge import Attempt, Challenge, Verdict
from dogfight_nb.framework.choosing import best_by
from dogfight_nb.framework.coach import Advice, Coach
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.framework.scene import Scene
from dogfight_nb.framework.spec import GameSpec
from dogfight_nb.framework.tactics import Tactics
from dogfight_nb.probability.cards import CARDS, DECK, SUIT_SYMBOLS, SUITS, Card, card, cards
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.recorded import Recorded
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed

from . import drawing, teaching

if TYPE_CHECKING:
    from . import files
    from .checking import check_game
else:  # These bring in the reading of files, which is slow to import.
    __getattr__, _, _ = lazy_loader.attach(__name__, ["files"], {"checking": ["check_game"]})

__all__ = [
    "CARDS",
    "DECK",
    "NO_LOG",
    "SUITS",
    "SUIT_SYMBOLS",
    "Advice",
    "Attempt",
    "Board",
    "BoardContext",
    "Bot",
    "Card",
    "Challenge",
    "Chance",
    "Click",
    "Coach",
    "Event",
    "Experiment",
    "GameSpec",
    "Hidden",
    "LabelledString",
    "Lesson",
    "Line",
    "Log",
    "Move",
    "Notation",
    "Number",
    "OneOf",
    "OptionKind",
    "Options",
    "Own",
    "Paragraph",
    "RealNumber",
    "Record",
    "Recorded",
    "Rolled",
    "Rulebook",
    "Rules",
    "Scene",
    "Seat",
    "Seeded",
    "Setting",
    "SimultaneousRules",
    "SimultaneousState",
    "State",
    "Switch",
    "Syntax",
    "Tactics",
    "TextInput",
    "Verdict",
    "View",
    "best_by",
    "board_command",
    "card",
    "card_back",
    "card_face",
    "cards",
    "check_game",
    "coin",
    "counted",
    "deep_copy",
    "derive_seed",
    "die",
    "drawing",
    "el",
    "files",
    "from_form",
    "hotspot",
    "listed",
    "moved",
    "plane",
    "posed",
    "quoted",
    "read_settings",
    "require",
    "settings_of",
    "teaching",
    "text",
    "whole_number",
]

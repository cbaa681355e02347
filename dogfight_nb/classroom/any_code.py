"""Reading a code of any kind, for a box or a link that takes them all."""

from dataclasses import dataclass

from dogfight_nb.builder.model import Model
from dogfight_nb.engine.game import Game

from . import codes
from .class_codes import CLASS_KINDS, Class
from .game_codes import game_from
from .hand_ins import HandIn
from .question_codes import question_from
from .result_codes import Result


@dataclass(frozen=True)
class RoomCode:
    """Text that is as long as a room's short code. Only a server can say whether it is one."""

    code: str


def read_code(code: str) -> Class | Model | Game | Result | HandIn | RoomCode:
    """Return what a code stands for, or raise a `DogfightError` that says what is wrong with it."""
    if codes.is_for_a_room(code):
        return RoomCode(codes.plain(code))
    kind = codes.kind_of(code)
    if kind in CLASS_KINDS:
        return Class.read(code)
    if kind == "Q":
        return question_from(code)
    if kind == "A":
        return HandIn.read(code)
    return Result.read(code) if kind in "RT" else game_from(code)

"""A pupil's answers as one code, which carries no mark and no name.

docs/internals/formats/codes.md has the format.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dogfight_nb.common.errors import BadFile, DogfightError
from dogfight_nb.framework.answers import LONGEST_ANSWER
from dogfight_nb.framework.question import KEY_BITS, Response

from . import codes

MOST_ANSWERS = 200
MOST_HAND_INS = 1000  # that are read at once, or kept for one lesson
EXPERIMENT_BITS = 18
TOPIC_BITS = 15
_HEAD = (EXPERIMENT_BITS, TOPIC_BITS, 7)  # The last is the seat.
_MOST_TRIES = 255
_KEY_BYTES = KEY_BITS // 8
_ANSWER = re.compile(rb"(.{%d})(.)([^\n]+)\n([^\n]*)\n" % _KEY_BYTES, re.DOTALL)
# Groups of four. An email may have broken the line after any hyphen.
_CODE = re.compile(
    r"(?<![\w-])A[0-9A-Z]{3}(?:-\s{0,4}[0-9A-Z]{4}){3,}+(?:-\s{0,4}[0-9A-Z]{1,3})?(?!\w)",
    re.IGNORECASE,
)


class Source(NamedTuple):
    """Tags that say what a hand-in answers."""

    experiment: int
    topic: int


NOTEBOOK = Source(0, 0)


@dataclass(frozen=True)
class HandIn:
    """One seat's answers to a quiz, or to a notebook's questions.

    Attributes:
        seed: What chose the numbers in this pupil's questions.
        responses: The first and last answers, by the key of each question.
    """

    source: Source
    seat: int
    seed: int
    responses: Mapping[str, Response]

    @property
    def tries(self) -> int:
        """The number of answers given in all, which is larger in a later hand-in."""
        return sum(response.tries for response in self.responses.values())

    @property
    def code(self) -> str:
        """The text to hand in."""
        seed = self.seed.to_bytes((self.seed.bit_length() + 7) // 8)
        tail = bytes([len(seed)]) + seed
        for key, response in self.responses.items():
            last = "" if response.last == response.first else response.last
            tail += bytes.fromhex(key) + bytes([min(response.tries, _MOST_TRIES)])
            tail += f"{response.first}\n{last}\n".encode()
        return codes.seal("A", _HEAD, (*self.source, self.seat), tail)

    @classmethod
    def read(cls, code: str) -> "HandIn":
        """Return the hand-in in a code, or raise `BadOption`."""
        (experiment, topic, seat), tail = codes.unseal(code, "A", _HEAD)
        if not seat or not tail or tail[0] > 8 or len(tail) <= tail[0]:
            raise codes.damaged()
        place = 1 + tail[0]
        seed = int.from_bytes(tail[1:place])
        responses: dict[str, Response] = {}
        while place < len(tail):
            answer = _ANSWER.match(tail, place)
            if not answer or len(responses) == MOST_ANSWERS:
                raise codes.damaged()
            first, last = (text.decode(errors="replace") for text in answer.group(3, 4))
            response = Response(first, last or first, answer[2][0])
            if not is_storable(response):
                raise codes.damaged()
            responses[answer[1].hex()] = response
            place = answer.end()
        return cls(Source(experiment, topic), seat, seed, responses)


def is_storable(response: Response) -> bool:
    """Whether a response from a code or a file is one that a pupil could have given."""
    answers = response.first, response.last
    are_plain = all(0 < len(text) <= LONGEST_ANSWER and text.isprintable() for text in answers)
    return are_plain and response.tries > 0


class FoundHandIns(NamedTuple):
    """What a text holds.

    Attributes:
        hand_ins: Those that could be read.
        damaged: The line on which each of the others starts.
        rest: The text without any of them, in the same lines.
    """

    hand_ins: list[HandIn]
    damaged: list[int]
    rest: str


def find_hand_ins(text: str) -> FoundHandIns:
    """Find hand-ins by their shape, in a chat, a spreadsheet or a pupil's file."""
    hand_ins: list[HandIn] = []
    damaged: list[int] = []

    def take(code: re.Match[str]) -> str:
        if len(hand_ins) + len(damaged) == MOST_HAND_INS:
            raise BadFile(f"That holds more than {MOST_HAND_INS:,} hand-ins. Give fewer at once.")
        try:
            hand_ins.append(HandIn.read(code[0]))
        except DogfightError:
            damaged.append(text.count("\n", 0, code.start()) + 1)
        return "\n" * code[0].count("\n")

    return FoundHandIns(hand_ins, damaged, _CODE.sub(take, text))

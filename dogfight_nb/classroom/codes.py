"""Codes that people copy by hand: a letter for the kind, the content, and two check characters.

The formats are in docs/internals/formats/codes.md. A changed format takes a new letter.
"""

import base64
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.probability.seeds import derive_seed

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U to misread
LONGEST_CODE = 100_000
KINDS = {
    "C": "a class code",
    "K": "a class code",
    "R": "a pupil's result code",
    "T": "a pupil's result code",
    "A": "a pupil's hand-in",
    "Q": "a code for a question",
    "H": "a code for house rules",
    "P": "a code for a position",
}

_MODULUS = 1021  # A prime: any one wrong character, or two swapped, changes the remainder.
_RFC = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_LOOKALIKES = str.maketrans("OIL", "011")
_SPACING = re.compile(r"[\s\-\u2010-\u2015\u2212\u200b-\u200f\ufeff]")
_LONGEST_VALUE = 255
_ROOM_CODE_LENGTH = 6  # None of these codes has that length.


def tag(bits: int, *parts: int | str) -> int:
    """Return a number of so many bits that stands for a name."""
    return derive_seed(*parts) % (1 << bits)


def _digits(value: int, length: int) -> str:
    return "".join(ALPHABET[value >> 5 * place & 31] for place in reversed(range(length)))


def _check(body: str) -> str:
    remainder = 0
    for character in body:
        remainder = (32 * remainder + ALPHABET.index(character)) % _MODULUS
    return _digits(-remainder * 1024 % _MODULUS, 2)


def seal(kind: str, widths: Sequence[int], values: Sequence[int], tail: bytes = b"") -> str:
    """Write a code.

    Args:
        kind: Its first letter, one of `KINDS`.
        widths: How many bits each value takes. They add up to a multiple of five.
        values: The numbers at its head.
        tail: Any bytes that follow them.
    """
    head = 0
    for width, value in zip(widths, values, strict=True):
        assert 0 <= value < 1 << width
        head = head << width | value
    rest = base64.b32encode(tail).decode().rstrip("=").translate(str.maketrans(_RFC, ALPHABET))
    body = kind + _digits(head, sum(widths) // 5) + rest
    whole = body + _check(body)
    return "-".join(whole[start : start + 4] for start in range(0, len(whole), 4))


def plain(text: str) -> str:
    """Return a code without the differences that do not matter, such as case and hyphens."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", text)).upper().translate(_LOOKALIKES)


def is_for_a_room(text: object) -> bool:
    """Whether some text has the length of a room's short code."""
    is_text = isinstance(text, str) and len(text) <= LONGEST_CODE
    return is_text and len(plain(str(text))) == _ROOM_CODE_LENGTH


def for_a_room(text: object) -> BadOption:
    """Return the refusal of a room's code, in a place that cannot open a room."""
    return BadOption(
        f"{quoted(text)} is cut short, or is for a live class. "
        "To join one, type it at the address on your teacher's screen, which ends in /join."
    )


def kind_of(text: object) -> str:
    """Return the letter of a code that passes its check, or else raise `BadOption`."""
    if isinstance(text, str) and not text.strip():
        raise BadOption("There is no code here yet. Type or paste the one that you were given.")
    if isinstance(text, str) and len(text) > LONGEST_CODE:
        raise BadOption(f"That is too long. A code has at most {LONGEST_CODE:,} characters.")
    code = plain(text) if isinstance(text, str) else ""
    if is_for_a_room(text):
        raise for_a_room(text)
    if len(code) < 5 or not set(code) <= set(ALPHABET) or _check(code[:-2]) != code[-2:]:
        raise BadOption(f"{quoted(text)} has a typo, or is cut short. Check every character.")
    if code[0] not in KINDS:
        raise BadOption(f"{quoted(text)} has a typo, or comes from a newer release. Check it.")
    return code[0]


def unseal(text: str, kind: str, widths: Sequence[int]) -> tuple[list[int], bytes]:
    """Return the values and the tail that `seal` was given, or raise `BadOption`."""
    if (found := kind_of(text)) != kind:
        raise BadOption(f"That is {KINDS[found]}. Give {KINDS[kind]}.")
    body, length = plain(text)[1:-2], sum(widths) // 5
    rest = body[length:].translate(str.maketrans(ALPHABET, _RFC))
    if len(body) < length or len(rest) % 8 in (1, 3, 6):
        raise damaged()
    head, values = 0, []
    for character in body[:length]:
        head = head << 5 | ALPHABET.index(character)
    for width in reversed(widths):
        head, value = divmod(head, 1 << width)
        values.append(value)
    return values[::-1], base64.b32decode(rest + "=" * (-len(rest) % 8))


def damaged() -> BadOption:
    """Return the refusal of a code that passes its check, but holds something impossible."""
    return BadOption("That code has a typo, or comes from a newer release. Check every character.")


def pack_settings(texts: Mapping[str, str]) -> bytes:
    """Return settings as the tail of a code: for each, its name's tag, a length and its text."""
    packed = b""
    for name, text in sorted(texts.items()):
        content = text.encode()
        if len(content) > _LONGEST_VALUE:
            raise BadOption(
                f"{name} is too long for a code. Give at most {_LONGEST_VALUE} letters."
            )
        packed += tag(16, name).to_bytes(2) + bytes([len(content)]) + content
    return packed


def unpack_settings(packed: bytes, settings: Iterable[str]) -> dict[str, str]:
    """Return the text of each setting that `pack_settings` wrote, by its name."""
    names = {tag(16, name).to_bytes(2): name for name in settings}
    texts = {}
    while packed:
        if len(packed) < 3 or packed[:2] not in names or len(packed) < 3 + packed[2]:
            raise damaged()
        end = 3 + packed[2]
        texts[names[packed[:2]]] = packed[3:end].decode(errors="replace")
        packed = packed[end:]
    return texts

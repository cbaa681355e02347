"""Codes that people copy by hand: a letter for the kind, the content, and two check characters.

The formats are in docs/guides/lab.md. A changed format takes a new letter.
"""

import base64
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.probability.chance import derive_seed

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U to misread
LONGEST_CODE = 100_000
KINDS = {
    "C": "a class code",
    "R": "a pupil's result code",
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
    """A short number that stands for a name."""
    return derive_seed(*parts) % (1 << bits)


def _digits(value: int, length: int) -> str:
    return "".join(ALPHABET[value >> 5 * place & 31] for place in reversed(range(length)))


def _check(body: str) -> str:
    remainder = 0
    for character in body:
        remainder = (32 * remainder + ALPHABET.index(character)) % _MODULUS
    return _digits(-remainder * 1024 % _MODULUS, 2)


def seal(kind: str, widths: Sequence[int], values: Sequence[int], tail: bytes = b"") -> str:
    """`values` take `widths` bits each, which add up to whole characters."""
    head = 0
    for width, value in zip(widths, values, strict=True):
        assert 0 <= value < 1 << width
        head = head << width | value
    rest = base64.b32encode(tail).decode().rstrip("=").translate(str.maketrans(_RFC, ALPHABET))
    body = kind + _digits(head, sum(widths) // 5) + rest
    whole = body + _check(body)
    return "-".join(whole[start : start + 4] for start in range(0, len(whole), 4))


def plain(text: str) -> str:
    """A code without the differences that do not matter."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", text)).upper().translate(_LOOKALIKES)


def kind_of(text: object) -> str:
    """The letter of a code that passes its check."""
    if isinstance(text, str) and not text.strip():
        raise BadOption("There is no code here yet. Type or paste the one that you were given.")
    code = plain(text) if isinstance(text, str) and len(text) <= LONGEST_CODE else ""
    if len(code) == _ROOM_CODE_LENGTH:
        raise BadOption(
            f"{quoted(text)} is cut short, or is for a live class. "
            "To join one, type it at the address on your teacher's screen, which ends in /join."
        )
    if len(code) < 5 or not set(code) <= set(ALPHABET) or _check(code[:-2]) != code[-2:]:
        raise BadOption(f"{quoted(text)} has a typo, or is cut short. Check every character.")
    if code[0] not in KINDS:
        raise BadOption(f"{quoted(text)} has a typo, or comes from a newer release. Check it.")
    return code[0]


def unseal(text: str, kind: str, widths: Sequence[int]) -> tuple[list[int], bytes]:
    if (found := kind_of(text)) != kind:
        raise BadOption(f"That is {KINDS[found]}. Give {KINDS[kind]}, which starts with {kind}.")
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
    return BadOption("That code has a typo, or comes from a newer release. Check every character.")


def pack_settings(texts: Mapping[str, str]) -> bytes:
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
    """The values as text, by name."""
    names, texts = {tag(16, name).to_bytes(2): name for name in settings}, {}
    while packed:
        if len(packed) < 3 or packed[:2] not in names or len(packed) < 3 + packed[2]:
            raise damaged()
        end = 3 + packed[2]
        texts[names[packed[:2]]] = packed[3:end].decode(errors="replace")
        packed = packed[end:]
    return texts

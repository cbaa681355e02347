"""How moves in Dogfight Squadron are written."""

import re
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any

from dogfight_nb.common.errors import MalformedMove, quoted
from dogfight_nb.probability.cards import SUITS

from .options import Force, by_value

_FORMS = {
    "buy": r"(\d{1,4}) (\d{1,4})",
    "send": r"(\d{1,4}) (\d{1,4})",
    "name": r"(NONE|[JQK]{1,10})",
    "pounce": r"(\d{1,4})",
    "cards": r"(\d{1,4}) ([HDCS]{1,9})",
    "evade": r"(\d{1,4})",
    "flip": r"([HDCS])",
    "follow": r"(\d{1,4}) ([HDCS])",
    "break": "",
    "bomb": r"([JQK])",
}
_MOVES = {
    verb: re.compile(f"{verb.upper()} {form}".strip() + "(?: |$)") for verb, form in _FORMS.items()
}
_SPELLINGS = str.maketrans("♥♦♣♠♡♢♧♤,;", "HDCSHDCS  ", "\ufe0e\ufe0f")


def _word(text: str) -> str:
    if text.isdecimal():
        return str(int(text))
    return "none" if text == "NONE" else by_value(text) or text


def read(text: str) -> list[str]:
    tidy, at = " ".join(text.upper().translate(_SPELLINGS).split()), 0
    actions: list[str] = []
    while at < len(tidy) or not actions:
        found = next(filter(None, (form.match(tidy, at) for form in _MOVES.values())), None)
        if not found:
            raise MalformedMove(
                f"{quoted(text)} is not a move. Write one such as cards 1 HD, evade 2, flip H, "
                "follow 1 H, pounce 1, bomb K, buy 16 3, send 4 2, name KQ or name none."
            )
        actions.append(" ".join([found[0].split()[0].lower(), *map(_word, found.groups())]))
        at = found.end()
    return actions


@lru_cache(maxsize=8192)
def parse(action: str) -> tuple[str, Any]:
    """The verb of a standard action, and its one value, its pair of values or None."""
    verb, *words = action.split()
    values = [int(word) if word.isdecimal() else word.replace("none", "") for word in words]
    return verb, tuple(values) if len(values) == 2 else next(iter(values), None)


def in_suit_order(suits: str) -> str:
    return "".join(sorted(suits, key=SUITS.index))


@lru_cache(maxsize=4)
def hands(size: int, ordered: bool) -> tuple[str, ...]:
    """Every choice of suits. Where their order cannot matter, each is listed once."""
    picks = product(SUITS, repeat=size) if ordered else combinations_with_replacement(SUITS, size)
    return tuple("".join(pick) for pick in picks)


@lru_cache(maxsize=512)
def card_actions(number: int, bomber: bool, card_order: str) -> tuple[str, ...]:
    choices = hands(3, False) if bomber else hands(2, card_order == "fixed")
    return tuple(f"cards {number} {suits}" for suits in choices)


@lru_cache(maxsize=1024)
def force_actions(verb: str, forces: tuple[Force, ...]) -> tuple[str, ...]:
    return tuple(f"{verb} {fighters} {bombers}" for fighters, bombers in forces)


@lru_cache(maxsize=2048)
def each(verb: str, values: Any) -> tuple[str, ...]:
    """One action for each of a string's letters or a tuple's items."""
    return tuple(f"{verb} {'none' if value == '' else value}" for value in dict.fromkeys(values))


@lru_cache(maxsize=4096)
def follow_actions(number: int, suits: str) -> tuple[str, ...]:
    return tuple(f"follow {number} {suit}" for suit in suits)

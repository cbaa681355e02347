"""A colour and a few letters for each kind of result. The letters back up the colour."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .palette import INK

_NAMED = {
    "red": "#d92d3a",
    "orange": "#fb8b24",
    "yellow": "#ffd93b",
    "green": "#1f8748",
    "blue": "#2a6be0",
    "purple": "#8347c9",
    "violet": "#b08af0",
    "indigo": "#4338a8",
    "pink": "#f99cc4",
    "brown": "#8a5a33",
    "black": "#22272f",
    "white": "#ffffff",
    "grey": "#aab3be",
    "gray": "#aab3be",
    "gold": "#e9b824",
    "silver": "#d3d9e0",
    "turquoise": "#3fd0c9",
    "lime": "#a8e04c",
}
_SPARE = (
    *("#6fb1ff", "#ffc857", "#62d2a2", "#ff9183", "#b9a0f5", "#5fd3e6"),
    *("#f7a8d3", "#b9d96a", "#e0b48c", "#9fb0c8", "#ffe9a0", "#c9e4ff"),
)
_LONGEST_WHOLE_NAME = 3


class Paint(NamedTuple):
    """How one kind of result looks."""

    fill: str
    ink: str
    letters: str


def named_colour(name: str) -> str | None:
    """Return the colour that a name such as "red sock" mentions, if it mentions just one."""
    found = {_NAMED[word] for word in re.findall("[a-z]+", name.lower()) if word in _NAMED}
    return found.pop() if len(found) == 1 else None


def ink_on(fill: str) -> str:
    """Return white or the dark ink, whichever is easier to read on a colour."""
    red, green, blue = ((int(fill[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5))
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return "#fff" if luminance < 0.22 else INK


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Shorten names to as few letters as tell them apart: "blue" and "black" become Blu and Bla."""
    names = list(dict.fromkeys(names))
    if all(len(name) <= _LONGEST_WHOLE_NAME for name in names):
        return {name: name for name in names}
    if all(re.fullmatch(r"[-−]?[\d./]{1,5}", name) for name in names):
        return {name: name for name in names}
    words = {name: name.split() or [""] for name in names}
    attempts = (
        {name: name.strip()[:1].upper() for name in names},
        {name: "".join(word[:1] for word in words[name][:3]).upper() for name in names},
        {name: name.strip()[:2].capitalize() for name in names},
        {name: name.strip()[:3].capitalize() for name in names},
        {name: name.strip()[:1].upper() + words[name][-1][-2:] for name in names},
    )
    for attempt in attempts:
        if len(set(attempt.values())) == len(names):
            return attempt
    return {name: f"#{number}" for number, name in enumerate(names, 1)}


def paints(names: Iterable[str]) -> dict[str, Paint]:
    """Give each name its own colour where it has one, and the others a spare colour in turn."""
    made = {}
    for place, (name, letters) in enumerate(short_names(names).items()):
        fill = named_colour(name) or _SPARE[place % len(_SPARE)]
        made[name] = Paint(fill, ink_on(fill), letters)
    return made

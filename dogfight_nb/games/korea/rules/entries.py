"""What a host can type in. Each declaration checks a move, and builds and reads a form."""

import operator
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, get_args

from dogfight_nb import IllegalMove
from dogfight_nb.kit import Number, OneOf, OptionKind, Switch, TextInput, listed, quoted

from . import state
from .aircraft import Role, squashed
from .hexes import SECTORS

FieldValue: TypeAlias = Any
"""What one field of an entry holds. Its kind, declared below, decides its type."""

LONGEST_NAME = 40
MOST_ROWS = 500
MOST_FLIGHTS = 28


@dataclass(frozen=True)
class NameField(OptionKind):
    """The name of a player, a pilot or an aircraft type."""

    optional: bool = False
    allowed = f"a name of at most {LONGEST_NAME} printable characters"

    def read(self, value: object) -> str:
        if self.optional and not value:
            return ""
        name = " ".join(unicodedata.normalize("NFC", value).split()) if type(value) is str else ""
        unprintable = any(unicodedata.category(character) in ("Cc", "Cs") for character in name)
        if unprintable or not 0 < len(name) <= LONGEST_NAME:
            raise ValueError
        return name

    def from_text(self, text: str) -> str:
        return text


class CountField(Number):
    """A whole number, for which an empty field means 0."""

    def from_text(self, text: str) -> object:
        return super().from_text(text or "0")


class Word(OneOf):
    """One of a few words, in any letter case."""

    def read(self, value: object) -> str:
        for choice in self.choices:
            if isinstance(value, str) and squashed(choice) == squashed(value):
                return str(choice)
        raise ValueError


@dataclass(frozen=True)
class ListOf(OptionKind):
    """A list with at most `most` items."""

    most: int

    @property
    def allowed(self) -> str:
        return f"a list of at most {self.most}"

    def read(self, value: object) -> list[FieldValue]:
        if not isinstance(value, list) or len(value) > self.most:
            raise ValueError
        return value


def checked(kind: OptionKind, value: object) -> FieldValue:
    """Read one value of a kind, or refuse it by its label."""
    try:
        return kind.read(value)
    except ValueError:
        raise IllegalMove(f"{kind.label} cannot be {quoted(value)}. Give {kind.allowed}.") from None


class EntrySchema:
    """Named fields, any of which may be left out unless they are `needed`."""

    def __init__(self, what: str, **kinds: OptionKind) -> None:
        self.what = what
        self.kinds = kinds

    def read(self, data: object, needed: Sequence[str] = ()) -> dict[str, FieldValue]:
        """Check every field that is given, and that the `needed` ones are there."""
        if not isinstance(data, dict):
            fields = listed(self.kinds, "and")
            raise IllegalMove(f"{self.what} cannot be {quoted(data)}. Give {fields} by name.")
        for name in data:
            if name not in self.kinds:
                fields = listed(self.kinds)
                raise IllegalMove(f"{self.what} has no {quoted(name)}. Choose from {fields}.")
        for name in needed:
            if name not in data:
                kind = self.kinds[name]
                raise IllegalMove(f"{kind.label} is missing. Give {kind.allowed}.")
        return {name: checked(self.kinds[name], value) for name, value in data.items()}

    def from_form(self, fields: Mapping[str, str], suffix: str = "") -> dict[str, FieldValue]:
        """Pick this entry's fields out of a form. `read` has still to check them."""
        return {
            name: kind.from_text(fields[name + suffix].strip())
            for name, kind in self.kinds.items()
            if name + suffix in fields
        }


LENGTH = CountField("Missions (0: no end)", 0, state.MOST_MISSIONS)
PLAYER = EntrySchema(
    "A player",
    name=NameField("Player"),
    kind=Word("Kind", get_args(state.PlayerKind)),
    was=NameField("Was"),
)
_PILOT: dict[str, OptionKind] = {
    "name": NameField("Pilot"),
    "player": NameField("Player"),
    "aircraft": NameField("Aircraft"),
    "experience": CountField("Experience", 0, 99_999),
    "kills": CountField("Kills", 0, 99_999),
    "status": Word("Status", get_args(state.Status)),
    "replaces": NameField("Replaces", optional=True),
}
PILOT = EntrySchema("A pilot", **_PILOT, was=NameField("Was"))
ROW = EntrySchema("A row", **_PILOT, kind=PLAYER.kinds["kind"])
SHEET = EntrySchema(
    "A roster",
    rows=ListOf("The roster", MOST_ROWS),
    encoding=NameField("The encoding", optional=True),
    headings=TextInput("Headings", dict, "each column's heading"),
    ignored_columns=ListOf("Ignored columns", MOST_ROWS),
    ignored_lines=TextInput("Ignored lines", dict, "each line's text, by its number"),
    ignored_pages=TextInput("Ignored worksheets", operator.index, "their number"),
)
AIRCRAFT = EntrySchema(
    "An aircraft",
    name=NameField("Type"),
    seat=OneOf("The seat (0 United Nations, 1 Communist)", (0, 1)),
    role=Word("Role", get_args(Role)),
    jet=Switch("Jet"),
    engines=OneOf("Engines", (1, 2, 4)),
    mph=CountField("Speed, mph", 100, 1000),
    ceiling=CountField("Ceiling, ft", 10_000, 80_000),
)
REMOVAL = EntrySchema(
    "A removal",
    player=NameField("Player"),
    pilot=NameField("Pilot"),
    aircraft=NameField("Aircraft"),
)
MUSTER = EntrySchema(
    "A mission",
    flights=ListOf("The flights", MOST_FLIGHTS),
    kind=Word("The kind of mission", ("", *get_args(state.Kind))),
)
FLIGHT = EntrySchema(
    "A flight",
    player=NameField("Player"),
    aircraft=NameField("Aircraft"),
    nation=Word("The nation", state.NATIONS),
    bombs=Switch("Bombs"),
    planes=CountField("The number of planes (K6)", 2, 12),
)
REPORT = EntrySchema(
    "A plane's result",
    hits=CountField("Hits", 0, 99),
    kills=CountField("Kills", 0, 99),
    condition=Word("The condition", get_args(state.Condition)),
    exit=Word("The exit", get_args(state.Exit)),
    sector=Word("The sector", ("", *SECTORS)),
    fate=Word("The fate", get_args(state.Fate)),
    bombing=Word("The bombing", get_args(state.Bombing)),
)
CORRECTION = EntrySchema(
    "A correction",
    mission=TextInput("The mission", operator.index, "its number"),
    planes=TextInput("The planes", dict, "a result for each, by name"),
)

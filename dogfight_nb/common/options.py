"""Options of games and parameters of experiments.

Each is declared once, as `Annotated[int, Number("Width", 3, 20)]` on a field or an argument.
That one declaration checks keywords, saved files and forms, and builds the form's control.
"""

import dataclasses
import inspect
import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import inf
from numbers import Integral, Real
from typing import NamedTuple, Self, get_type_hints

from .aliases import OptionValue
from .display import LabelledString
from .errors import BadOption, DogfightError, listed, quoted


@dataclass(frozen=True)
class OptionKind(ABC):
    """Which values an option may take. Subclass it if none of the kit's kinds will do.

    Attributes:
        label: The option's name on a form, and in an error.
    """

    label: str

    @property
    @abstractmethod
    def allowed(self) -> str:
        """What would work, to end the sentence "Give …"."""

    @abstractmethod
    def read(self, value: OptionValue) -> OptionValue:
        """Give `value` in its standard form, or raise ValueError if it is not allowed."""

    def from_text(self, text: str) -> OptionValue:
        """Turn the `text` in a form's field into a value for `read`."""
        return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else text

    def to_text(self, value: object) -> str:
        """Write `value` as a form's field holds it."""
        if isinstance(value, tuple | list):
            return ", ".join(map(str, value))
        return "" if value is None else str(value)


def whole_number(value: OptionValue, low: int, high: int) -> int:
    """Give `value` as an int from `low` to `high`, or raise ValueError. True is not a number."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise ValueError
    return operator.index(value)


@dataclass(frozen=True)
class Number(OptionKind):
    """An option that is a whole number.

    Attributes:
        low: The least that is allowed.
        high: The most that is allowed.
    """

    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def read(self, value: OptionValue) -> int:
        return whole_number(value, self.low, self.high)


@dataclass(frozen=True)
class RealNumber(OptionKind):
    """An option that is any number, such as 0.25 or `Fraction(1, 3)`. A fraction stays exact.

    Attributes:
        low: The least that is allowed.
        high: The most that is allowed.
        step: How far a slider moves at a time. Values between its steps are allowed too.
    """

    low: float
    high: float
    step: float = 0.01

    @property
    def allowed(self) -> str:
        if self.high == -self.low == inf:
            return "a number"
        return f"a number from {self.low:g} to {self.high:g}"

    def read(self, value: object) -> float | Fraction:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise ValueError
        if not self.low <= value <= self.high:  # type: ignore[operator]
            raise ValueError
        if isinstance(value, Integral):
            return int(value)
        return value if isinstance(value, Fraction) else float(value)

    def from_text(self, text: str) -> Fraction | float | str:
        if re.fullmatch(r"-?[0-9]{1,18}/[1-9][0-9]{0,17}", text):
            return Fraction(text)
        try:
            return float(text.replace(",", "."))
        except ValueError:
            return text


@dataclass(frozen=True)
class OneOf(OptionKind):
    """An option that is picked from a list.

    Attributes:
        choices: The values that are allowed. A `LabelledString` shows as its words.
    """

    choices: tuple[OptionValue, ...]

    @property
    def allowed(self) -> str:
        return listed(map(repr, self.choices), most=20)

    def read(self, value: OptionValue) -> OptionValue:
        if isinstance(value, str):
            value = str(value)
        elif not isinstance(value, bool) and hasattr(value, "__index__"):
            value = operator.index(value)
        for choice in self.choices:
            if choice == value and (isinstance(choice, str) or type(choice) is type(value)):
                return choice
        raise ValueError

    def from_text(self, text: str) -> OptionValue:
        return next((choice for choice in self.choices if self.to_text(choice) == text), text)

    def to_words(self, value: object) -> str:
        """Write `value` as people read it."""
        choice = next((choice for choice in self.choices if choice == value), value)
        return choice.words if isinstance(choice, LabelledString) else self.to_text(choice)


@dataclass(frozen=True)
class Switch(OneOf):
    """An option that is True or False."""

    choices: tuple[OptionValue, ...] = (True, False)


@dataclass(frozen=True)
class TextInput(OptionKind):
    """An option that is typed in, and read by a function of yours.

    Attributes:
        reader: Takes the value, as text or in its standard form, and gives the standard form.
            It raises ValueError for one that is not allowed.
        example: What would work, to end the sentence "Give …".
    """

    reader: Callable[[OptionValue], OptionValue]
    example: str

    @property
    def allowed(self) -> str:
        return self.example

    def read(self, value: OptionValue) -> OptionValue:
        try:
            return self.reader(value)
        except (DogfightError, TypeError) as error:
            raise ValueError from error


class Setting(NamedTuple):
    """One declared option.

    Attributes:
        kind: Which values it may take.
        default: Its value if none is given.
    """

    kind: OptionKind
    default: OptionValue


def settings_of(owner: Callable[..., object]) -> dict[str, Setting]:
    """Give the options that `owner` declares, by name. It is an `Options` class or a function."""
    return _declared(owner)


@lru_cache(maxsize=128)
def _declared(owner: Callable[..., object]) -> dict[str, Setting]:
    hints = get_type_hints(owner, include_extras=True)
    return {
        name: Setting(kind, parameter.default)
        for name, parameter in inspect.signature(owner).parameters.items()
        for kind in getattr(hints.get(name), "__metadata__", ())
        if isinstance(kind, OptionKind)
    }


def read_settings(
    settings: Mapping[str, Setting], given: Mapping[str, object]
) -> dict[str, OptionValue]:
    """Check some values against their declarations, or raise `BadOption`.

    Args:
        settings: The declarations, from `settings_of`.
        given: Values for any of them, by name.

    Returns:
        Those values, in their standard forms.
    """
    values = {}
    for name, value in given.items():
        if name not in settings:
            known = f"Choose from {listed(settings, most=30)}." if settings else "It takes none."
            raise BadOption(f"There is no option {quoted(name)}. {known}")
        kind = settings[name].kind
        try:
            values[name] = kind.read(value)
        except ValueError:
            raise BadOption(
                f"{kind.label} ({name}) cannot be {quoted(value)}. Give {kind.allowed}."
            ) from None
    return values


def from_form(settings: Mapping[str, Setting], fields: Mapping[str, str]) -> dict[str, OptionValue]:
    """Read a submitted form.

    Args:
        settings: The declarations, from `settings_of`.
        fields: The text in each of the form's fields, by name.

    Returns:
        The values, which `read_settings` has yet to check.
    """
    return {
        name: setting.kind.from_text(fields[name].strip())
        for name, setting in settings.items()
        if name in fields
    }


@dataclass(frozen=True)
class Options:
    """The base of a game's options. Subclass it as a frozen dataclass.

    Annotate each field with its kind. That one declaration checks keywords and saved files, and
    draws the set-up screen.

    Examples:
        >>> from dataclasses import dataclass
        >>> from typing import Annotated
        >>> @dataclass(frozen=True)
        ... class Limits(kit.Options):
        ...     ceiling: Annotated[int, kit.Number("Height to win", 10, 99)] = 20
        >>> Limits.read({"ceiling": 30})
        Limits(ceiling=30)
    """

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Make the options from the values `given` by name, or raise `BadOption`."""
        settings = settings_of(cls)
        for field in dataclasses.fields(cls):
            if field.name in given and field.name not in settings:
                raise BadOption(
                    f"{cls.__name__}.{field.name} does not say which values it may take. "
                    'Annotate it, as in Annotated[int, kit.Number("Its label", 1, 10)].'
                )
        options = cls(**read_settings(settings, given))
        options.check()
        return options

    def check(self) -> None:
        """Raise BadOption if the values do not go together."""

    def __getstate__(self) -> dict[str, OptionValue]:
        """Leave out of a pickle whatever a game has cached on its options."""
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def as_dict(self) -> dict[str, OptionValue]:
        """Give the value of each option, by name."""
        return {name: getattr(self, name) for name in settings_of(type(self))}

"""Options of games and parameters of experiments.

Each is declared once, as `Annotated[int, Number("Width", 3, 20)]` on a field or an argument.
That one declaration checks keywords, saved files and forms, and builds the form's control.
"""

import dataclasses
import inspect
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self, get_type_hints

from .display import Labelled
from .errors import BadOption, DogfightError, listed, quoted


@dataclass(frozen=True)
class OptionKind(ABC):
    label: str

    @property
    @abstractmethod
    def allowed(self) -> str:
        """What would work, to end the sentence "Give …"."""

    @abstractmethod
    def read(self, value: Any) -> Any:
        """The value in its standard form. Raises ValueError if it is not allowed."""

    def from_text(self, text: str) -> Any:
        """What a form's field holds, ready for `read`."""
        return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else text

    def to_text(self, value: Any) -> str:
        if isinstance(value, tuple | list):
            return ", ".join(map(str, value))
        return "" if value is None else str(value)


def whole_number(value: Any, low: int, high: int) -> int:
    """Raises ValueError for anything but a whole number in range."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise ValueError
    return operator.index(value)


@dataclass(frozen=True)
class Number(OptionKind):
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def read(self, value: Any) -> int:
        return whole_number(value, self.low, self.high)


@dataclass(frozen=True)
class OneOf(OptionKind):
    choices: tuple[Any, ...]

    @property
    def allowed(self) -> str:
        return listed(map(repr, self.choices), most=20)

    def read(self, value: Any) -> Any:
        if isinstance(value, str):
            value = str(value)
        elif not isinstance(value, bool) and hasattr(value, "__index__"):
            value = operator.index(value)
        for choice in self.choices:
            if choice == value and (isinstance(choice, str) or type(choice) is type(value)):
                return choice
        raise ValueError

    def from_text(self, text: str) -> Any:
        return next((choice for choice in self.choices if self.to_text(choice) == text), text)

    def to_words(self, value: Any) -> str:
        choice = next((each for each in self.choices if each == value), value)
        return choice.words if isinstance(choice, Labelled) else self.to_text(choice)


@dataclass(frozen=True)
class Switch(OneOf):
    choices: tuple[Any, ...] = (True, False)


@dataclass(frozen=True)
class Typed(OptionKind):
    """A value that is typed in. `reader` takes it as text or in its standard form."""

    reader: Callable[[Any], Any]
    example: str

    @property
    def allowed(self) -> str:
        return self.example

    def read(self, value: Any) -> Any:
        try:
            return self.reader(value)
        except (DogfightError, TypeError) as error:
            raise ValueError from error


class Setting(NamedTuple):
    kind: OptionKind
    default: Any


def settings_of(owner: Callable[..., Any]) -> dict[str, Setting]:
    """The declared fields of an options class, or arguments of a function."""
    return _declared(owner)


@lru_cache(maxsize=128)
def _declared(owner: Callable[..., Any]) -> dict[str, Setting]:
    hints = get_type_hints(owner, include_extras=True)
    return {
        name: Setting(kind, parameter.default)
        for name, parameter in inspect.signature(owner).parameters.items()
        for kind in getattr(hints.get(name), "__metadata__", ())
        if isinstance(kind, OptionKind)
    }


def read_settings(settings: Mapping[str, Setting], given: Mapping[str, Any]) -> dict[str, Any]:
    """The given values, checked and in their standard forms."""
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


def from_form(settings: Mapping[str, Setting], fields: Mapping[str, str]) -> dict[str, Any]:
    """The values in a submitted form, ready to be checked."""
    return {
        name: setting.kind.from_text(fields[name].strip())
        for name, setting in settings.items()
        if name in fields
    }


@dataclass(frozen=True)
class Options:
    """Base of each game's options."""

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        options = cls(**read_settings(settings_of(cls), given))
        options.check()
        return options

    def check(self) -> None:
        """Raise BadOption if the values do not go together."""

    def __getstate__(self) -> dict[str, Any]:
        """Pickled without what a game has cached on them."""
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(self)}

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in settings_of(type(self))}

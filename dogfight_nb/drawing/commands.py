"""What a control does. It refers to its handler, and only the handler's name goes to the page."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from inspect import getmembers_static
from typing import Any, Self


@dataclass(frozen=True)
class Command:
    """What a control does. Give one as its `data_ui`, `data_change` or `data_upload`.

    Attributes:
        name: What stands for it in the page.
        handler: The function that is called.
    """

    name: str
    handler: Callable[..., None]

    def given(self, *values: object) -> str:
        """Give the command with some `values`, which come back as text in `click.value`."""
        return ":".join(map(str, (self.name, *values)))

    def __str__(self) -> str:
        return self.name

    def __call__(self, *arguments: Any) -> None:
        self.handler(*arguments)

    def __get__(self, owner: object, _: type | None = None) -> Self:
        return self if owner is None else replace(self, handler=partial(self.handler, owner))


def command(handler: Callable[..., None]) -> Command:
    """Lets controls call a function or method. Nothing else can be called from a page."""
    return Command(handler.__name__.removeprefix("on_"), handler)


def commands_of(owner: object) -> dict[str, Command]:
    """The methods that are commands, by their names in a page."""
    kind: type = type(owner)
    return {each.name: each.__get__(owner) for each in _declared_in(kind)}


@cache  # Looking takes a sixth of a click in the lab.
def _declared_in(kind: type) -> list[Command]:
    return [each for _, each in getmembers_static(kind, lambda each: isinstance(each, Command))]

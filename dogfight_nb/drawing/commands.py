"""What a control does. It refers to its handler, and only the handler's name goes to the page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from inspect import getmembers_static
from typing import Self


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

    def __call__(self, *arguments: object) -> None:
        self.handler(*arguments)

    def __get__(self, owner: object, _: type | None = None) -> Self:
        return self if owner is None else replace(self, handler=partial(self.handler, owner))


def command(handler: Callable[..., None]) -> Command:
    """Let controls call a function or method. Nothing else can be called from a page."""
    return Command(handler.__name__.removeprefix("on_"), handler)


def commands_of(owner: object) -> dict[str, Command]:
    """Give an object's methods that are commands, by their names in a page."""
    kind: type = type(owner)
    return {declared.name: declared.__get__(owner) for declared in _declared_in(kind)}


def require_distinct_commands(kinds: Iterable[type]) -> None:
    """Raise TypeError if two classes that share a page have commands of the same name."""
    owners: dict[str, type] = {}
    for kind in kinds:
        for declared in _declared_in(kind):
            first = owners.setdefault(declared.name, kind)
            if first is not kind:
                raise TypeError(
                    f"{first.__name__} and {kind.__name__} both have a command "
                    f'"{declared.name}". Rename one of the two methods.'
                )


@cache  # Looking takes a sixth of a click in the lab.
def _declared_in(kind: type) -> list[Command]:
    return [member for _, member in getmembers_static(kind) if isinstance(member, Command)]

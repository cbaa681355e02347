"""Who belongs to a room. Each change gives a new list, to be saved before it is used."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, Self

HOST = 0  # Guests are numbered from 1, in order of joining.


@dataclass(frozen=True)
class MemberList:
    """The members of a room, by number.

    Attributes:
        kind: The room's `Activity.kind`.
        tokens: For each member, the secret that brings their browser back to their seat.
            It is empty for a number that nobody has.
        removed: The numbers that cannot be used to come in.
        locked: Whether newcomers are refused.
    """

    kind: str
    tokens: tuple[str, ...]
    removed: tuple[int, ...] = ()
    locked: bool = False
    format: Literal["dogfight_nb.roll"] = "dogfight_nb.roll"
    version: Literal[1] = 1

    @classmethod
    def new(cls, kind: str, guests: Collection[int] = ()) -> Self:
        """Make the list for a new room, in which `guests` keep their numbers from an old one."""
        numbers = range(max(guests, default=HOST) + 1)
        unused = tuple(number for number in numbers if number != HOST and number not in guests)
        tokens = tuple("" if number in unused else _new_token() for number in numbers)
        return cls(kind, tokens, unused)

    @property
    def guests(self) -> list[int]:
        """The guests who have not been removed."""
        return [number for number in range(1, len(self.tokens)) if number not in self.removed]

    @property
    def removed_guests(self) -> list[int]:
        """The guests whom the host could let back in."""
        return [number for number in self.removed if self.tokens[number]]

    def member_with(self, token: str) -> int | None:
        """Return the number of the member who has this token, or None."""
        given = token.encode(errors="replace")
        for number, known in enumerate(self.tokens):
            if known and secrets.compare_digest(known.encode(), given):
                return number
        return None

    def with_newcomer(self, number: int) -> Self:
        """Give a new token to the next number, or to one whose owner has gone."""
        tokens = (*self.tokens[:number], _new_token(), *self.tokens[number + 1 :])
        return replace(self, tokens=tokens)

    def with_removed(self, guest: int) -> Self:
        """Shut a guest out."""
        return replace(self, removed=(*self.removed, guest))

    def with_readmitted(self, guest: int) -> Self:
        """Let a removed guest use their token again."""
        return replace(self, removed=tuple(number for number in self.removed if number != guest))


def _new_token() -> str:
    return secrets.token_urlsafe(16)

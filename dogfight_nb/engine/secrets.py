"""What follows from the `Own` and `Hidden` marks on a position's fields.

A seat's view masks the secrets that it cannot see. A guess gathers those secrets up, and deals
them out again.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias, get_type_hints

from dogfight_nb.common.aliases import Json, JsonObject
from dogfight_nb.probability.chance import Chance

from .state import HIDDEN, OWN, Rolled, State

SecretItem: TypeAlias = Any
"""One card, die or other thing in a secret field, of whichever type the game declares."""

FACE_DOWN = "?"
_COMMON_FIELDS = {field.name for field in fields(State)}  # `Game.view` adds these itself.


class SecretField(NamedTuple):
    """A field that is marked `Own` or `Hidden`."""

    name: str
    is_own: bool
    die: Rolled | None


@cache
def secret_fields(kind: type) -> tuple[SecretField, ...]:
    """List the marked fields of a subclass of `State`."""
    found = []
    for name, annotation in get_type_hints(kind, include_extras=True).items():
        marks = getattr(annotation, "__metadata__", ())
        if OWN in marks or HIDDEN in marks:
            die = next((mark for mark in marks if isinstance(mark, Rolled)), None)
            found.append(SecretField(name, OWN in marks, die))
    return tuple(found)


def _masked(value: Json) -> Json:
    """Hide what the cards are. Anyone can still count them, or see that there are none."""
    if isinstance(value, list):
        return [_masked(item) if isinstance(item, list) else FACE_DOWN for item in value]
    return None if value is None else FACE_DOWN


def masked_view(state: State, seat: int | None) -> JsonObject:
    """Give the position's fields as JSON values, with "?" for all that the seat cannot see."""
    from .codec import to_json  # cattrs is slow to import, and a script may never ask for a view.

    whole = json.loads(json.dumps(to_json(state), default=repr))  # Tuples become lists.
    view = {name: value for name, value in whole.items() if name not in _COMMON_FIELDS}
    kind: type = type(state)
    for name, is_own, _ in secret_fields(kind):
        if is_own:
            view[name] = [
                value if owner == seat else _masked(value) for owner, value in enumerate(view[name])
            ]
        else:
            view[name] = _masked(view[name])
    return view


@dataclass
class Secret:
    """One secret in one position: a `Hidden` field, or one seat's half of an `Own` field."""

    state: State
    field: SecretField
    owner: int | None

    @property
    def _value(self) -> SecretItem | list[SecretItem]:
        value = getattr(self.state, self.field.name)
        return value if self.owner is None else value[self.owner]

    @property
    def items(self) -> list[SecretItem]:
        """The cards or dice that it holds. A single value counts as a list of one."""
        if isinstance(self._value, list):
            return self._value
        return [] if self._value is None else [self._value]

    def replace(self, items: Sequence[SecretItem]) -> None:
        """Put other items in the position, in place of these."""
        value = items if isinstance(self._value, list) else items[0]
        if self.owner is None:
            setattr(self.state, self.field.name, value)
        else:
            getattr(self.state, self.field.name)[self.owner] = value


def secrets_from(state: State, seat: int) -> list[Secret]:
    """List the cards and dice that are kept from a seat. A sealed choice is not among them."""
    kind: type = type(state)
    secrets = [
        Secret(state, field, 1 - seat if field.is_own else None)
        for field in secret_fields(kind)
        if field.name != "sealed"
    ]
    return [secret for secret in secrets if secret.items]


def guessers(secrets: Sequence[Secret], chance: Chance) -> list[Callable[[], SecretItem]]:
    """For each secret, give a function that guesses one of its items.

    Dice are rolled again. All other items of one type form one deck, and are drawn from it.
    """
    decks: dict[type, list[SecretItem]] = defaultdict(list)
    functions: list[Callable[[], SecretItem]] = []
    for secret in secrets:
        if secret.field.die:
            functions.append(partial(chance.roll, secret.field.die.sides, why="an unseen die"))
        else:
            deck = decks[type(secret.items[0])]
            deck.extend(secret.items)
            functions.append(partial(chance.draw, deck, why="an unseen card"))
    for deck in decks.values():
        deck.sort(key=repr)  # Their order would give the truth away.
    return functions


def deal_again(state: State, seat: int, chance: Chance) -> None:
    """Gather all that the seat cannot see, and deal it back at random."""
    secrets = secrets_from(state, seat)
    for secret, guess in zip(secrets, guessers(secrets, chance), strict=True):
        secret.replace([guess() for _ in secret.items])

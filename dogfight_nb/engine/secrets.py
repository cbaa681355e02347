"""A seat's view and its guesses, worked out from the `Own` and `Hidden` marks on a position."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints

from dogfight_nb.probability.chance import Chance

from .state import HIDDEN, OWN, Rolled, State

FACE_DOWN = "?"
_IN_EVERY_VIEW = {each.name for each in fields(State)}


def marked_secrets(kind: Any) -> dict[str, tuple[Any, ...]]:
    """The secret fields, each with its marks."""
    return _marks(kind)


@cache
def _marks(kind: Any) -> dict[str, tuple[Any, ...]]:
    hints = get_type_hints(kind, include_extras=True)
    marks = {name: getattr(hint, "__metadata__", ()) for name, hint in hints.items()}
    return {name: each for name, each in marks.items() if OWN in each or HIDDEN in each}


def _face_down(value: Any) -> Any:
    """Anyone can count the cards, or see that there are none."""
    if isinstance(value, list):
        return [FACE_DOWN] * len(value)
    return None if value is None else FACE_DOWN


def seen_by(state: State, seat: int | None) -> dict[str, Any]:
    from .codec import to_json  # Slow to import, and most games have a view of their own.

    view = {name: value for name, value in to_json(state).items() if name not in _IN_EVERY_VIEW}
    for name, marks in marked_secrets(type(state)).items():
        if OWN in marks:
            view[name] = [v if s == seat else _face_down(v) for s, v in enumerate(view[name])]
        else:
            view[name] = _face_down(view[name])
    return view


class _Place:
    """Where one secret lies: a list of things, or a single one."""

    def __init__(self, state: State, name: str, owner: int | None) -> None:
        self._state, self._name, self._owner = state, name, owner
        held = getattr(state, name) if owner is None else getattr(state, name)[owner]
        self._is_list = isinstance(held, list)
        self.things: list[Any] = held if self._is_list else [] if held is None else [held]

    def put(self, things: list[Any]) -> None:
        value = things if self._is_list else things[0]
        if self._owner is None:
            setattr(self._state, self._name, value)
        else:
            getattr(self._state, self._name)[self._owner] = value


def _unseen(state: State, seat: int) -> Iterator[tuple[_Place, Rolled | None]]:
    for name, marks in marked_secrets(type(state)).items():
        place = _Place(state, name, 1 - seat if OWN in marks else None)
        if place.things and name != "sealed":
            yield place, next((each for each in marks if isinstance(each, Rolled)), None)


def deal_again(state: State, seat: int, chance: Chance) -> None:
    """Gather all that the seat cannot see, and deal it back. Things of one type are one deck."""
    decks: dict[type, list[_Place]] = {}
    for place, die in _unseen(state, seat):
        if die:
            place.put([chance.roll(die.sides, "an unseen die") for _ in place.things])
        else:
            decks.setdefault(type(place.things[0]), []).append(place)
    for places in decks.values():
        deck = sorted((thing for place in places for thing in place.things), key=repr)
        *smaller, largest = sorted(places, key=lambda place: len(place.things))
        for place in smaller:
            place.put([chance.draw(deck, "an unseen card") for _ in place.things])
        largest.put(deck)

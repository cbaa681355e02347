"""A seat's view and its guesses, worked out from the `Own` and `Hidden` marks on a position."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cache, partial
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

    whole = json.loads(json.dumps(to_json(state), default=repr))  # Tuples become lists.
    view = {name: value for name, value in whole.items() if name not in _IN_EVERY_VIEW}
    for name, marks in marked_secrets(type(state)).items():
        if OWN in marks:
            view[name] = [v if s == seat else _face_down(v) for s, v in enumerate(view[name])]
        else:
            view[name] = _face_down(view[name])
    return view


class Place:
    """Where one secret lies: a list of things, or a single one."""

    def __init__(self, state: State, name: str, owner: int | None, die: Rolled | None) -> None:
        self._state, self._name, self._owner, self.die = state, name, owner, die
        held = getattr(state, name) if owner is None else getattr(state, name)[owner]
        self._is_list = isinstance(held, list)
        self.things: list[Any] = held if self._is_list else [] if held is None else [held]

    def put(self, things: Sequence[Any]) -> None:
        value = things if self._is_list else things[0]
        if self._owner is None:
            setattr(self._state, self._name, value)
        else:
            getattr(self._state, self._name)[self._owner] = value


def unseen_places(state: State, seat: int) -> Iterator[Place]:
    for name, marks in marked_secrets(type(state)).items():
        die = next((each for each in marks if isinstance(each, Rolled)), None)
        place = Place(state, name, 1 - seat if OWN in marks else None, die)
        if place.things and name != "sealed":
            yield place


def dealers(places: Sequence[Place], chance: Chance) -> Iterator[Callable[[], Any]]:
    """For each place, a way to guess one of its things. Those of one type are one deck."""
    for place, deck in zip(places, _decks(places), strict=True):
        if place.die:
            yield partial(chance.roll, place.die.sides, "an unseen die")
        else:
            yield partial(chance.draw, deck, "an unseen card")


def _decks(places: Sequence[Place]) -> list[list[Any]]:
    decks: dict[type, list[Any]] = defaultdict(list)
    for place in places:
        decks[type(place.things[0])] += () if place.die else place.things
    for deck in decks.values():
        deck.sort(key=repr)  # Their order would give the truth away.
    return [decks[type(place.things[0])] for place in places]


def deal_again(state: State, seat: int, chance: Chance) -> None:
    """Gather all that the seat cannot see, and deal it back."""
    places = list(unseen_places(state, seat))
    for place, deal in zip(places, dealers(places, chance), strict=True):
        place.put([deal() for _ in place.things])

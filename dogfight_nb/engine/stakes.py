"""The odds that a game gets by naming what is at stake. A secret is dealt only when looked at."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from dogfight_nb.common.errors import TooLarge
from dogfight_nb.probability.chance import Alike, Chance, ChanceNode, Seeded
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.shuffled import Shuffled

from .secrets import dealers, unseen_places
from .state import State

T = TypeVar("T")

_MOST_STEPS = 4_000_000  # A board asks about every move, so it cannot wait long for one.
_NOTHING = "nothing"


class _FaceDown:
    """One unseen card or die. It is the same one before a move and after it."""

    def __init__(self, turn_up: Callable[[], Any]) -> None:
        self._turn_up = turn_up

    @cached_property
    def value(self) -> Any:
        return self._turn_up()


class _Unseen(Shuffled[Any]):
    """A hand or a deck, which the rules can count and add to without seeing what it holds."""

    def __init__(self, things: list[_FaceDown]) -> None:
        self._places = list(things)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return super().__getitem__(place)
        thing = self._places[place]
        return thing.value if isinstance(thing, _FaceDown) else thing

    @property
    def is_all_face_down(self) -> bool:
        return all(type(each) is _FaceDown and "value" not in vars(each) for each in self._places)


class Dealer(Chance):
    """Another source of chance, which draws from an unseen pile without looking through it."""

    def __init__(self, source: Chance) -> None:
        self._source = source

    def outcome_of(self, node: ChanceNode) -> Any:
        return self._source.outcome_of(node)

    def place(self, node: ChanceNode) -> int:
        return self._source.place(node)

    def loop(self) -> Callable[..., None]:
        return self._source.loop()

    def draw(self, pile: Any, why: str = "", alike: Alike[T] = None) -> Any:
        if isinstance(pile, _Unseen) and pile and pile.is_all_face_down:
            return pile.pop()
        return self._source.draw(pile, why, alike)


def turn_face_down(twins: tuple[State, State], seat: int, chance: Chance) -> None:
    """Hide what the seat cannot see in two equal positions."""
    first, second = (list(unseen_places(each, seat)) for each in twins)
    for place, twin, deal in zip(first, second, dealers(first, chance), strict=True):
        face_down = [_FaceDown(deal) for _ in place.things]
        place.put(_Unseen(face_down))
        twin.put(_Unseen(face_down))


def stake_of(
    trial: Callable[[Chance], Hashable], name: str, node: str, assumption: str
) -> Experiment | None:
    """None where the trial never gives anything else."""

    def rule(chance: Chance) -> Hashable:
        return _NOTHING if (outcome := trial(chance)) is None else outcome

    stake = Experiment(rule, name, node, assumption=assumption, most_steps=_MOST_STEPS)
    if any(trial(Seeded(seed)) is not None for seed in range(8)):
        return stake
    try:
        return None if list(stake.exact()) == [_NOTHING] else stake
    except TooLarge:
        return None

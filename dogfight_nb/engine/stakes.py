"""The tools with which `Rules.stake` turns `at_stake` into exact odds.

The odds follow every way that an action can go. Dealing out all the secrets first would make far
too many ways, so each unseen card lies face down, and is drawn only when a rule looks at it.
"""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TypeVar, cast

from dogfight_nb.common.aliases import ChanceResult
from dogfight_nb.common.errors import TooLarge
from dogfight_nb.probability.chance import Alike, Chance, ChanceNode
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.shuffled import Shuffled

from .secrets import SecretItem, guessers, secrets_from
from .state import State

T = TypeVar("T")

_MOST_STEPS = 4_000_000  # A board asks about every move, so it cannot wait long for one.
_NOTHING = "nothing"
_QUICK_TRIALS = 8


class _FaceDown:
    """One unseen card or die. It is the same one before a move and after it."""

    def __init__(self, turn_up: Callable[[], SecretItem]) -> None:
        self._turn_up = turn_up
        self.is_seen = False

    @cached_property
    def value(self) -> SecretItem:
        self.is_seen = True
        return self._turn_up()


class _FaceDownPile(Shuffled[SecretItem]):
    """A hand or a deck, which the rules can count and add to without seeing what it holds."""

    def __init__(self, items: list[_FaceDown]) -> None:
        self._places = list(items)

    def __getitem__(self, place: int | slice) -> SecretItem:
        if isinstance(place, slice):
            return super().__getitem__(place)
        item = self._places[place]
        return item.value if isinstance(item, _FaceDown) else item

    @property
    def is_all_face_down(self) -> bool:
        return all(isinstance(item, _FaceDown) and not item.is_seen for item in self._places)


class FaceDownDealer(Chance):
    """Wraps a source of chance, to draw from a face-down pile without turning it all up."""

    def __init__(self, source: Chance) -> None:
        self._source = source

    def outcome_of(self, node: ChanceNode) -> ChanceResult:
        return self._source.outcome_of(node)

    def place(self, node: ChanceNode) -> int:
        return self._source.place(node)

    def loop(self) -> Callable[..., None]:
        return self._source.loop()

    def draw(
        self, pile: list[T] | _FaceDownPile, why: str = "", alike: Alike[T] = None
    ) -> SecretItem:
        if isinstance(pile, _FaceDownPile) and pile and pile.is_all_face_down:
            return pile.pop()
        return self._source.draw(cast("list[T]", pile), why, alike)


def turn_face_down(before: State, after: State, seat: int, chance: Chance) -> None:
    """Put the same face-down items in two equal positions, for all that the seat cannot see."""
    secrets = secrets_from(before, seat)
    twins = secrets_from(after, seat)
    for secret, twin, guess in zip(secrets, twins, guessers(secrets, chance), strict=True):
        face_down = [_FaceDown(guess) for _ in secret.items]
        secret.replace(_FaceDownPile(face_down))
        twin.replace(_FaceDownPile(face_down))


class _Stake(Experiment):
    """An experiment that also remembers being too large, since a board asks at each redraw."""

    @cached_property
    def _odds_or_refusal(self) -> Distribution | TooLarge:
        try:
            return super().exact()
        except TooLarge as refusal:
            return TooLarge(refusal.reason, refusal.advice)

    def exact(self) -> Distribution:
        answer = self._odds_or_refusal
        if isinstance(answer, TooLarge):
            raise TooLarge(answer.reason, answer.advice)
        return answer


def stake_of(
    trial: Callable[[Chance], Hashable], name: str, question: str, assumption: str
) -> Experiment | None:
    """Make an experiment of a trial, or give None if the trial always gives None."""

    def rule(chance: Chance) -> Hashable:
        outcome = trial(chance)
        return _NOTHING if outcome is None else outcome

    stake = _Stake(rule, name, question, assumption=assumption, most_steps=_MOST_STEPS)
    if any(trial(Seeded(seed)) is not None for seed in range(_QUICK_TRIALS)):
        return stake
    try:
        return None if list(stake.exact()) == [_NOTHING] else stake
    except TooLarge:
        return None

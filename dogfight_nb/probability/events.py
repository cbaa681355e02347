"""Events as people write them. One that is mistyped is refused, not given a chance of 0."""

from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import islice
from numbers import Real
from typing import Any

from dogfight_nb.common.errors import BadOption, listed, quoted

from .outcomes import as_outcome, spelt_as

MOST_MEMBERS = 1_000_000


def matching(event: Any, outcomes: Collection[Any], all_known: bool = True) -> list[Any]:
    """The outcomes in an event: one outcome, any collection of them, or a function's choice.

    A sample's outcomes are not `all_known`, so a word may yet turn up among its numbers.
    """
    if callable(event):
        accepts: Callable[[Any], Any] = event
        return [each for each in outcomes if accepts(each)]
    if isinstance(event, range):
        found, members = [each for each in outcomes if each in event], list(event[:1])
    else:
        members = [spelt_as(each, outcomes) for each in _members(event, outcomes)]
        wanted = {each for each in members if isinstance(each, Hashable)}
        found = [each for each in outcomes if each in wanted]
    if not found and outcomes:
        for member in members:
            _refuse_a_near_miss(member, outcomes)
        if members and all(_is_foreign(each, outcomes, all_known) for each in members):
            pair = isinstance(event, list) and tuple(members) in outcomes
            advice = quoted(tuple(members)) if pair else listed(map(quoted, outcomes), most=6)
            raise BadOption(f"No outcome looks like {quoted(members[0])}. Give {advice}.")
    return found


def _members(event: Any, outcomes: Collection[Any]) -> list[Any]:
    if isinstance(event, str | bytes | tuple) or not isinstance(event, Iterable):
        return [event]
    if isinstance(event, set | frozenset) and frozenset(event) in outcomes:
        return [frozenset(event)]
    members = list(islice(event, MOST_MEMBERS + 1))
    if len(members) > MOST_MEMBERS:
        raise BadOption(f"An event can list {MOST_MEMBERS:,} outcomes. For more, give a function.")
    return [as_outcome(tuple(each)) if isinstance(each, list) else each for each in members]


def _refuse_a_near_miss(member: Any, outcomes: Collection[Any]) -> None:
    if isinstance(member, tuple) and any(each in member for each in outcomes):
        if not any(isinstance(each, tuple) for each in outcomes):
            raise BadOption(f"For any of several outcomes, give a list: {quoted(list(member))}.")
    elif isinstance(member, str):
        for each in outcomes:
            if _letters(str(each)) == _letters(member):
                raise BadOption(f"There is no outcome {quoted(member)}. Give {quoted(each)}.")


def _letters(text: str) -> str:
    return "".join(text.casefold().replace("_", " ").split())


def _shape(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return len(value)
    return next((kind for kind in (bool, Real, str) if isinstance(value, kind)), object)


def _is_foreign(member: Any, outcomes: Collection[Any], all_known: bool) -> bool:
    """Whether all the outcomes have one shape, such as words or pairs, and this has another."""
    shapes = {_shape(each) for each in outcomes}
    if not all_known and shapes <= {Real, str}:
        return False
    if len(shapes) > 1:
        return isinstance(member, str | Real) and all(type(each) is int for each in shapes)
    return _shape(member) not in shapes and not (shapes == {Real} and member in (0, 1))

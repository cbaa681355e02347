"""Events as people write them. One that is mistyped is refused, not given a chance of 0."""

from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import islice
from numbers import Real
from typing import Any, TypeAlias

from dogfight_nb.common.errors import BadOption, listed, quoted

from .outcomes import Outcome, as_outcome, is_number, require_no_outcome_near, spelt_as

MOST_MEMBERS = 1_000_000

Event: TypeAlias = Any  # an outcome, a collection of them, or a function that accepts some


def matching(event: Event, outcomes: Collection[Outcome], all_known: bool = True) -> list[Any]:
    """The outcomes in an event: one outcome, any collection of them, or a function's choice.

    A sample's outcomes are not `all_known`, so a word may yet turn up among its numbers.
    """
    if callable(event):
        accepts: Callable[[Any], Any] = event
        return [outcome for outcome in outcomes if accepts(outcome)]
    if isinstance(event, range):
        found, members = [outcome for outcome in outcomes if outcome in event], list(event[:1])
    else:
        members = [spelt_as(member, outcomes) for member in _members(event, outcomes)]
        wanted = {member for member in members if isinstance(member, Hashable)}
        found = [outcome for outcome in outcomes if outcome in wanted]
    if not found and outcomes:
        for member in members:
            _refuse_a_near_miss(member, outcomes)
        if members and all(_is_foreign(member, outcomes, all_known) for member in members):
            pair = isinstance(event, list) and tuple(members) in outcomes
            advice = quoted(tuple(members)) if pair else listed(map(quoted, outcomes), most=6)
            raise BadOption(f"No outcome looks like {quoted(members[0])}. Give {advice}.")
    return found


def _members(event: Event, outcomes: Collection[Outcome]) -> list[Any]:
    if isinstance(event, str | bytes | tuple) or not isinstance(event, Iterable):
        return [event]
    if isinstance(event, set | frozenset) and frozenset(event) in outcomes:
        return [frozenset(event)]
    members = list(islice(event, MOST_MEMBERS + 1))
    if len(members) > MOST_MEMBERS:
        raise BadOption(f"An event can list {MOST_MEMBERS:,} outcomes. For more, give a function.")
    return [as_outcome(tuple(member)) if isinstance(member, list) else member for member in members]


def _refuse_a_near_miss(member: Outcome, outcomes: Collection[Outcome]) -> None:
    if isinstance(member, Hashable) and (case := (member, "case 1")) in outcomes:
        raise BadOption(
            f"The state {quoted(member)} has several futures, such as that of {case}.",
            "Give at() everything that decides the next step.",
        )
    if isinstance(member, tuple) and any(outcome in member for outcome in outcomes):
        if not any(isinstance(outcome, tuple) for outcome in outcomes):
            raise BadOption(f"For any of several outcomes, give a list: {quoted(list(member))}.")
    elif is_number(member):
        require_no_outcome_near(member, outcomes)
    elif isinstance(member, str):
        for outcome in outcomes:
            if _letters(str(outcome)) == _letters(member):
                raise BadOption(f"There is no outcome {quoted(member)}. Give {quoted(outcome)}.")


def _letters(text: str) -> str:
    return "".join(text.casefold().replace("_", " ").split())


def _shape(value: Any) -> Hashable:
    if isinstance(value, tuple):
        return len(value)
    return next((kind for kind in (bool, Real, str) if isinstance(value, kind)), object)


def _is_foreign(member: Outcome, outcomes: Collection[Outcome], all_known: bool) -> bool:
    """Whether all the outcomes have one shape, such as words or pairs, and this has another."""
    shapes = {_shape(outcome) for outcome in outcomes}
    if not all_known and shapes <= {Real, str}:
        return False
    if len(shapes) > 1:
        return isinstance(member, str | Real) and all(type(shape) is int for shape in shapes)
    return _shape(member) not in shapes and not (shapes == {Real} and member in (0, 1))

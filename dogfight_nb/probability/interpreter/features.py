"""What can be kept of a sequence in place of its items: a sum, a count, a set and so on."""

import sys
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from math import isfinite, prod
from operator import add, itemgetter, or_
from typing import Any

from .values import OPERATORS, strict

_EXACT_BELOW = 2**24
_COMPENSATES = sys.version_info >= (3, 12)  # Since then, sum() corrects its rounding errors.


class DoesNotApply(Exception):
    """An item is not of the kind that a feature can summarise."""


@dataclass(frozen=True, eq=False)
class Feature:
    """Something about a sequence that can be brought up to date as each item is added."""

    name: str
    whole: Callable[[Any], Any]  # its value for a collection of all the items
    start: Any  # its summary of no items
    prepare: Callable[[Any], Any]  # what matters about one item
    step: Callable[[Any, Any], Any]  # the next summary, from the last and a prepared item
    finish: Callable[[Any], Any] | None = None  # its value, if that is not the summary itself
    needs_order: bool = False
    needs_repeats: bool = True  # If not, it can be worked out from the set of the items.
    joins: bool = True  # whether `step` also joins the summaries of two sequences


def _itself(item: Any) -> Any:
    return item


def _alone(item: Any) -> tuple[Any]:
    return (item,)


def _exact_number(item: Any) -> Any:
    """Accept only numbers whose sum has no rounding error, and so no need of an order."""
    if type(item) in (int, bool, float) and abs(item) < _EXACT_BELOW and item * 1024 % 1 == 0:
        return 0 + item
    raise DoesNotApply


def _whole_number(item: Any) -> int:
    if type(item) in (int, bool):
        return int(item)
    raise DoesNotApply


def _add_as_sum_does(summary: tuple[Any, float], item: Any) -> tuple[Any, float]:
    """Add an item, keeping the rounding error apart by Neumaier's method where Python does."""
    total, error = summary
    if not _COMPENSATES or float not in (type(total), type(item)) or strict(total) == 0:
        return total + item, error
    if type(total) is not type(item) or not isfinite(after := total + item):
        raise DoesNotApply
    larger, smaller = (total, item) if abs(total) >= abs(item) else (item, total)
    return after, error + ((larger - after) + smaller)


def _extreme(choose: Callable[..., Any]) -> Feature:
    def prepare(item: Any) -> Any:
        if item is None:
            raise DoesNotApply
        return item

    def step(best: Any, item: Any) -> Any:
        return item if best is None else best if item is None else choose(best, item)

    return Feature(choose.__name__, choose, None, prepare, step, needs_repeats=False)


def _tallied(tally: tuple[tuple[Any, int], ...], item: Any) -> tuple[tuple[Any, int], ...]:
    for place, (seen, number) in enumerate(tally):
        if seen == item:
            return *tally[:place], (seen, number + 1), *tally[place + 1 :]
    return *tally, (item, 1)


SUM = Feature("sum", lambda items: sum(map(_exact_number, items)), 0, _exact_number, add)
SUM_IN_ORDER = Feature(
    "sum",
    sum,
    (0, 0.0),
    _itself,
    _add_as_sum_does,
    finish=lambda summary: summary[0] + summary[1] if summary[1] else summary[0],
    needs_order=True,
    joins=False,
)
WHOLE_SUM = Feature("sum", lambda items: sum(map(_whole_number, items)), 0, _whole_number, add)
PRODUCT = Feature(
    "product", lambda items: prod(map(_whole_number, items)), 1, _whole_number, OPERATORS["*"]
)
MAX = _extreme(max)
MIN = _extreme(min)
ANY = Feature("any", any, False, bool, or_, needs_repeats=False)
ALL = Feature("all", all, True, bool, min, needs_repeats=False)
SET = Feature(
    "set", frozenset, frozenset(), lambda item: frozenset([item]), or_, None, False, False
)
SORTED = Feature(
    "sorted",
    lambda items: tuple(sorted(items)),
    (),
    _alone,
    lambda items, more: tuple(sorted(items + more)),
)
TALLY = Feature(
    "tally",
    lambda items: tuple(Counter(items).items()),
    (),
    _itself,
    _tallied,
    needs_order=True,
    joins=False,
)
# These two forget which item is which, so `labels` brings them up to date and `step` is not used.
DISTINCT = Feature(
    "distinct", lambda items: len(set(items)), 0, _itself, add, needs_repeats=False, joins=False
)
PATTERN = Feature(
    "pattern", lambda items: tuple(sorted(Counter(items).values())), (), _itself, add, joins=False
)
WITHOUT_LABELS = DISTINCT, PATTERN


def count_of(wanted: Any) -> Feature:
    """Return the feature that is how many items equal a value."""
    return _about("count", strict(wanted), wanted)


def has(wanted: Any) -> Feature:
    """Return the feature that is whether any item equals a value."""
    return _about("has", strict(wanted), wanted)


_ABOUT: dict[tuple[str, Any], Feature] = {}


def _about(name: str, key: Any, wanted: Any) -> Feature:
    if (name, key) not in _ABOUT:
        if len(_ABOUT) > 10_000:
            _ABOUT.clear()
        if name == "count":
            made = Feature(
                name, lambda items: items.count(wanted), 0, lambda item: int(item == wanted), add
            )
        else:
            made = Feature(
                name,
                lambda items: wanted in items,
                False,
                lambda item: item == wanted,
                or_,
                needs_repeats=False,
            )
        _ABOUT[name, key] = made
    return _ABOUT[name, key]


@lru_cache(maxsize=64)
def first(count: int) -> Feature:
    """Return the feature that is the first few items."""
    return Feature(
        "first",
        lambda items: tuple(items[:count]),
        (),
        _alone,
        lambda items, more: (items + more)[:count],
        needs_order=True,
    )


@lru_cache(maxsize=256)
def has_text(text: str) -> Feature:
    """Return the feature that is whether some letters, one after another, spell out a text."""

    def step(matched: str, letter: str) -> str:
        if matched != text:
            matched += letter
            while not text.startswith(matched):
                matched = matched[1:]
        return matched

    return Feature(
        "text",
        lambda letters: text in "".join(letters),
        "",
        _itself,
        step,
        finish=text.__eq__,
        needs_order=True,
        joins=False,
    )


class Recipe:
    """Several features, kept together as one summary."""

    def __init__(self, features: Collection[Feature]) -> None:
        self.features = tuple(features)
        self.needs_order = any(feature.needs_order for feature in features)
        self.joins = all(feature.joins for feature in features)
        self.ignores_labels = self.features[0] in WITHOUT_LABELS
        self.start: Any
        self.prepare: Callable[[Any], Any]
        self.step: Callable[[Any, Any], Any]
        self.readers: dict[Feature, Callable[[Any], Any]]
        if len(features) == 1:
            (only,) = features
            self.start, self.prepare, self.step = only.start, only.prepare, only.step
            self.readers = {only: _itself}
            return
        steps = [feature.step for feature in features]
        self.start = tuple(feature.start for feature in features)
        self.prepare = lambda item: tuple([feature.prepare(item) for feature in self.features])
        self.step = lambda summary, item: tuple(
            [step(part, more) for step, part, more in zip(steps, summary, item, strict=True)]
        )
        self.readers = {feature: itemgetter(place) for place, feature in enumerate(features)}

    def source_of(self, wanted: Feature) -> Feature | None:
        """Return the feature here that a wanted one is, or can be worked out from."""
        if wanted in self.features:
            return wanted
        if SORTED in self.features and not wanted.needs_order:
            return SORTED
        if SET in self.features and not wanted.needs_repeats:
            return SET
        return PATTERN if wanted is DISTINCT and PATTERN in self.features else None


_MOST_OF_A_KIND = {"has": 2, "count": 4}


def recipe_with(recipe: Recipe | None, wanted: Feature, ignores_labels: bool) -> Recipe:
    """Return a recipe that gives one more feature. Many small ones give way to one large one."""
    features = [*(recipe.features if recipe else ()), wanted]
    if ignores_labels and all(feature in WITHOUT_LABELS for feature in features):
        return Recipe([PATTERN if PATTERN in features else DISTINCT])
    features = [{DISTINCT: SET, PATTERN: SORTED}.get(feature, feature) for feature in features]
    names = Counter(feature.name for feature in features)
    if names["has"] > _MOST_OF_A_KIND["has"]:
        features.append(SET)
    if names["count"] > (0 if SET in features else _MOST_OF_A_KIND["count"]):
        features.append(SORTED)
    if SORTED in features:
        features = [SORTED, *(feature for feature in features if feature.needs_order)]
    elif SET in features:
        features = [SET, *(feature for feature in features if feature.needs_repeats)]
    return Recipe(dict.fromkeys(features))

"""Lists, tuples, sets and growing texts, which keep only what the program reads of them.

A `Seq` is a summary of the items that it has forgotten, followed by those that it still holds.
Nothing else can read the summary, and asking for what it lacks restarts the search.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from operator import add, itemgetter, not_
from typing import Any, NoReturn

from ..sizes import require_room
from . import features, labels
from .features import DISTINCT, PATTERN, SET, SORTED, DoesNotApply, Feature, Recipe
from .objects import Cell, Object
from .pending import (
    Column,
    Deck,
    DrawnCard,
    Pending,
    Throw,
    Undecided,
    apply,
    decided,
    not_nan,
    simplest,
)
from .sites import ORDER_OF_A_SET, CallSite, Detail, Restart
from .values import Value, is_plain, strict

SETS = set, frozenset
_MOST_AT_AN_END = 12  # items that are kept at the start or the end of a list that forgets the rest
_GETTERS = [itemgetter(place) for place in range(64)]


class Seq(Object):
    """A list, tuple, str, set, frozenset or Counter. The last three hold items with repeats."""

    __slots__ = (
        "deck",
        "forgotten",
        "items",
        "kind",
        "population",
        "readers",
        "site",
        "summary",
        "unordered",
    )

    def __init__(self, kind: type, site: CallSite, items: Iterable[Value] = ()) -> None:
        self.is_outside = False
        self.kind = kind
        self.site = site
        self.items = list(items)
        self.forgotten: Any = 0  # how many, as an int or a `Count`, if the site needs the length
        self.summary: Value = None
        self.population: Column | None = None  # of a summary that ignores labels
        self.unordered: frozenset[CallSite] = (
            frozenset()
        )  # the sites that have lost the items' order
        self.deck: Deck | None = None  # for a pile whose `forgotten` cards are still in this deck
        self.readers: Cell | None = None  # how many unfinished loops have copied the items

    def copy(self, kind: type, site: CallSite) -> "Seq":
        """Return a sequence of the same items. One with a summary must share this one's site."""
        self._require_no_deck()
        if kind is not self.kind and kind not in SETS and self.kind in SETS:
            return self.members().copy(kind, site)
        if kind in (*SETS, Counter) and self.site.holds_objects and self.forgotten:
            self.site.keep_order()  # Python may refuse to hash them.
        if self.site.has_forgotten or (kind not in (list, tuple) and self._can_forget()):
            self._catch_up()
            site = self.site
        made = Seq(kind, site, self.items)
        made.forgotten, made.summary = self.forgotten, self.summary
        made.population, made.unordered = self.population, self.unordered
        return made

    # Reading items

    def _require_no_deck(self) -> None:
        if self.deck:
            self.site.learn(draws_lazily=False)

    def require_order(self) -> None:
        """Restart if the order of the items has been lost."""
        for site in self.unordered:
            site.keep_order()

    def in_order(self) -> list[Value]:
        """Return the real list of the items."""
        self._require_no_deck()
        if self.kind in SETS and not self.is_outside:
            return self.members().in_order()
        if self.forgotten:
            self.site.keep_order()
        if len(self.items) > 1:
            self.require_order()
        return self.items

    def in_any_order(self) -> "Seq":
        """Return a sequence that holds every item, though it may be `unordered`."""
        self._require_no_deck()
        if self.kind in SETS and not self.is_outside:
            return self.members()
        if not self.forgotten and not (self.site.has_tried_sorting and self._can_forget()):
            return self
        if not (self.site.recipe and SORTED in self.site.recipe.features):
            self.site.learn(detail=Detail.UNORDERED)
        found = Seq(list, self.site, spread(self.site, self.measure(SORTED)))
        found.unordered = self.unordered | {self.site}
        return found

    def sorted_items(self) -> Value:
        """Return all of a list's items as one sorted tuple, or None if it does not keep that.

        A list that holds its items one by one is given one chance to keep this instead, since
        questions about all of them then need no fork.
        """
        site = self.site
        if self.kind is not list or self.deck:
            return None
        if site.detail is Detail.UNORDERED and not site.has_tried_sorting:
            site.learn(has_tried_sorting=True, detail=Detail.SUMMARY, recipe=Recipe([SORTED]))
        is_kept = self.forgotten and site.recipe and SORTED in site.recipe.features
        return self.measure(SORTED) if is_kept else None

    def members(self) -> "Seq":
        """Return a list of a set's different items."""
        if self.is_outside:
            return Seq(list, self.site, self.items)
        found = Seq(list, self.site, decided(self.measure(SET)))
        found.unordered = frozenset([ORDER_OF_A_SET])
        return found

    def last(self, count: int) -> list[Value]:
        """Return the last few items, or all of them if there are fewer."""
        self._require_no_deck()
        self.require_order()
        if self.forgotten and count > len(self.items):
            if count > _MOST_AT_AN_END or count <= self.site.last_items:
                self.site.keep_order()
            self.site.learn(last_items=count)
        return self.items[-count:]

    def first(self, count: int) -> list[Value]:
        """Return the first few items, or all of them if there are fewer."""
        if not self.forgotten or self.deck or count > 1:
            return self.in_order()[:count]
        return spread(self.site, self.measure(features.first(count)))

    def is_empty(self) -> bool:
        return not (self.items or self.forgotten)

    def length(self) -> int:
        """Return how many items there are, counting repeats."""
        if self.forgotten and not self.deck and not self.site.needs_length:
            self.site.learn(needs_length=True)
        return int(self.forgotten) + len(self.items)

    # Reading features

    def measure(self, wanted: Feature) -> Value:
        """Return the value of a feature, which may be pending."""
        self._require_no_deck()
        site = self.site
        if wanted.needs_order:
            self.require_order()
        site.budget.spend(60 + 6 * len(self.items))
        if not self.forgotten:
            items = [settled_tuple(simplest(item)) for item in self.items]
            if Pending not in map(type, items):
                if not all(map(is_plain, items)):
                    raise DoesNotApply
                if self.unordered and len(set(items)) < len(set(map(strict, items))):
                    self.require_order()
                return not_nan(wanted.whole(items))
        holder = self
        if self.forgotten or self._can_forget():
            recipe = expect(site, wanted)
            self._catch_up()
        else:
            recipe = features.recipe_with(None, wanted, site.ignores_labels)
        if self.items:
            holder = Seq(self.kind, site, self.items)
            holder.forgotten, holder.summary = self.forgotten, self.summary
            holder.population, holder.unordered = self.population, self.unordered
            holder._forget(recipe, keep=0)
        source = recipe.source_of(wanted)
        assert source is not None
        value = apply(site, recipe.readers[source], holder.summary)
        if source is not wanted:
            return apply(site, len if source is PATTERN else wanted.whole, value)
        return apply(site, wanted.finish, value) if wanted.finish else value

    def holds(self, item: Value) -> Value:
        """Return `item in self`, for a plain or pending item."""
        site, item = self.site, simplest(item)
        if type(item) is not Pending:
            return self.measure(features.has(item))
        population = labels.population_of(item)
        may_ignore_labels = site.ignores_labels and (not site.recipe or site.recipe.ignores_labels)
        if not (self.forgotten and may_ignore_labels and population):
            if self.forgotten or Pending in map(type, map(simplest, self.items)):
                return apply(site, _is_in, item, decided(self.measure(SET)))
            return apply(site, _is_in, item, self.measure(SET))
        seen = decided(self.measure(DISTINCT))
        if self.items or population is not self.population:
            site.learn(ignores_labels=False)
        # The item is now known only by this answer, which is all that adding it here will need.
        ways = seen, len(population.values) - seen
        found = Pending(Throw(ways), Column((True, False))) if all(ways) else bool(seen)
        item.source.match = [self, self.length(), population, found]
        item.source.used_up = site, "ignores_labels"
        return found

    # Changing it

    def append(self, item: Value) -> None:
        """Add an item at the end. This never forks."""
        self._require_no_deck()
        site = self.site
        self.items.append(item)
        if site.detail is Detail.SUMMARY:
            with suppress(Undecided):  # The item waits until the list is read.
                self._catch_up(in_a_hurry=True)
        elif site.detail is Detail.UNORDERED and self.kind not in SETS:
            self.unordered |= {site}

    def extend(self, other: "Seq") -> None:
        """Add all the items of a list or a tuple at the end."""
        self._require_no_deck()
        other._require_no_deck()
        site, recipe = self.site, self.site.recipe
        if other.forgotten:
            if site.detail is not Detail.SUMMARY or (recipe and not recipe.joins) or other is self:
                other.site.keep_order()
            if other.site is not site:
                other.site.learn(same_as=site)
            self._forget(recipe, keep=0)
            other._catch_up()
            site.has_forgotten = True
            if recipe:
                start = self.summary if self.forgotten else recipe.start
                self.summary = apply(site, recipe.step, start, other.summary)
            self.forgotten += int(other.forgotten)
        require_room(len(self.items) + len(other.items))
        site.budget.spend(4 * len(other.items))
        self.items += other.items
        self.unordered |= other.unordered

    def replace(self, items: Iterable[Value], unordered: frozenset[CallSite] = frozenset()) -> None:
        """Hold just these items."""
        if self.population:  # What `holds` has noted about an item would no longer be true.
            self.site.learn(ignores_labels=False)
        self.items, self.unordered = list(items), unordered
        self.forgotten, self.summary, self.population, self.deck = 0, None, None, None

    def become_the_set(self, members: frozenset[Any]) -> None:
        """Hold just these members, as a summary if that is how this site keeps them."""
        recipe = self.site.recipe
        is_summarised = self.forgotten and recipe and recipe.features == (SET,)
        self.replace(() if is_summarised else members)
        if is_summarised and members:
            self.forgotten, self.summary = 1, members

    # Forgetting

    def _can_forget(self) -> bool:
        return (
            self.site.detail is Detail.SUMMARY
            and not self.is_outside
            and (bool(self.forgotten) or Pending in map(type, self.items))
        )

    def settle(self) -> None:
        """Bring the summary up to date and decide it, so that equal sequences look equal."""
        if self.site.has_forgotten and not self.deck and not self.is_outside:
            self._catch_up()
            decided(self.summary)

    def _catch_up(self, in_a_hurry: bool = False) -> None:
        site = self.site
        if site.detail is Detail.SUMMARY and len(self.items) > site.last_items:
            site.has_forgotten = True
            self._forget(site.recipe, site.last_items, in_a_hurry)

    def _forget(self, recipe: Recipe | None, keep: int, in_a_hurry: bool = False) -> None:
        """Move all but the last few items into the summary. A fork may interrupt at any item."""
        items, site = self.items, self.site
        if recipe is None:
            extra = max(0, len(items) - keep)
            if not site.holds_objects and any(map(_may_lack_a_hash, items[:extra])):
                site.learn(holds_objects=True)
            self.forgotten += extra
            del items[:extra]
            return
        if not self.forgotten and not keep and items and self._forget_a_hand(recipe, in_a_hurry):
            return
        while len(items) > keep:
            site.budget.spend(40)
            summary = self.summary if self.forgotten else recipe.start
            if recipe.ignores_labels:
                self.summary = self._without_labels(recipe, summary, items[0])
            else:
                try:
                    self.summary = self._with_labels(recipe, summary, items[0])
                except (DoesNotApply, TypeError):
                    self._give_up(recipe)
            self.forgotten += 1
            del items[0]

    def _forget_a_hand(self, recipe: Recipe, in_a_hurry: bool) -> bool:
        first = simplest(self.items[0])
        if type(first) is not Pending or type(first.source) is not DrawnCard:
            return False
        if not self.site.deals_at_once or recipe.needs_order or first.source.deck.known:
            return False
        if in_a_hurry:  # More of the hand may follow.
            raise Undecided(first)
        cards = list(map(simplest, self.items))
        if not labels.is_fresh_hand(cards) or not self._has_one_spelling(first):
            return False
        try:
            self.summary = labels.summary_of_hand(self.site, recipe, cards)
        except (DoesNotApply, TypeError):
            return False
        self.forgotten = len(cards)
        self.items.clear()
        return True

    def _with_labels(self, recipe: Recipe, summary: Value, item: Value) -> Value:
        site, item, summary = self.site, settled_tuple(simplest(item)), simplest(summary)
        if type(item) is not Pending and not is_plain(item):
            raise DoesNotApply
        if not self._has_one_spelling(item):
            self.require_order()
        item = apply(site, recipe.prepare, item)
        if type(item) is Pending:
            is_apart = type(summary) is Pending and summary.source is not item.source
            if type(item.source) is DrawnCard or (is_apart and not site.uses_up_operands):
                raise Undecided(item)
        return apply(site, recipe.step, summary, item)

    def _has_one_spelling(self, item: Value) -> bool:
        """Of two equal items, such as 1 and True, a set or `max` keeps the one that came first."""
        spellings = self.site.spellings
        if type(item) is Pending:
            if item.column in spellings:
                return True
            self.site.budget.spend(8 * len(item.column.values))
            if not all(map(self._has_one_spelling, item.column.values)):
                return False
            spellings[item.column] = None
            return True
        key = strict(item)
        is_the_only_one = bool(spellings.setdefault(item, key) == key)
        if not is_the_only_one:  # From now on neither spelling is trusted.
            self.site.spellings = {item: self} | {
                value: kept
                for value, kept in spellings.items()
                if type(value) is not Column and value != item
            }
        return is_the_only_one

    def _without_labels(self, recipe: Recipe, summary: Value, item: Value) -> Value:
        site = self.site
        if type(item) is Pending:
            item.catch_up()
            match = item.source.match
            is_a_match = match and match[0] is self and match[1] == int(self.forgotten)
            if is_a_match and match[2] is item.column and recipe.features[0] is DISTINCT:
                return apply(site, add, summary, apply(site, not_, match[3]))
        population = labels.population_of(item := simplest(item))
        if population is None or (self.forgotten and population is not self.population):
            site.learn(ignores_labels=False)
        if type(known := simplest(summary)) is Pending and known.source is item.source:
            site.learn(ignores_labels=False)
        self.population = population
        item.source.used_up = site, "ignores_labels"
        return labels.with_one_more(site, recipe, summary, len(population.values))

    def _give_up(self, recipe: Recipe) -> NoReturn:
        """Stop summarising items that a feature does not apply to."""
        if features.SUM in recipe.features and self.site.sums_in_any_order:
            self.site.learn(sums_in_any_order=False, recipe=None)
        if self.site.detail is Detail.SUMMARY:
            self.site.learn(detail=Detail.UNORDERED)
        raise DoesNotApply


def expect(site: CallSite, wanted: Feature) -> Recipe:
    """Make sure that the sequences from a site keep a feature, restarting if it is too late."""
    if not (site.recipe and site.recipe.source_of(wanted)):
        site.recipe = features.recipe_with(site.recipe, wanted, site.ignores_labels)
        if site.has_forgotten:
            raise Restart
    return site.recipe


def spread(site: CallSite, row: Value) -> list[Value]:
    """Return the items of a tuple that may be pending."""
    if type(row := simplest(row)) is not Pending:
        return list(row)
    if not all(isinstance(case, tuple) for case in row.column.values):
        raise Undecided(row)
    length = decided(apply(site, len, row))
    if length > len(_GETTERS):
        raise Undecided(row)
    return [apply(site, getter, row) for getter in _GETTERS[:length]]


def settled_tuple(value: Value) -> Value:
    """Turn a tuple that holds pending values into a plain one. Leave anything else as it is."""
    if type(value) is not Seq or value.kind is not tuple:
        return value
    items = [settled_tuple(decided(item)) for item in value.in_order()]
    return tuple(items) if all(map(is_plain, items)) else value


def _may_lack_a_hash(item: Value) -> bool:
    if type(item) is Seq and item.kind in (tuple, str, frozenset):
        return any(map(_may_lack_a_hash, item.items))
    return isinstance(item, Object)


def _is_in(item: Value, items: Value) -> bool:
    return item in items

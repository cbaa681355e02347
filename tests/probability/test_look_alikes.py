"""Things that look the same and are not: equal objects, and a lazy shuffle beside a list."""

import copy
import operator
from collections import defaultdict, deque, namedtuple
from contextlib import nullcontext, suppress
from dataclasses import astuple, dataclass, field
from fractions import Fraction
from functools import cached_property, singledispatch
from types import ModuleType

import numpy as np
import pandas as pd
import pytest

import dogfight_nb as df
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.engine.narration import Narrated
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.shuffled import Shuffled
from dogfight_nb.probability.trials import Watched
from tests.probability.brute_force import brute_force


@dataclass
class Door:
    has_car: bool = False


@dataclass
class Unfinished:
    name: str
    points: int = field(init=False)


@dataclass(frozen=True, repr=False)
class Face:
    value: int


@dataclass(frozen=True)
class Box:
    size: int

    @cached_property
    def contents(self):
        return []


Rank = namedtuple("Rank", "rank")


class Ticket(Rank):
    pass


ANNS, BOBS = Ticket(1), Ticket(1)
ANNS.owner, BOBS.owner = "Ann", "Bob"


class Pair:
    def __init__(self, first, second):
        self.first, self.second = first, second

    @property
    def is_one_thing(self):
        return self.first is self.second

    @staticmethod
    def is_a_list(cards):
        return isinstance(cards, list)


class Couple(Pair):
    pass


class Shown:
    times = 0

    def __repr__(self):
        self.times += 1
        return "shown"


@singledispatch
def kind_of(cards):
    return "something else"


kind_of.register(list, lambda cards: "a list")
helpers = ModuleType("helpers")
helpers.is_a_list = Pair.is_a_list


def car_behind_one_of_three_doors(chance):
    doors = [Door() for _ in range(3)]
    chance.draw(doors[:]).has_car = True
    return doors.index(Door(True))


def unset_field(chance):
    return chance.draw([Unfinished("a"), Unfinished("b")]).name


def filled_box(chance):
    boxes = [Box(1), Box(1)]
    chance.draw(boxes[:]).contents.append("prize")
    return len(boxes[0].contents)


def tickets_owner(chance):
    return chance.draw([ANNS, BOBS]).owner


def signed_ticket(chance):
    tickets = [Ticket(1), Ticket(1)]
    chance.choose(tickets).owner = "Ann"
    return hasattr(tickets[0], "owner")


def texts_of_equal_faces(chance):
    first, second = Face(chance.roll(2)), Face(chance.roll(2))
    return str(first) == str(second)


def identity_in_a_property(chance):
    first, second = Rank(1), Rank(1)
    return Couple(chance.draw([first, second]), first).is_one_thing


def identity_by_operator(chance):
    first, second = Rank(1), Rank(1)
    return operator.is_(chance.draw([first, second]), first)


def one_of_two_nans(chance):
    first, second = float("nan"), float("nan")
    return chance.draw([first, second]) in [first]


def printed_in_a_list(chance):
    thing = Shown()
    print({"row": [thing, chance.roll(2)]})
    return thing.times


def printed_in_a_list_that_is_only_counted(chance):
    thing, row = Shown(), []
    for _ in range(chance.roll(3)):
        row.append(thing)
    print(row)
    return thing.times, len(row)


def fixed_points(chance):
    return int(np.sum(chance.shuffle([1, 2, 3]) == np.arange(1, 4)))


def refilled_pile(chance):
    pile = same_pile = []
    pile += chance.shuffle([1, 2, 3])
    return tuple(same_pile)


def list_in_an_inherited_method(chance):
    return Couple.is_a_list(chance.shuffle([1, 2]))


def list_by_dispatch(chance):
    return kind_of(chance.shuffle([1, 2]))


def identity_with_one_of_two(chance):
    ranks = [Rank(1), Rank(1)]
    return chance.choose(ranks) is (ranks[0] if chance.toss() else None)


class Holder:
    def __init__(self, held):
        self.held = held

    def __eq__(self, other):
        return self.held is other.held


def identity_in_equality(chance):
    ranks = [Rank(1), Rank(1)]
    return Holder(chance.choose(ranks)) == Holder(ranks[0])


class Stack(list):
    def __iter__(self):
        return reversed(self)


def drawn_from_a_stack(chance):
    pile = Stack([1, 2, 3])
    return chance.draw(pile) in pile


def hand_as_a_tuple(chance):
    return astuple(Door(chance.shuffle([Face(1), Face(2)])))[0][0] == (1,)


def popped_by_list(chance):
    return list.pop(chance.shuffle([1, 2]))


def with_an_import_of_its_own(chance):
    import json

    return json.dumps(chance.shuffle([1, 2]))


def tally_as_text(chance):
    tally = defaultdict(int)
    tally[chance.roll(2)] += 1
    return str(tally)


TENTHS = np.linspace(0, 1, 11)


def a_tenth_is_among_the_tenths(chance):
    return bool(chance.choose(TENTHS) in TENTHS)


def sorted_by_no_key(chance):
    try:
        return len(sorted([chance.roll(2), 1], key=lambda face: None))
    except TypeError:
        return "an error"


SCORES = pd.DataFrame({"score": [1, 2, 4]})


def shuffle_as_a_mask(chance):
    mask = chance.shuffle([True, True, False])
    groups = SCORES.groupby(mask).score.sum()
    return int(SCORES.iloc[mask].score.sum()), int(SCORES[mask].score.sum()), int(groups[True])


def cards_left_to_read(chance):
    return operator.length_hint(iter(chance.shuffle([1, 2])))


def row_after_a_draw(chance):
    row = list("RBRBR")
    chance.draw(row)
    return "".join(row)


def by_replay(rule):
    def replayed(chance):
        with nullcontext():  # The interpreter cannot follow this.
            return rule(chance)

    return replayed


@pytest.mark.parametrize("method", [lambda rule: rule, by_replay], ids=["as written", "replayed"])
@pytest.mark.parametrize(
    "rule",
    [
        *(car_behind_one_of_three_doors, unset_field, filled_box, tickets_owner, signed_ticket),
        *(texts_of_equal_faces, identity_in_a_property, identity_by_operator, one_of_two_nans),
        *(printed_in_a_list, printed_in_a_list_that_is_only_counted, fixed_points, refilled_pile),
        *(list_in_an_inherited_method, list_by_dispatch, identity_with_one_of_two, popped_by_list),
        *(identity_in_equality, drawn_from_a_stack, hand_as_a_tuple, with_an_import_of_its_own),
        *(tally_as_text, a_tenth_is_among_the_tenths, sorted_by_no_key, shuffle_as_a_mask),
        *(cards_left_to_read, row_after_a_draw),
    ],
)
def test_answers_and_trials_are_those_of_brute_force(rule, method):
    found, _ = brute_force(rule, 1000)
    experiment = df.experiment(method(rule))
    assert set(experiment.sample(60, seed=1)) == set(found)
    assert dict(experiment.exact()) == found


@pytest.mark.parametrize("wrap", [Watched, lambda source: Narrated(source, NO_LOG)])
def test_watching_a_draw_does_not_change_which_of_two_equal_items_goes(wrap):
    for seed in range(20):
        watched = row_after_a_draw(wrap(Seeded(seed)))
        assert watched == row_after_a_draw(Seeded(seed))


def test_a_tree_keeps_equal_objects_apart():
    tree = df.experiment(car_behind_one_of_three_doors).tree()
    assert len(tree.part(None).branches) == 3


def test_a_shuffle_stays_lazy_beside_code_that_cannot_tell():
    def rule(chance):
        with nullcontext():
            top = chance.shuffle([Face(value) for value in range(30)])[0]
            return isinstance(top, Face) and top == Face(0)

    assert df.experiment(rule).exact()[True] == Fraction(1, 30)


def test_printing_plain_objects_does_not_make_a_question_too_large():
    def rule(chance):
        doors = [Door(0), Holder(None)]
        for _ in range(12):
            doors[0].has_car += chance.roll()
        print(doors)
        return doors[0].has_car

    assert df.experiment(rule).exact().mean() == 42


def test_code_in_a_module_that_is_passed_around_is_read():
    def rule(chance, module=helpers):
        with nullcontext():
            return module.is_a_list(chance.shuffle([1, 2]))

    assert dict(df.experiment(rule).exact()) == {True: 1}


def added_in_place(left, right):
    left += right
    return left


def multiplied_in_place(left, right):
    left *= right
    return left


def read_after_growing(start_reading, cards, read_first):
    reader = start_reading(cards)
    first = list(reader) if read_first else []
    cards.append(9)
    return first, list(reader)


def sorted_with_a_failing_key(cards):
    with suppress(ZeroDivisionError):
        cards.sort(key=lambda card: 1 / (card - 2))


OPERATIONS = [
    *(operator.add, operator.mul, operator.eq, operator.ne, operator.lt, operator.ge),
    *(operator.contains, operator.getitem, operator.delitem, added_in_place, multiplied_in_place),
]
OPERANDS = [2, -1, 7, 0.5, None, "ab", slice(1, None), (3, 1, 2), [3, 1, 2], [1], {1}, range(2)]
OPERANDS += [deque([1]), np.arange(1, 4), np.int64(2), Door()]


def observed(use, cards):
    """What a use gives or raises, and what the cards are afterwards."""
    try:
        result = repr(use(cards))
    except (TypeError, ValueError, IndexError):
        result = "an error"
    return result, list(cards)


def assert_alike(use):
    order = [3, 1, 2]
    lazy = Shuffled([], list.pop)
    lazy.extend(order)
    assert observed(use, lazy) == observed(use, order)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.__name__)
def test_a_lazy_shuffle_is_an_operand_as_a_list_is(operation):
    def on_the_right(cards, operand):
        return operation(operand, cards), operand

    for operand in OPERANDS:
        assert_alike(lambda cards, operand=operand: operation(cards, copy.copy(operand)))
        # Only a real list is repeated by a NumPy integer on its left. The manual says so.
        if type(operand) is not np.int64 or "mul" not in operation.__name__:
            assert_alike(lambda cards, operand=operand: on_the_right(cards, copy.copy(operand)))


@pytest.mark.parametrize("start_reading", [iter, reversed])
@pytest.mark.parametrize("read_first", [False, True])
def test_a_lazy_shuffle_is_read_as_a_list_is(start_reading, read_first):
    assert_alike(lambda cards: read_after_growing(start_reading, cards, read_first))


def test_a_failed_sort_loses_no_card():
    assert_alike(sorted_with_a_failing_key)

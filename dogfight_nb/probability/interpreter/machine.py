"""The machine's state, its main loop, and the ways in which it enters functions and iterators."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from enum import EnumType
from types import CodeType
from typing import Any

from ..budget import Budget, too_large
from ..sizes import LONGEST, Oversized, require_room, size_of
from . import prelude
from .boundary import Boundary, Crossing, is_record
from .bytecode import Loop, Program
from .features import Feature
from .objects import NULL, Cell, Cursor, DictView, Foreign, Frame, Function, Partial, Table
from .pending import Column, DrawnCard, Pending, Throw, Undecided, decided, simplest
from .sequences import SETS, Seq, expect, spread
from .sites import CallSite, ChangesOutside, Detail, Interrupted, Unsupported
from .snapshots import Snapshots
from .values import Value, is_plain

_STEPS_AN_INSTRUCTION = 9
_INSTRUCTIONS_BETWEEN_CHECKS = 500
_DEEPEST_CALL = 900
_STARRED = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS

Handler = Callable[["Machine", Frame, list[Any], Any], None]
ENTERED: Any = object()  # A call gives this when it has entered a frame, which will give the value.


class Finished(BaseException):
    """The path has come to an outcome, or to an end that is not one."""

    def __init__(self, end: Any) -> None:
        self.end = end


class Arrived(BaseException):
    """The path has come to a state that the program names, with `chance.loop()`."""

    def __init__(self, name: Any) -> None:
        self.name = name


class Machine:
    """Runs frames until the path forks or ends."""

    def __init__(self, link: Callable[[Program], None], budget: Budget) -> None:
        self.budget = budget
        self.boundary = Boundary(budget)
        self.snapshots = Snapshots(budget)
        self.frames: list[Frame] = []
        self.picked: Value = None  # see `pick`
        self.any_site = CallSite(budget)  # for operations that have nothing to learn
        self.sites: dict[Any, CallSite] = {}
        self.forking: set[Loop] = set()  # the loops in which one path has forked twice
        self.results: dict[Any, Any] = {}  # of real calls that are slow and always give the same
        self.out_of = 1  # the product of the totals of the throws that this run has made
        self.hands: set[CallSite] = set()
        self.cards: set[Column] = set()  # the values of every deck
        self.hides_no_card = True  # whether every card so far has been drawn lazily
        self.stops_at_named_states = False
        self.script: Any = None  # a real chance source, to follow one path with no shortcuts
        self.has_unordered_loops = False
        self.last_return: tuple[CodeType, int] | None = None  # where the function gave its result
        self.run_began_at = 0.0  # the steps that had been spent at the last fork
        self._link = link

    def run(self) -> None:
        """Run until an instruction raises. One that is `Interrupted` stays the next one."""
        frames, done = self.frames, 0
        self.run_began_at = self.budget.spent
        try:
            while True:
                for done in range(_INSTRUCTIONS_BETWEEN_CHECKS):  # noqa: B007
                    frame = frames[-1]
                    place = frame.place
                    frame.place = place + 1
                    handler, argument = frame.program.handlers[place]
                    handler(self, frame, frame.stack, argument)
                self.budget.spend(_INSTRUCTIONS_BETWEEN_CHECKS * _STEPS_AN_INSTRUCTION)
        except Interrupted:
            frame.place = place
            raise
        finally:
            self.budget.spent += done * _STEPS_AN_INSTRUCTION

    def site(self) -> CallSite:
        """Return the site of the instruction that is being run."""
        key = tuple([(frame.program, frame.place) for frame in self.frames[-3:]])
        site = self.sites.get(key)
        if site is None:
            site = self.sites[key] = CallSite(self.budget)
            if self.script:
                site.detail = Detail.ORDERED
                site.copies_for_loops = site.counts_lazily = False
        while site.same_as:
            site = site.same_as
        return site

    def pick(self, values: Value, ways: Any) -> Value:
        """Fork on a new throw. The instruction is run again, and this then gives the result."""
        if self.picked is None:
            self.picked = [Pending(Throw(ways), Column(values))]
            self.out_of *= sum(ways)
        result = decided(self.picked[0])
        self.picked = None
        return result

    def where(self) -> tuple[CodeType, int] | None:
        """Return the user's function that is being run, and the line."""
        for frame in reversed(self.frames):
            if frame.is_the_users:
                return frame.where
        return None

    # Changes

    def unordered_loops(self) -> Iterator[Cursor]:
        """Yield each loop in progress that takes its items in no true order, innermost first."""
        for frame in reversed(self.frames):
            for held in reversed(frame.stack):
                if type(held) is Cursor and held.unordered:
                    yield held

    def innermost_unordered_loop(self) -> Cursor | None:
        return next(self.unordered_loops(), None) if self.has_unordered_loops else None

    def require_order(self) -> None:
        """Restart if an unordered loop is in progress, since this pass could affect the next."""
        if loop := self.innermost_unordered_loop():
            next(iter(loop.unordered)).keep_order()

    def changing(self, thing: Value) -> None:
        """Check that an object may be changed. Every change comes through here first."""
        if thing.is_outside:
            raise ChangesOutside
        self.require_order()
        if type(thing) is Seq and thing.readers and thing.readers.value:
            thing.site.learn(copies_for_loops=False)

    # Frames

    def enter(self, frame: Frame) -> None:
        if len(self.frames) > _DEEPEST_CALL:
            raise too_large()
        self.frames.append(frame)

    def resume(self, generator: Frame) -> None:
        if generator in self.frames or generator.status == "overrun":
            raise Unsupported("a generator in a way that cannot be followed")
        self.enter(generator)

    def start(
        self, function: Function, arguments: list[Value], keywords: Mapping[str, Value]
    ) -> Value:
        """Call a function. Return its generator, or else `ENTERED`."""
        program = function.program
        code = program.code
        if not program.handlers:
            self._link(program)
        is_simple = not (keywords or code.co_flags & _STARRED or code.co_kwonlyargcount)
        if is_simple and len(arguments) == code.co_argcount:
            variables = arguments[:]
        else:
            variables = self._bound(function, arguments, dict(keywords))
        variables += [NULL] * (len(program.names) - len(variables) - len(function.cells))
        frame = Frame(program, function.globals, variables + function.cells)
        self.budget.spent += 40
        if program.is_generator:
            frame.made_in = self.innermost_unordered_loop()
            return frame
        self.enter(frame)
        return ENTERED

    def run_prelude(self, function: Callable[..., Any], *arguments: Value) -> Value:
        """Call one of the prelude's functions."""
        return self.start(self.boundary.load(function), list(arguments), {})

    def _bound(
        self, function: Function, given: list[Value], keywords: dict[str, Value]
    ) -> list[Value]:
        """Return the values of a function's arguments, in the order of its variables."""
        code = function.program.code
        count, names = code.co_argcount, code.co_varnames
        values = given[:count]
        defaults = dict(zip(reversed(names[:count]), reversed(function.defaults), strict=False))
        defaults |= function.keyword_defaults
        for place in range(len(values), count + code.co_kwonlyargcount):
            name = names[place]
            if name in keywords and place >= code.co_posonlyargcount:
                values.append(keywords.pop(name))
            elif name in defaults:
                values.append(defaults[name])
            else:
                raise TypeError(f"{code.co_name}() has no value for {name}")
        if code.co_flags & inspect.CO_VARARGS:
            values.append(self.tuple_of(given[count:]))
        elif len(given) > count:
            raise TypeError(f"{code.co_name}() has too many arguments")
        is_repeated = any(name in keywords for name in names[code.co_posonlyargcount : count])
        if code.co_flags & inspect.CO_VARKEYWORDS and not is_repeated:
            values.append(Table(dict, keywords))
        elif keywords:
            raise TypeError(f"{code.co_name}() cannot take {next(iter(keywords))}")
        return values

    # Collections

    def tuple_of(self, items: list[Value]) -> Value:
        """Return a real tuple if all the items are plain, and otherwise a `Seq`."""
        if not all(map(is_plain, items)):
            return Seq(tuple, self.site(), items)
        made = tuple(items)
        if tuple in map(type, items):
            require_room(size := size_of(made))
            self.budget.spend(5 * size)
        return made

    def sequence(self, value: Value) -> Seq:
        """Return a collection as a `Seq`, to be read and not changed."""
        kind = type(value)
        if kind is Seq:
            if value.kind is Counter:
                value.site.learn(counts_lazily=False)
            found: Seq = value
            return found
        if kind is Pending:
            return Seq(list, self.site(), spread(self.site(), value))
        if kind is Table:
            value, kind = DictView(value, "keys"), DictView
        if kind is DictView:
            items = getattr(value.table.entries, value.part)()
            if value.part == "items":
                items = [self.tuple_of(list(pair)) for pair in items]
        elif isinstance(value, tuple | str | range):
            items = value
        elif kind is Foreign and type(value.real) is EnumType and is_record(value.real):
            items = list(map(self.boundary.load, value.real))
        else:
            raise Unsupported("an object's own way of being looped over")
        if type(items) is range and items[LONGEST:]:
            raise Oversized
        self.budget.spend(30 + 2 * len(items))
        return Seq(list, self.site(), items)

    def iterator(self, value: Value) -> Cursor | Frame:
        """Return `iter(value)`, which may be unordered."""
        loop = self.innermost_unordered_loop()
        if type(value) is Cursor or type(value) is Frame:
            if value.made_in is not loop:  # Each pass would take different items from it.
                self.require_order()
            return value
        cursor = Cursor(value, loop)
        if type(value) is Table:
            cursor.source = value = DictView(value, "keys")
        if type(value) is DictView:
            value.table.readers += not value.table.is_outside
        elif not isinstance(value, tuple | str | range):
            cursor.source = items = self.sequence(value)
            if items.kind in (tuple, str, frozenset) or items is not value:
                self.copy_into(cursor, items.in_any_order())
            elif items.site.copies_for_loops and not items.is_outside:
                self.copy_into(cursor, items.in_any_order())
                cursor.readers = items.readers = items.readers or Cell(0)
                cursor.readers.value += 1
            elif items.kind is set and not items.is_outside:
                raise Unsupported("a set that changes while it is looped over")
        return cursor

    def copy_into(self, cursor: Cursor, items: Seq) -> None:
        """Give a cursor its own copy, so that what it has passed can be forgotten."""
        cursor.source, cursor.rest = None, items.items[::-1]
        if len(cursor.rest) > 1 and items.unordered:
            cursor.unordered = items.unordered
            self.has_unordered_loops = True

    def drain(self, iterator: Cursor | Frame, kind: type, feature: Feature | None = None) -> Seq:
        """Start to run an iterator to its end. The result is full once its frame has returned."""
        sink = Seq(kind, self.site())
        if feature and sink.site.detail is Detail.SUMMARY:
            expect(sink.site, feature)
        self.iterator(iterator)
        is_running = type(iterator) is Frame and iterator.status != "finished"
        generator = iterator if is_running else self.run_prelude(prelude.each, iterator)
        assert type(generator) is Frame
        self.resume(generator)
        generator.sink = sink
        return sink

    def drain_then_call(
        self,
        function: Value,
        arguments: list[Value],
        keywords: dict[str, Value],
        feature: Feature | None = None,
    ) -> Value:
        """Call a function with a list of what its first argument, an iterator, yields."""
        sink = self.drain(arguments[0], list, feature)
        generator = self.frames.pop()
        self.run_prelude(prelude.call, Partial(function, [sink, *arguments[1:]], keywords))
        self.enter(generator)
        return ENTERED

    def call_python(
        self,
        function: Callable[..., Any],
        arguments: list[Value],
        keywords: Mapping[str, Value],
        with_sets: bool = False,
    ) -> Value:
        """Call real code that changes nothing, on real copies of the arguments."""
        crossing = Crossing(self.site())
        reals = [crossing.reveal(argument, with_sets) for argument in arguments]
        named = {name: crossing.reveal(argument, with_sets) for name, argument in keywords.items()}
        if any(type(real) is range and real[LONGEST:] for real in reals):
            raise Oversized
        self.budget.spend(120)
        return crossing.adopt(function(*reals, **named))

    # Loops

    def loops_in_progress(self) -> set[Loop]:
        return {
            loop
            for frame in self.frames
            for loop in frame.program.loops.values()
            if loop.start <= frame.place <= loop.end
        }

    def settle(self, frame: Frame, loop: Loop) -> None:
        """Decide what a loop carries round, since paths whose chances differ would never meet."""
        variables = frame.variables
        for index in frame.program.live[loop.start]:
            value = variables[index]
            is_carried = index in loop.carried
            if type(value) is Cell:
                value, is_carried = value.value, False
            if type(value) is Seq:
                value.settle()
            elif type(value) is Pending and type(simplest_or_spent(value)) is Pending:
                source = value.source
                if type(source) is not DrawnCard and (
                    is_carried or (source.is_mixed and not loop.is_for)
                ):
                    raise Undecided(value)
        for value in (*frame.stack, frame.sink):
            if type(value) is Seq:
                value.settle()


def simplest_or_spent(pending: Pending) -> Value:
    """Return a pending value at its simplest, or None if it can no longer be read."""
    pending.catch_up()
    return None if pending.source.used_up else simplest(pending)


def is_set(value: Value) -> bool:
    return type(value) is Seq and value.kind in SETS

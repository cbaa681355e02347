"""The interpreter's own objects, which stand for Python's. Sequences are in `sequences`."""

from types import CodeType
from typing import Any, NoReturn

from ..libraries import is_library
from .bytecode import Program
from .sites import ByAddress, CallSite
from .values import Token, Value


class Object:
    """Something with an identity. A snapshot saves each attribute that is named in `saved`."""

    __slots__ = ("is_outside",)
    saved: tuple[str, ...] = ()
    is_outside: bool  # whether it was made before the trial, and so can only be read

    def __repr__(self) -> NoReturn:
        raise ByAddress("an object or a function as text")


class Marker(Token):
    """A place with nothing in it."""


NULL = Marker()


class Foreign(Token):
    """A module, class, built-in function or other real object. Only listed uses are allowed."""

    __slots__ = ("real",)

    def __init__(self, real: Any) -> None:
        self.real = real


class Cell(Object):
    """A variable that inner functions share."""

    __slots__ = saved = ("value",)

    def __init__(self, value: Value = NULL) -> None:
        self.is_outside = False
        self.value = value


class Function(Object):
    """A function whose bytecode the interpreter runs."""

    __slots__ = saved = ("cells", "defaults", "globals", "keyword_defaults", "program")

    def __init__(self, program: Program, globals: Foreign) -> None:
        self.is_outside = False
        self.program = program
        self.globals = globals
        self.cells: list[Cell] = []
        self.defaults: list[Value] = []
        self.keyword_defaults: dict[str, Value] = {}


class Method(Object):
    """A method of a built-in type or of the chance source, with its owner."""

    __slots__ = saved = ("name", "owner")

    def __init__(self, owner: Value, name: str) -> None:
        self.is_outside = False
        self.owner = owner
        self.name = name


class Partial(Object):
    """A function with some of its arguments. A method of a user's class is one too."""

    __slots__ = saved = ("arguments", "function", "keywords")

    def __init__(self, function: Value, arguments: list[Value], keywords: dict[str, Value]) -> None:
        self.is_outside = False
        self.function = function
        self.arguments = arguments
        self.keywords = keywords


class Instance(Object):
    """An instance of a user's class."""

    __slots__ = saved = ("attributes", "kind")

    def __init__(self, kind: Foreign) -> None:
        self.is_outside = False
        self.kind = kind
        self.attributes: dict[str, Value] = {}


class Table(Object):
    """A dict, a Counter or a defaultdict. Its keys are plain."""

    __slots__ = saved = ("entries", "factory", "kind", "readers")

    def __init__(self, kind: type, entries: dict[Any, Any], factory: Value = None) -> None:
        self.is_outside = False
        self.kind = kind
        self.entries = entries
        self.factory = factory
        self.readers = 0  # loops over it that have not finished


class DictView(Object):
    """A table's keys(), values() or items()."""

    __slots__ = saved = ("part", "table")

    def __init__(self, table: Table, part: str) -> None:
        self.is_outside = False
        self.table = table
        self.part = part


class Cursor(Object):
    """An iterator. It reads `source` as it goes, or else holds a copy of the items to come."""

    __slots__ = saved = ("made_in", "place", "readers", "rest", "source", "unordered")

    def __init__(self, source: Value, made_in: "Cursor | None") -> None:
        self.is_outside = False
        self.made_in = made_in  # the unordered loop that was running, if any
        self.source = source
        self.place: Value = 0  # In a range, it may be a `Count`.
        self.rest: list[Value] | None = None  # last first
        self.readers: Cell | None = None  # the count of loops over the list that was copied
        self.unordered: frozenset[CallSite] = frozenset()  # the sites that have forgotten the order


class Frame(Object):
    """A call in progress. A generator is its own frame."""

    __slots__ = ("globals", "made_in", "place", "program", "sink", "stack", "status", "variables")

    def __init__(self, program: Program, globals: Foreign, variables: list[Value]) -> None:
        self.is_outside = False
        self.program = program
        self.globals = globals
        self.variables = variables
        self.stack: list[Value] = []
        self.place = 0
        self.made_in: Cursor | None = None  # the unordered loop that was running, if any
        self.sink: Value = None  # the list that gets all that a generator yields, if there is one
        self.status = "open"  # or "finished", or "overrun" if it was run further than Python would

    @property
    def is_the_users(self) -> bool:
        """Whether it runs the user's code, and not the prelude's or the kit's."""
        return not is_library(self.globals.real.get("__name__"))

    def has_been_found_empty(self) -> None:
        """Forbid another use of a spent `zip` or the like. The real one might take more items."""
        if not self.is_the_users:
            self.status = "overrun"

    @property
    def where(self) -> tuple[CodeType, int]:
        """Its code, and the line that it has reached."""
        steps = self.program.steps
        is_at_a_loop = self.place < len(steps) and steps[self.place].name == "LOOP"
        return self.program.code, steps[self.place if is_at_a_loop else max(0, self.place - 1)].line

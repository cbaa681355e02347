"""What each of Python's instructions does, in versions 3.11 to 3.15.

A handler that meets an undecided value is run again for each branch. So it changes nothing that
the program could see until it is sure to finish.
"""

import builtins
import dis
import operator
import sys
from collections.abc import Callable
from types import CodeType
from typing import Any

from . import operators
from .boundary import Crossing, require_a_steady_hash
from .bytecode import Instruction, Loop, Program, program_of
from .chance_calls import Retried
from .counts import Count
from .functions import call
from .machine import ENTERED, Arrived, Finished, Handler, Machine, is_set
from .methods import on_values
from .objects import NULL, Cell, Cursor, DictView, Frame, Function, Marker, Method, Table
from .operators import is_value, key_of, truth
from .pending import Pending, apply, decided
from .sequences import Seq
from .sites import ChangesOutside, Unsupported
from .values import OPERATORS, Value, is_plain_throughout

Stack = list[Value]

_HANDLERS: dict[str, Handler] = {}
_ITERATOR_SLOTS = 2 if sys.version_info >= (3, 15) else 1
_CONVERSIONS = (None, str, repr, ascii)
_UNARY: dict[str, Any] = {"UNARY_NEGATIVE": operator.neg, "UNARY_POSITIVE": operator.pos}
_UNARY |= {"UNARY_INVERT": operator.invert}
_QUICK_FOR_WHOLE_NUMBERS = {"-", "//", "%", "<", "<=", "==", "!=", ">", ">=", "+"}
_NOT_THE_BUILTIN = Marker()
_IN_WORDS = {
    "LOAD_BUILD_CLASS": "a class that is defined inside it",
    "IMPORT_STAR": "`import *`",
    "BEFORE_WITH": "`with`",
    "LOAD_SPECIAL": "`with`",
    "GET_YIELD_FROM_ITER": "`yield from`",
    "SEND": "`yield from`",
    "RAISE_VARARGS": "`raise`, or an `assert` that fails",
    "LOAD_ASSERTION_ERROR": "an `assert` that fails",
}


def link(program: Program) -> None:
    """Choose the handler for each of a program's instructions, and the argument that it gets."""
    program.handlers = [_linked(program, *numbered) for numbered in enumerate(program.steps)]


def _linked(program: Program, place: int, step: Instruction) -> tuple[Handler, Any]:
    name = step.name
    if name == "CALL_INTRINSIC_1":
        name = step.text.removeprefix("INTRINSIC_")
        step = step._replace(name=name)
    if name == "LOAD_COMMON_CONSTANT":
        # From 3.14, `any(...)` is inlined if it is the built-in. Say not, so that it is called.
        if program.steps[place + 1].name == "IS_OP" and callable(_common_constant(step)):
            return _push, _NOT_THE_BUILTIN
        name, step = "LOAD_CONST", step._replace(value=_common_constant(step))
    if name == "LOAD_CONST":
        if isinstance(step.value, CodeType):
            return _push_program, step.value
        is_ready = _is_plain_constant(step.value) or type(step.value) is slice
        return (_push if is_ready else _load_constant), step.value
    if place in program.increments:
        return _increment, (step.value, program.increments[place])
    counters = program.counters | {loop.variable for loop in program.loops.values()}
    if name == "LOAD_FAST" and step.value in counters:
        return _load_counter, step.value
    if name in ("LOAD_FAST", "STORE_FAST", "JUMP"):
        return _HANDLERS[name], step.value
    if name == "LOOP":
        return _top_of_loop, program.loops[place]
    if name == "FOR_ITER":
        return _next_pass, program.loops[place - 1]
    if name == "BINARY_OP" and step.text == "[]":
        return _subscript, step
    if name in ("BINARY_OP", "COMPARE_OP"):
        in_place = name == "BINARY_OP" and step.text.endswith("=")
        sign = step.text.removesuffix("=") if name == "BINARY_OP" else step.value
        quick = OPERATORS[sign] if sign in _QUICK_FOR_WHOLE_NUMBERS else None
        return _binary, (sign, in_place, quick)
    if name in ("POP_JUMP_IF_TRUE", "POP_JUMP_IF_FALSE"):
        return _jump_if, (name.endswith("TRUE"), step.value)
    return _HANDLERS.get(name, _unsupported), step


def _common_constant(step: Instruction) -> Any:
    return dis._common_constants[step.number]  # type: ignore[attr-defined]


def _is_plain_constant(value: Value) -> bool:
    if type(value) is tuple:
        return all(map(_is_plain_constant, value))
    return type(value) is not frozenset and is_plain_throughout(value)


def _handles(*names: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _HANDLERS.update(dict.fromkeys(names, handler))
        return handler

    return register


def _unsupported(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    fallback = "`match` on a class or a shape" if "MATCH" in step.name else f"`{step.name}`"
    raise Unsupported(_IN_WORDS.get(step.name, fallback))


def _top(stack: Stack, count: int) -> Stack:
    return stack[len(stack) - count :]


def _give(stack: Stack, taken: int, result: Value) -> None:
    """Replace an instruction's operands with its result, unless a new frame will supply that."""
    stack[len(stack) - taken :] = () if result is ENTERED else (result,)


def _drains_first(machine: Machine, frame: Frame, stack: Stack) -> bool:
    """If an iterator is on top, put a list of its items there, and run the instruction again."""
    if type(stack[-1]) not in (Frame, Cursor):
        return False
    stack[-1] = machine.drain(stack[-1], list)
    frame.place -= 1
    return True


# The stack, and variables


def _push(machine: Machine, frame: Frame, stack: Stack, value: Value) -> None:
    stack.append(value)


def _push_program(machine: Machine, frame: Frame, stack: Stack, code: CodeType) -> None:
    stack.append(program_of(code))


def _load_constant(machine: Machine, frame: Frame, stack: Stack, value: Value) -> None:
    stack.append(machine.boundary.load(value))


@_handles("PUSH_NULL", "RETURN_GENERATOR")
def _push_nothing(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.append(NULL)


@_handles("POP_TOP")
def _pop(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.pop()


@_handles("END_FOR", "POP_ITER")
def _end_loop(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    del stack[dis.stack_effect(dis.opmap[step.name]) :]


@_handles("COPY")
def _copy(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.append(stack[-step.number])


@_handles("SWAP")
def _swap(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-1], stack[-step.number] = stack[-step.number], stack[-1]


@_handles("LOAD_FAST")
def _load_variable(machine: Machine, frame: Frame, stack: Stack, index: int) -> None:
    if (value := frame.variables[index]) is NULL:
        raise UnboundLocalError(frame.program.names[index])
    stack.append(value)


def _load_counter(machine: Machine, frame: Frame, stack: Stack, index: int) -> None:
    _load_variable(machine, frame, stack, index)
    if type(stack[-1]) is Count:
        stack[-1] = int(stack[-1])


def _increment(machine: Machine, frame: Frame, stack: Stack, how: tuple[int, int]) -> None:
    """Do the four instructions of `turns += 1` at once, without reading the count."""
    index, amount = how
    if type(frame.variables[index]) in (int, Count):
        frame.variables[index] += amount
        frame.place += 3
    else:
        _load_variable(machine, frame, stack, index)


@_handles("STORE_FAST")
def _store_variable(machine: Machine, frame: Frame, stack: Stack, index: int) -> None:
    frame.variables[index] = stack.pop()


@_handles("LOAD_FAST_AND_CLEAR")
def _set_variable_aside(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    is_live = step.value in frame.program.live[frame.place - 1]
    stack.append(frame.variables[step.value] if is_live else NULL)
    frame.variables[step.value] = NULL


@_handles("DELETE_FAST")
def _delete_variable(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _load_variable(machine, frame, [], step.value)
    frame.variables[step.value] = NULL


@_handles("MAKE_CELL")
def _make_cell(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    frame.variables[step.value] = Cell(frame.variables[step.value])


@_handles("LOAD_DEREF")
def _load_cell(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if (value := frame.variables[step.value].value) is NULL:
        raise UnboundLocalError(frame.program.names[step.value])
    stack.append(value)


@_handles("STORE_DEREF")
def _store_cell(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    machine.changing(cell := frame.variables[step.value])
    cell.value = stack.pop()


@_handles("LOAD_GLOBAL")
def _load_global(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    names = frame.globals.real if step.value in frame.globals.real else vars(builtins)
    if step.value not in names:
        raise NameError(step.value)
    if step.number & 1:  # Later versions put it second, but a call takes it in either place.
        stack.append(NULL)
    stack.append(machine.boundary.load(names[step.value]))


@_handles("STORE_GLOBAL", "DELETE_GLOBAL")
def _store_global(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    raise ChangesOutside


@_handles("IMPORT_NAME")
def _import(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    level, names = stack[-2:]
    if level or step.value not in sys.modules:
        raise Unsupported("an `import` that belongs at the top")
    module = sys.modules[step.value if names else step.value.partition(".")[0]]
    stack[-2:] = [machine.boundary.load(module)]


@_handles("IMPORT_FROM")
def _import_from(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.append(operators.get_attribute(machine, stack[-1], step.value))


@_handles("LOAD_ATTR", "LOAD_METHOD")
def _load_attribute(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    value = operators.get_attribute(machine, stack[-1], step.value)
    if step.name == "LOAD_METHOD" or (sys.version_info >= (3, 12) and step.number & 1):
        stack.insert(-1, NULL)
    elif type(value) is Method and not operators.has_method(value):
        raise Unsupported(f"`.{step.value}`")
    _give(stack, 1, value)


@_handles("STORE_ATTR")
def _store_attribute(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    operators.set_attribute(machine, stack[-1], step.value, stack[-2])
    del stack[-2:]


# Operators


def _binary(machine: Machine, frame: Frame, stack: Stack, how: tuple[str, bool, Any]) -> None:
    sign, in_place, quick = how
    one, other = stack[-2], stack[-1]
    if quick and type(one) is int and type(other) is int:
        stack[-2] = quick(one, other)
        stack.pop()
    else:
        _give(stack, 2, operators.binary(machine, sign, one, other, in_place))


@_handles(*_UNARY)
def _unary(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-1] = on_values(machine, _UNARY[step.name], [stack[-1]], {})


@_handles("TO_BOOL")
def _to_bool(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-1] = truth(machine, stack[-1])


@_handles("UNARY_NOT")
def _not(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-1] = apply(machine.any_site, operator.not_, truth(machine, stack[-1]))


@_handles("IS_OP")
def _is(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    same = operators.identical(machine, *stack[-2:])
    stack[-2:] = [apply(machine.any_site, operator.not_, same) if step.number else same]


@_handles("CONTAINS_OP")
def _contains(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _give(stack, 2, operators.contains(machine, stack[-1], stack[-2], bool(step.number)))


@_handles("BINARY_SUBSCR")
def _subscript(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _give(stack, 2, operators.get_item(machine, stack[-2], stack[-1]))


def _slice_of(limits: Stack) -> slice:
    limits = list(map(decided, limits))
    if not all(limit is None or isinstance(limit, int) for limit in limits):
        raise TypeError("a slice needs whole numbers")
    return slice(*limits)


@_handles("BUILD_SLICE")
def _build_slice(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _give(stack, step.number, _slice_of(_top(stack, step.number)))


@_handles("BINARY_SLICE")
def _slice(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _give(stack, 3, operators.get_item(machine, stack[-3], _slice_of(stack[-2:])))


@_handles("STORE_SLICE")
def _store_slice(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    operators.set_item(machine, stack[-3], _slice_of(stack[-2:]), stack[-4])
    del stack[-4:]


@_handles("STORE_SUBSCR")
def _store_item(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    operators.set_item(machine, stack[-2], stack[-1], stack[-3])
    del stack[-3:]


@_handles("DELETE_SUBSCR")
def _delete_item(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    operators.set_item(machine, stack[-2], stack[-1])
    del stack[-2:]


# Building things


@_handles("BUILD_LIST")
def _build_list(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _give(stack, step.number, Seq(list, machine.site(), _top(stack, step.number)))


@_handles("BUILD_TUPLE")
def _build_tuple(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _give(stack, step.number, machine.tuple_of(_top(stack, step.number)))


@_handles("LIST_TO_TUPLE")
def _list_to_tuple(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-1] = machine.tuple_of(stack[-1].in_order())


def _member(machine: Machine, item: Value) -> Value:
    require_a_steady_hash(item)
    return item if is_value(item) else key_of(machine, item)


@_handles("BUILD_SET")
def _build_set(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    members = [_member(machine, item) for item in _top(stack, step.number)]
    _give(stack, step.number, Seq(set, machine.site(), members))


@_handles("BUILD_MAP")
def _build_dict(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    parts = _top(stack, 2 * step.number)
    keys = [key_of(machine, key) for key in parts[::2]]
    _give(stack, len(parts), Table(dict, dict(zip(keys, parts[1::2], strict=True))))


@_handles("BUILD_CONST_KEY_MAP")
def _build_dict_with_keys(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    *values, keys = _top(stack, step.number + 1)
    _give(stack, step.number + 1, Table(dict, dict(zip(keys, values, strict=True))))


def collect(items: Seq, item: Value, loops: Stack) -> None:
    """Add to what a comprehension is making, which is unordered if any of its loops is."""
    for held in loops:
        if type(held) is Cursor and held.unordered:
            items.unordered |= held.unordered
    items.append(item)


@_handles("LIST_APPEND", "SET_ADD")
def _append(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    item = stack[-1] if step.name == "LIST_APPEND" else _member(machine, stack[-1])
    collect(stack[-step.number - 1], item, _top(stack, step.number))
    stack.pop()


@_handles("LIST_EXTEND", "SET_UPDATE")
def _extend(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if _drains_first(machine, frame, stack):
        return
    more = machine.sequence(stack[-1])
    if step.name == "SET_UPDATE":
        bag = more.in_any_order()
        more = Seq(list, bag.site, [_member(machine, item) for item in bag.items])
        more.unordered = bag.unordered
    stack[-step.number - 1].extend(more.members() if is_set(more) else more)
    stack.pop()


@_handles("MAP_ADD")
def _add_entry(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    operators.set_item(machine, stack[-step.number - 2], stack[-2], stack[-1])
    del stack[-2:]


@_handles("DICT_UPDATE", "DICT_MERGE")
def _add_entries(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    entries, more = stack[-step.number - 1].entries, stack[-1]
    if type(more) is not Table or (step.name == "DICT_MERGE" and entries.keys() & more.entries):
        raise Unsupported("`**` on something other than a dict")
    entries.update(stack.pop().entries)


@_handles("UNPACK_SEQUENCE", "UNPACK_EX")
def _unpack(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if _drains_first(machine, frame, stack):
        return
    whole = stack[-1]
    items = list(whole) if type(whole) is tuple else machine.sequence(whole).in_order()[:]
    if step.name == "UNPACK_EX":
        before, after = step.number & 0xFF, step.number >> 8
        if len(items) < before + after:
            raise ValueError("too few values to unpack")
        middle = slice(before, len(items) - after)
        items[middle] = [Seq(list, machine.site(), items[middle])]
    elif len(items) != step.number:
        raise ValueError("the wrong number of values to unpack")
    stack[-1:] = reversed(items)


def _joined(*parts: str) -> str:
    return "".join(parts)


@_handles("BUILD_STRING")
def _build_text(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _give(stack, step.number, on_values(machine, _joined, _top(stack, step.number), {}))


@_handles("FORMAT_VALUE", "FORMAT_SIMPLE", "FORMAT_WITH_SPEC", "CONVERT_VALUE")
def _format(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    has_spec = step.name == "FORMAT_WITH_SPEC" or step.number & 4
    value, *spec = _top(stack, 2 if has_spec else 1)
    if convert := _CONVERSIONS[step.number & 3]:
        value = on_values(machine, convert, [value], {})
    _give(stack, 1 + len(spec), on_values(machine, format, [value, *spec], {}))


# Jumps and loops


@_handles("JUMP")
def _jump(machine: Machine, frame: Frame, stack: Stack, place: int) -> None:
    frame.place = place


def _jump_if(machine: Machine, frame: Frame, stack: Stack, how: tuple[bool, int]) -> None:
    value = stack[-1]
    if type(value) is not bool:
        value = decided(truth(machine, value))
    stack.pop()
    if value is how[0]:
        frame.place = how[1]


@_handles("POP_JUMP_IF_NONE", "POP_JUMP_IF_NOT_NONE")
def _jump_if_none(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    is_none = decided(operators.identical(machine, None, stack[-1]))
    stack.pop()
    if is_none != ("NOT" in step.name):
        frame.place = step.value


@_handles("JUMP_IF_TRUE_OR_POP", "JUMP_IF_FALSE_OR_POP")
def _jump_or_pop(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if decided(truth(machine, stack[-1])) == ("TRUE" in step.name):
        frame.place = step.value
    else:
        stack.pop()


def _top_of_loop(machine: Machine, frame: Frame, stack: Stack, loop: Loop) -> None:
    if loop in machine.forking:
        machine.settle(frame, loop)


@_handles("GET_ITER")
def _iterate(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-1] = machine.iterator(stack[-1])
    stack += [NULL] * (_ITERATOR_SLOTS - 1)


def _next_pass(machine: Machine, frame: Frame, stack: Stack, loop: Loop) -> None:
    iterator = stack[-_ITERATOR_SLOTS]
    if type(iterator) is Cursor:
        item = _advance(machine, iterator, loop)
    elif iterator.status == "finished":
        item = NULL
        iterator.has_been_found_empty()
    else:
        machine.resume(iterator)
        return
    stack.append(item)
    if item is NULL:
        frame.place = loop.end
        if sys.version_info < (3, 12):  # Later versions tidy up with END_FOR.
            del stack[-2:]


def _advance(machine: Machine, cursor: Cursor, loop: Loop) -> Value:
    """Return a cursor's next item, or NULL."""
    source, place = cursor.source, cursor.place
    if type(place) is Count:
        if loop.variable is not None and source.step == 1 and place.is_below(len(source)):
            cursor.place += 1
            return place + source.start  # Only the loop's variable ever holds it.
        place = int(place)
    if type(source) is Seq and not place:
        bag = source.in_any_order()
        if bag.unordered and len(bag.items) > 1:
            machine.copy_into(cursor, bag)
    if cursor.rest is not None:
        if cursor.unordered and not loop.takes_any_order:
            next(iter(cursor.unordered)).keep_order()
        if cursor.rest:
            return cursor.rest.pop()
        if cursor.readers:
            cursor.readers.value -= 1
        cursor.readers, cursor.unordered = None, frozenset()
        return NULL
    if type(source) is DictView:
        items = machine.sequence(source).items
    else:
        items = source.in_order() if type(source) is Seq else source
    try:
        item = items[place]
    except IndexError:
        if type(source) is DictView:
            source.table.readers -= not source.table.is_outside
        cursor.source, cursor.place, cursor.rest = None, 0, []
        return NULL
    cursor.place += 1
    return item


# Functions


def _call(machine: Machine, stack: Stack, taken: int, function: Value, *given: Value) -> None:
    try:
        _give(stack, taken, call(machine, function, *given))
    except Retried:
        pass
    except Arrived:
        _give(stack, taken, None)
        raise


@_handles("CALL", "CALL_KW")
def _call_plainly(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    has_names = step.name == "CALL_KW"
    names, taken = stack[-1] if has_names else step.value, step.number + 2 + has_names
    function, *arguments = stack[-taken : len(stack) - has_names]
    if function is NULL:
        function = arguments.pop(0)
    elif arguments[0] is NULL:
        del arguments[0]
    keywords = {}
    if names:
        keywords = dict(zip(names, _top(arguments, len(names)), strict=True))
        del arguments[-len(names) :]
    _call(machine, stack, taken, function, arguments, keywords)


@_handles("CALL_FUNCTION_EX")
def _call_with_stars(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    taken = 4 if sys.version_info >= (3, 14) or step.number & 1 else 3
    function, items, *named = (held for held in stack[-taken:] if held is not NULL)
    arguments = machine.sequence(items).in_order()[:]
    _call(machine, stack, taken, function, arguments, dict(named[0].entries) if named else {})


@_handles("RETURN_VALUE", "RETURN_CONST")
def _return(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    value = machine.boundary.load(step.value) if step.name == "RETURN_CONST" else stack[-1]
    frames = machine.frames
    if len(frames) == 1:
        raise Finished(_outcome(machine, value))
    frames.pop()
    if not frame.program.is_generator:
        if len(frames) == 1:
            machine.last_return = frame.where
        frames[-1].stack.append(value)
        return
    if frame.sink is None:
        frames[-1].place -= 1  # Its `for` asks again, and finds it finished.
    frame.status = "finished" if frame.status == "open" else frame.status
    if frame.sink is not None:
        frame.has_been_found_empty()
    frame.stack, frame.sink = [], None


def _as_tuple(*items: Value) -> tuple[Any, ...]:
    return items


def _outcome(machine: Machine, value: Value) -> Value:
    """Return what the function has returned, as a real value or a pending one."""
    if type(value) is Seq and value.kind is tuple and all(map(is_value, value.in_order())):
        return apply(machine.site(), _as_tuple, *value.items)
    if type(value) is Pending:
        return value.simplest()
    real = Crossing(machine.site()).reveal(value, with_sets=True)
    if not is_plain_throughout(real):
        raise Unsupported("an outcome that is not a number, a word or a tuple")
    return real


def _can_change(value: Value) -> bool:
    if type(value) is Seq and value.kind in (tuple, str, frozenset):
        return any(map(_can_change, value.items))
    return not is_value(value)


@_handles("YIELD_VALUE")
def _yield(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if frame.sink is not None:
        if frame.sink.site.is_read_item_by_item and _can_change(stack[-1]):
            raise Unsupported("a generator of lists or objects")  # It is read only at the end.
        collect(frame.sink, stack[-1], stack)
    else:
        for held in stack:
            if type(held) is Cursor and held.unordered:
                next(iter(held.unordered)).keep_order()
        machine.frames.pop()
        machine.frames[-1].stack.append(stack[-1])
    stack[-1] = None


def _set_part(machine: Machine, function: Function, flag: int, part: Value) -> None:
    """Set the defaults (1), keyword defaults (2) or closure (8). Annotations change nothing."""
    if flag == 1:
        function.defaults = machine.sequence(part).in_order()[:]
    elif flag == 2:
        function.keyword_defaults = dict(part.entries)
    elif flag == 8:
        function.cells = part.items[:]


@_handles("MAKE_FUNCTION")
def _make_function(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    function = Function(stack.pop(), frame.globals)
    for flag in (8, 4, 2, 1):
        if step.number & flag:
            _set_part(machine, function, flag, stack.pop())
    stack.append(function)


@_handles("SET_FUNCTION_ATTRIBUTE")
def _finish_function(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    _set_part(machine, stack[-1], step.number, stack.pop(-2))

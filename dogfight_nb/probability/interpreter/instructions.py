"""What each of Python's instructions does, in versions 3.11 to 3.15.

A handler changes nothing until it is sure to finish: if it meets an undecided value, it is rerun.
"""

import builtins
import dis
import operator
import sys
from collections.abc import Callable
from itertools import islice
from types import CellType, FunctionType, ModuleType
from typing import Any

from . import folds
from .frames import NULL, Frame, Instruction
from .machine import Machine, holds_pending
from .pending import Pending, Unsupported, decided

Stack = list[Any]
Handler = Callable[[Machine, Frame, Stack, Instruction], None]

HANDLERS: dict[str, Handler] = {}

_ARITHMETIC = {
    **{"+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod"},
    **{"**": "pow", "&": "and", "|": "or", "^": "xor", "<<": "lshift", ">>": "rshift"},
}
_COMPARISONS = {"<": "lt", "<=": "le", "==": "eq", "!=": "ne", ">": "gt", ">=": "ge"}
_OPERATORS = {
    **{sign: getattr(operator, f"__{name}__") for sign, name in _ARITHMETIC.items()},
    **{f"{sign}=": getattr(operator, f"i{name}") for sign, name in _ARITHMETIC.items()},
    **{sign: getattr(operator, name) for sign, name in _COMPARISONS.items()},
}
_UNARY: dict[str, Callable[[Any], Any]] = {
    "UNARY_NEGATIVE": operator.neg,
    "UNARY_POSITIVE": operator.pos,
    "UNARY_INVERT": operator.invert,
    "UNARY_NOT": operator.not_,
    "TO_BOOL": bool,
    "FORMAT_SIMPLE": format,
}
_ITERATOR_SLOTS = 2 if sys.version_info >= (3, 15) else 1
_CONVERSIONS: tuple[Callable[[Any], Any], ...] = (lambda value: value, str, repr, ascii)
_LOOKED_UP = (list, tuple, str, range, dict, set, frozenset)  # Looking in these changes nothing.
_ONLY_MOVE_ITEMS: set[type] = {
    type(each) for each in (iter([]), iter(()), iter(range(0)), reversed([]))
}
_ONLY_MOVE_ITEMS |= {list, tuple, range, zip, enumerate}


def _handles(*names: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(names, handler))
        return handler

    return register


def _top(stack: Stack, count: int) -> Stack:
    return stack[len(stack) - count :]


def _replace(stack: Stack, count: int, *results: Any) -> None:
    stack[len(stack) - count :] = results


def _settled_top(machine: Machine, stack: Stack, count: int) -> Stack:
    return [machine.settled(each) for each in _top(stack, count)]


# The stack, and variables


@_handles("LOAD_CONST", "LOAD_SMALL_INT")
def _load_constant(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.append(step.value)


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


@_handles("LOAD_FAST", "LOAD_FAST_CHECK", "LOAD_FAST_BORROW", "LOAD_CLOSURE")
def _load_local(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if (value := frame.locals[step.value]) is NULL:
        raise Unsupported
    stack.append(value)


@_handles("LOAD_FAST_AND_CLEAR")
def _set_local_aside(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.append(frame.locals.pop(step.value, NULL))


@_handles("STORE_FAST")
def _store_local(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    frame.locals[step.value] = stack.pop()


@_handles("MAKE_CELL")
def _make_cell(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    value = frame.locals.get(step.value, NULL)
    frame.locals[step.value] = CellType() if value is NULL else CellType(value)


@_handles("LOAD_DEREF")
def _load_cell(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.append(frame.locals[step.value].cell_contents)


@_handles("STORE_DEREF")
def _store_cell(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if id(cell := frame.locals[step.value]) in machine.outside:
        raise Unsupported
    cell.cell_contents = stack.pop()


@_handles("LOAD_GLOBAL")
def _load_global(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    names = frame.globals if step.value in frame.globals else vars(builtins)
    if step.number & 1:  # Later versions put it second, but a call takes it in either place.
        stack.append(NULL)
    stack.append(machine.outside.add(names[step.value]))


@_handles("LOAD_COMMON_CONSTANT")
def _load_common(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack.append(machine.outside.add(dis._common_constants[step.number]))  # type: ignore[attr-defined]


@_handles("LOAD_ATTR", "LOAD_METHOD")
def _load_attribute(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    owner = stack[-1]
    if type(owner) in (list, tuple) or owner is machine.chance:
        value = getattr(owner, step.value)
    elif isinstance(owner, type | ModuleType):
        value = machine.outside.add(getattr(owner, step.value))
    else:
        value = machine.apply(getattr, owner, step.value)
    is_method = step.name == "LOAD_METHOD" or (sys.version_info >= (3, 12) and step.number & 1)
    _replace(stack, 1, value, *[NULL] * is_method)


@_handles("STORE_ATTR")
def _store_attribute(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    value, owner = _settled_top(machine, stack, 2)
    if id(owner) in machine.outside or isinstance(owner, type | FunctionType):
        raise Unsupported
    setattr(owner, step.value, value)
    _replace(stack, 2)


# Operators


def _are_alike_sequences(one: Any, other: Any) -> bool:
    waiting = holds_pending(one) or holds_pending(other)
    return waiting and type(one) is type(other) and len(one) == len(other)


@_handles("BINARY_OP", "COMPARE_OP")
def _binary(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if step.text == "[]":
        _subscript(machine, frame, stack, step)
    elif step.value in ("==", "!=") and _are_alike_sequences(*stack[-2:]):
        machine.call(2, folds.equal, [*stack[-2:], step.value == "!="], {})
    else:
        function = _OPERATORS[step.text if step.name == "BINARY_OP" else step.value]
        stack[-2:] = [machine.apply(function, stack[-2], stack[-1])]


@_handles(*_UNARY)
def _unary(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    tests_a_list = type(stack[-1]) is list and step.name in ("TO_BOOL", "UNARY_NOT")
    stack[-1] = machine.apply(_UNARY[step.name], bool(stack[-1]) if tests_a_list else stack[-1])


@_handles("IS_OP")
def _is(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    one, other = stack[-2:]
    if type(one) is type(other) and type(one) in (tuple, FunctionType) and one is not other:
        raise Unsupported  # A snapshot does not keep their identity.
    same = operator.is_not if step.number else operator.is_
    stack[-2:] = [machine.apply_by_cases(same, (one, other))]


def _look_in(machine: Machine, look: Callable[..., Any], container: Any, key: Any) -> Any:
    if type(key) is Pending and type(container) in _LOOKED_UP:
        return machine.apply_by_cases(look, (machine.settled(container), key))
    return machine.apply(look, container, key)


def _lacks(container: Any, item: Any) -> bool:
    return item not in container


@_handles("CONTAINS_OP")
def _contains(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    item, container = stack[-2:]
    if holds_pending(container):
        machine.call(2, folds.contains, [container, item, bool(step.number)], {})
    else:
        look = _lacks if step.number else operator.contains
        stack[-2:] = [_look_in(machine, look, container, item)]


@_handles("BINARY_SUBSCR")
def _subscript(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    container, key = stack[-2:]
    key = key.simplest() if type(key) is Pending else key
    if type(container) in (list, tuple) and type(key) in (int, slice):
        stack[-2:] = [container[key]]
    else:
        stack[-2:] = [_look_in(machine, operator.getitem, container, key)]


@_handles("BINARY_SLICE")
def _slice_of(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    part = slice(*_settled_top(machine, stack, 2))
    container = stack[-3] if type(stack[-3]) in (list, tuple) else machine.settled(stack[-3])
    stack[-3:] = [container[part]]


@_handles("STORE_SUBSCR", "DELETE_SUBSCR")
def _store_item(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    taken = 3 if step.name == "STORE_SUBSCR" else 2
    *value, container, key = _settled_top(machine, stack, taken)
    if id(container) in machine.outside:
        raise Unsupported
    (operator.setitem if value else operator.delitem)(container, key, *value)
    _replace(stack, taken)


# Building things


@_handles("BUILD_LIST", "BUILD_TUPLE")
def _build_sequence(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    items = _top(stack, step.number)
    _replace(stack, step.number, items if step.name == "BUILD_LIST" else tuple(items))


# How many values each takes from the stack, and what it makes of them
_BUILDERS: dict[str, tuple[Callable[[int], int], Callable[..., Any]]] = {
    "BUILD_SET": (int, lambda *items: set(items)),
    "BUILD_SLICE": (int, slice),
    "BUILD_STRING": (int, lambda *parts: "".join(parts)),
    "BUILD_MAP": (lambda n: 2 * n, lambda *all: dict(zip(all[::2], all[1::2], strict=True))),
    "BUILD_CONST_KEY_MAP": (lambda n: n + 1, lambda *all: dict(zip(all[-1], all, strict=False))),
    "FORMAT_WITH_SPEC": (lambda _: 2, format),
    "LIST_TO_TUPLE": (lambda _: 1, tuple),
}


@_handles(*_BUILDERS)
def _build(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    taken, build = _BUILDERS[step.name][0](step.number), _BUILDERS[step.name][1]
    _replace(stack, taken, build(*_settled_top(machine, stack, taken)))


@_handles("CALL_INTRINSIC_1")
def _intrinsic(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    name = step.text.removeprefix("INTRINSIC_")
    HANDLERS[name](machine, frame, stack, step._replace(name=name))


@_handles("FORMAT_VALUE", "CONVERT_VALUE")
def _format(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    value, *spec = _settled_top(machine, stack, 2 if step.number & 4 else 1)
    value = _CONVERSIONS[step.number & 3](value)
    _replace(stack, 1 + len(spec), format(value, *spec))


@_handles("LIST_APPEND")
def _append(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-step.number - 1].append(stack[-1])
    stack.pop()


_ADDERS = {
    **{"LIST_EXTEND": "extend", "SET_ADD": "add", "SET_UPDATE": "update"},
    **{"DICT_UPDATE": "update", "MAP_ADD": "__setitem__"},
}


@_handles(*_ADDERS)
def _add_to(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    taken = 2 if step.name == "MAP_ADD" else 1
    getattr(stack[-step.number - taken], _ADDERS[step.name])(*_settled_top(machine, stack, taken))
    _replace(stack, taken)


@_handles("UNPACK_SEQUENCE")
def _unpack(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    whole = stack[-1] if type(stack[-1]) in (list, tuple) else machine.settled(stack[-1])
    items = list(islice(whole, step.number + 1))
    if len(items) != step.number:
        raise Unsupported
    stack[-1:] = reversed(items)


# Jumps and loops


def _truth(machine: Machine, value: Any) -> bool:
    if type(value) in (bool, list):
        return bool(value)
    if type(value) is Pending and {bool, type(None)}.issuperset(map(type, value.values)):
        return bool(decided(value))
    return bool(decided(machine.apply(bool, value)))


@_handles("JUMP_FORWARD", "JUMP_BACKWARD")
def _jump(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    backward, frame.place = step.value < frame.place, step.value
    if backward:
        machine.paths_may_join()


@_handles(*(name for name in dis.opmap if name.startswith("POP_JUMP_")))
def _jump_if(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if step.name.endswith("NONE"):
        is_none = decided(machine.apply_by_cases(operator.is_, (stack[-1], None)))
        jumps = is_none != step.name.endswith("NOT_NONE")
    else:
        jumps = _truth(machine, stack[-1]) == step.name.endswith("TRUE")
    stack.pop()
    if jumps:
        _jump(machine, frame, stack, step)


@_handles("JUMP_IF_TRUE_OR_POP", "JUMP_IF_FALSE_OR_POP")
def _jump_or_pop(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    if _truth(machine, stack[-1]) == ("TRUE" in step.name):
        frame.place = step.value
    else:
        stack.pop()


@_handles("GET_ITER")
def _iterate(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    as_it_is = type(stack[-1]) in _ONLY_MOVE_ITEMS or type(stack[-1]) is Frame
    stack[-1] = iter(stack[-1] if as_it_is else machine.settled(stack[-1]))
    stack += [NULL] * (_ITERATOR_SLOTS - 1)


@_handles("FOR_ITER")
def _next_pass(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    iterator = stack[-_ITERATOR_SLOTS]
    if type(iterator) is Frame and not iterator.finished:
        machine.enter(iterator)
        return
    if type(iterator) not in _ONLY_MOVE_ITEMS:
        machine.settled(iterator)
    stack.append(item := next(iterator, NULL))
    if item is NULL:
        frame.place = step.value
        if sys.version_info < (3, 12):  # Later versions tidy up with END_FOR.
            del stack[-2:]


# Functions


@_handles("CALL", "CALL_KW")
def _call(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    named = step.name == "CALL_KW"
    names, taken = stack[-1] if named else step.value, step.number + 2 + named
    parts = [each for each in stack[-taken : len(stack) - named] if each is not NULL]
    keywords = dict(zip(names, _top(parts, len(names)), strict=True)) if names else {}
    machine.call(taken, parts[0], parts[1 : len(parts) - len(names)], keywords)


@_handles("RETURN_VALUE", "RETURN_CONST")
def _return(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    machine.leave(step.value if step.name == "RETURN_CONST" else stack[-1], finished=True)
    stack.clear()


@_handles("YIELD_VALUE")
def _yield(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    machine.leave(stack[-1], finished=False)
    stack[-1] = None


def _with_part(function: FunctionType, flag: int, part: Any) -> FunctionType:
    """Defaults (1), keyword defaults (2) or a closure (8). Annotations change nothing."""
    defaults = part if flag == 1 else function.__defaults__
    closure = part if flag == 8 else function.__closure__
    made = FunctionType(function.__code__, function.__globals__, None, defaults, closure)
    made.__kwdefaults__ = part if flag == 2 else function.__kwdefaults__
    return made


@_handles("MAKE_FUNCTION")
def _make_function(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    code = stack.pop()
    cells = tuple(CellType() for _ in code.co_freevars)
    function = FunctionType(code, frame.globals, None, None, cells)
    for flag in (8, 4, 2, 1):
        if step.number & flag:
            function = _with_part(function, flag, stack.pop())
    stack.append(function)


@_handles("SET_FUNCTION_ATTRIBUTE")
def _finish_function(machine: Machine, frame: Frame, stack: Stack, step: Instruction) -> None:
    stack[-2:] = [_with_part(stack[-1], step.number, stack[-2])]

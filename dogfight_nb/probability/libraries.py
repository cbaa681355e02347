"""Tells a user's own code from a library's."""

import sys
from functools import lru_cache
from types import CodeType, FunctionType

PACKAGE = __name__.partition(".")[0]
_LIBRARIES = sys.stdlib_module_names | {PACKAGE, "numpy", "pandas", "scipy", "IPython"}

# What a game's rules are written with, which a lesson's experiment therefore runs.
_KIT = {
    f"{PACKAGE}.{name}"
    for name in (
        *("common.display", "common.errors", "common.options", "engine.copying", "engine.events"),
        *("engine.notation", "engine.rules", "engine.simultaneous", "engine.state", "kit"),
    )
}


def root_of(module: object) -> str:
    """Return the top-level package in a module's name."""
    return str(module).partition(".")[0]


@lru_cache(maxsize=1024)
def is_library(module: str | None) -> bool:
    """Return whether a module is Python's, this package's or a well-known library's."""
    return root_of(module) in _LIBRARIES


def is_kit(module: str | None) -> bool:
    """Return whether a module is a part of the kit that has no randomness or memory of its own."""
    return module in _KIT


def is_interpreted(module: str | None) -> bool:
    """Return whether the interpreter runs a module's code itself."""
    return not is_library(module) or is_kit(module)


def is_users(function: FunctionType) -> bool:
    """Return whether a function is a user's, or one of this package's that is written as theirs."""
    module = function.__globals__.get("__name__")
    takes_chance = function.__code__.co_varnames[:1] == ("chance",)
    return not is_library(module) or (root_of(module) == PACKAGE and takes_chance)


def is_generated(code: CodeType) -> bool:
    """Return whether `dataclass` wrote some code, such as a class's `__eq__`."""
    return code.co_qualname.startswith("__create_fn__.")


def is_hashed_by_address(kind: type) -> bool:
    """Return whether a class leaves its instances' hashes to `object`."""
    found = next(vars(base)["__hash__"] for base in kind.__mro__ if "__hash__" in vars(base))
    return found is vars(object)["__hash__"]


def is_experiment(thing: object) -> bool:
    """Return whether something is an `Experiment`. That module imports the ones that ask."""
    return root_of(type(thing).__module__) == PACKAGE and hasattr(thing, "with_params")

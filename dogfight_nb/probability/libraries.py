"""Tells a user's own code from a library's."""

import sys
from functools import lru_cache
from types import FunctionType

PACKAGE = __name__.partition(".")[0]
_LIBRARIES = sys.stdlib_module_names | {PACKAGE, "numpy", "pandas", "scipy", "IPython"}


def root_of(module: object) -> str:
    """Return the top-level package in a module's name."""
    return str(module).partition(".")[0]


@lru_cache(maxsize=1024)
def is_library(module: str | None) -> bool:
    """Return whether a module is Python's, this package's or a well-known library's."""
    return root_of(module) in _LIBRARIES


def is_users(function: FunctionType) -> bool:
    """Return whether a function is a user's, or one of this package's that is written as theirs."""
    module = function.__globals__.get("__name__")
    takes_chance = function.__code__.co_varnames[:1] == ("chance",)
    return not is_library(module) or (root_of(module) == PACKAGE and takes_chance)


def is_experiment(thing: object) -> bool:
    """Return whether something is an `Experiment`. That module imports the ones that ask."""
    return root_of(type(thing).__module__) == PACKAGE and hasattr(thing, "with_params")

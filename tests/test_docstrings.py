"""Every public name explains itself under Shift-Tab, and the examples run."""

import doctest
import inspect
import re
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.probability.chain import Chain
from dogfight_nb.probability.chance import ChanceNode
from dogfight_nb.probability.sample import Sample
from dogfight_nb.probability.tree import Tree
from dogfight_nb.simulation.results import Comparison
from dogfight_nb.simulation.simulate import Simulation
from dogfight_nb.simulation.tournament import Tournament

PACKAGE = Path(df.__file__).parent
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", MODULES_WITH_EXAMPLES)
def test_the_examples_run(name, own_registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(
        import_module(name), globs={"df": df, "kit": df.kit}, optionflags=doctest.ELLIPSIS
    )
    assert attempted and not failed


KIT_MAIN_CLASSES = [
    kit.Board,
    kit.Chance,
    kit.Coach,
    kit.Experiment,
    kit.GameSpec,
    kit.Lesson,
    kit.Line,
    kit.Move,
    kit.Options,
    kit.Rules,
    kit.Scene,
    kit.Seat,
    kit.SimultaneousRules,
    kit.State,
    kit.Tactics,
    kit.teaching.Judge,
]
# Users never import these, but public functions give them back.
RETURNED_CLASSES = [Chain, ChanceNode, Comparison, Sample, Simulation, Tournament, Tree]
NOT_BUILT_BY_USERS = [*RETURNED_CLASSES, df.Game, kit.BoardContext, kit.Click]


def is_ours(value):
    is_code = inspect.isclass(value) or inspect.isfunction(value)
    return is_code and value.__module__.startswith("dogfight_nb.")


def exported(*modules):
    values = (getattr(module, name) for module in modules for name in module.__all__)
    return [value for value in values if is_ours(value)]


def public_members(kind):
    """Yield the methods and properties that a class has from our code, inherited ones included."""
    for name in dir(kind):
        member = inspect.getattr_static(kind, name)
        if isinstance(member, property | cached_property):
            function = member.fget if isinstance(member, property) else member.func
        else:
            function = getattr(member, "__func__", member)
        if not name.startswith("_") and inspect.isfunction(function) and is_ours(function):
            yield function, inspect.getdoc(getattr(kind, name))


def class_docs(kind):
    """Join the docstrings of a class and its bases, since a subclass inherits their fields."""
    bases = [base for base in kind.__mro__ if is_ours(base)]
    return " ".join(f"{base.__doc__} {base.__init__.__doc__}" for base in bases)


def arguments_of(value):
    if value in NOT_BUILT_BY_USERS:
        return []
    try:
        arguments = inspect.signature(value).parameters.values()
    except ValueError:  # A subclass of a built-in type may have no signature.
        return []
    return [
        argument.name
        for argument in arguments
        if argument.name not in ("self", "cls")
        and not argument.name.startswith("_")
        and ": " not in str(argument.annotation)  # A game's option is explained in the signature.
    ]


def fault_in(value, doc):
    """Say what a docstring lacks. An argument is explained under Args, or named in backticks."""
    # A dataclass or named tuple with no docstring is given its own signature as one.
    if not doc or doc.startswith(f"{value.__name__}("):
        return "has no docstring"
    if inspect.isclass(value):
        doc = class_docs(value)
    missing = [
        name
        for name in arguments_of(value)
        if not re.search(rf"^\s*\**{name}:|`[^`\s]*\b{name}\b[^`]*`", doc, re.MULTILINE)
    ]
    return f"does not explain {', '.join(missing)}" if missing else None


def faults_in(values):
    faults = set()
    for value in values:
        documented = [(value, value.__doc__)]
        if inspect.isclass(value):
            documented += public_members(value)
        for code, doc in documented:
            if fault := fault_in(code, doc):
                faults.add(f"{code.__module__}.{code.__qualname__} {fault}")
    return sorted(faults)


def test_every_public_class_function_and_method_explains_its_arguments():
    public = exported(df, kit, kit.drawing, kit.teaching, kit.files)
    assert faults_in([*public, *RETURNED_CLASSES]) == []


def test_each_top_level_name_and_main_class_of_the_kit_has_an_example():
    needing = [*exported(df), *KIT_MAIN_CLASSES]
    assert [value.__name__ for value in needing if ">>> " not in (value.__doc__ or "")] == []


def test_the_reference_has_every_public_name():
    pages = (Path(__file__).parent.parent / "docs" / "reference").glob("*.md")
    text = "\n".join(page.read_text("utf-8") for page in pages)
    listed = {path.split(".")[-1] for path in re.findall(r"^::: (\S+)", text, re.MULTILINE)}
    assert {*df.__all__, *(kind.__name__ for kind in RETURNED_CLASSES)} - listed == set()

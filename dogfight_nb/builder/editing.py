"""Changes to a model. Each returns a new model, with whatever depended on the change following it.

A field is named by its path, such as "stages.0.apparatus.sides".
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import count
from typing import Any

from dogfight_nb.common.errors import BadOption, quoted

from .apparatus import KINDS, Bag, Column, GamePiece, Part, Spinner
from .model import Model, Stage, Statement, result_named
from .values import Result, are_numbers, read_column, result_of, tidied
from .vocabulary import MEASURES, RELATIONS, REPETITIONS, TIMES, Shape

_NEW_LABELS = "red", "blue", "green", "yellow", "orange", "purple", "black", "white"


def value_at(whole: Any, path: str) -> Any:
    """Return the part of a model at a path."""
    for step in path.split("."):
        if isinstance(whole, tuple) and step.isdecimal() and int(step) < len(whole):
            whole = whole[int(step)]
        elif is_dataclass(whole) and step in (field.name for field in fields(whole)):
            whole = getattr(whole, step)
        else:
            raise BadOption("That part of the question has gone. Try again.")
    return whole


def _with(whole: Any, path: str, value: Any) -> Any:
    step, _, rest = path.partition(".")
    part = _with(value_at(whole, step), rest, value) if rest else value
    if isinstance(whole, tuple):
        return (*whole[: int(step)], part, *whole[int(step) + 1 :])
    return replace(whole, **{step: part})


def changed(model: Model, path: str, value: Any) -> Model:
    """Return the model with one part replaced, or raise BadOption if that is out of range."""
    value_at(model, path)
    new: Model = _with(model, path, value)
    new.check()
    return _fitted(new, model)


def edited(model: Model, path: str, typed: str) -> Model:
    """Return the model after some text was typed, or picked from a list, for one field."""
    before, text = value_at(model, path), tidied(typed)
    parent, _, name = path.rpartition(".")
    if name == "kind":
        return _with_apparatus(model, parent.removesuffix(".apparatus"), text)
    if name == "name":
        return changed(model, parent, GamePiece(name=text))
    if name == "values":
        return changed(model, parent, Column(values=read_column(typed)))
    if name == "label":
        return _renamed(model, path, text)
    if name == "repetition":
        repeats = 10 if text == "total" else 2 if text in (TIMES, "run") else 1
        stage = replace(value_at(model, parent), repetition=text, count=repeats)
        model = changed(model, parent, stage)
        # What people ask about a wait is how long it is.
        is_a_wait = text != TIMES and model.ask.measure == "results"
        return changed(model, "ask", Statement("tries", relation="at most")) if is_a_wait else model
    if isinstance(before, bool):
        return changed(model, path, text == "True")
    if isinstance(before, int):
        return changed(model, path, 0 if name == "limit" and not text else _whole_number(text))
    if not isinstance(before, str):
        raise BadOption("That part of the question cannot be typed in.")
    return changed(model, path, text)


def is_typed(path: str) -> bool:
    """Return whether a field is typed a letter at a time, and not picked from a list."""
    return path.rpartition(".")[2] in (
        "heads",
        "sides",
        "size",
        "label",
        "noun",
        "values",
        "count",
        "limit",
        "value",
    )


def with_settings(model: Model, path: str, form: Mapping[str, str]) -> Model:
    """Return the model after a change to the settings of a piece of a game."""
    piece = value_at(model, path.removesuffix(".settings"))
    if not isinstance(piece, GamePiece):
        raise BadOption("That part of the question has gone. Try again.")
    changes = (
        (name, form[name])
        for name, (kind, default) in piece.experiment.settings.items()
        if name in form and form[name] != kind.to_text(default)
    )
    return changed(model, path, tuple(changes))


def _whole_number(text: str) -> int:
    number = result_of(text)
    if not isinstance(number, int):
        raise BadOption(f"{quoted(text)} is not a whole number. Type one such as 3.")
    return number


def _with_apparatus(model: Model, stage_path: str, kind: str) -> Model:
    if kind not in KINDS:
        raise BadOption(f"There is no apparatus {quoted(kind)}.")
    stage: Stage = value_at(model, stage_path)
    if stage.apparatus.kind == kind:
        return model
    return changed(
        model, stage_path, replace(stage, apparatus=KINDS[kind], put_back=kind == "data")
    )


def _renamed(model: Model, path: str, label: str) -> Model:
    """Rename a sector or a counter, and whatever asks about it."""
    old, new = str(result_of(value_at(model, path))), str(result_of(label))
    renamed: Model = _with(model, path, label)
    renamed.check()
    if result_named(old, renamed.results()) is not None:  # Another stage still gives it.
        return _fitted(renamed, model)
    references = [f"stages.{n}.{name}" for n in range(len(model.stages)) for name in _IN_A_STAGE]
    for name in ("ask", "given") if model.given else ("ask",):
        references.append(f"{name}.counted")
        if model.values(value_at(model, name)) is not None:
            references.append(f"{name}.value")
    for reference in references:
        if value_at(renamed, reference) == old:
            renamed = _with(renamed, reference, new)
    return _fitted(renamed, model)


_IN_A_STAGE = "wanted", "when"


def with_another(model: Model, path: str) -> Model:
    """Return the model with one more stage, sector or kind of counter, or with a condition."""
    if path == "given":
        return changed(model, path, Statement("first", relation="is", value=""))
    if path == "stages":
        last = model.stages[-1]
        otherwise = bool(last.when)
        return changed(model, path, (*model.stages, Stage(last.apparatus, otherwise=otherwise)))
    owner = value_at(model, path.rpartition(".")[0])
    if not isinstance(owner, Spinner | Bag):
        raise BadOption("Nothing can be added there.")
    taken = owner.results()
    numbers = (str(number) for number in count(1) if number not in taken)
    unused = (label for label in _NEW_LABELS if label not in taken and not are_numbers(taken))
    return changed(model, path, (*owner.parts, Part(next(unused, None) or next(numbers))))


def without(model: Model, path: str) -> Model:
    """Return the model without one stage, sector, counter or quiz item, or its condition."""
    if path == "given":
        return changed(model, path, None)
    value_at(model, path)
    parent, _, place = path.rpartition(".")
    if not place.isdecimal():
        raise BadOption("That cannot be removed.")
    parts = value_at(model, parent)
    return changed(model, parent, (*parts[: int(place)], *parts[int(place) + 1 :]))


# After a change, choices that no longer apply give way to ones that do.


def _fitted(model: Model, before: Model) -> Model:
    stages = tuple(_fitted_stage(model, place) for place in range(len(model.stages)))
    model = replace(model, stages=stages)
    given = model.given and _fitted_statement(model, model.given, before, before.given)
    ask = _fitted_statement(model, model.ask, before, before.ask)
    return replace(model, ask=ask, given=given)


def _one_of(text: str, results: Sequence[Result]) -> str:
    return text if result_named(text, results) is not None else str(results[0])


def _fitted_stage(model: Model, place: int) -> Stage:
    stage = model.stages[place]
    results = stage.apparatus.results()
    repetition = REPETITIONS[stage.repetition]
    if repetition.needs_numbers and not are_numbers(results):
        stage = replace(stage, repetition=TIMES, count=1)
    return replace(
        stage,
        wanted=_one_of(stage.wanted, results) if "{x}" in repetition.words else "",
        limit=0 if stage.repetition == TIMES else stage.limit,
        when=_one_of(stage.when, model.results(place)) if stage.when and place else "",
        otherwise=stage.otherwise and place > 0 and bool(model.stages[place - 1].when),
    )


def _fitted_statement(
    model: Model, statement: Statement, before: Model, earlier: Statement | None
) -> Statement:
    results = model.results()
    if MEASURES[statement.measure].needs_numbers and not are_numbers(results):
        statement = replace(statement, measure="results")
    counted = _one_of(statement.counted, results) if statement.measure == "count" else ""
    shape = model.shape(statement)
    relation, value = statement.relation, statement.value
    if shape not in RELATIONS[relation].shapes:
        relation = {Shape.LIST: "include", Shape.NUMBER: "at least"}.get(shape, "is")
    if (choices := model.values(statement)) is not None:
        value = _one_of(value, choices)
    elif (
        earlier is None
        or before.values(earlier) is not None
        or earlier.measure != statement.measure
    ):
        value = _typical_number(model, statement)
    return Statement(statement.measure, counted, relation, value)


def _typical_number(model: Model, statement: Statement) -> str:
    """Return a number to start from, when the one that was there meant something else."""
    uses = sum(stage.count for stage in model.stages if not stage.otherwise)
    if statement.measure in ("count", "range"):
        return "1"
    if statement.measure in ("different", "tries"):
        return str(max(2, uses))
    middle = sorted(model.results())[len(model.results()) // 2]
    return f"{float(middle) * (uses if statement.measure == 'total' else 1):.10g}"

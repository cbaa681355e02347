"""Writes a model as one plain function. That function is what runs, so the two cannot differ.

The source is made of the templates in this package. A teacher's text enters it only as a string
literal, or cut down to ASCII letters and digits in a name, so it can never become code.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import lcm
from textwrap import fill, indent
from typing import NamedTuple

from . import wording
from .apparatus import Column, Die, Use
from .model import MOST_TIMES, Model, Stage, Statement, result_named
from .values import Result, literal, plural
from .vocabulary import MEASURES, RELATIONS, REPETITIONS, TIMES

FUNCTION_NAME = "trial"
_IMPORT = "import dogfight_nb as df"
_INDENT = "    "
_LINE_LENGTH = 68


class Parameter(NamedTuple):
    """An argument of the function, with the range over which the lab may move it."""

    label: str
    value: int | Fraction
    low: int
    high: int


class Source(NamedTuple):
    """A model as Python."""

    function: str  # the function's definition, after any imports that it needs
    event: str  # a lambda that accepts the outcomes that are asked about
    parameters: dict[str, Parameter]

    @property
    def program(self) -> str:
        """The function with the lines that ask it for the answer, to paste into a notebook."""
        imports = "" if _IMPORT in self.function else f"{_IMPORT}\n\n\n"
        answer = (
            f"chances = df.experiment({FUNCTION_NAME}).exact()\nchances.probability({self.event})"
        )
        return f"{imports}{self.function}\n\n{answer}\n"


class _Names:
    """Collects the function's parameters and the lines that set its apparatus up."""

    def __init__(self) -> None:
        self.parameters: dict[str, Parameter] = {}
        self.lines: list[str] = []
        self.suffix = ""  # tells one stage's parameters from another's
        self._taken: set[str] = set()

    def _unique(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(name)
        return name

    def parameter(self, label: str, value: int | Fraction, low: int, high: int) -> str:
        # Every label starts with words of ours, so the name is no keyword or builtin.
        name = self._unique("_".join(re.findall("[a-z0-9]+", label.lower())))
        self.parameters[name] = Parameter(label + self.suffix, value, low, high)
        return name

    def variable(self, wanted: str, value: str) -> str:
        name = self._unique(wanted)
        self.lines.append(f"{name} = {value}")
        return name


def write(model: Model) -> Source:
    """Write a model that has no problem as Python."""
    names = _Names()
    stages = []
    for place, stage in enumerate(model.stages):
        names.suffix = f" (stage {place + 1})" if len(model.stages) > 1 else ""
        stages += _stage_lines(model, place, stage, names)
    lines = [_docstring(model), *names.lines, "results = []", *stages]
    if model.given:
        condition = _test(model, model.given, _operand(_measure(model, model.given)))
        lines.append(f"chance.given({condition})")
    if model.records_only_the_event:
        lines.append(f'return "yes" if {_test(model, model.ask, "results")} else "no"')
        event = 'lambda outcome: outcome == "yes"'
    else:
        lines.append(f"return {_measure(model, model.ask)}")
        event = f"lambda outcome: {_test(model, model.ask, 'outcome')}"
    arguments = [f"{name}={literal(given.value)}" for name, given in names.parameters.items()]
    signature = f"def {FUNCTION_NAME}({', '.join(['chance', *arguments])}):"
    if len(signature) > _LINE_LENGTH:
        one_to_a_line = "".join(f"{_INDENT}{argument},\n" for argument in ["chance", *arguments])
        signature = f"def {FUNCTION_NAME}(\n{one_to_a_line}):"
    body = indent("\n".join(lines), _INDENT)
    function = f"{signature}\n{body}\n"
    return Source(_imports(function) + function, event, names.parameters)


def _imports(function: str) -> str:
    imports = ""
    if "Fraction(" in function:
        imports += "from fractions import Fraction\n\n"
    if "= df." in function:
        imports += f"{_IMPORT}\n\n"
    return f"{imports}\n" if imports else ""


def _docstring(model: Model) -> str:
    paragraphs = (model.current_notes.story, wording.instructions(model))
    escaped = (literal(paragraph)[1:-1] for paragraph in paragraphs if paragraph)
    wrapped = (
        fill(text, _LINE_LENGTH, break_long_words=False, break_on_hyphens=False) for text in escaped
    )
    return '"""' + "\n\n".join([literal(wording.title(model))[1:-1], *wrapped]) + '\n"""'


def _stage_lines(model: Model, place: int, stage: Stage, names: _Names) -> list[str]:
    earlier_parameters = set(names.parameters)
    use = stage.apparatus.write(names, stage.put_back)
    if isinstance(stage.apparatus, Die) and "{x}" in REPETITIONS[stage.repetition].keep_going:
        # A die with fewer sides would wait for ever.
        [sides] = names.parameters.keys() - earlier_parameters
        given = names.parameters[sides]
        names.parameters[sides] = given._replace(low=max(given.low, int(stage.wanted)))
    unit = stage.apparatus.unit()
    # Stages that are alternatives to each other are the same step of a trial.
    step = sum(not earlier.otherwise for earlier in model.stages[: place + 1])
    of_stage = f" in step {step}" if len(model.stages) > 1 else ""
    if stage.repetition != TIMES:
        lines = list(_until(model, stage, use, literal(f"each {unit}{of_stage}"), names))
    elif stage.count == 1:
        lines = [f"results.append({use.expression(literal(f'the {unit}{of_stage}'))})"]
    else:
        most = min(MOST_TIMES, max(30, 2 * stage.count))
        most = min(most, stage.apparatus.size() or most) if stage.empties else most
        is_a_sample = isinstance(stage.apparatus, Column)
        label = "Sample size" if is_a_sample else f"Number of {plural(unit)}"
        times = names.parameter(label, stage.count, 1, most)
        why = "f" + literal(f"{unit} {{number}}{of_stage}")  # A unit is only letters.
        lines = [
            f"for number in range(1, {times} + 1):",
            f"{_INDENT}results.append({use.expression(why)})",
        ]
    if not stage.is_conditional:
        return lines
    if stage.when:
        last = _result(stage.when, model.results(place))
        heading = f"{'elif' if stage.otherwise else 'if'} results[-1] == {last}:"
    else:
        heading = "else:"
    return [heading, *(_INDENT + line for line in lines)]


def _until(model: Model, stage: Stage, use: Use, why: str, names: _Names) -> Iterator[str]:
    """Write a loop. It looks only at its own stage's results."""
    tries = "results" if len(model.stages) == 1 else "tries"
    results = list(stage.apparatus.results())
    template = REPETITIONS[stage.repetition].keep_going
    conditions = [
        template.format(
            it=tries,
            n=stage.count,
            x=_result(stage.wanted, results) if "{x}" in template else "",
            kinds=use.kinds or len(results),
            **_sums(tries, results),
        )
    ]
    if use.pile:
        conditions.append(use.pile)
    if stage.limit:
        conditions.append(f"len({tries}) < {stage.limit}")
    if tries != "results":
        yield f"{tries} = []"
    yield f"while {' and '.join(conditions)}:"
    yield f"{_INDENT}{tries}.append({use.expression(why)})"
    if tries != "results":
        yield f"results += {tries}"


def _result(text: str, results: list[Result]) -> str:
    result = result_named(text, results)
    assert result is not None, "problem_with would have said so"
    return literal(result)


def _sums(name: str, results: list[Result]) -> dict[str, str]:
    """Decimals are added as whole numbers, such as tenths, so that no rounding splits a total."""
    scale = lcm(*(Fraction(str(one)).denominator for one in results if isinstance(one, float)))
    if scale == 1:
        return {
            "sum": f"sum({name})",
            "mean": f"sum({name}) / len({name})",
            "range": f"max({name}) - min({name})",
        }
    scale = next(10**places for places in range(5) if 10**places % scale == 0)
    whole = f"sum(round({scale} * result) for result in {name})"
    return {
        "sum": f"{whole} / {scale}",
        "mean": f"{whole} / ({scale} * len({name}))",
        "range": f"round({scale} * (max({name}) - min({name}))) / {scale}",
    }


def _measure(model: Model, statement: Statement) -> str:
    if statement.measure == "results" and model.has_one_result:
        return "results[0]"
    template = MEASURES[statement.measure].python
    result = _result(statement.counted, model.results()) if "{x}" in template else ""
    return template.format(x=result, **_sums("results", model.results()))


def _operand(expression: str) -> str:
    if expression == "tuple(results)":
        return "results"
    return f"({expression})" if " " in expression else expression


def _test(model: Model, statement: Statement, operand: str) -> str:
    relation = RELATIONS[statement.relation]
    value = model.value_of(statement) if relation.takes_a_value else None
    return relation.python.format(it=operand, x="" if value is None else literal(value))

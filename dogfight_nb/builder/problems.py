"""Why a model's parts do not fit together. A model may pass through such states while edited."""

from collections.abc import Iterator

from .model import Model, Stage, Statement, result_named
from .values import are_numbers, several
from .vocabulary import MEASURES, RELATIONS, REPETITIONS, TIMES


def problem_with(model: Model) -> str | None:
    """Return a sentence that says what to put right, or None if the model can be run."""
    return next(_problems(model), None)


def _problems(model: Model) -> Iterator[str]:
    for place, stage in enumerate(model.stages):
        if stage.when and result_named(stage.when, model.results(place)) is None:
            yield f"No earlier stage gives “{stage.when}”. Choose when this stage is played."
        if stage.otherwise and not (place and model.stages[place - 1].when):
            yield "“Otherwise” must follow a stage that starts with “if”."
        yield from _stage_problems(stage)
    for statement in model.statements:
        yield from _statement_problems(model, statement)


def _stage_problems(stage: Stage) -> Iterator[str]:
    apparatus = stage.apparatus
    results = apparatus.results()
    repetition = REPETITIONS[stage.repetition]
    size = apparatus.size() or 0
    if stage.repetition == TIMES and stage.empties and stage.count > size:
        yield (
            f"There {'is' if size == 1 else 'are'} only {several(size, apparatus.unit())} to "
            "take. Take fewer, or put each one back."
        )
    if "{x}" in repetition.words and result_named(stage.wanted, results) is None:
        yield f"“{stage.wanted}” never comes up. Choose what to wait for."
    if repetition.needs_numbers:
        if not are_numbers(results):
            yield "Only numbers have a total. Give numbers as names, or wait for something else."
        numbers = [float(result) for result in results]
        if (min(numbers) < 0 or max(numbers) == 0) and not (stage.limit or stage.empties):
            yield "That total might never be reached. Give up after some number of tries."


def _statement_problems(model: Model, statement: Statement) -> Iterator[str]:
    measure = MEASURES[statement.measure]
    relation = RELATIONS[statement.relation]
    if measure.needs_numbers and not are_numbers(model.results()):
        yield f"Only numbers have {measure.choice.replace('the', 'a')}. Record something else."
    if "{x}" in measure.python and result_named(statement.counted, model.results()) is None:
        yield f"“{statement.counted}” never comes up. Choose what to count."
    if model.shape(statement) not in relation.shapes:
        yield "That cannot be asked about what is recorded. Choose another question."
    if relation.takes_a_value and model.value_of(statement) is None:
        if model.values(statement) is None:
            yield f"“{statement.value}” is not a number. Type one such as 9 or 3.5."
        yield f"“{statement.value}” never comes up. Choose another result."

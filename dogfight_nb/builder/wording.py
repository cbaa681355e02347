"""A model in plain English, for its title, its instructions and its quiz."""

from dogfight_nb.common.display import label

from .apparatus import READINGS, Deck
from .model import Model, Stage, Statement, result_named
from .values import plural, several
from .vocabulary import MEASURES, RELATIONS, REPETITIONS, TIMES


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _result(model: Model, text: str) -> str:
    """A game may have other words for a result than the name that is stored."""
    result = result_named(text, model.results())
    return label(result) if isinstance(result, str) else text


def statement_words(model: Model, statement: Statement) -> str:
    """Return a clause such as "the total is at least 9"."""
    subject = MEASURES[statement.measure].subject.format(x=_result(model, statement.counted))
    if statement.measure == "results" and model.has_one_result:
        subject = "the result"
    relation = RELATIONS[statement.relation].words.format(x=_result(model, statement.value))
    return f"{subject} {relation}"


def event_words(model: Model) -> str:
    """Return what follows "the chance that", with any condition."""
    words = statement_words(model, model.ask)
    return f"{words}, given that {statement_words(model, model.given)}" if model.given else words


def question_words(model: Model) -> str:
    """Return the question that the model asks."""
    return f"What is the chance that {event_words(model)}?"


def title(model: Model) -> str:
    """Return the teacher's own title while it still applies, or else the question."""
    return model.current_notes.title or question_words(model)


def _stage_words(model: Model, stage: Stage) -> str:
    apparatus = stage.apparatus
    is_fixed = stage.repetition == TIMES
    if apparatus.size() is None:
        words = f"{apparatus.verb} {apparatus.in_words()}"
        words += f" {_times(stage.count)}" if is_fixed and stage.count > 1 else ""
    else:
        things = several(stage.count, apparatus.unit()) if is_fixed else plural(apparatus.unit())
        words = f"{apparatus.verb} {things} from {apparatus.in_words()}"
        if not is_fixed or stage.count > 1:
            words += ", putting each back" if stage.put_back else ", without putting any back"
    if isinstance(apparatus, Deck):
        words += f", and for each note {READINGS[apparatus.reading].words}"
    if not is_fixed:
        count = stage.count if stage.repetition == "total" else _times(stage.count)
        until = REPETITIONS[stage.repetition].words.format(x=_result(model, stage.wanted), n=count)
        words += f"{',' if ',' in words else ''} {until.removesuffix(' once')}"
        words += f" (give up after {stage.limit})" if stage.limit else ""
    return words


def instructions(model: Model) -> str:
    """Return how to carry out one trial by hand."""
    sentences = []
    for place, stage in enumerate(model.stages):
        words = _stage_words(model, stage)
        if place:
            lead = "Otherwise," if stage.otherwise else "Then,"
            if stage.when:
                lead += f" if the last result is {_result(model, stage.when)},"
            words = f"{lead} {words[0].lower()}{words[1:]}"
        sentences.append(f"{words}.")
    if model.given:
        sentences.append(f"Keep the trial only if {statement_words(model, model.given)}.")
    return " ".join(sentences)

"""A model in plain English, for its title, its instructions and its quiz."""

from dogfight_nb.common.display import label

from .apparatus import READINGS, Bag, Coin, Deck, Die, Spinner
from .model import Model, Stage, Statement, result_named
from .values import plural, several
from .vocabulary import MEASURES, RELATIONS, REPETITIONS, TIMES


def _times(count: int | str) -> str:
    return {"1": "once", "2": "twice"}.get(str(count), f"{count} times")


def _result(model: Model, text: str) -> str:
    """A game may have other words for a result than the name that is stored."""
    result = result_named(text, model.results())
    return label(result) if isinstance(result, str) else text


def _all_results(model: Model) -> str:
    """Call the results by their own name, such as "the sweets", where they all have the same."""
    if model.has_one_result:
        return "the result"
    pieces = [stage.apparatus for stage in model.stages]
    units = {
        piece.unit() if isinstance(piece, Bag | Coin | Die | Spinner) else "" for piece in pieces
    }
    return f"the {plural(min(units))}" if len(units) == 1 and all(units) else "the results"


def recorded_words(model: Model, statement: Statement) -> str:
    """Return what a statement is about, such as "the total" or "how often heads comes up"."""
    if statement.measure == "results":
        return _all_results(model)
    if statement.measure == "count":
        return f"how often {_result(model, statement.counted)} comes up"
    return MEASURES[statement.measure].choice


def statement_words(model: Model, statement: Statement) -> str:
    """Return a clause such as "the total is at least 9"."""
    relation = RELATIONS[statement.relation]
    if statement.measure == "count":
        often = relation.often.format(times=_times(statement.value))
        return f"{_result(model, statement.counted)} {often}"
    is_all = statement.measure == "results"
    subject = _all_results(model) if is_all else MEASURES[statement.measure].subject
    return f"{subject} {relation.words.format(x=_result(model, statement.value))}"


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
    if model.ask.measure != "results":
        sentences.append(f"Record {recorded_words(model, model.ask)}.")
    if model.given:
        sentences.append(f"Keep the trial only if {statement_words(model, model.given)}.")
    return " ".join(sentences)

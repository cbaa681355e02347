"""The lesson and the questions for any experiment: a game's ready ones, or made to fit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from dogfight_nb.builder.answer import usual_mistakes
from dogfight_nb.builder.experiment import BuiltExperiment
from dogfight_nb.common.errors import BadOption, quoted
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.catalogue import experiment
from dogfight_nb.framework.lesson import Lesson, Questions
from dogfight_nb.framework.question import Question
from dogfight_nb.framework.registry import new_game, rules_named, spec_named
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.distribution import Distribution
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.probability.seeds import derive_seed, read_seed

from .analysis import Analysis
from .event import CountedEvent, event_at, likely_event, read_event

USUAL_QUESTIONS = 6
MOST_QUESTIONS = 40
_LONGEST_DENOMINATOR = 10**4  # beyond which a pupil is given a rounded chance to work from


def ready_lesson(game: str | None) -> Lesson | None:
    """Return a game's own lesson, if it has one."""
    return spec_named(game).lesson if game else None


def game_of_lesson(name: str) -> Game:
    """Return a game at its lesson's set position, or else at its start, with fresh dice."""
    rules, lesson = rules_named(name), ready_lesson(name)
    if lesson and lesson.position:
        return Game.at_position(rules, lesson.position(), read_seed(None))
    return new_game(name, **next(iter(rules.presets.values()), {}))


def nearest_with_settings(analysis: Analysis, game: Game | None) -> Experiment | None:
    """Return the named experiment that is nearest to one position's, with its house rules."""
    if not (lesson := ready_lesson(analysis.game)):
        return None
    name = lesson.nearest.get(analysis.experiment.name)
    nearest = experiment(name) if name else lesson.experiment
    known = {**(lesson.settings_in(game) if game else {}), **analysis.experiment.params}
    return nearest.with_params(**{key: known[key] for key in nearest.settings if key in known})


def _own_lesson(analysis: Analysis) -> Lesson | None:
    """Return the lesson that was written for this experiment, whatever its parameters are now."""
    if isinstance(analysis.experiment, BuiltExperiment):
        return analysis.experiment.lesson
    ready = ready_lesson(analysis.game)
    return ready if ready and ready.experiment.name == analysis.experiment.name else None


def usual_event(analysis: Analysis) -> CountedEvent:
    """Return the event to count, until someone picks another."""
    if not (ready := _own_lesson(analysis)):
        return likely_event(analysis)
    if analysis.model:  # Its event is the question, even where that cannot happen.
        return read_event(analysis, ready.event, ready.event_words)
    event = read_event(analysis, ready.event)
    return event if event.places else likely_event(analysis)


def event_of_places(analysis: Analysis, places: Sequence[int]) -> CountedEvent:
    """Return the event that a code or a file lists, with the lesson's name if it is that one."""
    usual = usual_event(analysis)
    return usual if usual.places == tuple(places) else event_at(analysis, places)


def lesson_for(
    analysis: Analysis,
    event: CountedEvent,
    questions: Questions | None,
    first_numbers: bool = False,
) -> Lesson:
    """Return the lesson on an event. Its quiz is the teacher's, or else is made to fit.

    `first_numbers` gives the quiz that the answers in a version 1 file were given to.
    """
    lesson = Lesson(
        title=analysis.question,
        experiment=analysis.experiment,
        event=event.accepts,
        event_words=f"the result is “{event.name}”",
        by_hand=analysis.description,
    )
    mistakes: dict[Fraction, str] = {}
    ready = _own_lesson(analysis)
    if ready and usual_event(analysis).places == event.places:
        is_unchanged = ready.experiment is analysis.experiment
        if is_unchanged or Analysis(ready.experiment).fingerprint == analysis.fingerprint:
            lesson = replace(ready, event_words=ready.event_words or lesson.event_words)
            if analysis.model and analysis.exact and not lesson.questions:
                mistakes = usual_mistakes(analysis.model)
        elif analysis.model:  # Its notes and its quiz are about other numbers.
            lesson = replace(lesson, event_words=ready.event_words, challenge=ready.challenge)
    if questions is not None:
        return replace(lesson, questions=questions)
    if analysis.model and lesson.questions:
        return lesson

    def filled_up(luck: Chance) -> list[Question]:
        own = _drawn(lesson.questions, luck)
        exact = analysis.exact
        general = []
        if exact:
            general = list(_general(lesson, event, exact, mistakes, luck, first_numbers))
        if own:  # The first general question would repeat the lesson's own exit question.
            general = general[1:]
        return own + general[: max(0, USUAL_QUESTIONS - len(own))]

    return replace(lesson, questions=filled_up)


def read_questions(given: object) -> Questions:
    """Check a teacher's list, or function that gives one, before a class depends on it."""
    if callable(given):
        try:
            _drawn(given, Seeded(0))
        except BadOption:
            raise
        except Exception as error:
            raise BadOption(
                f"The questions' function failed with {error!r}. "
                "It is given a chance source, and returns a list of questions."
            ) from error
        return given
    return read_question_list(given)


def read_question_list(given: Any) -> list[Question]:
    """Check that a teacher has given one question, or a list that is not too long."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    questions: list[Any] = list(islice(given, MOST_QUESTIONS + 1)) if several else [given]
    for question in questions:
        if not isinstance(question, Question):
            raise BadOption(
                f"{quoted(question)} is not a question. Give a list of df.Question(text, answer)."
            )
    if len(questions) > MOST_QUESTIONS:
        raise BadOption(f"A quiz holds at most {MOST_QUESTIONS} questions. Give fewer.")
    return questions


def _drawn(questions: Questions, luck: Chance) -> list[Question]:
    return read_question_list(questions(luck) if callable(questions) else questions)


def questions_for(lesson: Lesson, seed: int | str) -> list[Question]:
    """Return the quiz for one seat or one worksheet. The seed varies all but the first."""
    return _drawn(lesson.questions, Seeded(derive_seed("problems", seed)))


def _numbers(luck: Chance) -> tuple[int, int]:
    """Pick how many trials two questions ask about.

    Pupils see these before they are told the chance, so neither depends on it.
    """
    return luck.choose((90, 180, 360, 720, 900)), 2


def _first_numbers(chance: Fraction, luck: Chance) -> tuple[int, int]:
    """Pick them as they were picked for the answers in a version 1 file."""
    is_simple = chance.denominator < 50
    trials = luck.choose((2, 3, 4, 5, 6)) * (chance.denominator if is_simple else 100)
    return trials * 10 if trials < 30 else trials, luck.choose((2, 3)) if is_simple else 2


def _general(
    lesson: Lesson,
    event: CountedEvent,
    exact: Distribution,
    mistakes: dict[Fraction, str],
    luck: Chance,
    first_numbers: bool,
) -> Iterator[Question]:
    # A tail is far smaller than anything that a pupil writes, and the key states it once.
    chance = Fraction(event.chance(exact))
    noun = lesson.noun
    ways = event.hits(exact.ways)
    as_if_even = {
        Fraction(len(event.places), len(exact)): f"The {len(exact)} results are not equally likely."
    }
    yield Question(
        f"What is the exact chance that {lesson.event_words}?",
        chance,
        f"{ways} of the {exact.total} ways." if exact.total < 10**7 else "See Explain in the lab.",
        wrong={} if exact.tail else as_if_even | mistakes,
    )
    given, known = str(chance), f"Use the exact chance that {lesson.event_words}"
    if chance.denominator > _LONGEST_DENOMINATOR:
        chance = Fraction(f"{float(chance):.2g}")
        given, known = f"{float(chance):g}", f"{known}, rounded to two significant figures"
    if not 0 < chance < 1:
        return
    known += "."  # The chance itself is not printed: the same sheet asks for a prediction.
    trials, tries = _first_numbers(chance, luck) if first_numbers else _numbers(luck)
    yield Question(
        f"{known} In {trials} {noun}s, how many times would you expect it, on average?",
        trials * chance,
        f"{trials} × {given} = {trials * chance}.",
        wrong={
            trials * (1 - chance): "That is how often it does not happen.",
            Fraction(trials, 2): "Happening and not happening are not equally likely.",
            chance: "That is the chance in one go. Multiply by how many there are.",
        },
        is_chance=False,
    )
    never = (1 - chance) ** tries
    yield Question(
        f"{known} What is the chance that it happens at least once in {tries} separate {noun}s?",
        1 - never,
        f"1 − ({1 - chance})^{tries} = {1 - never}.",
        wrong={
            tries * chance: "That adds the chances, and counts the overlap more than once.",
            chance**tries: "That is the chance that it happens every time.",
            tries * chance * (1 - chance) ** (tries - 1): "That is exactly once. More counts.",
        },
    )
    run = luck.choose((3, 4, 5))
    yield Question(
        f"{known} It has not happened in {run} separate {noun}s. What is its chance in the next?",
        chance,
        f"Still {given}: each {noun} starts afresh.",
        wrong={
            1 - (1 - chance) ** (run + 1): "It is never due. What is past does not count.",
            (1 - chance) ** run * chance: "That is the whole run. Only the next is in doubt.",
        },
    )
    numeric = all(type(outcome) is int for outcome in exact)
    if numeric and not exact.tail and 1 < len(exact) <= 12 and exact.total <= _LONGEST_DENOMINATOR:
        terms = [f"{outcome} × {count}" for outcome, count in exact.ways.items()]
        yield Question(
            "What is the mean result?",
            exact.mean(),
            f"({' + '.join(terms)}) ÷ {exact.total} = {exact.mean()}.",
            wrong={
                Fraction(sum(exact), len(exact)): "That treats the results as equally likely.",
                Fraction(max(exact, key=exact.__getitem__)): "That is the likeliest result.",
            },
            is_chance=False,
        )

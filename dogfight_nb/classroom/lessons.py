"""The lesson and the questions for any experiment: a game's ready ones, or made to fit."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from dogfight_nb.common.display import label
from dogfight_nb.kit.lesson import Lesson
from dogfight_nb.kit.question import Question
from dogfight_nb.kit.registry import spec_named
from dogfight_nb.probability.chance import Chance, Seeded, derive_seed
from dogfight_nb.probability.distribution import Distribution

from .subject import Subject

MOST_QUESTIONS = 6
_LONGEST_DENOMINATOR = 10**4  # beyond which a pupil is given a rounded chance to work from


@cache
def ready_plan(game: str) -> Lesson:
    plan = spec_named(game).lesson
    assert plan
    return plan


def first_target(subject: Subject) -> int:
    """The outcome to count, until someone picks another."""
    ready = ready_plan(subject.game) if subject.game else None
    if ready and ready.experiment.name == subject.experiment.name:
        return next((n for n, each in enumerate(subject.outcomes) if each == ready.outcome), 0)
    if isinstance(subject.outcomes[0], str) or not subject.exact:
        return 0 if isinstance(subject.outcomes[0], str) else len(subject.outcomes) // 2
    if subject.outcomes == [False, True]:
        return 1
    return subject.outcomes.index(max(subject.exact, key=subject.exact.ways.__getitem__))


def plan_for(subject: Subject, target: int) -> Lesson:
    outcome = subject.outcomes[target]
    made = Lesson(
        subject.question, subject.experiment, outcome, f"the result is “{label(outcome)}”"
    )
    if not subject.game:
        return made
    ready = ready_plan(subject.game)
    if (Subject(ready.experiment).fingerprint, ready.outcome) == (subject.fingerprint, outcome):
        return ready
    return replace(made, kit=ready.kit, rules=ready.rules)


def questions_for(plan: Lesson, exact: Distribution | None, seed: int | str) -> list[Question]:
    """The exit question first. The seed varies the rest."""
    luck = Seeded(derive_seed("problems", seed))
    questions = list(plan.questions(luck))
    if exact:
        general = list(_general(plan, exact, luck))
        questions += general[1:] if questions else general
    return questions[:MOST_QUESTIONS]


def _general(plan: Lesson, exact: Distribution, luck: Chance) -> Iterator[Question]:
    chance, noun, ways = exact[plan.outcome], plan.noun, exact.ways[plan.outcome]
    yield Question(
        f"What is the exact chance that {plan.event}?",
        chance,
        f"{ways} of the {exact.total} ways." if exact.total < 10**12 else "See the tree.",
        wrong={
            Fraction(1, len(exact)): f"The {len(exact)} results are not equally likely.",
        },
    )
    given, known = str(chance), f"Use the exact chance that {plan.event}"
    if chance.denominator > _LONGEST_DENOMINATOR:
        chance = Fraction(f"{float(chance):.2g}")
        given, known = f"{float(chance):g}", f"{known}, rounded to two significant figures"
    if not 0 < chance < 1:
        return
    known += "."  # The chance itself is not printed: the same sheet asks for a prediction.
    trials = luck.choose((2, 3, 4, 5, 6)) * (chance.denominator if chance.denominator < 50 else 100)
    trials *= 10 if trials < 30 else 1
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
    tries = luck.choose((2, 3)) if chance.denominator < 50 else 2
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
    numeric = all(type(each) is int for each in exact)
    if numeric and 1 < len(exact) <= 12 and exact.total <= _LONGEST_DENOMINATOR:
        terms = [f"{each} × {count}" for each, count in exact.ways.items()]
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

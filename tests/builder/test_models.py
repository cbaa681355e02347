"""Built questions give the answers of their own Python and of a brute force, and stay data."""

import ast
import json
import random
from dataclasses import replace
from fractions import Fraction
from math import perm
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb.builder import editing, wording
from dogfight_nb.builder.answer import answer_to
from dogfight_nb.builder.apparatus import (
    READINGS,
    Bag,
    Coin,
    Column,
    Deck,
    Die,
    GamePiece,
    Part,
    Spinner,
)
from dogfight_nb.builder.experiment import built_experiment, source_of
from dogfight_nb.builder.file import read_model, to_data, write_model
from dogfight_nb.builder.model import Model, Notes, Stage, Statement
from dogfight_nb.builder.problems import problem_with
from dogfight_nb.builder.ready_made import READY_MADE
from dogfight_nb.builder.values import plural, read_column, singular
from dogfight_nb.builder.vocabulary import MEASURES, RELATIONS, REPETITIONS
from tests.builder import brute_force

SAMPLE = Path(__file__).parents[1] / "samples" / "question-v1.json"
LABELS = ["red", "blue", "it's"], ["1", "2", "5"], ["0.1", "0.2", "-1.25"]


def random_apparatus(rng):
    labels = rng.sample(rng.choice(LABELS), rng.randint(1, 3))
    return rng.choice(
        [
            Coin(heads=rng.choice(["1/2", "0.3", "1/3"])),
            Die(sides=rng.randint(2, 4)),
            Spinner(
                parts=tuple(Part(label, rng.choice(["1", "2", "0.5", "1/3"])) for label in labels)
            ),
            Bag(parts=tuple(Part(label, str(rng.randint(1, 3))) for label in labels)),
            Deck(reading=rng.choice(list(READINGS))),
            Column(values=tuple(rng.choices(labels, k=4))),
            GamePiece(name="aces.shot", settings=(("distance", "8"),)),
        ]
    )


def random_model(rng):
    """Draw parts at random until they fit together."""
    while True:
        stages, names = [], []
        for _ in range(rng.choice([1, 1, 2, 3])):
            apparatus = random_apparatus(rng)
            own = list(map(str, apparatus.results()))
            most = 1 if len(own) > 4 and stages else 2 if len(own) > 4 or stages else 4
            repetition = rng.choice(["times"] * 4 + list(REPETITIONS))
            stages.append(
                Stage(
                    apparatus,
                    repetition,
                    rng.randint(1, most),
                    rng.choice(own),
                    0 if repetition == "times" else most,
                    rng.random() < 0.5,
                    rng.choice(names) if names and rng.random() < 0.6 else "",
                    bool(stages and stages[-1].when) and rng.random() < 0.6,
                )
            )
            names += own
        ask, given = (
            Statement(
                rng.choice(["results"] * 4 + list(MEASURES)),
                rng.choice(names),
                rng.choice(list(RELATIONS)),
                rng.choice([*names, "2", "0.3", "1.5", "a match"]),
            )
            for _ in range(2)
        )
        model = Model(tuple(stages), ask, given if rng.random() < 0.5 else None)
        if not problem_with(model):
            return model


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_builder_its_python_and_a_brute_force_agree(seed):
    rng = random.Random(seed)
    for _ in range(25):
        model = random_model(rng)
        assert read_model(write_model(model)) == model
        built, names = built_experiment(model), {}
        exec(source_of(model).function, names)
        if (expected := brute_force.answer(model)) is None:
            with pytest.raises(df.DogfightError):
                built.exact()
            continue
        exact = built.exact()
        assert df.experiment(names["trial"]).exact() == exact, model
        recorded, chance = expected
        assert exact.probability(built.event) == chance, model
        if not model.records_only_the_event:
            assert dict(exact.map(brute_force.as_python)) == recorded, model


@pytest.mark.parametrize("name", READY_MADE)
def test_a_ready_made_lesson_is_whole_and_its_first_answer_is_the_experiments(name):
    model = READY_MADE[name]
    built = built_experiment(read_model(write_model(model)))
    exact, lesson = built.exact(), built.lesson
    wanted = exact.mean() if name == "sample mean" else exact.probability(built.event)
    assert lesson.questions[0].answer == pytest.approx(float(wanted), abs=1e-10)
    assert lesson.misconception and lesson.explanation and len(lesson.questions) > 1
    for item, question in zip(model.quiz, lesson.questions, strict=True):
        assert len(question.wrong) == len(item.wrong) > 0


@pytest.mark.parametrize(
    ("stage", "relation", "chance"),
    [
        (Stage(Coin(), count=30), "include", 1 - Fraction(1, 2**30)),
        (Stage(Coin(), count=30), "same", Fraction(2, 2**30)),
        (Stage(Die(sides=20), count=6), "different", Fraction(perm(20, 6), 20**6)),
    ],
)
def test_an_event_about_very_many_orders_is_still_exact(stage, relation, chance):
    model = Model((stage,), Statement("results", "", relation, "heads"))
    assert answer_to(model).exact_chance == chance


def test_a_teachers_words_never_become_code():
    words = '"""+str(1/0)+"""', "\\", "{1/0}", "'); 1/0 #", "for", "<b>\\N{x}"
    model = Model(
        (Stage(Bag(parts=tuple(map(Part, words))), count=2), Stage(Spinner(parts=(Part("if"),)))),
        Statement("count", words[0], "is", "1"),
    )
    model = replace(model, notes=Notes(words[0] + "\\", words[3], written_for=model.question_tag))
    model.check()
    assert not any(isinstance(node, ast.Div) for node in ast.walk(ast.parse(source_of(model)[0])))
    built = built_experiment(model)
    assert built.exact()[1] == Fraction(1, 3)
    assert built.rule.__doc__.startswith(model.notes.title)


def test_answers_written_for_other_apparatus_are_set_aside_until_it_is_back():
    sweets = READY_MADE["two sweets"]
    more = editing.edited(sweets, "stages.0.apparatus.parts.0.size", "7")
    assert more.quiz == sweets.quiz and not built_experiment(more).lesson.questions
    assert wording.title(more) == "What is the chance that the sweets are all the same?"
    assert editing.edited(more, "stages.0.apparatus.parts.0.size", "6") == sweets


def test_a_renamed_result_is_still_the_one_that_is_asked_about():
    model = editing.edited(READY_MADE["screening"], "stages.0.apparatus.parts.1.label", "healthy")
    model = editing.edited(model, "stages.1.when", "healthy")
    model = editing.edited(model, "stages.0.apparatus.parts.1.label", "fine")
    assert (model.stages[1].when, model.ask.value) == ("fine", "ill")


@pytest.mark.parametrize(
    ("pasted", "values"),
    [
        ("Height\r\n1,5\r\n\r\n1,62\r\n2\r\n", ("1.5", "1.62", "2")),
        ("1,200\n35\n", ("1200", "35")),
        ("3\t4\t5", ("3", "4", "5")),
        ("1,5; 2,5", ("1.5", "2.5")),
        ("1, 2, 2", ("1", "2", "2")),
        ("4 8 15", ("4", "8", "15")),
        ('"bus"\ncar\non foot', ("bus", "car", "on foot")),
    ],
)
def test_a_column_is_read_as_people_paste_it(pasted, values):
    assert read_column(pasted) == values


def test_nouns_are_taken_in_either_number():
    for one, many in (("sweet", "sweets"), ("toss", "tosses"), ("cherry", "cherries")):
        assert (singular(one), singular(many), plural(one), plural(many)) == (one, one, many, many)


def test_the_released_sample_opens_whole():
    model = read_model(SAMPLE.read_bytes())
    assert len(model.current_quiz) == 3 and model.current_notes.title
    assert built_experiment(model).exact()["ill"] == Fraction(19, 118)


def damaged(**changes):
    return json.dumps(to_data(READY_MADE["two dice"]) | changes).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (write_model(Model())[:80], "cut short"),
        (b" " * 200_000, "too large"),
        (b"[" * 50_000, "32 levels"),
        (damaged(version=2), "newer release"),
        (damaged(stages=[]), "number of stages"),
        (damaged(stages=[{"count": 10**9}]), "Give 1 to 100"),
        (damaged(stages=[{"count": "2"}]), "damaged"),
        (damaged(stages=[{"apparatus": {"kind": "os"}}]), "damaged"),
        (damaged(stages=[{"apparatus": {"kind": "bag", "noun": "{1/0}"}}]), "not a word"),
        (damaged(stages=[{"apparatus": {"kind": "game", "name": "go.go"}}]), "not a game"),
        (damaged(ask={"measure": "1/0"}), "What is recorded"),
        (damaged(notes={"title": "two\nlines"}), "line break"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(df.BadFile, match=cause):
        read_model(content)


@pytest.mark.parametrize(
    ("pasted", "culprit"),
    [
        ("Height\n150\nn/a\n162\n171", "n/a"),
        ("Year 9\nHeight\n150\n162\n171", "Height"),
        ("1.23456789\n2.5\n3", "1.23456789"),
        ("Price\n£3.50\n£2.00\n£1.25", "£3.50"),
        ("150 cm\n162 cm\n171 cm", "150 cm"),
        ("Height,Note\n150,ok\n162,ok\n171,ok", "150,ok"),
        ("1.5E+02\n1.6E+02\n1.7E+02", "1.5E"),
    ],
)
def test_a_column_of_numbers_is_never_taken_for_words(pasted, culprit):
    with pytest.raises(df.BadOption, match=culprit):
        read_column(pasted)


@pytest.mark.parametrize(
    ("pasted", "values"),
    [
        ("Height,\n150,\n162,\n171,", "150 162 171"),
        ("1,250\n2,5\n3", "1.250 2.5 3"),
        ("7A\n7B\n8A", "7A 7B 8A"),
        ("miss; 1; 2; 3", "miss 1 2 3"),
    ],
)
def test_a_column_keeps_every_value(pasted, values):
    assert read_column(pasted) == tuple(values.split())


def test_a_condition_that_trials_never_meet_is_given_up(monkeypatch):
    def too_large(_):
        raise df.TooLarge

    monkeypatch.setattr("dogfight_nb.builder.experiment.Experiment.exact", too_large)
    monkeypatch.setattr("dogfight_nb.builder.answer._SECONDS_TO_ESTIMATE", 0.05)
    fifty_dice = (Stage(Die(sides=365), count=50),)
    all_ones = Statement("total", relation="is", value="50")
    model = Model(fifty_dice, Statement("different", relation="is", value="23"), all_ones)
    assert "too rarely" in answer_to(model)

"""The builder's screen, driven through the controls that it draws."""

import json
from fractions import Fraction

import pytest

import dogfight_nb as df
from tests.playing import Browser, Page, Visit


def type_in(page, path, value):
    assert f"edit:{path}" in page.having("data-change"), path
    page.ui(f"edit:{path}", value=str(value))


def press(page, command, **fields):
    assert command in page.having("data-ui"), command
    page.ui(command, **fields)


def chance(builder):
    return builder.experiment.exact().probability(builder.experiment.event)


def build_two_sweets(page):
    press(page, "edit:stages.0.apparatus.kind:bag")
    type_in(page, "stages.0.apparatus.parts.0.size", 6)
    type_in(page, "stages.0.apparatus.parts.0.label", "orange")
    type_in(page, "stages.0.apparatus.parts.1.size", 4)
    type_in(page, "stages.0.apparatus.parts.1.label", "yellow")
    type_in(page, "stages.0.count", 2)
    type_in(page, "ask.relation", "same")


def test_two_sweets_take_seven_entries_and_the_python_on_show_gives_the_same_answer():
    page = Page(builder := df.Builder())
    build_two_sweets(page)
    assert chance(builder) == Fraction(7, 15)
    assert "The chance is 7/15" in page.text
    press(page, "tab:python")
    program = page.text[page.text.index("import dogfight_nb") :].partition("Copy")[0]
    *definitions, last_line = program.strip().splitlines()
    exec("\n".join(definitions), names := {})
    assert eval(last_line, names) == Fraction(7, 15)
    assert builder.python in program


def test_undo_takes_back_a_whole_word_and_redo_brings_it_again():
    page = Page(builder := df.Builder("two dice"))
    for typed in ("1", "12"):
        type_in(page, "stages.0.apparatus.sides", typed)
    type_in(page, "stages.0.apparatus.sides", "120")
    press(page, "undo")
    assert chance(builder) == Fraction(5, 18)
    assert "undo" not in page.having("data-ui")
    press(page, "redo")
    assert max(builder.experiment.exact()) == 240


def test_a_slip_hides_the_answer_says_why_and_changes_nothing():
    page = Page(builder := df.Builder("two dice"))
    type_in(page, "stages.0.count", "2.5")
    assert "is not a whole number" in page.text and "5/18" not in page.text
    assert page.having("aria-invalid") == ["true"] and "try" not in page.having("data-ui")
    press(page, "undo")
    assert "5/18" in page.text and chance(builder) == Fraction(5, 18)


def test_a_new_quiz_question_starts_from_the_exact_answer_and_waits_to_be_checked_after_a_change():
    page = Page(builder := df.Builder())
    press(page, "tab:quiz")
    press(page, "write:0")
    assert "1/6" in page.having("value")
    form = {"text": "<b>A six?</b>", "answer": "1/6", "mistake0": "1/2", "reply0": "Count faces."}
    press(page, "store_question:0", **form)
    assert "<b>A six?</b>" in page.text
    (question,) = builder.experiment.lesson.questions
    assert "Count faces." in str(question.check("0.5"))
    press(page, "tab:build")
    type_in(page, "stages.0.apparatus.sides", 8)
    assert not builder.experiment.lesson.questions
    press(page, "tab:quiz")
    press(page, "write:0")
    press(page, "store_question:0", **form | {"answer": "1/8"})
    assert builder.experiment.lesson.questions[0].answer == Fraction(1, 8)


def test_a_question_outlives_the_page_and_a_ready_made_one_does_not_replace_it():
    browser = Browser()
    page = Visit(df.Builder(), browser)
    build_two_sweets(page)
    press(page, "tab:ready")
    press(page, "ready_made:two dice")
    tomorrow = Visit(builder := df.Builder(), browser)
    (resume,) = (each for each in tomorrow.having("data-ui") if each.startswith("resume:"))
    tomorrow.ui(resume)
    assert chance(builder) == Fraction(7, 15)


def test_a_saved_question_opens_by_path_and_by_upload(tmp_path):
    page = Page(builder := df.Builder())
    build_two_sweets(page)
    builder.save(path := tmp_path / "sweets.json")
    assert df.Builder(path).python == df.Builder(str(path)).python == builder.python
    other = Page(opened := df.Builder("two dice"))
    other.ui("open", path.read_bytes()[:60])
    assert "cut short" in other.notice and chance(opened) == Fraction(5, 18)
    other.ui("open", json.dumps(json.loads(path.read_bytes())).encode("utf-16"))
    assert chance(opened) == Fraction(7, 15)


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("two dise", "two dice"), ("gone.json", "gone.json"), (3, "name or a path")],
)
def test_an_unknown_question_is_refused(wanted, cause):
    with pytest.raises(df.DogfightError, match=cause):
        df.Builder(wanted)


def test_a_quiz_question_that_is_being_written_is_not_left_out():
    page = Page(df.Builder())
    build_two_sweets(page)
    for command in ("tab:quiz", "write:0", "tab:build", "teach"):
        press(page, command)
    assert "Question 1 is not finished" in page.notice
    assert "store_question:0" in page.having("data-ui")
    assert 'value="13/25"' in page.html  # The usual mistake is filled in.


def test_notes_count_as_soon_as_they_are_typed():
    page = Page(df.Builder())
    press(page, "tab:notes")
    page.ui(page.having("data-input")[0], title="Lucky six")
    assert "store_notes" in page.having("data-ui")
    press(page, "teach")
    assert "Lucky six" in page.text

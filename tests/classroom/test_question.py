"""Questions, and a question alone in a notebook's cell."""

from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.widgets.displays import QuestionWidget
from tests.playing import Browser, Visit

DUEL = df.Question("Who wins?", Fraction(2, 3), "Count.", {0.5: "Not fair.", "3/4": "Too many."})
DRAWS = df.Question("Independent?", "no", choices=["yes", "no"], wrong={"yes": "The bag changed."})


def cell(question, browser):
    return Visit(QuestionWidget(question), browser)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("1/2", "Not fair"),
        (0.5, "Not fair"),
        ("0,75", "Too many"),
        ("0.333", "does not happen"),
        ("66.7", "Did you mean 66.7%"),
        ("0.7", "Close"),
        ("0.66", "Close"),
        ("667/1000", "Close"),
        ("-2/3", "between 0 and 1"),
        ("1", "try again"),
        ("1/2 or 2/3", "two different numbers"),
        ("2/3 = 50%", "two different numbers"),
        ("not 2/3", "not a number"),
        ("2:1", "ratio"),
    ],
)
def test_a_wrong_answer_is_told_its_mistake(typed, reply):
    verdict = DUEL.check(typed)
    assert not verdict.right and reply in verdict.why


def test_a_teacher_may_give_any_kind_of_number():
    def rolls_until_a_six(chance):
        rolls = 1
        while chance.roll(6) != 6:
            rolls += 1
        return rolls

    assert df.Question("?", 1 - (5 / 6) ** 4).answer == Fraction(671, 1296)
    assert df.Question("?", 2**0.5).check("1.41").right
    assert df.Question("?", "12.5%").check(Fraction(1, 8)).right
    assert df.Question("?", df.experiment(rolls_until_a_six).exact().mean()).check("6").right
    for arguments in (("?", None), ("?", float("nan")), (0.5, "?"), ("?", 1, "", [2]), ("?", "no")):
        with pytest.raises(df.BadOption):
            df.Question(*arguments)


def test_multiple_choice_is_marked_and_its_choices_are_checked():
    assert DRAWS.check(" No ").right and DRAWS.check("yes").why == "The bag changed."
    assert DRAWS.check("2").why == "Choose “yes” or “no”."
    assert df.Question("?", Fraction(1, 3), choices=["1/2", "1/3"]).check("1/3").right
    for choices in (["yes"], "no", ["no", "no"], ["yes", "maybe"], ["no", ""], ["no", *"abcdefgh"]):
        with pytest.raises(df.BadOption):
            df.Question("?", "no", choices=choices)
    page = cell(DRAWS, Browser())
    assert page.having("value") == ["yes", "no"]
    page.ui("answer")
    assert "Choose “yes” or “no”" in page.text and not page.progress
    page.ui("answer", answer="no")
    assert "Right" in page.text


def test_alone_in_a_cell_it_checks_itself_and_its_words_stay_text():
    question = df.Question("<b>x</b> < 3?", Fraction(1, 8), "<i>Halve", {0.5: "<u>One shot"})
    bundle, _ = question._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert "<b>x" not in bundle["text/html"]
    page = cell(question, Browser())
    assert "Halve" not in page.html and "1/8" not in page.html
    for typed, shown in (("1/2", "<u>One shot"), ("12.5%", "<i>Halve"), ("eh", "not a number")):
        page.ui("answer", answer=typed)
        assert shown in page.text
    assert "Right" not in page.text


def test_an_answer_counts_only_once_its_reading_has_been_shown():
    page = cell(DUEL, Browser())
    page.ui("answer", answer="1-1/3")
    assert "1 − 1/3 = 2/3" in page.text and "Right" not in page.text and not page.progress
    page.ui("answer", answer="1-1/3")
    assert "Right" in page.text
    page.ui("typing", answer="a half")
    assert "Read as  1/2" in page.text
    page.ui("answer", answer="a half")
    assert "Not fair" in page.text
    page.ui("answer", answer="40/60")
    assert "Do you mean" in page.text
    page.ui(page.having("data-ui")[1], answer="40/60")
    assert "Right" in page.text


def test_a_learner_who_returns_finds_the_answer_and_nothing_unreadable_replaces_it():
    browser = Browser()
    page = cell(DUEL, browser)
    for typed in ("1/2", "2/3\ud83d", "", "eh"):
        page.ui("answer", answer=typed)
    assert [*browser.progress.values()] == ['{"first":"1/2","last":"2/3","tries":2}']
    assert "Right" in cell(DUEL, browser).text
    assert "Not quite" not in cell(df.Question("Who wins?", 0.25), browser).text

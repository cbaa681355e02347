"""Questions, and answers as pupils type them."""

from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.common.display import widget
from dogfight_nb.framework.answers import read_answer
from tests.playing import Page

DUEL = df.Question("Who wins?", Fraction(2, 3), "Count.", {0.5: "Not fair.", "3/4": "Too many."})
WAYS_OF_WRITING = {
    "2/3": "2/3|0.667|0,667|66.7%|66,7 %|67%|.67|0.666| 24 / 36 |2 in 3|⅔|=2/3|２/３|66 2/3%|66⅔%|"
    "0.666...|0.6…|0.6 recurring|0.6r|0.(6)|0.6̇|66.6% recurring|2/3 ≈ 66.7%|2/3 (66.7%)|"
    "2/3 or 0.67|P(first) = 1 − 1/3 = 2/3|about 67 per cent|two thirds|Two-thirds.|"
    "a 2 out of 3 chance|two in three|0.5/0.75",
    "1/2": "a half|half|one half|.5|50pc",
    "1/6": "0.16 recurring|0.1666...|0.1(6)|0.167",
    "1/7": "0.1̇42857̇|0.142857...|0.1428…",
    "40": "40 times|40.|40.0|forty = 40",
    "180/703": "360/1,406|360 / 1 406|360 out of 1406",
    "1406": "1,406|1 406|1,406 ways",
    "703/500": "1,406|1.41",
    "3/2": "1½|1 1/2|1-1/2|1 and a half|1 and 1/2|1.5 jets|£1.50",
    "-1/4": "−0.25|- 1/4",
    "1/7776": "1.3e-4|1.29 x 10^-4|0.013%",
}


@pytest.mark.parametrize("answer", WAYS_OF_WRITING)
def test_every_way_of_writing_a_number_is_right(answer):
    question = df.Question("How much?", Fraction(answer))
    ways = WAYS_OF_WRITING[answer].split("|")
    assert [typed for typed in ways if not question.check(typed).right] == []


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


def test_what_is_not_a_number_is_refused_and_never_run(capsys):
    for typed in ("", "%", "1/0", "1e999999999", "9" * 5000, "nan", "print(2/3)", "2 million"):
        with pytest.raises(df.BadOption, match="3/5"):
            read_answer(typed)
    assert capsys.readouterr().out == ""


def test_a_teacher_may_give_any_kind_of_number():
    assert df.Question("?", 1 - (5 / 6) ** 4).answer == Fraction(671, 1296)
    assert df.Question("?", 2**0.5).check("1.41").right
    assert df.Question("?", "12.5%").check(Fraction(1, 8)).right
    for arguments in (("?", None), ("?", float("nan")), (0.5, "?"), ("?", 1, "", [2])):
        with pytest.raises(df.BadOption):
            df.Question(*arguments)


def test_alone_in_a_cell_it_checks_itself_and_its_words_stay_text():
    question = df.Question("<b>x</b> < 3?", Fraction(1, 8), "<i>Halve", {0.5: "<u>One shot"})
    bundle, _ = question._repr_mimebundle_()
    assert (
        "application/vnd.jupyter.widget-view+json" in bundle and "<b>x" not in bundle["text/html"]
    )
    page = Page(widget("question", question))
    assert "Halve" not in page.html and "1/8" not in page.html
    for typed, shown in (("1/2", "<u>One shot"), ("12.5%", "<i>Halve"), ("eh", "not a number")):
        page.ui("answer", answer=typed)
        assert shown in page.text
    assert "Right" not in page.text

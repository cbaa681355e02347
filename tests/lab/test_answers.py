import re
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.answers import mark, read_answer
from dogfight_nb.classroom.lessons import first_target, plan_for, problems_for, ready_plan
from dogfight_nb.classroom.paper import VERSIONS, answer_words, paper
from dogfight_nb.classroom.subject import Subject
from dogfight_nb.kit.catalogue import experiments_of
from dogfight_nb.kit.registry import BUILT_IN, spec_named

EXIT = problems_for(ready_plan("aces"), None, 0)[0]


@pytest.mark.parametrize(
    "typed",
    [
        "2/3",
        "0.667",
        "0,667",
        "66.7%",
        "66,7 %",
        "67%",
        ".67",
        "0.666",
        " 24 / 36 ",
        "2 in 3",
        "⅔",
        "=2/3",
        "２/３",
    ],
)
def test_every_way_of_writing_two_thirds_is_right(typed):
    assert mark(EXIT, typed).right


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("1/2", "The die is fair"),
        ("50%", "The die is fair"),
        ("0,75", "goes round again"),
        ("0.333", "does not happen"),
        ("66.7", "Did you mean 66.7%"),
        ("0.7", "Close"),
        ("0.66", "Close"),
        ("667/1000", "Close"),
        ("-2/3", "between 0 and 1"),
        ("1", "try again"),
    ],
)
def test_a_wrong_answer_is_told_its_mistake(typed, reply):
    verdict = mark(EXIT, typed)
    assert not verdict.right and reply in verdict.why


@pytest.mark.parametrize(
    "typed",
    ["", "%", "1/0", "1-1/3", "1e999999999", "9" * 5000, "nan", "print(2/3)", "2:1"],
    ids=lambda typed: typed[:12],
)
def test_what_is_not_a_number_is_refused_and_never_run(typed, capsys):
    with pytest.raises(df.BadOption, match="3/5"):
        read_answer(typed)
    assert capsys.readouterr().out == ""


def test_mixed_numbers():
    assert read_answer("5 13/18").value == Fraction(103, 18)
    assert read_answer("1½").value == Fraction(3, 2)


@pytest.mark.parametrize("game", BUILT_IN)
def test_each_problem_marks_its_own_key_right_and_its_mistakes_wrong(game):
    subjects = [Subject(ready_plan(game).experiment)] * 6
    for seed, subject in enumerate([*subjects, *map(Subject, experiments_of(game).values())]):
        plan = plan_for(subject, first_target(subject))
        for problem in problems_for(plan, subject.exact, seed):
            assert mark(problem, str(problem.answer)).right
            assert mark(problem, f"{float(problem.answer):.6f}").right
            assert 0 <= problem.answer <= 1 or not problem.is_chance
            for wrong, _ in problem.mistakes:
                assert wrong == problem.answer or not mark(problem, str(wrong)).right


def test_written_working_agrees_with_the_engine():
    """The plans explain in a textbook's arithmetic what the engine found by running the rules."""
    sums = re.compile(r"([\d(][\d/×÷+−()^ ]*[×÷+−][\d/×÷+−()^ ]+) = ([\d/]+)")
    checked = 0
    for game in BUILT_IN:
        plan = ready_plan(game)
        for seed in range(5):
            for problem in problems_for(plan, plan.experiment.exact(), seed):
                for left, right in sums.findall(problem.working):
                    python = re.sub(r"\d+(/\d+)?", lambda found: f"F('{found[0]}')", left)
                    python = python.translate(str.maketrans("×÷−", "*/-")).replace("^", "**")
                    assert eval(python, {"F": Fraction}) == Fraction(right), problem.working
                    checked += 1
    assert checked > 50


@pytest.mark.parametrize("game", BUILT_IN)
def test_worksheets_differ_and_only_their_keys_hold_the_answers(game):
    plan = ready_plan(game)
    subject = Subject(plan.experiment)
    sheets, keys = (paper(name, plan, subject) for name in ("worksheets", "keys"))
    versions = [problems_for(plan, subject.exact, version) for version in VERSIONS]
    assert len({tuple(each.text for each in version) for version in versions}) == len(VERSIONS)
    for version, key in zip(versions, keys.split("<section")[1:], strict=True):
        assert all(f"<b>{answer_words(problem)}</b>" in key for problem in version)
    assert str(subject.exact[plan.outcome]) not in sheets
    assert sheets == paper("worksheets", plan, subject)
    numbers = {each.number for each in spec_named(game).rulebook.paragraphs}
    assert set(plan.rules) <= numbers
    assert {topic.experiment for topic in plan.topics} <= experiments_of(game).keys()


def test_the_plan_predicts_the_unlucky_pupils_and_makes_the_duel_fair(tmp_path):
    plan = df.lesson_plan("aces")
    page = plan._repr_html_()
    assert "about 6 of 30 pupils" in page and "5 or fewer of their 10" in page
    assert "becomes 1/2 = 50%" in page
    plan.save("keys", tmp_path / "keys.html")
    assert "Key to sheet D" in (tmp_path / "keys.html").read_text("utf-8")
    with pytest.raises(df.BadOption, match="rule sheet"):
        plan.save("poster", tmp_path / "poster.html")
    assert df.topic_table()._repr_html_().count("<code>") == 10


@pytest.mark.parametrize(
    ("game", "page", "rule"),
    [
        ("squadron", "solitaire rules", "S21"),
        ("squadron", "campaign rules", "S27"),
        ("korea", "dogfight rules", "K28"),
    ],
)
def test_what_a_rule_sheet_leaves_out_has_a_sheet_of_its_own(tmp_path, game, page, rule):
    for name, has_it in ((page, True), ("rule sheet", False)):
        df.lesson_plan(game).save(name, tmp_path / "sheet.html")
        assert (f"<b>{rule} " in (tmp_path / "sheet.html").read_text("utf-8")) == has_it

import re
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.lessons import questions_for, ready_lesson
from dogfight_nb.classroom.paper import VERSIONS, paper
from dogfight_nb.classroom.work import new_work
from dogfight_nb.framework.catalogue import experiments_of
from dogfight_nb.framework.registry import BUILT_IN, spec_named


@pytest.mark.parametrize("game", BUILT_IN)
def test_each_question_marks_its_own_key_right_and_its_mistakes_wrong(game):
    for seed, each in enumerate(
        [*[ready_lesson(game).experiment] * 6, *experiments_of(game).values()]
    ):
        for question in questions_for(new_work(each).lesson, seed):
            assert question.check(str(question.answer)).right
            assert question.check(f"{float(question.answer):.6f}").right
            assert 0 <= question.answer <= 1 or not question.is_chance
            for wrong, _ in question.wrong.items():
                assert wrong == question.answer or not question.check(str(wrong)).right


def test_written_working_agrees_with_the_engine():
    """The plans explain in a textbook's arithmetic what the engine found by running the rules."""
    sums = re.compile(r"([\d(][\d/×÷+−()^ ]*[×÷+−][\d/×÷+−()^ ]+) = ([\d/]+)")
    checked = 0
    for game in BUILT_IN:
        lesson = new_work(ready_lesson(game).experiment).lesson
        for seed in range(5):
            for question in questions_for(lesson, seed):
                for left, right in sums.findall(question.why):
                    python = re.sub(r"\d+(/\d+)?", lambda found: f"F('{found[0]}')", left)
                    python = python.translate(str.maketrans("×÷−", "*/-")).replace("^", "**")
                    assert eval(python, {"F": Fraction}) == Fraction(right), question.why
                    checked += 1
    assert checked > 50


@pytest.mark.parametrize("game", BUILT_IN)
def test_worksheets_differ_and_only_their_keys_hold_the_answers(game):
    work = new_work(ready_lesson(game).experiment)
    lesson = work.lesson
    sheets, keys = (paper(name, work) for name in ("worksheets", "keys"))
    versions = [questions_for(lesson, version) for version in VERSIONS]
    assert len({tuple(each.text for each in version) for version in versions}) == len(VERSIONS)
    for version, key in zip(versions, keys.split("<section")[1:], strict=True):
        assert all(f"<b>{question.words()}</b>" in key for question in version)
    assert str(work.chance) not in sheets
    assert sheets == paper("worksheets", work)
    numbers = {each.number for each in spec_named(game).rulebook.paragraphs}
    assert set(lesson.rules) <= numbers
    assert {topic.experiment for topic in lesson.topics} <= experiments_of(game).keys()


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


def test_no_ww2_question_prints_the_count_that_another_asks_for():
    lesson = new_work(ready_lesson("ww2").experiment).lesson
    for seed in range(12):
        questions = questions_for(lesson, seed)
        count = str(questions[1].answer * 38)
        assert not any(re.search(rf"\b{count} (of|beat)", each.text) for each in questions)


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN)
def test_every_sheet_stands_alone_and_every_key_can_be_read(game):
    for each in experiments_of(game).values():
        work = new_work(each)
        sheets, keys = paper("worksheets", work), paper("keys", work)
        assert work.lesson.by_hand or "Result</th>" in sheets or 'class="rules"' in sheets
        assert "in the lab" not in sheets and "filter" not in sheets
        printed = re.sub("<title>.*?</title>|<[^>]*>", "\n", keys)
        assert not re.search(r"\d{10}|…|^\+$", printed, re.MULTILINE), each.name


def until_a_six(chance):
    rolls = 1
    while chance.roll() != 6:
        rolls += 1
    return rolls


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda chance: chance.choose({"sun": 9, "rain": 1}), "sun (9 in 10)"),
        (lambda chance: sum(chance.toss(0.3) for _ in range(20)), "(heads: 3 in 10), 20 times."),
        (
            lambda chance: sum(each.red for each in chance.deal(df.deck(), 5, lambda c: c.red)),
            "Draw a card, 5 times.",
        ),
        (until_a_six, "Roll a die with 6 sides, as needed."),
    ],
)
def test_a_worksheet_says_how_to_play_a_teachers_own_experiment(rule, words):
    sheets = paper("worksheets", new_work(df.experiment(rule)))
    assert words in sheets and "kinds of hand" not in sheets


def test_a_tail_stays_out_of_the_sums_in_a_key():
    keys = paper("keys", new_work(df.experiment(until_a_six), event=1))
    assert "1 − (5/6)^" in keys and "results are not equally likely" not in keys


def test_a_multiple_choice_question_prints_with_boxes_and_its_key_names_the_choice():
    question = df.Question("Fair?", "no", choices=["yes", "no", "<b>"], wrong={"yes": "Count."})
    work = new_work(df.experiment("aces.duel"), questions=[question])
    assert "<span>yes</span><span>no</span><span>&lt;b&gt;</span>" in paper("worksheets", work)
    assert "<b>no</b>" in paper("keys", work) and "If “yes”: Count." in paper("keys", work)
    assert "Answer: no." in paper("plan", work)


def test_the_papers_of_a_lesson_on_means_ask_for_a_mean(tmp_path):
    plan = df.lesson_plan(lambda chance: chance.roll(6), statistic="mean")
    assert (
        "long run: 3.5." in plan._repr_html_() and "deviation of about 0.54" in plan._repr_html_()
    )
    plan.save("worksheets", tmp_path / "sheets.html")
    sheets = (tmp_path / "sheets.html").read_text("utf-8")
    assert "What is the mean result" in sheets and "Tick if" not in sheets

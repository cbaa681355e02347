"""Homework that comes back marked, from a lesson or from a notebook."""

import csv
import io
import random
from zipfile import ZipFile

import pytest

import dogfight_nb as df
from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.classroom import codes
from dogfight_nb.classroom.hand_ins import NOTEBOOK, HandIn, find_hand_ins
from dogfight_nb.classroom.marks import Mark, commonest_mistake
from dogfight_nb.classroom.named import experiment
from dogfight_nb.classroom.work import new_work
from dogfight_nb.framework.question import Response
from dogfight_nb.widgets import displays
from tests.classroom.classes import (
    MARBLES,
    clicks,
    duel_class,
    lab,
    marbles,
    mistyped,
    pupil,
    shown_code,
    words,
)
from tests.playing import Browser, Page, Visit


def homework(seat, *answers, model=MARBLES):
    """A hand-in with these tries at the first question."""
    work = new_work(built_experiment(model), seed=seat)
    for typed in answers:
        work.answer(0, typed)
    return work.hand_in(seat).code


def marking(model=MARBLES):
    return Visit(df.Lab(built_experiment(model), start="marks"), {})


def upload(page, files, command="hand_in_files"):
    page.send([b"".join(files)], ui=command, sizes=list(map(len, files)))


def table(page, command="marks_table"):
    clicks(page, command)
    return list(csv.DictReader(io.StringIO(page.downloads[-1].decode("utf-8-sig"))))


def marks(page):
    return [(row["seat"], row["first mark"], row["mark"]) for row in table(page)]


def test_a_whole_class_of_files_gives_one_table_with_the_commonest_mistakes():
    files = []
    for seat, tries in enumerate((["3/10"], ["9/25", "0.3"], ["36%"], ["1/2"]), 1):
        page = Visit(df.Lab(built_experiment(MARBLES), start="quiz"), {})
        for typed in tries:
            page.ui("answer", answer=typed)
        clicks(page, "question:1")
        page.ui("answer", answer="no")
        clicks(page, "hand_in")
        page.ui("seat", seat=str(seat))
        clicks(page, "save_hand_in")
        files.append(page.downloads[0])
    upload(teacher := marking(), [*reversed(files), b"PK\x03\x04"])
    assert marks(teacher) == [("1", "2", "2"), ("2", "1", "2"), ("3", "1", "1"), ("4", "1", "1")]
    assert "(2 pupils). The first is not put back." in teacher.text
    assert "Not hand-ins: file 5." in teacher.text and "<b>Both" not in teacher.html
    assert [row["pupils"] for row in table(teacher, "mistakes_table")] == ["2", "0"]


def test_marks_are_worked_out_from_the_teachers_own_questions():
    cheat = homework(1, "1/2", model=marbles(answer="1/2"))
    (teacher := marking()).ui("hand_in_codes", codes=f"{cheat}\n{homework(2, '3/10')}")
    assert marks(teacher) == [("1", "0", "0"), ("2", "1", "1")]


@pytest.mark.slow
def test_each_seat_is_marked_on_its_own_numbers_and_one_file_holds_its_result_too():
    group, files = duel_class(), []
    for seat in range(1, 9):
        page = Visit(df.Lab(), {})
        page.ui("enter", code=group.code, seat=str(seat))
        clicks(page, "guess:5", "lock", "step:play", "play:more", "step:quiz")
        for place, question in enumerate(pupil(group, seat).quiz):
            clicks(page, f"question:{place}")
            page.ui(f"answer:{question.answer}")
        clicks(page, "hand_in", "save_hand_in")
        files.append(page.downloads[0])
    assert len({pupil(group, seat).quiz[-1].text for seat in range(1, 9)}) > 1
    with ZipFile(zipped := io.BytesIO(), "w") as archive:
        for number, file in enumerate(files):
            archive.writestr(f"Zoë {number}/hand-in.txt", file)
    teacher = Visit(df.Lab(), storage := {})
    clicks(teacher, "teach:aces")
    teacher.ui("teach", code=group.code)
    (menu := Visit(df.play(), storage)).ui("open", zipped.getvalue())
    assert {row["mark"] for row in table(menu)} == {"6"} and "Zo" not in menu.html
    clicks(menu, "step:pool")
    assert "8 results counted" in menu.text
    (tomorrow := Visit(df.Lab("aces.duel", start="class"), storage)).ui("teach", code=group.code)
    assert "8 seats marked" in tomorrow.text


def test_a_hand_in_in_the_code_box_finds_its_ready_lesson():
    work = new_work(experiment("two dice"))
    work.answer(0, "4/11")
    (page := lab()).ui("enter", code=work.hand_in(9).code)
    assert "1 seat marked" in page.text and "Count pairs of dice" in page.text
    (page := lab()).ui("enter", code=homework(1, "1/2"))
    assert "Open the lesson that you set" in page.notice


def test_nothing_is_counted_or_dropped_in_silence():
    other = new_work(experiment("two dice"))
    other.answer(0, "1/2")
    chat = [
        f"Ada: {homework(1, '1/2', '3/10')}",
        homework(1, "1/2"),
        homework(2, "3/10").lower().replace("-", "-\r\n", 4),
        mistyped(homework(3, "3/10")),
        other.hand_in(4).code,
    ]
    (teacher := marking()).ui("hand_in_codes", codes="\n".join(chat))
    assert marks(teacher) == [("1", "0", "1"), ("2", "1", "1")] and "Ada" not in teacher.html
    for note in ("other questions, not counted: seat 4", "counts: seat 1", "counted: line 8"):
        assert note in teacher.text
    clicks(teacher, "clear_marks")
    assert "2 seats marked" in teacher.text
    teacher.confirm()
    teacher.ui("hand_in_codes", codes="hello")
    assert "no result code or hand-in" in teacher.notice and "Mark a class" in teacher.text


def test_an_answer_to_a_reworded_question_is_not_marked_against_the_new_one():
    work = new_work(built_experiment(MARBLES))
    work.answer(0, "3/10")
    work.answer(1, "no")
    teacher = marking(marbles(asked="Both blue?", answer="1/10"))
    teacher.ui("hand_in_codes", codes=work.hand_in(1).code)
    assert "question has changed: 1 answer" in teacher.text
    assert (table(teacher)[0]["q1 answer"], marks(teacher)) == ("", [("1", "1", "1")])


def test_any_answers_are_read_back_and_any_other_bytes_are_refused_cleanly():
    luck = random.Random(1)
    for _ in range(300):
        typed = ["".join(luck.choices("1/×½é😀 =x", k=luck.randint(1, 100))) for _ in range(2)]
        responses = {luck.randbytes(3).hex(): Response(*typed, luck.randint(1, 255))}
        made = HandIn(NOTEBOOK, luck.randint(1, 120), luck.getrandbits(64), responses)
        assert find_hand_ins(f'"x","{made.code}",y').hand_ins == [made]
        junk = codes.seal("A", (18, 15, 7), (0, 0, 1), b"\0" + luck.randbytes(luck.randint(5, 30)))
        found = find_hand_ins(junk)
        assert len(found.hand_ins) + len(found.damaged) == 1


def test_too_many_hand_ins_are_refused():
    (teacher := marking()).ui("hand_in_codes", codes=f"{homework(1, '1/2')}\n" * 1001)
    assert "more than 1,000" in teacher.notice


@pytest.fixture
def notebook(monkeypatch):
    """Runs a notebook of two questions in a fresh kernel, and gives a page for each cell."""

    def run(browser, answer="1/6"):
        monkeypatch.setattr(displays, "_on_show", [])
        last = Visit(df.HandIn(), browser)
        questions = [
            df.Question("A six?", answer, wrong={"1/2": "Six faces, not two."}),
            df.Question("Is it due?", "no", choices=["yes", "no"]),
        ]
        return *(Visit(displays.QuestionWidget(one), browser) for one in questions), last

    return run


def test_a_notebooks_answers_are_handed_in_the_next_day_and_marked(notebook):
    sent = []
    for seat, tries in ((7, ["1/2", "1/6"]), (3, ["50%"])):
        six, due, last = notebook(browser := Browser())
        last.ui("make", seat=str(seat))
        assert "not answered a question" in last.notice
        for typed in tries:
            six.ui("answer", answer=typed)
        due.ui("answer", answer="no")
        *_, last = notebook(browser)
        last.ui("make", seat=str(seat))
        assert "2 of 2 questions" in last.text
        sent.append(shown_code(last, "hand-in"))
    *_, teacher = notebook(browser := Browser())
    clicks(teacher, "mark")
    teacher.ui("hand_in_codes", codes=" ".join([*sent, homework(1, "1/2")]))
    assert marks(teacher) == [("3", "1", "1"), ("7", "1", "2")]
    assert "(2 pupils). Six faces, not two." in words(teacher)
    *_, teacher = notebook(browser, answer="1/2")
    clicks(teacher, "mark")
    assert marks(teacher) == [("3", "2", "2"), ("7", "2", "1")]
    (menu := Page(df.play())).ui("open", sent[0].encode())
    assert "from a notebook" in menu.notice


def test_a_question_whose_cell_is_run_again_is_no_longer_asked(notebook):
    six, due, _ = notebook(Browser())
    six.widget.replaced()
    assert displays.questions_on_show() == [due.widget.question]


def test_a_mistake_made_with_other_numbers_says_what_those_give():
    shown, theirs = df.Question("Half of 840?", 420), df.Question("Half of 168?", 84)
    mark = Mark.of(theirs, Response("420", "420", 1))
    assert "other numbers, which give 84." in commonest_mistake([mark], shown).words
    assert "other numbers" not in commonest_mistake([mark], theirs).words

"""Nothing that is sent depends on a lesson's answer before Reveal, or on a challenge's solution."""

from dataclasses import replace

import pytest

import dogfight_nb as df
from dogfight_nb.builder.experiment import built_experiment
from dogfight_nb.classroom.lessons import ready_lesson
from dogfight_nb.classroom.work import new_work
from dogfight_nb.framework.registry import BUILT_IN, spec_named
from dogfight_nb.rooms.live.activity import LiveClass
from dogfight_nb.rooms.live.state import ClassState
from dogfight_nb.ui.challenge import ChallengeScreen
from tests.classroom.classes import MARBLES, clicks, volley
from tests.playing import Page
from tests.rooms.twins import DEPTH, Leak, Twins

# The teacher's keys and marks are printed or downloaded, and not projected.
TELL_THE_ANSWER = ("reveal", "print", "marks_table")
END_THE_LESSON = ("back", "close_room", "remove_guest", "confirm", "pair", "watch")
UNOFFERED = (
    "step:explain",
    "step:change",
    "step:p-value",
    "answers",
    "hand_in",
    "download",
    "fair",
)
LESSONS = {
    **{game: lambda game=game: new_work(ready_lesson(game).experiment, 1) for game in BUILT_IN},
    "built": lambda: new_work(built_experiment(MARBLES), 1),
    "own": lambda: new_work(df.experiment(volley), 1, event=0),
    "mean": lambda: new_work(df.experiment(volley), 1, event=0, statistic="mean"),
}


def with_another_answer(work):
    """The dice fall as before, but the exact chances and the quiz's answers are others."""
    analysis, lesson = work.analysis, work.lesson
    assert analysis.fingerprint and analysis.idle is not None  # They are fixed from here on.
    analysis.exact = df.Distribution({one: 2 + place for place, one in enumerate(analysis.exact)})
    analysis.tree = None
    if not analysis.is_data:
        return work  # Its questions are made to fit the new chances.

    def other(question):
        answer = question.choices[0] if question.choices else "1/2"
        choices = question.choices or None
        return df.Question(
            question.text, answer, "Other.", choices=choices, is_chance=question.is_chance
        )

    def questions(luck):
        asked = lesson.questions(luck) if callable(lesson.questions) else lesson.questions
        return list(map(other, asked))

    return replace(work, questions=questions)


def is_on_screen(message):
    """The teacher's browser also stores the class, with the quiz and its answers."""
    return '"_keep"' not in message


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_nobody_is_sent_anything_that_depends_on_the_answer_before_reveal(tmp_path, lesson):
    def begin(world):
        work = LESSONS[lesson]()
        work = with_another_answer(work) if world.number else work
        world.host(LiveClass(ClassState.begin(work)), "pupil")

    with Twins(tmp_path, seed=1) as twins:
        twins.each(begin)
        for step in ("predict", "play", "simulate", "quiz"):
            twins.press("host", f"step:{step}")
            twins.press("host", f"call:{step}")
            twins.press("pupil", "lock", guess="1/2")
            for _ in range(7 * DEPTH):
                twins.press_at_random("pupil", ["run"], UNOFFERED, typing=("1/2", "2/3", "3/10"))
            twins.press("pupil", f"step:{step}")
            twins.press(
                "pupil", {"play": "play:more", "simulate": "run:10"}.get(step, "question:1")
            )
            twins.press("pupil", "answer:1/2")
            for _ in range(3 * DEPTH):
                twins.press_at_random("host", TELL_THE_ANSWER + END_THE_LESSON + ("run", "shut"))
        twins.press("host", "step:quiz")
        twins.press("host", "answers")
        twins.reload("pupil")
        assert twins.assert_same("pupil") and twins.assert_same("host", is_on_screen)
        twins.press("host", "reveal:1")
        twins.press("host", "step:play")
        with pytest.raises(Leak):
            twins.assert_same("host", is_on_screen)


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN)
def test_a_challenge_shows_nothing_of_its_solution_until_a_move_is_made(tmp_path, game):
    tasks = [challenge for challenge in spec_named(game).challenges if not challenge.steps]
    with Twins(tmp_path, seed=2) as twins:
        for task in tasks:
            other = replace(task, right=lambda _: None, why="Other.", solution=["x"], wrong={})

            def show(world, twin=(task, other)):
                screen = ChallengeScreen(twin[world.number])
                world.show("reader", lambda session: session.open(screen))

            twins.each(show)
            twins.press("reader", "no such move", kind="action")
            for _ in range(3 * DEPTH):
                twins.press_at_random("reader", never=["back", "lab", "board"], also=["hint"])
            assert twins.assert_same("reader")


def test_a_refused_move_does_not_list_the_legal_ones():
    challenge = df.Challenge("aces.shoot")
    game = challenge._screen.game
    legal = game.legal_actions(game.to_act[0])
    (page := Page(challenge)).act("shoot a1")
    for refusal in (page.notice, challenge.attempt("shoot a1").why):
        assert refusal and not any(action in refusal for action in legal)
    clicks(page, "retry")

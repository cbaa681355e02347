"""An outsider's game gets a lesson and a debrief from public names alone."""

import runpy
from pathlib import Path

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.classroom.debrief import Debrief
from tests.kit.toys import Tricks
from tests.playing import Page, played

PIG = runpy.run_path(str(Path(__file__).parents[2] / "examples/pig/dogfight_pig.py"))


@pytest.fixture(autouse=True)
def _pig(own_registry):
    df.register(PIG["PIG"])


def pig_with_a_run_of(*dice):
    return df.Game.at_position(PIG["Pig"](), PIG["Race"](run=list(dice), to_act=(0,)), seed=1)


def test_the_lesson_opens_in_the_lab_and_as_a_plan():
    assert "go bust within three rolls" in Page(df.Lab("pig.rolls_survived")).text
    assert "91/216" in df.lesson_plan("pig")._repr_html_()


def test_a_judge_that_gives_only_its_estimate_advises_by_looking_one_move_ahead():
    judge = PIG["PigJudge"]()
    assert judge.advise(pig_with_a_run_of(6, 6).seat(0)).action == "roll"
    assert judge.advise(pig_with_a_run_of(6, 6, 6, 6, 6).seat(0)).action == "hold"


def test_the_default_luck_averages_nothing_over_the_faces_of_the_die():
    before, swings = pig_with_a_run_of(5, 5), []
    for face in range(1, 7):
        after = before.with_dice(first=[face])
        after.play(0, "roll")
        move = kit.teaching.PlayedMove(0, "roll", before.state, after.state, (), before.rules)
        (luck,) = PIG["PigJudge"]().luck(move)
        swings.append(luck.got - luck.mean)
    assert swings == sorted(swings) and swings[0] < -0.03
    assert sum(swings) == pytest.approx(0)


def test_a_finished_game_of_pig_has_a_debrief():
    game = played("pig", 1, goal=30)
    board = df.Board(game, opponent="human")
    page = Page(board)
    page.ui("coach")
    while board._frame["tick"]:
        page.ui("tick")
    assert "Best: </b>Play " in page.html
    debrief = Debrief(game).finish()
    assert {chapter.kind for chapter in debrief.chapters} == {"Turn"}
    assert any(choice.cost for chapter in debrief.chapters for choice in chapter.choices(0))
    assert any(chapter.luck for chapter in debrief.chapters)


def test_the_default_judge_serves_a_game_with_secrets_and_sealed_choices():
    class ByTricks(kit.teaching.Judge):
        def win_chance(self, state):
            return 0.5 + (state.tricks[0] - state.tricks[1]) / 4

    df.register(kit.GameSpec(rules=Tricks(), coach=ByTricks()))
    kit.check_game("tricks", games=1)
    chapters = Debrief(played("tricks", 1)).finish().chapters
    assert [chapter.title for chapter in chapters] == ["Round 1", "Round 2", "Round 3"]

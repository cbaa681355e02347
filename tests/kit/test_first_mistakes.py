"""The slips of a first button, option or lesson each get an error that says what to do."""

from dataclasses import dataclass, field

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import tool
from dogfight_nb.ui.game.part import Part
from dogfight_nb.ui.game.screen import USUAL_PARTS, GameScreen


@dataclass(frozen=True)
class Limits(kit.Options):
    goal: int = 8


@dataclass
class Table(kit.State):
    options: Limits = field(default_factory=Limits)


class OneToss(kit.Rules[Table]):
    def actions(self, table, seat):
        return ["toss"]

    def apply(self, table, seat, action, chance, log):
        table.end(chance.choose([0, 1]), "The coin decides.")


class SecondUndo(Part):
    @command
    def on_undo(self, click):
        pass

    def on_unmarked(self, click):
        pass


def undocumented(chance):
    return chance.roll(6)


def documented(chance):
    """What does a die show?"""
    return chance.roll(6)


def test_an_unknown_icon_is_answered_with_the_known_ones():
    with pytest.raises(df.BadOption, match=r"no icon 'flag'.*dice.*upload"):
        tool("flag", "Resign", "resign")


def test_a_control_refuses_a_method_that_is_not_a_command():
    with pytest.raises(TypeError, match=r"SecondUndo\.on_unmarked.*@command"):
        tool("list", "Count", SecondUndo(None).on_unmarked)


def test_a_part_cannot_take_the_name_of_another_parts_command():
    with pytest.raises(TypeError, match='Undo and SecondUndo both have a command "undo"'):
        GameScreen(df.new_game("circuit", seed=1), None, [*USUAL_PARTS, SecondUndo])


def test_a_part_is_listed_by_its_class():
    with pytest.raises(TypeError, match="class, as in SecondUndo"):
        GameScreen(df.new_game("circuit", seed=1), None, [SecondUndo(None)])


def test_an_option_with_no_kind_is_told_to_have_one():
    with pytest.raises(df.BadOption, match=r"Limits\.goal.*Annotated"):
        Limits.read({"goal": 5})


@pytest.mark.parametrize(
    ("function", "questions", "advice"),
    [
        (undocumented, [], "its function's docstring"),
        (documented, df.Question("What is the chance of a 6?", "1/6"), "must be a list"),
    ],
)
def test_a_lesson_is_told_what_it_lacks(function, questions, advice, own_registry):
    experiment = df.experiment(function)
    lesson = kit.Lesson(title="A die", experiment=experiment, event=6, questions=questions)
    df.register(kit.GameSpec(rules=OneToss(), lesson=lesson))
    with pytest.raises(df.BadGame, match=advice):
        kit.check_game("onetoss", games=1)

"""A class of pupils, and labs to click on."""

import re
from dataclasses import replace
from fractions import Fraction

import dogfight_nb as df
from dogfight_nb.builder.apparatus import Bag, Part
from dogfight_nb.builder.model import Model, Notes, QuizItem, Stage, Statement
from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.work import Work, new_work
from tests.playing import Page


def duel_class(batch=7, **params):
    work = new_work(df.experiment("aces.duel", **params))
    return Class(work.analysis, work.event, 10, batch)


def pupil(group, seat, real=()):
    """A seat's work: all its trials on screen, or these real rolls."""
    work = Work(group.analysis, group.event, seed=0).in_class(group, seat)
    work.prediction, work.unlocked = Fraction(1, 2), True
    work.supply(real)
    for _ in range(0 if real else group.trials):
        work.play()
    return work


def thirty(group):
    """The result codes of seats 1 to 30, and their hits in all."""
    pupils = [pupil(group, seat) for seat in range(1, 31)]
    return [each.result_code(False) for each in pupils], sum(e.estimate(False).hits for e in pupils)


def mistyped(code):
    return code[:6] + ("3" if code[6] != "3" else "4") + code[7:]


def lab(*experiment, **how):
    return Page(df.Lab(*experiment, seed=1, **how))


def shown_code(page, kind):
    return re.search(rf'data-code="{kind}">([^<]+)', page.html)[1]


def words(page):
    return " ".join(page.text.split())


def run_to_the_end(page):
    while page.widget._frame["tick"]:
        page.ui("tick")


def volley(chance, shots=3):
    """How many of three shots hit?

    Roll three dice. Each 4, 5 or 6 is a hit.
    """
    return sum(chance.roll(6, "a shot") >= 4 for _ in range(shots))


QUIZ = [
    df.Question(
        "What is the chance of no hit in three shots?",
        Fraction(1, 8),
        "Three misses in a row.",
        wrong={Fraction(1, 2): "That is for one shot."},
    ),
    df.Question("How many hits do you expect from 30 shots?", 15),
]


def clicks(page, *commands):
    """Press buttons that are on the page, none of which may be refused."""
    for command in commands:
        assert command in page.having("data-ui"), command
        page.ui(command)
        assert not page.notice, page.notice


def marbles(answer="3/10", asked="<b>Both</b> red?"):
    """A teacher's own built question, with a quiz."""
    bag = Bag(parts=(Part("red", "3"), Part("blue", "2")), noun="marble")
    model = Model((Stage(bag, count=2),), Statement("results", "", "same", "red"))
    tag = model.stages_tag
    quiz = (
        QuizItem(asked, answer, wrong=(("9/25", "The first is not put back."),), written_for=tag),
        QuizItem("Are the draws independent?", "no", choices=("yes", "no"), written_for=tag),
    )
    notes = Notes("Do the marbles match?", written_for=model.question_tag)
    return replace(model, notes=notes, quiz=quiz)


MARBLES = marbles()

"""A question that checks itself: alone in a cell, or as one card of a quiz."""

from pathlib import Path
from typing import Any

from dogfight_nb.common.errors import BadOption
from dogfight_nb.drawing.commands import Command, command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.answers import LONGEST_ANSWER, read_answer
from dogfight_nb.framework.question import Question

from .screen import Click, Screen

QUESTION_STYLE = Path(__file__).with_name("question.css")


def typed_answer(click: Click) -> str:
    return click.fields.get("answer", "")[: LONGEST_ANSWER + 1]


def answer_form(question: Question, typed: str | None, on_answer: Command, **box: Any) -> Markup:
    forms = "A fraction, a decimal or a percentage" if question.is_chance else "A number"
    return el(
        "div.df-row.df-answer-form",
        text_field("answer", forms, typed or "", **box),
        button("Check", look="primary", data_ui=on_answer, data_submit=True),
        data_form=True,
    )


def reply(
    question: Question, typed: str, onward: Markup | None = None, marked: bool = True
) -> Markup:
    """The verdict on what was typed last, or why it could not be read."""
    try:
        read_answer(typed)
    except BadOption as unread:
        return el("div.df-verdict.df-unread", el("p", str(unread)))
    if not marked:
        words = el("p", "It will be marked when your teacher reveals the answer.")
        return el("div.df-verdict.df-unmarked", el("strong", "Handed in"), words, onward)
    verdict = question.check(typed)
    heading = (icon("tick"), "Right") if verdict.right else (icon("close"), "Not quite")
    return el(
        "div.df-verdict",
        el("strong", heading),
        el("p", verdict.why),
        verdict.right and onward,
        class_="df-right" if verdict.right else "df-wrong",
    )


class QuestionScreen(Screen):
    styles = (QUESTION_STYLE,)

    def __init__(self, question: Question) -> None:
        super().__init__()
        self._question = question
        self._typed: str | None = None

    def page(self) -> Markup:
        question, typed = self._question, self._typed
        card = el(
            "div.df-question",
            el("span.df-question-badge", "?", aria_hidden="true"),
            el("h3", question.text),
            answer_form(question, typed, self.on_answer),
            typed is not None and reply(question, typed),
        )
        return self.frame(card, label="Question")

    def announcement(self) -> str:
        return "" if self._typed is None else repr(self._question.check(self._typed))

    def snapshot(self) -> Markup:
        hint = el("small", "Run this cell to answer it.")
        return join(el("blockquote", el("b", self._question.text), el("br"), hint))

    @command
    def on_answer(self, click: Click) -> None:
        self._typed = typed_answer(click)

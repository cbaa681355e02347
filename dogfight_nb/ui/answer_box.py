"""The box in which a pupil answers or predicts. It shows how text was read before that counts."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.answers import (
    LONGEST_ANSWER,
    AmbiguousAnswer,
    Reading,
    UnreadableAnswer,
)
from dogfight_nb.framework.question import Question

from .screen import Click

QUESTION_STYLE = Path(__file__).with_name("question.css")


def _storable(text: str) -> str:
    """Drop control characters and halves of emoji, which no page or file can hold."""
    words = text[: 10 * LONGEST_ANSWER].split()
    return " ".join("".join(filter(str.isprintable, word)) for word in words).strip()


class AnswerBox:
    """Holds text from when it is typed until it counts.

    Text counts only once its reading has been on show. While a pupil types, the browser sends
    it to `preview`, so one press is usually enough. If the press comes first, it brings up the
    reading and a second press confirms it. A plain number such as 2/3 is its own reading.

    Args:
        read: Reads text, or raises `UnreadableAnswer`.
        field: The name of the form's field.
    """

    def __init__(self, read: Callable[[str], Reading | str], field: str = "answer") -> None:
        self._read, self._field = read, field
        self._draft = ""  # the text whose reading is on show
        self.is_waiting = False  # whether the draft was submitted, and did not count

    def preview(self, click: Click) -> None:
        """Show the reading of what is being typed."""
        self._draft = _storable(click.fields.get(self._field, ""))
        self.is_waiting = False

    def submit(self, click: Click) -> str | None:
        """Return the text if it counts now. Otherwise show its reading, or ask for it again."""
        typed = _storable(click.value or click.fields.get(self._field, ""))
        was_shown = bool(click.value) or typed == self._draft  # A button is labelled with it.
        self._draft, self.is_waiting = typed, True
        try:
            reading = self._read(typed)
        except UnreadableAnswer:
            return None
        if not (was_shown or isinstance(reading, str) or reading.is_just(typed)):
            return None
        self._draft, self.is_waiting = "", False
        return typed

    @property
    def needs_confirming(self) -> bool:
        """Whether the next press will accept the reading that is on show."""
        return self.is_waiting and not self._problem()

    def _problem(self) -> UnreadableAnswer | None:
        try:
            self._read(self._draft)
        except UnreadableAnswer as problem:
            return problem
        return None

    def words_for(self, typed: str) -> str:
        """Return the reading of some text, or the text itself if it has none."""
        try:
            reading = self._read(typed)
        except UnreadableAnswer:
            return typed
        return reading if isinstance(reading, str) else reading.words

    @property
    def spoken(self) -> str:
        """What a screen reader says of the draft. Empty if there is nothing to say."""
        if not (self._draft or self.is_waiting):
            return ""
        if problem := self._problem():
            return str(problem) if self.is_waiting else ""
        question = " Is that what you mean?" if self.is_waiting else ""
        return f"Read as {self.words_for(self._draft)}.{question}"

    def note(self, on_submit: Command) -> Markup:
        """Draw the reading, or the question back with a button for each meaning."""
        problem, content = self._problem(), Markup()
        if not problem:
            question = self.is_waiting and ". Is that what you mean?"
            content = el("p", "Read as ", el("b", self.words_for(self._draft)), question)
        elif self.is_waiting:
            meanings = problem.meanings if isinstance(problem, AmbiguousAnswer) else ()
            buttons = (
                button(self.words_for(meaning), data_ui=on_submit.given(meaning))
                for meaning in meanings
            )
            content = join(el("p", str(problem)), buttons)
        return el("div.df-reading", content, class_=self.is_waiting and "df-waiting")


def answer_form(
    question: Question,
    box: AnswerBox,
    last: str,
    on_answer: Command,
    on_typing: Command,
    form_key: str,
    submit_words: str = "Check",
    **field: Any,
) -> Markup:
    """Draw a question's choices or its box, holding the `last` answer, and the button."""
    if question.choices:
        choices = (
            el(
                "label.df-choice",
                el(
                    "input",
                    type="radio",
                    name="answer",
                    value=choice,
                    checked=choice == last,
                    **field,
                ),
                el("span", choice),
            )
            for choice in question.choices
        )
        control = el("div.df-choices", choices, role="radiogroup", aria_label=question.text)
    else:
        forms = "A fraction, a decimal or a percentage" if question.is_chance else "A number"
        control = text_field("answer", forms, last, data_input=on_typing, **field)
    words = f"Yes, {submit_words.lower()}" if box.needs_confirming else submit_words
    return el(
        "div.df-answer-form",
        el(
            "div.df-row",
            control,
            button(words, look="primary", data_ui=on_answer, data_submit=True),
        ),
        box.note(on_answer),
        data_form=form_key,
    )


def verdict(
    question: Question,
    box: AnswerBox,
    typed: str,
    onward: Markup | None = None,
    marked: bool = True,
) -> Markup:
    """Draw the mark of the answer that counted last, or say that it will be marked later."""
    answer = el("span", box.words_for(typed))
    if not marked:
        words = el("p", "It will be marked when your teacher reveals the answer.")
        return el("div.df-verdict.df-unmarked", el("strong", "Handed in", answer), words, onward)
    mark = question.check(typed)
    heading = (icon("tick"), "Right") if mark.right else (icon("close"), "Not quite")
    return el(
        "div.df-verdict",
        el("strong", heading, answer),
        mark.why and el("p", mark.why),
        mark.right and onward,
        class_="df-right" if mark.right else "df-wrong",
    )

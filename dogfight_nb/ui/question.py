"""A question alone in a notebook's cell. The browser remembers the answers to it."""

from dataclasses import asdict

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.question import Question, Response, keyed
from dogfight_nb.probability.seeds import derive_seed

from .answer_box import QUESTION_STYLE, AnswerBox, answer_form, verdict
from .progress import Progress
from .screen import Click, Screen


def _record_key(question: Question) -> str:
    """Two notebooks may ask "What is the mean?" of different things, so the answer counts too."""
    [key] = keyed([question])
    return f"exercise:{derive_seed(key, str(question.answer)):x}"


def stored_response(progress: Progress, question: Question) -> Response | None:
    """Return what this browser has answered to a question in a cell, if anything."""
    match progress.get(_record_key(question)):
        case {"first": str(first), "last": str(last), "tries": int(tries)} if tries > 0:
            return Response(first, last, tries) if (first + last).isprintable() else None
    return None


class QuestionScreen(Screen):
    """One question, with its box or its choices, and the mark of the last answer."""

    styles = (QUESTION_STYLE,)

    def __init__(self, question: Question) -> None:
        super().__init__()
        self._question = question
        self._box = AnswerBox(question.read)
        self._has_answered = False  # since this cell was run

    @property
    def _response(self) -> Response | None:
        return stored_response(self.session.progress, self._question)

    def page(self) -> Markup:
        question, box, response = self._question, self._box, self._response
        last = response.last if response else ""
        card = el(
            "div.df-question",
            el("span.df-question-badge", "?", aria_hidden="true"),
            el("h3", question.text),
            answer_form(question, box, last, self.on_answer, self.on_typing, _record_key(question)),
            response and not box.is_waiting and verdict(question, box, last),
        )
        return self.frame(card, label="Question")

    def announcement(self) -> str:
        response = self._response
        if self._box.spoken or not (response and self._has_answered):
            return self._box.spoken
        return repr(self._question.check(response.last))

    def snapshot(self) -> Markup:
        question = self._question
        choices = [el("li", choice) for choice in question.choices]
        options = el("ul", choices) if choices else el("br")
        hint = el("small", "Run this cell to answer it.")
        return join(el("blockquote", el("b", question.text), options, hint))

    @command
    def on_typing(self, click: Click) -> None:
        self._box.preview(click)

    @command
    def on_answer(self, click: Click) -> None:
        if typed := self._box.submit(click):
            response = Response.after(self._response, typed)
            self.session.progress.set(_record_key(self._question), asdict(response))
            self._has_answered = True

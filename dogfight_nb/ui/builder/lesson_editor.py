"""The forms in which a teacher writes a built question's quiz and notes."""

from collections.abc import Mapping
from dataclasses import dataclass

from dogfight_nb.builder import wording
from dogfight_nb.builder.model import (
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_MISTAKES,
    MOST_QUESTIONS,
    Model,
    Notes,
    QuizItem,
)
from dogfight_nb.builder.values import tidied
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button, text_field
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join

from .blanks import Blanks

WHILE_TYPING = "typing"  # The notes are stored as they are typed, as well as by Done.
_NOTES = {
    "title": ("Title", LONGEST_TITLE),
    "story": ("The story that pupils read first", LONGEST_TEXT),
    "misconception": ("What pupils often believe", LONGEST_TEXT),
    "explanation": ("What is true, shown with the answer", LONGEST_TEXT),
}


@dataclass(frozen=True)
class QuizEditor:
    """Draws the quiz as a list, with a form in the place of the question that is being written."""

    blanks: Blanks
    on_write: Command  # opens the form for a place in the quiz, or with no value closes it
    on_store: Command

    def draw(self, writing: int | None, suggestion: QuizItem) -> Markup:
        """Draw the quiz. A new question starts from `suggestion`."""
        quiz = self.blanks.model.quiz
        cards = [
            self._form(place, item) if place == writing else self._summary(place, item)
            for place, item in enumerate(quiz)
        ]
        if writing == len(quiz):
            cards.append(self._form(len(quiz), suggestion))
        elif len(quiz) < MOST_QUESTIONS:
            command = self.on_write.given(len(quiz))
            cards.append(button(icon("new"), "Add a question", look="dfb-add", data_ui=command))
        hint = "A quiz marks itself. Each new question starts from the answer on show."
        return join(not quiz and el("p.dfb-hint", hint), cards)

    def _summary(self, place: int, item: QuizItem) -> Markup:
        is_current = item.written_for == self.blanks.model.stages_tag
        number = place + 1
        return el(
            "section.dfb-card.dfb-item",
            el(
                "div",
                el("p", el("b", f"{number}. "), item.text),
                el("p.df-muted", "Answer: ", item.answer),
                not is_current
                and el("p.df-risk", "The experiment has changed. It is left out until checked."),
            ),
            button(
                "Edit" if is_current else "Check",
                data_ui=self.on_write.given(place),
                aria_label=f"{'Edit' if is_current else 'Check'} question {number}",
            ),
            self.blanks.remove(f"quiz.{place}", f"Remove question {number}"),
        )

    def _form(self, place: int, item: QuizItem) -> Markup:
        rows = [*item.wrong, ("", ""), ("", "")][:MOST_MISTAKES]
        mistakes = (
            el(
                "div.dfb-pair",
                text_field(f"mistake{row}", "A usual mistake", mistake),
                text_field(f"reply{row}", "What to tell a pupil who makes it", reply),
            )
            for row, (mistake, reply) in enumerate(rows)
        )
        key = f"quiz:{self.blanks.model.question_tag}:{place}:{item.text[:80]}"
        return el(
            "section.dfb-card.dfb-form",
            text_field("text", f"Question {place + 1}", item.text, data_focus=True),
            el(
                "div.dfb-pair",
                text_field("answer", "Answer", item.answer),
                text_field("choices", "Choices, if any, with ; between", "; ".join(item.choices)),
            ),
            text_field("why", "The working, shown once it is right", item.why),
            mistakes,
            el(
                "div.df-row",
                button(
                    "Done", look="primary", data_ui=self.on_store.given(place), data_submit=True
                ),
                button("Cancel", data_ui=self.on_write),
            ),
            data_form=key,
            data_key=key,
            data_reveal=True,
        )


def quiz_item_from(form: Mapping[str, str], model: Model) -> QuizItem:
    """Read the form for one question, which the teacher has checked against this model."""
    typed = {name: tidied(text) for name, text in form.items()}
    rows = (
        (typed.get(f"mistake{n}", ""), typed.get(f"reply{n}", "")) for n in range(MOST_MISTAKES)
    )
    choices = (choice.strip() for choice in typed.get("choices", "").split(";"))
    return QuizItem(
        typed.get("text", ""),
        typed.get("answer", ""),
        typed.get("why", ""),
        wrong=tuple(row for row in rows if any(row)),
        choices=tuple(filter(None, choices)),
        written_for=model.stages_tag,
    )


def notes_form(model: Model, on_store: Command) -> Markup:
    """Draw the form for the lesson's own words."""
    notes = model.notes
    is_stale = notes != Notes() and notes != model.current_notes
    typing = on_store.given(WHILE_TYPING)
    boxes = (
        el(
            "label.df-field",
            el("span", words),
            el(
                "textarea",
                getattr(notes, name),
                name=name,
                rows=1 if name == "title" else 2,
                maxlength=longest,
                data_input=typing,
                data_change=typing,
                placeholder=wording.question_words(model) if name == "title" else None,
            ),
        )
        for name, (words, longest) in _NOTES.items()
    )
    warning = "The question has changed. These words are left out until you check them."
    return el(
        "section.dfb-card.dfb-form",
        is_stale and el("p.df-risk", warning),
        boxes,
        el("div.df-row", button("Done", look="primary", data_ui=on_store, data_submit=True)),
        data_form=True,
        data_key=f"notes:{model.question_tag}",
    )


def notes_from(form: Mapping[str, str], model: Model) -> Notes:
    """Read the form for the lesson's words, which the teacher has checked against this model."""
    words = {name: tidied(form.get(name, "")) for name in _NOTES}
    return Notes(**words, written_for=model.question_tag) if any(words.values()) else Notes()

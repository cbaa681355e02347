"""The builder's screen: it holds the model, obeys the controls and leads on to the lab."""

import re
from fractions import Fraction
from pathlib import Path

from dogfight_nb.builder import editing, wording
from dogfight_nb.builder.answer import Answer, answer_to, usual_mistakes
from dogfight_nb.builder.experiment import built_experiment, source_of
from dogfight_nb.builder.file import read_model, write_model
from dogfight_nb.builder.history import History
from dogfight_nb.builder.model import Model, QuizItem
from dogfight_nb.builder.ready_made import READY_MADE, ready_made
from dogfight_nb.classroom.question_codes import question_code
from dogfight_nb.classroom.work import new_work
from dogfight_nb.common.errors import BadOption
from dogfight_nb.drawing import apparatus
from dogfight_nb.drawing.charts import on_paper
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.probability.tails import tail_of

from ..lab.screen import LabScreen
from ..saved_work import Autosave
from ..screen import Click, Screen
from ..share import ShareScreen
from .answer import answer_panel, spoken
from .blanks import Blanks, Draft
from .lesson_editor import WHILE_TYPING, QuizEditor, notes_form, notes_from, quiz_item_from
from .pictures import picture_of
from .sentence import sentences

KIND = "question"  # of saved work
_TABS = {
    "build": "Build",
    "quiz": "Quiz",
    "notes": "Notes",
    "python": "Show the Python",
    "ready": "Ready-made",
}
_LONGEST_ANSWER = 10**12  # as a denominator


class BuilderScreen(Screen):
    """Edits one model, and shows its answer after every change."""

    styles = (apparatus.STYLE, Path(__file__).with_name("builder.css"))
    keeps = (KIND,)

    def __init__(self, model: Model | None = None) -> None:
        super().__init__()
        self.history = History(model or Model())
        self.offers_to_resume = model is None
        self._is_own_work = False
        self._tab = "build"
        self._draft: Draft | None = None
        self._writing: int | None = None  # the place of the quiz question whose form is open

    @property
    def model(self) -> Model:
        """The question as it now stands."""
        return self.history.model

    def _answer(self) -> Answer | str:
        """Return the answer, or a sentence that says why there is none."""
        return self._draft.reason if self._draft else answer_to(self.model)

    # Drawing

    def page(self) -> Markup:
        answer = self._answer()
        work = el("div.dfb-work.df-sheet-body", self._tab_page(answer), data_key=self._tab)
        return self.frame(
            self._header(),
            el("div.dfb-builder", el("div.dfb-left", self._tabs(), work), self._beside(answer)),
            label="Question builder",
        )

    def _header(self) -> Markup:
        return el(
            "div.df-header",
            self.back_button(),
            el("h2", self.model.current_notes.title or "Build a question"),
            el(
                "div.df-tools",
                tool(
                    "undo",
                    "Undo",
                    self.on_undo,
                    disabled=not self.history.past and not self._draft,
                    data_repeat=True,
                ),
                tool(
                    "redo", "Redo", self.on_redo, disabled=not self.history.future, data_repeat=True
                ),
                tool("link", "Share", self.on_share),
                tool("download", "Save", self.on_download, aria_label="Save: download it"),
                self.open_tool(),
            ),
        )

    def _tabs(self) -> Markup:
        quiz = self.model.quiz
        captions = _TABS | {"quiz": f"Quiz ({len(self.model.current_quiz)})"} if quiz else _TABS
        tabs = (
            button(
                words, data_ui=self.on_tab.given(tab), aria_pressed=str(tab == self._tab).lower()
            )
            for tab, words in captions.items()
        )
        return el("nav.dfb-tabs", tabs, aria_label="Parts of the builder")

    def _tab_page(self, answer: Answer | str) -> Markup:
        blanks = Blanks(self.model, self._draft, self.on_edit, self.on_add, self.on_remove)
        match self._tab:
            case "quiz":
                editor = QuizEditor(blanks, self.on_write, self.on_store_question)
                return editor.draw(self._writing, self._suggested_question(answer))
            case "notes":
                return notes_form(self.model, self.on_store_notes)
            case "python":
                return self._python()
            case "ready":
                return self._gallery()
        return sentences(blanks)

    def _suggested_question(self, answer: Answer | str) -> QuizItem:
        chance = answer.exact_chance if isinstance(answer, Answer) else None
        text = ""
        if chance is not None:
            is_short = not tail_of(chance) and chance.denominator < _LONGEST_ANSWER
            text = str(Fraction(chance)) if is_short else f"{float(chance):.12f}"
        mistakes = usual_mistakes(self.model).items() if text else ()
        wrong = tuple((str(mistake), reply) for mistake, reply in mistakes)
        return QuizItem(wording.question_words(self.model), text, wrong=wrong)

    def _python(self) -> Markup:
        try:
            source = source_of(self.model)
        except BadOption as error:
            return el("p.dfb-hint", error.reason)
        return el(
            "section.dfb-card",
            el("p", "This is the very code that gives the answer. Paste it into a notebook."),
            el("pre", source.program, tabindex=0),
            button(icon("copy"), "Copy", data_copy=True),
        )

    def _gallery(self) -> Markup:
        tiles = (
            el(
                "button.dfb-ready",
                el("span", picture_of(model.stages[0].apparatus), aria_hidden="true"),
                el("span", el("b", name.capitalize()), wording.title(model)),
                type="button",
                data_ui=self.on_ready_made.given(name),
            )
            for name, model in READY_MADE.items()
        )
        return el("div.dfb-gallery", tiles)

    def _beside(self, answer: Answer | str) -> Markup:
        if isinstance(answer, str):
            shown = el("p.dfb-problem", icon("hint"), answer)
        else:
            shown = answer_panel(self.model, answer)
        unusable = isinstance(answer, str)
        onward = el(
            "div.df-row",
            button(icon("play"), "Try it", look="primary", data_ui=self.on_try, disabled=unusable),
            button(icon("people"), "Teach it", data_ui=self.on_teach, disabled=unusable),
        )
        return el("section.dfb-answer", shown, onward, aria_label="The answer")

    def announcement(self) -> str:
        answer = self._answer()
        return answer if isinstance(answer, str) else spoken(answer)

    def snapshot(self) -> Markup:
        model = self.model
        return el(
            "div",
            on_paper(picture_of(model.stages[0].apparatus), "The apparatus"),
            el("p", wording.instructions(model), " ", wording.question_words(model)),
            el("p", self.announcement()),
        )

    # Editing

    def _record(self, model: Model, typed_in: str = "") -> None:
        self._is_own_work |= model != self.model
        self._draft = None
        self.history.record(model, typed_in)

    @command
    def on_edit(self, click: Click) -> None:
        """A button gives the new value after the path. Any other control sends it as a field."""
        path, is_button, value = click.value.partition(":")
        if path.endswith(".settings"):
            self._record(editing.with_settings(self.model, path, click.fields))
            return
        typed = value if is_button else click.fields.get("value", "")
        try:
            edited = editing.edited(self.model, path, typed)
        except BadOption as error:
            self._draft = Draft(path, typed, error.reason)
        else:
            self._record(edited, path if editing.is_typed(path) else "")

    @command
    def on_add(self, click: Click) -> None:
        self._record(editing.with_another(self.model, click.value))

    @command
    def on_remove(self, click: Click) -> None:
        self._record(editing.without(self.model, click.value))
        self._writing = None

    @command
    def on_undo(self, click: Click) -> None:
        if not self._draft:
            self.history.undo()
        self._draft = self._writing = None

    @command
    def on_redo(self, click: Click) -> None:
        self.history.redo()
        self._draft = self._writing = None

    @command
    def on_tab(self, click: Click) -> None:
        self._tab, self._draft = click.value if click.value in _TABS else "build", None

    @command
    def on_write(self, click: Click) -> None:
        self._writing = int(click.value) if click.value.isdecimal() else None

    @command
    def on_store_question(self, click: Click) -> None:
        if self._writing is not None and click.value == str(self._writing):
            quiz, place = self.model.quiz, self._writing
            item = quiz_item_from(click.fields, self.model)
            self._record(
                editing.changed(self.model, "quiz", (*quiz[:place], item, *quiz[place + 1 :]))
            )
            self._writing = None

    @command
    def on_store_notes(self, click: Click) -> None:
        notes = notes_from(click.fields, self.model)
        self._record(editing.changed(self.model, "notes", notes), "notes")
        if click.value != WHILE_TYPING:
            self._tab = "build"

    # Other questions, and the way on

    def _take_up(self, model: Model, is_own_work: bool) -> None:
        """Start on another question. The one before stays in Saved work."""
        self.begin_new_work()
        self.history, self._is_own_work = History(model), is_own_work
        self._tab, self._draft, self._writing = "build", None, None

    @command
    def on_ready_made(self, click: Click) -> None:
        self._take_up(ready_made(click.value), is_own_work=False)

    def restore(self, content: bytes) -> None:
        self._take_up(read_model(content), is_own_work=True)

    @property
    def _file_name(self) -> str:
        words = re.findall("[a-z0-9]+", self.model.current_notes.title.lower())
        return f"{'-'.join(words[:8]) or self.model.stages[0].apparatus.kind}.question.json"

    def autosave(self) -> Autosave | None:
        if not self._is_own_work:
            return None
        model = self.model
        detail = f"Your question · {wording.instructions(model)}"[:120]
        return Autosave(KIND, wording.title(model), detail, self._file_name, write_model(model))

    @command
    def on_download(self, click: Click) -> None:
        self._require_a_finished_quiz()
        self.session.download(self._file_name, write_model(self.model))

    @command
    def on_share(self, click: Click) -> None:
        self._require_a_finished_quiz()
        built_experiment(self.model)  # One that cannot be run is refused now, and not for pupils.
        code = question_code(self.model)
        self.session.open(ShareScreen(wording.title(self.model), code, f"build/{code}"))

    def _require_a_finished_quiz(self) -> None:
        """Go back to a quiz question that is still being written, so that it is not left out."""
        if self._writing is not None:
            self._tab = "quiz"
            raise BadOption(f"Question {self._writing + 1} is not finished. Press Done or Cancel.")

    def _open_lab(self, step: str) -> None:
        self._require_a_finished_quiz()
        self.session.open(LabScreen(new_work(built_experiment(self.model)), step))

    @command
    def on_try(self, click: Click) -> None:
        self._open_lab("play")  # The answer has been seen, so there is nothing to predict.

    @command
    def on_teach(self, click: Click) -> None:
        self._open_lab("class")

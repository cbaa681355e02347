"""One step of the lab, and the pieces that the steps are built from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Protocol

from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.event import CountedEvent, event_at
from dogfight_nb.classroom.lessons import nearest_with_settings
from dogfight_nb.classroom.work import Work, new_work
from dogfight_nb.common.display import label
from dogfight_nb.common.errors import MalformedMove, quoted
from dogfight_nb.drawing.charts import clipped, svg_file
from dogfight_nb.drawing.commands import Command, command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.probability.cards import Card

from ..screen import Click, ScreenSession
from .title_picture import title_picture

STYLE = Path(__file__).with_name("lab.css")
SOURCES = {"screen": "On screen", "real": "Real dice or cards"}
_MOST_CHOICES, _OWN_EVENT = 256, -1


class Lab(Protocol):
    """What a step may ask of the screen that shows it."""

    session: ScreenSession
    work: Work
    game: Game | None

    @property
    def open_beside(self) -> Callable[[Work, str], None] | None: ...
    @property
    def on_step(self) -> Command: ...
    def take_up(self, work: Work) -> None: ...
    def why_shut(self, name: str) -> str: ...


class LabStep(ABC):
    """The lab passes its commands to the step that is on show.

    Each marks a control with `data-focus`, for the keyboard to land on when its own has gone.
    """

    title: ClassVar[str]
    picture: ClassVar[str]
    needs_prediction: ClassVar[bool] = True

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.said = ""  # for a screen reader
        self._figures: dict[str, Markup] = {}

    @property
    def work(self) -> Work:
        return self.lab.work

    @property
    def analysis(self) -> Analysis:
        return self.lab.work.shown_analysis

    @property
    def lesson(self) -> Lesson:
        return self.lab.work.lesson

    @property
    def is_offered(self) -> bool:
        return True

    @abstractmethod
    def draw(self) -> Markup:
        """The step's panels."""

    def title_card(self, *children: Any) -> Markup:
        """A panel with its contents in the middle, under the lesson's picture."""
        first = self.work.first_throw
        has_cards = first and (first.kind in ("card", "hand") or type(first.outcomes[0]) is Card)
        return centred(title_picture(self.analysis.game, bool(has_cards)), children)

    def act(self, action: str, click: Click) -> None:
        raise MalformedMove(f"There is no move {quoted(action)} here. Use the buttons.")

    def onward(self, step: str, *words: Any) -> Markup | None:
        """A button to the next step, if that is open."""
        if self.lab.why_shut(step):
            return None
        return button(words, look="primary", data_ui=self.lab.on_step.given(step), data_focus=True)

    def too_large(self, what: str) -> Markup:
        return centred(
            el("h3", f"This has too many branches for {what}."),
            el("p", "It can still be estimated, as closely as you have the patience for."),
            self.onward("simulate", icon("play"), "Simulate it"),
        )

    def offer_nearest(self, step: str, words: str) -> Markup | None:
        """Of the nearest named experiment, to open at that step."""
        nearest = nearest_with_settings(self.analysis, self.lab.game)
        if not (nearest and self.lab.open_beside):
            return None
        return join(
            el("h2.dfl-ask", nearest.question, data_subject=True),
            button(words, look="primary", data_ui=self.on_nearest.given(step), data_focus=True),
        )

    @command
    def on_nearest(self, click: Click) -> None:
        nearest = nearest_with_settings(self.analysis, self.lab.game)
        if nearest and self.lab.open_beside:
            self.lab.open_beside(new_work(nearest, self.work.seed), click.value)

    def busy(self) -> bool:
        """While true, `on_tick` is called after each frame."""
        return False

    def figure(self, picture: Markup, name: str) -> Markup:
        return el("div.dfl-figure", picture, self.save_button(picture, name))

    def save_button(self, picture: Markup, name: str) -> Markup:
        """Downloads a chart or tree as `name`.svg."""
        self._figures[name] = picture
        return svg_tool(self.on_save_figure, name)

    @command
    def on_save_figure(self, click: Click) -> None:
        if click.value in self._figures:
            self.lab.session.download(f"{click.value}.svg", svg_file(self._figures[click.value]))


def svg_tool(save: Command, name: str) -> Markup:
    spoken = f"SVG: save this picture as {name}.svg"
    return tool("download", "SVG", save.given(name), aria_label=spoken)


def panel(*children: Any, **attributes: Any) -> Markup:
    return el("div.dfl-panel", children, **attributes)


def centred(*children: Any) -> Markup:
    return panel(children, class_="dfl-centred")


def bench(heading: str, back: Markup | None, *panels: Markup) -> Markup:
    """The whole of a screen that has no steps."""
    sky = el("div.dfl-sky", CLOUD_LAYER, el("div.dfl-bench", panels))
    return join(el("div.df-header", back, el("h2", heading)), el("div.dfl-lab.dfl-no-rail", sky))


def scrolling(name: str, *children: Any, **attributes: Any) -> Markup:
    """A part that may outgrow its panel, and that a keyboard can then scroll."""
    return el("div.dfl-scroll", children, tabindex=0, role="group", aria_label=name, **attributes)


def tabs(
    command: Command | str, choices: Mapping[str, Any], chosen: str, focus: bool = False
) -> Markup:
    return el(
        "div.dfl-tabs",
        (
            button(
                words,
                data_ui=f"{command}:{name}",
                aria_pressed=str(name == chosen).lower(),
                data_focus=focus and name == chosen,
            )
            for name, words in choices.items()
        ),
    )


def event_picker(words: str, work: Work, chosen: CountedEvent, command: Command) -> Markup:
    """The event that the work counts, and each outcome."""
    names = dict(enumerate(map(label, work.analysis.outcomes[:_MOST_CHOICES])))
    if work.event.places not in [(place,) for place in names]:
        names = {_OWN_EVENT: work.event.name} | names
    place = chosen.places[0] if chosen.places in [(place,) for place in names] else _OWN_EVENT
    options = (
        el("option", clipped(name, 40), value=number, selected=number == place)
        for number, name in names.items()
    )
    choice = el("select", options, name="outcome", data_change=command)
    return el("label.dfl-pick", el("span", words), choice, data_form=True)


def number_in(text: str, count: int) -> int:
    """A place in a list, as a control sends it."""
    if not (text.isdecimal() and len(text) < 9 and int(text) < count):
        raise MalformedMove(f"There is no choice {quoted(text)} here. Use the buttons.")
    return int(text)


def picked_event(click: Click, work: Work) -> CountedEvent:
    place = click.fields.get("outcome", "")
    if place == str(_OWN_EVENT):
        return work.event
    return event_at(work.analysis, [number_in(place, len(work.analysis.outcomes))])


def code_display(code: str, kind: str, focus: bool = True) -> Markup:
    """One click selects it, and Copy puts it on the clipboard."""
    return el(
        "div.dfl-code-row",
        el("output.dfl-code", code, data_code=kind, class_=len(code) > 24 and "dfl-long"),
        button(icon("copy"), "Copy", data_copy=True, data_focus=focus),
    )


def mark(exact: bool) -> Markup:
    return el("span.dfl-mark", "exact" if exact else "estimated", class_=exact and "dfl-exact")


def projector_tool() -> Markup:
    return tool("projector", "Projector", "refresh", data_fullscreen=True)

"""One step of the lab, and the pieces that the steps are built from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Protocol

from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.event import CountedEvent
from dogfight_nb.classroom.lessons import event_of_places, nearest_with_settings
from dogfight_nb.classroom.statistic import Statistic, statistics_for
from dogfight_nb.classroom.work import Work, new_work
from dogfight_nb.common.display import label
from dogfight_nb.common.errors import MalformedMove, quoted
from dogfight_nb.drawing.apparatus import apparatus
from dogfight_nb.drawing.charts import clipped, svg_file
from dogfight_nb.drawing.commands import Command, command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.engine.game import Game
from dogfight_nb.framework.lesson import Lesson
from dogfight_nb.probability.cards import Card
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeds import derive_seed
from dogfight_nb.probability.trials import Bounded, Watched

from ..screen import Click, ScreenSession
from .title_picture import title_picture

STYLE = Path(__file__).with_name("lab.css")
THE_MEAN = "the mean"
SOURCES = {"screen": "On screen", "real": "By hand"}
_MOST_CHOICES = 256
_OWN_EVENT = -1
_ONE_LINE = 24  # characters of a code
_SHORT_CODE = 60  # characters. A longer one may have to scroll.
_STATISTICS = {
    Statistic.PROPORTION: "an event's chance",
    Statistic.MEAN: "the mean result",
    Statistic.TOTAL: "the total",
}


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
    """One page of the lab. The lab passes its commands to the step that is on show.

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
        """The experiment, without its answer while a live class is not to see that."""
        return self.lab.work.shown_analysis

    @property
    def lesson(self) -> Lesson:
        return self.lab.work.lesson

    @property
    def is_offered(self) -> bool:
        """Whether the rail has a button for this step."""
        return True

    @abstractmethod
    def draw(self) -> Markup:
        """Draw the step's panels."""

    def title_card(self, *children: object) -> Markup:
        """Draw a panel with its contents in the middle, under the lesson's picture."""
        first = self.work.first_throw
        if not self.analysis.game:
            return centred(first and el("div.dfl-emblem", apparatus(first)), children)
        has_cards = first and (first.kind in ("card", "hand") or type(first.outcomes[0]) is Card)
        return centred(title_picture(self.analysis.game, bool(has_cards)), children)

    def form_key(self, name: str) -> str:
        """Return the key under which the browser keeps a half-filled form of this work."""
        return f"lab {derive_seed(self.work.identity):x} {name}"

    def act(self, action: str, click: Click) -> None:
        """Take a real roll or card. Only Play has any."""
        raise MalformedMove(f"There is no move {quoted(action)} here. Use the buttons.")

    def onward(self, step: str, *words: object) -> Markup | None:
        """Draw a button that leads to another step, if that is open."""
        if self.lab.why_shut(step):
            return None
        return button(words, look="primary", data_ui=self.lab.on_step.given(step), data_focus=True)

    def too_large(self, what: str) -> Markup:
        """Say that the experiment cannot be worked out for `what`, and offer to simulate it."""
        return centred(
            el("h3", f"This has too many branches for {what}."),
            el("p", "It can still be estimated, as closely as you have the patience for."),
            self.onward("simulate", icon("play"), "Simulate it"),
        )

    def offer_nearest(self, step: str, words: str) -> Markup | None:
        """Offer to open the nearest named experiment at a step, if there is one."""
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
        """Draw a chart beside the button that saves it."""
        return el("div.dfl-figure", picture, self.save_button(picture, name))

    def save_button(self, picture: Markup, name: str) -> Markup:
        """Draw a button that downloads a chart or a tree as `name`.svg."""
        self._figures[name] = picture
        return svg_tool(self.on_save_figure, name)

    @command
    def on_save_figure(self, click: Click) -> None:
        if click.value in self._figures:
            self.lab.session.download(f"{click.value}.svg", svg_file(self._figures[click.value]))


def svg_tool(save: Command, name: str) -> Markup:
    """Draw the button that saves a picture."""
    spoken = f"SVG: save this picture as {name}.svg"
    return tool("download", "SVG", save.given(name), aria_label=spoken)


def first_apparatus(experiment: Experiment) -> Markup:
    """Draw the die, coin, spinner, bag or deck with which an experiment begins."""
    chance = Watched(Bounded(0))
    experiment.run(chance)
    node, result = chance.throws[0]
    # A die at rest has no face, and is hard to tell from a card.
    return el("div.dfl-emblem", apparatus(node, result) if node.kind == "die" else apparatus(node))


def panel(*children: object, **attributes: Any) -> Markup:
    """Draw a card that holds a column of things."""
    return el("div.dfl-panel", children, **attributes)


def centred(*children: object) -> Markup:
    """Draw a panel with its contents in the middle."""
    return panel(children, class_="dfl-centred")


def bench(heading: str, back: Markup | None, *panels: Markup) -> Markup:
    """Draw the whole of a screen that has no steps."""
    sky = el("div.dfl-sky", CLOUD_LAYER, el("div.dfl-bench", panels))
    return join(el("div.df-header", back, el("h2", heading)), el("div.dfl-lab.dfl-no-rail", sky))


def scrolling(name: str, *children: object, **attributes: Any) -> Markup:
    """Wrap a part that may outgrow its panel, so that a keyboard can then scroll it."""
    return el("div.dfl-scroll", children, tabindex=0, role="group", aria_label=name, **attributes)


def tabs(
    command: Command | str, choices: Mapping[str, object], chosen: str, focus: bool = False
) -> Markup:
    """Draw a row of buttons, of which one is pressed. Each sends its name with the command."""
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


def event_picker(
    words: str, work: Work, chosen: CountedEvent | None, command: Command, with_mean: bool = False
) -> Markup:
    """Draw a list of events to choose from: the one that the work counts, and each outcome.

    `with_mean` puts `THE_MEAN` at its head, which is the choice if no event is `chosen`.
    """
    names = dict(enumerate(map(label, work.analysis.outcomes[:_MOST_CHOICES])))
    if work.event.places not in [(place,) for place in names]:
        names = {_OWN_EVENT: work.event.name} | names
    place = None
    if chosen:
        place = chosen.places[0] if chosen.places in [(place,) for place in names] else _OWN_EVENT
    mean = with_mean and el("option", THE_MEAN, value=THE_MEAN, selected=not chosen)
    options = (
        el("option", clipped(name, 40), value=number, selected=number == place)
        for number, name in names.items()
    )
    choice = el("select", mean, options, name="outcome", data_change=command)
    return el("label.dfl-pick", el("span", words), choice, data_form=True)


def statistic_picker(words: str, work: Work, command: Command) -> Markup | None:
    """Draw the choice of what is predicted, where there is one. It is sent as "statistic"."""
    offered = statistics_for(work.analysis)
    if len(offered) == 1:
        return None
    options = (
        el("option", _STATISTICS[statistic], value=statistic, selected=statistic == work.statistic)
        for statistic in offered
    )
    choice = el("select", options, name="statistic", data_change=command)
    return el("label.dfl-pick", el("span", words), choice)


def number_in(text: str, count: int) -> int:
    """Read a place in a list of `count` things, as a control sends it."""
    if not (text.isdecimal() and len(text) < 9 and int(text) < count):
        raise MalformedMove(f"There is no choice {quoted(text)} here. Use the buttons.")
    return int(text)


def picked_event(click: Click, work: Work) -> CountedEvent:
    """Return the event that was chosen in an `event_picker`."""
    place = click.fields.get("outcome", "")
    if place == str(_OWN_EVENT):
        return work.event
    return event_of_places(work.analysis, [number_in(place, len(work.analysis.outcomes))])


def code_display(code: str, kind: str, focus: bool = True) -> Markup:
    """Draw a code, which one click selects, and a button that copies it."""
    shown = el(
        "output.dfl-code",
        code,
        class_=len(code) > _ONE_LINE and "dfl-long",
        tabindex=0 if len(code) > _SHORT_CODE else None,
        data_code=kind,
    )
    return el(
        "div.dfl-code-row",
        shown,
        button(icon("copy"), "Copy", data_copy=True, data_focus=focus),
    )


def mark(exact: bool) -> Markup:
    """Draw the badge that says whether a figure is exact or estimated."""
    return el("span.dfl-mark", "exact" if exact else "estimated", class_=exact and "dfl-exact")


def projector_tool() -> Markup:
    """Draw the button that fills the screen."""
    return tool("projector", "Projector", "refresh", data_fullscreen=True)

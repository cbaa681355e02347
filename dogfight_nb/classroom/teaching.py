"""The teacher's pages, for a notebook."""

from os import PathLike
from typing import Any

from dogfight_nb.common.files import write_whole
from dogfight_nb.drawing.displays import table
from dogfight_nb.drawing.markup import el, join
from dogfight_nb.kit.catalogue import experiment
from dogfight_nb.kit.registry import game_names, rules_named

from . import paper
from .lessons import first_target, plan_for, ready_plan
from .subject import Subject

_TOPIC_HEADINGS = ("Situation", "Misconception", "In truth", "Experiment", "Common Core", "GCSE")


class LessonPlan:
    """A 50-minute lesson. A notebook shows it as a table."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._plan = subject, plan_for(subject, first_target(subject))
        self.experiment = subject.experiment

    def save(self, page: str, path: str | PathLike[str]) -> None:
        """Write the "plan", "worksheets", "keys" or "rule sheet" as HTML, to print.

        Squadron also has "solitaire rules" and "campaign rules", and Korea "dogfight rules".
        """
        write_whole(path, paper.paper(page, self._plan, self._subject).encode())

    def __repr__(self) -> str:
        return f"<Lesson plan: {self._plan.title}>"

    def _repr_html_(self) -> str:
        page = paper.plan_page(self._plan, self._subject)
        return _flush_left(page.replace("<h1>", "<h3>").replace("</h1>", "</h3>"))


def _flush_left(html: str) -> str:
    """Notebooks set tables flush right, and drop style sheets from untrusted output."""
    for cell in ("<td", "<th "):
        html = html.replace(cell, f'{cell.strip()} style="text-align:left" ')
    return html


def lesson_plan(source: Any, /, **params: Any) -> LessonPlan:
    """The ready lesson of a game, such as "aces", or one made to fit any experiment."""
    if isinstance(source, str) and source in game_names():
        source = ready_plan(source).experiment
    return LessonPlan(Subject(experiment(source, **params)))


class TopicTable:
    def __repr__(self) -> str:
        return "<The topics that the games teach>"

    def _repr_html_(self) -> str:
        rows = (
            (
                f"{rules_named(game).title}: {topic.situation}",
                topic.misconception,
                topic.truth,
                el("code", topic.experiment),
                topic.common_core,
                topic.gcse,
            )
            for game in game_names()
            for topic in ready_plan(game).topics
        )
        note = "The curriculum codes are a guide, not an endorsement."
        return _flush_left(join(table(_TOPIC_HEADINGS, rows), el("p", note)))


def topic_table() -> TopicTable:
    """Which misconception each game meets, with its curriculum codes."""
    return TopicTable()

"""The teacher's pages, for a notebook."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from dogfight_nb.common.errors import BadOption
from dogfight_nb.common.files import write_whole
from dogfight_nb.drawing.displays import table
from dogfight_nb.drawing.markup import el, join
from dogfight_nb.framework.registry import game_names, rules_named
from dogfight_nb.probability.events import Event

from . import paper
from .lessons import ready_lesson
from .work import Work, teachers_work

_TOPIC_HEADINGS = ("Situation", "Misconception", "In truth", "Experiment", "Common Core", "GCSE")


class LessonPlan:
    """A 50-minute lesson. A notebook shows it as a table."""

    def __init__(self, work: Work) -> None:
        self._work, self.experiment = work, work.analysis.experiment

    def save(
        self, page: str, path: str | PathLike[str], events: Mapping[str, Event] | None = None
    ) -> None:
        """Write a page as HTML, to print.

        Args:
            page: "plan", "worksheets", "keys", "blank diagrams", "diagrams", or a game's
                "rule sheet". Squadron also has "solitaire rules" and "campaign rules", and Korea
                "dogfight rules".
            path: Where to write it.
            events: Two events for the diagrams, each under its name, as for `Distribution.venn`.
        """
        write_whole(path, paper.paper(page, self._work, events).encode())

    def __repr__(self) -> str:
        return f"<Lesson plan: {self._work.lesson.title}>"

    def _repr_html_(self) -> str:
        page = paper.plan_page(self._work)
        return _flush_left(page.replace("<h1>", "<h3>").replace("</h1>", "</h3>"))


def _flush_left(html: str) -> str:
    """Notebooks set tables flush right, and drop style sheets from untrusted output."""
    for cell in ("<td", "<th "):
        html = html.replace(cell, f'{cell.strip()} style="text-align:left" ')
    return html


def lesson_plan(
    source: Any,
    /,
    *,
    questions: Any = None,
    event: Event = None,
    statistic: str | None = None,
    **params: Any,
) -> LessonPlan:
    """Make a 50-minute lesson, with its worksheets and their keys.

    Args:
        source: A game such as "aces", a ready-made question such as "two dice", any other
            experiment, or a function of a chance source.
        questions: The questions for the worksheets, as for `Lab`.
        event: What the class counts, as for `Lab`.
        statistic: What the class predicts: "proportion", "mean" or "total".
        **params: The experiment's parameters.

    Returns:
        The plan, which a notebook shows as a table. Its `save` writes the pages to print.

    Examples:
        >>> df.lesson_plan("two dice")
        <Lesson plan: Do two dice add up to 9 or more?>
    """
    if isinstance(source, str) and source in game_names():
        if not (lesson := ready_lesson(source)):
            raise BadOption(f"{source} has no ready lesson. Give an experiment or a function.")
        source = lesson.experiment
    return LessonPlan(teachers_work(source, params, event, questions, statistic=statistic))


class TopicTable:
    """What `topic_table` returns. A notebook shows it as a table."""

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
            if (lesson := ready_lesson(game))
            for topic in lesson.topics
        )
        note = "The curriculum codes are a guide, not an endorsement."
        return _flush_left(join(table(_TOPIC_HEADINGS, rows), el("p", note)))


def topic_table() -> TopicTable:
    """List the misconceptions that the games meet, with their curriculum codes.

    Examples:
        >>> df.topic_table()
        <The topics that the games teach>
    """
    return TopicTable()

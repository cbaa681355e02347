"""The controls beside a picture of two events: which events, what to find, and the condition."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from dogfight_nb.classroom.event_menu import EventMenu
from dogfight_nb.drawing.charts import clipped
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.two_events import CONDITIONS, TARGETS, Query, TwoEvents

from .step import number_in

_LONGEST_OPTION = 44


class TwoEventsPanel:
    """Holds what has been chosen, which all three pictures share."""

    def __init__(self, menu: EventMenu) -> None:
        self._menu = menu
        self._chosen = dict(zip("AB", menu.usual_pair, strict=True))
        self.query = Query("A and B") if menu.condition is None else Query("A", "B")

    @property
    def two_events(self) -> TwoEvents:
        """The counts for the events that are chosen."""
        return self._menu.two_events(*self._chosen.values())

    def choose(self, fields: Mapping[str, str]) -> None:
        """Take in the drop-down lists."""
        count = len(self._menu.events)
        self._chosen = {
            letter: number_in(fields.get(letter, str(place)), count)
            for letter, place in self._chosen.items()
        }
        if fields.get("find") in TARGETS:
            self.query = self.query._replace(find=fields["find"])

    def give(self, condition: str) -> None:
        """Set or clear the condition. Once one event is given, the question is about the other."""
        if condition not in CONDITIONS:
            self.query = self.query._replace(given="")
            return
        letter = condition[-1]
        other = "B" if letter == "A" else "A"
        find = other if letter in self.query.find else self.query.find
        self.query = Query(find, condition)

    def draw(self, on_change: Command, on_given: Command, blank: bool) -> Markup:
        """Draw the lists, the buttons for the condition, and how the events are related."""
        targets = (el("option", name, selected=name == self.query.find) for name in TARGETS)
        conditions = (
            button(
                name or "nothing",
                data_ui=on_given.given(name),
                aria_pressed=str(name == self.query.given).lower(),
                aria_label=f"Given {name or 'nothing'}",
            )
            for name in ("", *CONDITIONS)
        )
        relation = "" if blank else self.two_events.relation()
        return join(
            (_list(letter, letter, self._options(letter), on_change) for letter in "AB"),
            _list("Find", "find", targets, on_change),
            el("div.dfl-given", el("b", "Given"), conditions, role="group", aria_label="Condition"),
            relation and el("p.dfl-finding", relation),
        )

    def _options(self, letter: str) -> Iterable[Markup]:
        numbered = enumerate(self._menu.events)
        for subject, entries in groupby(numbered, lambda entry: entry[1].subject):
            options = (
                el(
                    "option",
                    clipped(event.name, _LONGEST_OPTION),
                    value=place,
                    selected=place == self._chosen[letter],
                )
                for place, event in entries
            )
            yield el("optgroup", options, label=subject)


def _list(words: str, name: str, options: Iterable[Markup], on_change: Command) -> Markup:
    choice = el("select", options, name=name, data_change=on_change)
    return el("label.dfl-pick", el("span", words), choice)

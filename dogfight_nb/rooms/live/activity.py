"""A room for a class: the teacher is its host, and each guest's number is their seat."""

from typing import Self

from dogfight_nb.common.errors import BadFile
from dogfight_nb.ui.lab.screen import LabScreen
from dogfight_nb.ui.screen import Screen

from ..parts import SavedParts
from ..room import HOST, RoomActivity
from .pupil import PairScreen, PupilScreen
from .state import ClassState
from .teacher import TeacherScreen

_HIGHEST_SEAT = 10_000  # A removed pupil's number is not used again.


class LiveClass(RoomActivity):
    """Gives the teacher and each pupil their screen of one shared `ClassState`."""

    kind = "class"
    most_guests = 200

    def __init__(self, state: ClassState) -> None:
        self.state = state
        self.title = state.work.lesson.title
        self.saved_kind = state.work.kind
        self.kinds_to_resume = state.work.kinds_to_resume
        self.needs_hosts_code = state.needs_hosts_code
        self._labs: dict[int, Screen] = {}  # so that coming back finds the step as it was left

    @classmethod
    def of(cls, screen: Screen) -> Self | None:
        return cls(ClassState.begin(screen.work)) if isinstance(screen, LabScreen) else None

    @classmethod
    def reopen(cls, parts: SavedParts, like: Screen | None) -> Self:
        return cls(ClassState.read(parts, like.work if isinstance(like, LabScreen) else None))

    @classmethod
    def from_results(cls, parts: SavedParts, like: Screen | None) -> Self:
        """Rebuild a class from the teacher's browser, once its room's server has gone."""
        activity = cls.reopen(parts, like)
        seats = activity.state.seats_with_work
        if len(seats) > cls.most_guests or not all(0 < seat <= _HIGHEST_SEAT for seat in seats):
            raise BadFile("That class has impossible seats. Open an unedited copy.")
        return activity

    def is_outdated_by(self, like: Screen | None) -> bool:
        return isinstance(like, LabScreen) and self.state.is_outdated_by(like.work)

    def results(self) -> dict[str, str]:
        return self.state.results()

    def opened(self) -> None:
        self.state.open_in(self.room)
        self.room.warning = self.room.warning or self.state.work.warning

    def screen_for(self, member: int) -> Screen:
        if table := self.state.pairs.table_of(member):
            with table.game.lock:
                return PairScreen(table, member, self.state.revealed)
        if member not in self._labs:
            is_teacher = member == HOST
            lab = TeacherScreen(self.state) if is_teacher else PupilScreen(self.state, member)
            self._labs[member] = lab
        return self._labs[member]

    def removed(self, member: int) -> None:
        """Give the computer a removed pupil's side of any unfinished game."""
        self.state.pairs.vacate(member)

    def presence_changed(self, member: int) -> None:
        super().presence_changed(member)
        if table := self.state.pairs.table_of(member):
            table.redraw()

"""The lab that a line of odds on a board opens."""

from contextlib import suppress
from dataclasses import replace

from dogfight_nb.classroom.work import Work, new_work
from dogfight_nb.classroom.work_file import refill, write_work
from dogfight_nb.common.errors import BadFile
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.events import Event
from dogfight_nb.probability.experiment import Experiment
from dogfight_nb.probability.seeds import derive_seed

from .screen import LabScreen

_PREFIX = "odds:"
_MOST_KEPT = 20  # lines of odds


def lab_of_odds(
    experiment: Experiment, event: Event, headline: str, game: Game, seat: int | None = None
) -> LabScreen:
    """Open the working of a chance that a game has shown, so there is nothing left to predict.

    `seat` is whose odds they are, since two people may share one screen.
    """
    work = new_work(experiment, event=event)
    work.event = replace(work.event, name=headline or work.event.name)
    if work.analysis.is_of_one_position:
        screen: LabScreen = PositionLab(work, "explain", seat)
    else:
        screen = LabScreen(work, "explain")
    screen.game = game
    return screen


class PositionLab(LabScreen):
    """A lab on one position in a game. No file can hold a position's experiment.

    So what is done here goes into this person's own progress records, and is done again on the
    experiment at hand when they next click the same odds. Nothing passes between two players.
    """

    def __init__(self, work: Work, start: str, seat: int | None) -> None:
        super().__init__(work, start)
        self._seat = seat

    def beside(self, other: Work, step: str) -> LabScreen:
        if other.analysis.is_of_one_position:
            return PositionLab(other, step, self._seat)
        return super().beside(other, step)

    @property
    def _key(self) -> str:
        work = self.work
        asked = str(self._seat), str(work.topic), work.analysis.question, work.event.name
        return f"{derive_seed(*asked):x}"

    def take_up(self, work: Work) -> None:
        super().take_up(work)
        self.keeps = ()

    def opened(self) -> None:
        kept = self.session.progress.get(_PREFIX + self._key).get("work")
        if isinstance(kept, str):
            with suppress(BadFile):  # Another position can have the same odds but other cards.
                self.take_up(refill(self.work.afresh(self.work.seed), kept.encode()))

    def work_changed(self) -> None:
        if self.work.is_blank:
            return
        progress = self.session.progress
        ages = {
            key: record["order"] if type(record.get("order")) is int else 0
            for key, record in progress.starting_with(_PREFIX).items()
        }
        order = max(ages.values(), default=0) + 1
        for key in sorted(ages, key=ages.__getitem__)[:-_MOST_KEPT]:
            progress.remove(_PREFIX + key)
        progress.set(_PREFIX + self._key, {"order": order, "work": write_work(self.work).decode()})

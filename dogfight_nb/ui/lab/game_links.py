"""The commands that lead from a game into the lab."""

from abc import abstractmethod
from typing import Any

from dogfight_nb.drawing.commands import command
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.experiment import Experiment

from ..screen import Click, Screen
from .fairness_screen import FairnessScreen
from .handout_screen import HandoutScreen
from .screen import LabScreen


class LabLinks(Screen):
    _links: list[tuple[Experiment, Any, str]]  # behind the odds on the page, in order

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @command
    def on_lab(self, click: Click) -> None:
        if click.value.isdecimal() and int(click.value) < len(self._links):
            self.host.open(LabScreen.of_odds(*self._links[int(click.value)], self.game))

    @command
    def on_fair(self, click: Click) -> None:
        self.host.open(FairnessScreen.of_game(self.game))

    @command
    def on_handout(self, click: Click) -> None:
        self.host.open(HandoutScreen(self.game, click.fields))

"""The shell that every game is played in. Its parts are drawn by page.py and dialogs.py."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from dogfight_nb.common.errors import MalformedMove, TooLarge
from dogfight_nb.drawing.commands import Command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.timeline import Keyframe
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.scene import Scene
from dogfight_nb.probability.experiment import Experiment

from ..screen import Link
from . import dialogs, hints
from . import page as parts
from .commands import GameCommands
from .live import PACES
from .match import Player


class GameScreen(GameCommands):
    sheets: ClassVar[Mapping[str, dialogs.Sheet]] = dialogs.SHEETS
    # All that may be done alone when someone else sits at another screen.
    shared_commands: ClassVar[Collection[str]] = frozenset(
        {"back", "board", "close", "hint", "instead", "log", "odds", "pace", "refresh", "review"}
        | {"rule", "supply"}
    )

    def __init__(self, game: Game, players: Sequence[Player] | None) -> None:
        super().__init__(game, players)
        self.styles = (Board.style, self.board.style, hints.STYLE)
        self._odds: list[tuple[Experiment, Any, str]] = []  # behind those on the page, in order
        self._to_say, self._events_said = "", (self.work_id, 0)

    # What may be clicked

    def command_named(self, name: str) -> Command | None:
        if self.match.remote and name not in self.shared_commands:
            return None
        return super().command_named(name)

    def links(self) -> Collection[Link]:
        links = {*super().links(), Link.ODDS}
        if self.game.outcome:
            links.add(Link.DEBRIEF)
        if not self.match.remote:
            links.add(Link.HANDOUT)
        if self.game.outcome or self.match.bots or not self.game.rules.has_secrets:
            links.add(Link.FAIRNESS)  # It lists every card that has been dealt.
        return links

    def odds_numbered(self, number: str) -> tuple[Experiment, Any, str]:
        if not number.isdecimal() or int(number) >= len(self._odds):
            raise MalformedMove("Those odds are no longer on the board. Click some that are.")
        return self._odds[int(number)]

    # Drawing

    def scene(self) -> Scene:
        game, viewer, actor = self.review or self.game, self.match.viewer, self.actor
        me = None if actor is None else game.seat(actor)
        view, events = game.view(viewer), game.log(viewer)
        notes, draft = self.notes, self.draft
        return Scene(view, events, me, None, self.show_odds, notes, draft, shared=self.shared)

    def page(self) -> Markup:
        if not self.match.is_seated:
            self._to_say = "Who is playing this game?"
            return self.frame(dialogs.who_plays(self), label=self.game.rules.title)
        scene = self.scene()
        self._odds = scene.links
        try:
            return self._draw(scene)
        except TooLarge:
            self.notice = "There is too much in the air to work out exact odds for this choice."
            return self._draw(replace(scene, show_odds=False))

    def _page_at(self, keyframe: Keyframe) -> Markup:
        viewer = None if self.match.shares_secrets else self.match.viewer
        view = self.game.view_of(keyframe.state, viewer)
        events = self.game.log(viewer)[: keyframe.events]
        return self._draw(Scene(view, events, None, events[-1], self.show_odds, self.notes))

    def _draw(self, scene: Scene) -> Markup:
        self._note_what_to_say(scene)
        dialog = self.dialog and dialogs.sheet(
            self, *self.sheets[self.dialog.name](self, self.dialog.values, scene)
        )
        hint = self.hints.advice(scene)  # First, since it may turn one of the board's dials.
        aside = el("div.df-aside", self.hints.card(scene), self.aside(scene))
        body = el("div.df-body", self._table(scene), aside)
        return self.frame(
            el("div.df-main", self._header(scene), body, inert=bool(dialog)),
            dialog,
            label=self.game.rules.title,
            data_game=self.game.name,
            data_over="true" if self.game.outcome and not scene.event else "false",
            data_hint=hint and (hint.control or hint.action),
            style=f"--df-pace:{PACES[self.pace]}",
        )

    def _header(self, scene: Scene) -> Markup:
        seat = scene.event.facts.get("seat") if scene.event else scene.me and scene.me.number
        status = el(
            "div.df-status",
            isinstance(seat, int) and parts.emblem(self.board, seat),
            el("div", el("small", self.game.rules.title), el("p", self.status(scene))),
            data_key="status",
        )
        tools = el("div.df-tools", self.tools(scene), data_key="tools")
        return el("div.df-header", self.back_button(), status, tools)

    def _table(self, scene: Scene) -> Markup:
        cover = None if scene.event else self.cover(scene)
        return el(
            "div.df-table",
            CLOUD_LAYER,
            el("div.df-stage", self.board.stage(scene)),
            el(
                "div.df-tray",
                el("div.df-choices", self.board.tray(scene), inert=bool(cover)),
                cover and el("div.df-cover", cover),
            ),
            scene.event and button("Skip", icon("last"), look="df-skip", data_skip=True),
            class_=f"df-{self.board.layout}",
        )

    def status(self, scene: Scene) -> str:
        return parts.status(self, scene)

    def tools(self, scene: Scene) -> Markup:
        return parts.tools(self, scene)

    def aside(self, scene: Scene) -> Markup:
        return parts.logbook(self, scene)

    def cover(self, scene: Scene) -> Markup | None:
        """Something that takes the tray's place: a result, a curtain, a question."""
        return parts.cover(self)

    def _note_what_to_say(self, scene: Scene) -> None:
        work_id, said = self._events_said
        news = [event.text for event in scene.events[said if work_id == self.work_id else 0 :][-6:]]
        self._events_said = self.work_id, len(scene.events)
        words = " ".join(news if scene.event else [*news, self.status(scene)])
        self._to_say = self.hints.spoken(scene) or words

    def announcement(self) -> str:
        return self._to_say

    def snapshot(self) -> Markup:
        """A notebook is passed round, so it never stores a hand from behind the curtain."""
        match = self.match
        return self.board.snapshot(self.game, None if match.shares_secrets else match.viewer)

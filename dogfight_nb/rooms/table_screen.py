"""One member's view of a table: their own seat, who is there, and asking the other player."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import Command, command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.scene import Scene
from dogfight_nb.ui.game import page as parts
from dogfight_nb.ui.game.match import HUMAN, REMOTE
from dogfight_nb.ui.game.screen import GameScreen
from dogfight_nb.ui.screen import Click, Link

from .invitation import STYLE, presence
from .table import Request, Table

_ASKING = {"undo": "asks to take back their last move", "rematch": "asks for a rematch"}
_DECLINED = {"undo": "would rather play on", "rematch": "does not want a rematch"}


class TableScreen(GameScreen):
    # A hint would be the computer's move, and the other player would wait while it thought.
    shared_commands = frozenset(
        {*GameScreen.shared_commands, "answer", "download", "rematch", "undo"} - {"hint"}
    )

    def __init__(self, table: Table, member: int) -> None:
        self.table, self.room, self.member = table, table.room, member
        self.seat = table.seat_of(member)
        table.viewers.add(member)
        players = [HUMAN if each == member else REMOTE for each in table.players]
        if self.seat is not None and table.is_bot(1 - self.seat):
            players[1 - self.seat] = "rookie"
        super().__init__(table.game, players)
        self.styles, self.keeps = (*self.styles, STYLE), ()

    def command_named(self, name: str) -> Command | None:
        return super().command_named(name) if name in self.shared_commands else None

    def links(self) -> Collection[Link]:
        return {Link.ODDS, Link.DEBRIEF} if self.game.outcome else {Link.ODDS}

    # Following the game

    def _follow(self, change: str) -> None:
        """Watchers are drawn later, so that however many there are, no move waits for them."""
        if change == "undo":
            self._to_show.clear()
        if self.seat is None:
            self.room.redraw(self.member)
            return
        if change != "undo":
            self._play_unasked()
        if self.session.top is self:
            self.session.changed()

    def appeared(self) -> None:
        super().appeared()
        self._show_keyframes()

    # Drawing

    def _is_here(self, seat: int) -> bool:
        member = self.table.players[seat]
        return self.table.is_bot(seat) or (member is not None and self.room.is_here(member))

    def describe(self, seat: int) -> str:
        if seat == self.seat or self.table.is_bot(seat):
            return super().describe(seat) or "rookie"
        if self.table.players[seat] is None:
            return "nobody yet"
        here = self._is_here(seat)
        return el("span", "here" if here else "away", presence(here), data_here=str(here).lower())

    def status(self, scene: Scene) -> str:
        game, usual = self.game, super().status(scene)
        if scene.event or self.review or game.outcome:
            return usual
        if self.seat is None:
            return f"You are watching. {usual}"
        other = game.sides[1 - self.seat]
        if self._is_here(1 - self.seat):
            return usual if scene.me else f"Waiting for {other}."
        has_joined = self.table.players[1 - self.seat] is not None
        absent = f"{other} is away." if has_joined else f"Nobody flies {other} yet."
        return f"{usual} {absent}" if scene.me else absent

    def tools(self, scene: Scene) -> Markup:
        is_over = bool(self.game.outcome)
        return join(
            self.seat is not None
            and not is_over
            and tool("undo", "Undo", self.on_undo, data_hotkey="u", aria_label="Ask to undo"),
            self.command_named(self.on_odds.name) and parts.odds_tool(self),
            parts.pace_tool(self),
            parts.rules_tool(self),
            is_over and tool("download", "Save", self.on_download, aria_label="Save this game"),
        )

    def cover(self, scene: Scene) -> Markup | None:
        outcome = self.game.outcome
        if self.review or not outcome:
            return super().cover(scene)
        may_ask = self.seat is not None and self.table.is_between_friends
        rematch = icon("again"), "Rematch"
        return parts.result(
            self,
            may_ask and button(rematch, look="primary", data_ui=self.on_rematch, data_focus=True),
        )

    def _header(self, scene: Scene) -> Markup:
        return join(super()._header(scene), self._request())

    def _request(self) -> Markup | None:
        request = self.table.request
        if not request or self.seat is None or (request.declined and request.seat != self.seat):
            return None
        other = self.game.sides[1 - self.seat]
        if request.seat != self.seat:
            words = f"{other} {_ASKING[request.what]}."
            buttons = [
                button("Agree", look="primary", data_ui=self.on_answer.given("yes")),
                button("No", data_ui=self.on_answer.given("no")),
            ]
        elif request.declined:
            words = f"{other} {_DECLINED[request.what]}."
            buttons = [button("OK", data_ui=self.on_answer.given("no"))]
        else:
            words = f"Waiting for {other} to agree…"
            buttons = [button("Never mind", data_ui=self.on_answer.given("no"))]
        return el("div.dfr-request", el("p", words), buttons, role="alert", data_key="request")

    # Asking and answering

    def _own_seat(self) -> int:
        seat = self.seat
        if (
            seat is None
            or self.table.game is not self.game
            or self.table.seat_of(self.member) != seat
        ):
            raise IllegalMove("That is for the two players to settle.")
        return seat

    def _acting_seat(self) -> int:
        self._own_seat()
        return super()._acting_seat()

    def _ask(self, what: Literal["undo", "rematch"], keep: int = 0) -> None:
        seat, standing = self._own_seat(), self.table.request
        if standing and standing.seat != seat and standing.what == what == "rematch":
            self.table.grant(standing)
        elif self.table.is_bot(1 - seat):
            raise IllegalMove("In a class game, a move stands once the computer has seen it.")
        else:
            self.table.put(Request(what, seat, keep))

    @command
    def on_undo(self, click: Click) -> None:
        if self.game.outcome:  # Its seed may be known by now.
            raise IllegalMove("The game is over, so its moves stand.")
        if (point := self.undo_point) is None:
            raise IllegalMove("There is no move of yours to take back yet.")
        self._ask("undo", point)

    @command
    def on_rematch(self, click: Click) -> None:
        if not (self.game.outcome and self.table.is_between_friends):
            raise IllegalMove("There can be no rematch now.")
        self._ask("rematch")

    @command
    def on_answer(self, click: Click) -> None:
        seat, request = self._own_seat(), self.table.request
        if not request:
            return
        if request.seat == seat:
            self.table.put(request if click.value == "yes" else None)
        elif click.value == "yes" and not request.declined:
            self.table.grant(request)
        else:
            self.table.put(replace(request, declined=True))

    @command
    def on_download(self, click: Click) -> None:
        if not self.game.outcome:
            raise IllegalMove("A saved game shows both sides' secrets, so it waits for the end.")
        self.download(self._file_name, self.game.to_bytes())

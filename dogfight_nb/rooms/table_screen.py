"""One member's view of a table: their own seat, who is there, and asking the other player."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from dogfight_nb.common.errors import IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import el
from dogfight_nb.framework.scene import Scene
from dogfight_nb.ui.game.layout import panel
from dogfight_nb.ui.game.match import HUMAN, REMOTE
from dogfight_nb.ui.game.part import Part
from dogfight_nb.ui.game.parts.saving import file_name
from dogfight_nb.ui.game.parts.undo import undo_point
from dogfight_nb.ui.game.screen import SHARED_PARTS, GameScreen
from dogfight_nb.ui.screen import Click, Link

from .invitation import STYLE, presence
from .table import Request, Table

_ASKING = {"undo": "asks to take back their last move", "rematch": "asks for a rematch"}
_DECLINED = {"undo": "would rather play on", "rematch": "does not want a rematch"}


class Requests(Part):
    """Undo and Rematch, which in a room need the other player's agreement."""

    screen: "TableScreen"

    def tools(self, scene: Scene) -> object:
        if self.screen.seat is None:
            return None
        return tool("undo", "Undo", self.on_undo, data_hotkey="u", aria_label="Ask to undo")

    def ending_buttons(self, scene: Scene) -> object:
        if self.screen.seat is None or not self.screen.table.is_between_friends:
            return None
        again = icon("again"), "Rematch"
        return button(again, look="primary", data_ui=self.on_rematch, data_focus=True)

    def strip(self, scene: Scene) -> object:
        request = self.screen.table.request
        seat = self.screen.seat
        if not request or seat is None or (request.declined and request.seat != seat):
            return None
        other = self.game.sides[1 - seat]
        if request.seat != seat:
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

    def _ask(self, what: Literal["undo", "rematch"], keep: int = 0) -> None:
        table = self.screen.table
        seat = self.screen.own_seat()
        standing = table.request
        if standing and standing.seat != seat and standing.what == what == "rematch":
            table.grant(standing)
        elif table.is_bot(1 - seat):
            raise IllegalMove("In a class game, a move stands once the computer has seen it.")
        else:
            table.set_request(Request(what, seat, keep))

    @command
    def on_undo(self, click: Click) -> None:
        """Ask to take back this player's last move."""
        if self.game.outcome:  # Its seed may be known by now.
            raise IllegalMove("The game is over, so its moves stand.")
        self.screen.own_seat()
        self._ask("undo", undo_point(self.screen))

    @command
    def on_rematch(self, click: Click) -> None:
        """Ask for a rematch. If the other player has asked too, it begins."""
        if not (self.game.outcome and self.screen.table.is_between_friends):
            raise IllegalMove("There can be no rematch now.")
        self._ask("rematch")

    @command
    def on_answer(self, click: Click) -> None:
        """Agree to the other player's request, decline it, or withdraw one's own."""
        table = self.screen.table
        seat = self.screen.own_seat()
        if not (request := table.request):
            return
        if request.seat == seat:
            table.set_request(request if click.value == "yes" else None)
        elif click.value == "yes" and not request.declined:
            table.grant(request)
        else:
            table.set_request(replace(request, declined=True))


class FreeSeat(Part):
    """Lets a watcher sit down, when a seat is free."""

    screen: "TableScreen"

    def panel(self, scene: Scene) -> object:
        seat = self.screen.table.seat_for_taking()
        if self.screen.seat is not None or seat is None:
            return None
        take = button("Take the seat", look="primary", data_ui=self.on_take_seat, data_focus=True)
        return panel(f"Nobody flies {self.game.sides[seat]}", "", take)

    @command
    def on_take_seat(self, click: Click) -> None:
        """Sit down in the free seat."""
        self.screen.table.take_seat(self.screen.member)


class DownloadWhenOver(Part):
    """Offers the saved game only once it is over, since it holds secrets and the dice to come."""

    def more_tools(self, scene: Scene) -> object:
        return self.game.outcome and tool("download", "Save as a file", self.on_download)

    @command
    def on_download(self, click: Click) -> None:
        """Download the finished game."""
        if not self.game.outcome:
            raise IllegalMove("A saved game shows both sides' secrets, so it waits for the end.")
        self.screen.session.download(file_name(self.game), self.game.to_bytes())


# There are no hints: one would be the computer's move, and the other player would wait for it.
TABLE_PARTS: tuple[type[Part], ...] = (Requests, *SHARED_PARTS, FreeSeat, DownloadWhenOver)


class TableScreen(GameScreen):
    """A game screen for one member of a room, who is either a player or a watcher."""

    def __init__(
        self, table: Table, member: int, parts: Sequence[type[Part]] = TABLE_PARTS
    ) -> None:
        self.table = table
        self.room = table.room
        self.member = member
        self.seat = table.seat_of(member)
        table.viewers.add(member)
        players = [HUMAN if player == member else REMOTE for player in table.players]
        if self.seat is not None and table.is_bot(1 - self.seat):
            players[1 - self.seat] = "rookie"
        super().__init__(table.game, players, parts)
        self.styles = (*self.styles, STYLE)

    def links(self) -> Collection[Link]:
        return {Link.ODDS, Link.DEBRIEF} if self.game.outcome else {Link.ODDS}

    def own_seat(self) -> int:
        """Return this member's seat, or refuse the click if they have none, or have lost it."""
        is_current = self.table.game is self.game and self.table.seat_of(self.member) == self.seat
        if self.seat is None or not is_current:
            raise IllegalMove("That is for the two players to settle.")
        return self.seat

    def acting_seat(self) -> int:
        self.own_seat()
        return super().acting_seat()

    # Following the game

    def follow(self, change: str) -> None:
        """Watchers are drawn later, so that however many there are, no move waits for them."""
        if self.seat is None:
            self.room.redraw(self.member)
            return
        if change != "undo":
            self.driver.play_on()
        if self.session.top is self:
            self.session.changed()

    def appeared(self) -> None:
        super().appeared()
        self.driver.show_moments()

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
        return el("span", presence(here), "here" if here else "away", data_here=str(here).lower())

    def status(self, scene: Scene) -> str:
        game = self.game
        usual = super().status(scene)
        if self.review or game.outcome:
            return usual
        if self.seat is None:
            return f"You are watching. {usual}"
        other = game.sides[1 - self.seat]
        if self._is_here(1 - self.seat):
            return usual if scene.me else f"Waiting for {other}."
        has_joined = self.table.players[1 - self.seat] is not None
        absent = f"{other} is away." if has_joined else f"Nobody flies {other} yet."
        return f"{usual} {absent}" if scene.me else absent

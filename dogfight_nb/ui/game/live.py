"""A game on a screen: following its moves, pacing what is shown, and letting bots reply."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from dogfight_nb.common.errors import BadOption, IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.timeline import Still, Timeline
from dogfight_nb.kit.board import Board
from dogfight_nb.probability.chance import Seeded, derive_seed

from ..screen import Click, Screen
from . import dialogs
from .match import BotFailed, Match, Player

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.35, "instant": 0.0}
_MOST_STILLS = 60  # for one click; a longer story is cut to its end
_WATCHING_PAUSE = 0.25


class LiveGame(Screen):
    seating: type[Match] = Match

    def __init__(self, game: Game, players: Sequence[Player]) -> None:
        super().__init__()
        self.match = self.seating(game, players)
        self.show_odds, self.pace = True, "normal"
        self.notes: dict[str, Any] = {}
        self.dialog: dialogs.Dialog | None = None
        self.review: Game | None = None  # an earlier position being looked at
        self.paused = False
        self._said, self._to_say = 0, ""
        self._reel: list[Still] = []
        self._in_charge = False  # while the screen itself is making a run of moves
        self._intro = False
        self._clicked = False  # Moves made from code can be made again, and are not kept.

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def board(self) -> Board:
        return self.match.board

    @property
    def lock(self) -> AbstractContextManager[Any]:
        return self.game.timeline.lock

    # Following the game

    def opened(self) -> None:
        self._intro = not self.game.timeline.moves
        self.game.timeline.watch(self._on_change)
        self._play_unasked(quietly=True)

    def closed(self) -> None:
        self.game.timeline.unwatch(self._on_change)

    def start(self, game: Game, players: Sequence[Player] | None = None) -> None:
        """Put another game on the board, or other players in the seats."""
        if not isinstance(game, Game) or game.name != self.game.name:
            raise BadOption(f'This board plays "{self.game.name}". Give it a game of that name.')
        match, is_new = self.seating(game, players or self.match.players), game is not self.game
        self.closed()
        self.match, self.dialog, self.review, self.paused = match, None, None, False
        if is_new:
            self.notes, self._said, self._clicked = {}, 0, False
            self.begin_new_work()
        self.host.turn += 1
        self.opened()
        self.on_hello(Click())
        self.host.changed()

    @command
    def on_hello(self, click: Click) -> None:
        """Show the rolls and cards that came before the first decision."""
        if self._intro:
            self._intro = False
            self._reel = Timeline(self.game.timeline.record.cut(), filmed=True).stills
            self._show_reel()

    def _on_change(self, change: str) -> None:
        game, match = self.game, self.match
        self.host.turn += 1
        self.review, self.notice = None, ""
        stills = game.timeline.stills[:]
        game.timeline.stills.clear()
        self._reel += stills
        if match.looking not in game.to_act or (stills and len(game.to_act) == 2):
            match.looking = None
        if self._in_charge:
            return
        self._intro = False
        if change == "undo":
            match.looking, self.paused = None, True
        else:
            self._play_unasked()
        self.host.changed()

    def _play_unasked(self, quietly: bool = False) -> None:
        """Show what has happened, and let the computer reply, until a person is needed."""
        self._in_charge = True
        try:
            while True:
                if quietly:
                    self._reel.clear()
                # Sent before a bot thinks, so that its thinking hides behind the animation.
                self._show_reel()
                if not self.match.play_unasked():
                    break
        except BotFailed as failure:
            self.notice = str(failure)
        finally:
            self._in_charge = False

    def _show_reel(self) -> None:
        reel, self._reel = self._reel[-_MOST_STILLS:], []
        if PACES[self.pace] and self.host.top is self:
            for still in reel:
                self.host.show(partial(self._still_page, still), still.pause * PACES[self.pace])

    @property
    def actor(self) -> int | None:
        return None if self.review else self.match.actor

    @abstractmethod
    def _still_page(self, still: Still) -> Markup: ...

    def download(self, name: str, content: bytes) -> None:
        self.host.download(name, content)

    def print_page(self, page: Markup) -> None:
        self.host.print_page(page)

    def wants_tick(self) -> bool:
        idle = self.paused or self.review or self.dialog or self.notice
        return not self.match.humans and bool(self.game.to_act) and not idle

    # Controls that carry the game forward

    def act(self, action: str, click: Click) -> None:
        self._intro, self._clicked = False, True
        name, _, value = action.partition(":")
        if name == "@look":
            self.match.looking = self.match.curtain_for
            self.host.turn += 1
        elif name == "@step":
            self.on_tick(click)
        elif name == "@supply":
            self.game.supply(value)
        elif name == "@auto":
            self._run_shortcut(value)
        else:
            self.game.play(self._acting_seat(), self.board.action_from(action, click.fields, self))

    def _acting_seat(self) -> int:
        if self.actor is None:
            raise IllegalMove("There is no move for you to make now. Follow the line at the top.")
        return self.actor

    def _run_shortcut(self, name: str) -> None:
        seat, game, steps = self._acting_seat(), self.game, 0
        record = game.timeline.record
        luck = Seeded(derive_seed("shortcut", record.seed, seat, game.timeline.decisions[seat]))
        self._in_charge = True
        try:
            while game.to_act:
                if seat not in game.to_act:
                    if self.match.play_unasked():
                        continue
                    if name not in self.board.shared_shortcuts:
                        break
                    seat = 1 - seat
                elif action := self.board.shortcut(name, game.seat(seat), luck, steps):
                    if name in self.board.fast_forwards:
                        self._reel.clear()
                    game.play(seat, action)
                    steps += 1
                else:
                    break
        finally:
            self._play_unasked()

    @command
    def on_tick(self, click: Click) -> None:
        if (seat := self.match.waiting_bot) is not None:
            self.match.play_for_bot(seat)
            if not self.match.humans:
                self.host.show(self.page, _WATCHING_PAUSE * PACES[self.pace] + 0.02)

    @command
    def on_instead(self, click: Click) -> None:
        """Take back the unfinished turn, and begin it another way if the click says how."""
        seat = self._acting_seat()
        if not self.game.rules.continues_turn(self.game.legal_actions(seat)[0]):
            return
        keep = self.game.timeline.undo_point(seat)
        if click.value and keep is not None:
            self.game.after(keep).play(seat, click.value)  # Refused before anything is lost.
        looking = self.match.looking
        self.game.undo(seat)
        self.match.looking = looking
        if click.value:
            self.game.play(seat, click.value)

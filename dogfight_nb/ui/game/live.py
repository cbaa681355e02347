"""A game on a screen: following its moves, pacing what is shown, and letting bots reply."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from threading import RLock
from typing import Any

from dogfight_nb.common.errors import BadOption, IllegalMove
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.timeline import Keyframe, Timeline
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.board_commands import BoardContext
from dogfight_nb.probability.chance import Seeded, derive_seed

from ..screen import Click, Screen
from .match import BotFailed, Match, Player
from .one_seat import OneSeatContext

PACES = {"normal": 1.0, "fast": 0.35, "instant": 0.0, "slow": 1.7}
_MOST_KEYFRAMES = 60  # for one click; a longer story is cut to its end
_WATCHING_PAUSE = 0.25


@dataclass
class Dialog:
    """A sheet that is open over the game. `GameScreen.sheets` says how each is drawn."""

    name: str
    values: dict[str, Any] = field(default_factory=dict)


class LiveGame(Screen):
    """Several of these may follow one game, each for its own person."""

    seating: type[Match] = Match

    def __init__(self, game: Game, players: Sequence[Player] | None) -> None:
        super().__init__()
        self.match = self.seating(game, players)
        self.show_odds, self.pace = True, "normal"
        self.notes: dict[str, Any] = {}
        self.draft: dict[str, Any] = {}
        self.dialog: Dialog | None = None
        self.review: Game | None = None  # an earlier position being looked at
        self.paused = False
        self.is_worth_keeping = False  # Moves made from code can be made again.
        self._to_show: list[Keyframe] = []
        self._events_followed = 0
        self._decision: object = None
        self._making_moves = False
        self._opening_unseen = False

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def board(self) -> Board:
        return self.match.board

    @property
    def actor(self) -> int | None:
        return None if self.review else self.match.actor

    @property
    def shared(self) -> bool:
        return bool(self.match.remote)

    @property
    def lock(self) -> RLock:
        return self.game.lock

    # Following the game

    def opened(self) -> None:
        with self.lock:
            self._opening_unseen = not self.game.moves
            self.game.watch(self._on_change)
            self._events_followed = len(self.game.unfiltered_log)
            self._decision, self.draft = self._decision_owed(), {}
            self._play_unasked(quietly=True)

    def appeared(self) -> None:
        """Draw the curtain, and show the rolls and cards that came before the first decision."""
        self.match.looking = None  # Anyone may be at the screen by now.
        if self._opening_unseen and self.match.is_seated:
            self._opening_unseen = False
            self._to_show = Timeline(self.game.timeline.record.cut(), animated=True).keyframes
            self._show_keyframes()

    def closed(self) -> None:
        self.game.unwatch(self._on_change)

    def start(self, game: Game, players: Sequence[Player] | None = None) -> None:
        """Put another game on the board, or other players in the seats."""
        self.seat_at(game, players or self.match.players)

    def seat_at(self, game: Game, players: Sequence[Player] | None) -> None:
        """Without `players`, the screen asks who they are."""
        if not isinstance(game, Game) or game.name != self.game.name:
            raise BadOption(f'This board plays "{self.game.name}". Give it a game of that name.')
        match, is_new = self.seating(game, players), game is not self.game
        self.closed()
        self.match, self.dialog, self.review, self.paused = match, None, None, False
        if is_new:
            self.notes, self.is_worth_keeping = {}, False
            self.begin_new_work()
        self.session.turn += 1
        self.opened()
        self.appeared()
        self.session.changed()

    def _decision_owed(self) -> object:
        seat = self.match.actor
        return None if seat is None else (seat, self.game.timeline.decisions[seat])

    def _on_change(self, change: str) -> None:
        timeline, match = self.game.timeline, self.match
        keyframes = [each for each in timeline.keyframes if each.events > self._events_followed]
        self._to_show += keyframes
        self._events_followed = len(timeline.entries)
        is_new_round = keyframes and len(self.game.to_act) == 2
        if match.looking not in match.awaited or is_new_round or change == "undo":
            match.looking = None
        # Another person's move leaves a click good, if it was made for a choice that is still owed.
        before, self._decision = self._decision, self._decision_owed()
        if not (match.remote and change == "play" and before and before == self._decision):
            self.session.turn += 1
            self.review, self.notice, self.draft = None, "", {}
        if self._making_moves:
            return
        self._opening_unseen = False
        self._follow(change)

    def _follow(self, change: str) -> None:
        if change == "undo":
            self.paused = True
        else:
            self._play_unasked()
        self.session.changed()

    def _play_unasked(self, quietly: bool = False) -> None:
        """Show what has happened, and let the computer reply, until a person is needed."""
        self._making_moves = True
        try:
            while True:
                if quietly:
                    self._to_show.clear()
                # Sent before a bot thinks, so that its thinking hides behind the animation.
                self._show_keyframes()
                if not self.match.play_unasked():
                    break
        except BotFailed as failure:
            self.notice = str(failure)
        finally:
            self._making_moves = False

    def _show_keyframes(self) -> None:
        keyframes, self._to_show = self._to_show[-_MOST_KEYFRAMES:], []
        if PACES[self.pace] and self.session.top is self and self.match.is_seated:
            for each in keyframes:
                self.session.show(partial(self._page_at, each), each.pause * PACES[self.pace])

    @abstractmethod
    def _page_at(self, keyframe: Keyframe) -> Markup: ...

    def wants_tick(self) -> bool:
        idle = self.paused or self.review or self.dialog or self.notice
        return not self.match.humans and self.match.waiting_bot is not None and not idle

    # Controls that carry the game forward

    def act(self, action: str, click: Click) -> None:
        self._opening_unseen, self.is_worth_keeping = False, True
        name, _, value = action.partition(":")
        if name == "@look":
            self.match.looking = self.match.curtain_for
            self.session.turn += 1
        elif name == "@step":
            self.on_tick(click)
        elif name == "@supply":
            self._supply(value)
        elif name == "@auto":
            self._run_shortcut(value)
        else:
            seat = self._acting_seat()
            self.game.play(seat, self.board.action_from(action, click.fields, self._context()))

    def _acting_seat(self) -> int:
        if self.actor is None:
            raise IllegalMove("There is no move for you to make now. Follow the line at the top.")
        return self.actor

    def _supply(self, result: str) -> None:
        if not self.match.may_supply:
            raise IllegalMove("That is not yours to enter. Follow the line at the top.")
        self.game.supply(result or (self.game.pending and self.game.pending.outcomes[0]))

    @command
    def on_supply(self, click: Click) -> None:
        self.act(f"@supply:{click.fields.get('result') or ' '}", click)

    def _run_shortcut(self, name: str) -> None:
        seat, game, steps = self._acting_seat(), self.game, 0
        record = game.timeline.record
        luck = Seeded(derive_seed("shortcut", record.seed, seat, game.timeline.decisions[seat]))
        self._making_moves = True
        try:
            while game.to_act:
                if seat not in game.to_act:
                    if self.match.play_unasked():
                        continue
                    if name not in self.board.shared_shortcuts or self.match.remote:
                        break
                    seat = 1 - seat
                elif action := self.board.shortcut(name, game.seat(seat), luck, steps):
                    if name in self.board.unanimated_shortcuts:
                        self._to_show.clear()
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
                self.session.show(self.page, _WATCHING_PAUSE * PACES[self.pace] + 0.02)

    @command
    def on_instead(self, click: Click) -> None:
        """Take back the unfinished turn, and begin it another way if the click says how."""
        seat, timeline = self._acting_seat(), self.game.timeline
        keep = timeline.undo_point(seat)
        if keep is None or not self.game.rules.continues_turn(self.game.legal_actions(seat)[0]):
            return
        others_moved = any(mover != seat for mover, _ in timeline.moves[keep:])
        if self.match.remote and (
            others_moved or timeline.marks[keep] < len(timeline.record.results)
        ):
            raise IllegalMove("It is too late to change that. Ask to take it back with Undo.")
        if click.value:
            self.game.after(keep).play(seat, click.value)  # Refused before anything is lost.
        looking = self.match.looking
        self.game.undo(seat)
        self.match.looking = looking
        if click.value:
            self.game.play(seat, click.value)

    # The board's own commands

    def _context(self) -> BoardContext:
        return OneSeatContext(self, self.match.humans) if self.match.remote else self

    @command
    def on_board(self, click: Click) -> None:
        name, _, value = click.value.partition(":")
        self.is_worth_keeping = True
        self.board.command(name, replace(click, value=value), self._context())

    def confirm(
        self, question: str, then: Callable[[], None], *, yes: str, detail: str = ""
    ) -> None:
        self.session.confirm(question, then, yes=yes, detail=detail)

    def download(self, name: str, content: bytes) -> None:
        self.session.download(name, content)

    def print_page(self, page: Markup) -> None:
        self.session.print_page(page)

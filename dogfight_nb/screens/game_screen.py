"""The shell that every game is played in: its commands, and the pace of what is shown."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import Any

from ..drawing.markup import Markup
from ..engine.chance import Seeded, derive_seed
from ..engine.errors import BadFile, BadOption, IllegalMove
from ..engine.experiment import Experiment
from ..engine.game import Game
from ..engine.options import from_form, settings_of
from ..engine.run import Run, Still
from ..games import load_bytes, new_game
from ..games.board import Board, Scene
from . import coach_hint, dialogs, game_page
from .lab.doors import LabDoors
from .match import BotFailed, Match, Player
from .screen import Click, Keepsake

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.35, "instant": 0.0}
_MOST_STILLS = 60  # for one click; a longer story is cut to its end
_WATCHING_PAUSE = 0.25


class GameScreen(LabDoors):
    seating: type[Match] = Match

    def __init__(self, game: Game, players: Sequence[Player]) -> None:
        super().__init__()
        self.match = self.seating(game, players)
        self.styles, self.keeps = (self.board.style, coach_hint.STYLE), (game.name,)
        self.hints = coach_hint.Hints(self)
        self.show_odds, self.pace = True, "normal"
        self.notes: dict[str, Any] = {}
        self.dialog: dialogs.Dialog | None = None
        self.review: Game | None = None  # an earlier position being looked at
        self.paused = False
        self._experiments: list[Experiment] = []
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
        return self.game._lock

    # Following the game

    def opened(self) -> None:
        self._intro = not self.game._run.record.moves
        self.game._watch(self._on_change)
        self._play_unasked(quietly=True)

    def closed(self) -> None:
        self.game._watchers.remove(self._on_change)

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
        self.ui_hello(Click())
        self.host.changed()

    def ui_hello(self, click: Click) -> None:
        """Show the rolls and cards that came before the first decision."""
        if self._intro:
            self._intro = False
            self._reel = Run(self.game._run.record.cut(), filmed=True).stills
            self._show_reel()

    def _on_change(self, change: str) -> None:
        game, match = self.game, self.match
        self.host.turn += 1
        self.review, self.notice = None, ""
        stills = game._run.stills[:]
        game._run.stills.clear()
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

    # Drawing

    def scene(self) -> Scene:
        game, viewer, actor = self.review or self.game, self.match.viewer, self.actor
        me = None if actor is None else game.seat(actor)
        return Scene(game.view(viewer), game.log(viewer), me, None, self.show_odds, self.notes)

    @property
    def actor(self) -> int | None:
        return None if self.review else self.match.actor

    def page(self) -> Markup:
        scene = self.scene()
        self._experiments = scene.experiments
        return self._draw(scene)

    def _still_page(self, still: Still) -> Markup:
        viewer = None if self.match.shares_secrets else self.match.viewer
        view, events = (
            self.game._view_of(still.state, viewer),
            self.game.log(viewer)[: still.events],
        )
        return self._draw(Scene(view, events, None, events[-1], self.show_odds, self.notes))

    def _draw(self, scene: Scene) -> Markup:
        news = [event.text for event in scene.events[self._said :][-6:]]
        self._said = len(scene.events)
        self._to_say = " ".join(news if scene.event else [*news, self.status(scene)])
        self._to_say = self.hints.spoken(scene) or self._to_say
        return game_page.page(self, scene, PACES[self.pace])

    def status(self, scene: Scene) -> str:
        return game_page.status(self, scene)

    def tools(self, scene: Scene) -> Markup:
        return game_page.tools(self, scene)

    def aside(self, scene: Scene) -> Markup:
        return game_page.logbook(self, scene)

    def cover(self, scene: Scene) -> Markup | None:
        """Something that takes the tray's place: a result, a curtain, a question."""
        return game_page.cover(self, scene)

    def announcement(self) -> str:
        return self._to_say

    def snapshot(self) -> Markup:
        return self.board.snapshot(self.game, self.match.viewer)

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
            self.ui_tick(click)
        elif name == "@supply":
            self.game.supply(value)
        elif name == "@auto":
            self._run_shortcut(value)
        else:
            self.game.play(self._acting_seat(), self.board.action_from(action, click.fields, self))

    def _acting_seat(self) -> int:
        if self.actor is None:
            raise IllegalMove(f"There is no move for you to make now. {self.status(self.scene())}")
        return self.actor

    def _run_shortcut(self, name: str) -> None:
        seat, game, steps = self._acting_seat(), self.game, 0
        record = game._run.record
        luck = Seeded(derive_seed("shortcut", record.seed, seat, game._decisions[seat]))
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

    def ui_tick(self, click: Click) -> None:
        if (seat := self.match.waiting_bot) is not None:
            self.match.play_for_bot(seat)
            if not self.match.humans:
                self.host.show(self.page, _WATCHING_PAUSE * PACES[self.pace] + 0.02)

    def ui_instead(self, click: Click) -> None:
        """Take back the unfinished turn, and begin it another way if the click says how."""
        seat = self._acting_seat()
        if not self.game._rules.continues_turn(self.game.legal_actions(seat)[0]):
            return
        keep = self.game._undo_point(seat)
        if click.value and keep is not None:
            self.game._after(keep).play(seat, click.value)  # Refused before anything is lost.
        looking = self.match.looking
        self.game.undo(seat)
        self.match.looking = looking
        if click.value:
            self.game.play(seat, click.value)

    # Going back

    @property
    def undo_point(self) -> int | None:
        """How many moves the Undo button would keep."""
        moves, humans = self.game._run.record.moves, self.match.humans
        if not moves:
            return None
        point = self.game._undo_point(humans[0] if len(humans) == 1 else moves[-1][0])
        # A move that nobody was asked about would only be made again, so go past it.
        while point and humans:
            before, seat = self.game._after(point), moves[point][0]
            if not self.board.unasked(before.seat(seat)):
                break
            point = before._undo_point(seat if len(humans) == 1 else moves[point - 1][0])
        return point

    def ui_undo(self, click: Click) -> None:
        point, run = self.undo_point, self.game._run
        if point is None:
            raise IllegalMove("There is no move of yours to take back yet.")
        if len(self.match.humans) == 2 and run.marks[point] < len(run.record.results):
            self.dialog = dialogs.Dialog("undo")
        else:
            self.game._take_back(point, run.marks[point])

    def ui_agree(self, click: Click) -> None:
        if not self.dialog or self.dialog.name != "undo":
            return
        self.dialog.values[click.value] = True
        if self.dialog.values.keys() >= {"0", "1"}:
            self.dialog = None
            if (point := self.undo_point) is not None:
                self.game._take_back(point, self.game._run.marks[point])

    def ui_supply(self, click: Click) -> None:
        self.game.supply(click.fields.get("result", ""))

    def ui_retract(self, click: Click) -> None:
        self.game.retract()

    def ui_review(self, click: Click) -> None:
        moves = self.game._run.record.moves
        continues = self.game._rules.continues_turn
        stops = [index for index, (_, action) in enumerate(moves) if not continues(action)]
        now = len(self.review._run.record.moves) if self.review else len(moves)
        target = {
            "first": 0,
            "back": max((stop for stop in stops if stop < now), default=0),
            "forward": min((stop for stop in stops if stop > now), default=len(moves)),
        }.get(click.value, len(moves))
        self.review = self.game._after(target) if target < len(moves) else None

    # The toolbar

    def ui_odds(self, click: Click) -> None:
        self.show_odds = not self.show_odds

    def ui_hint(self, click: Click) -> None:
        self.hints.toggle()

    def ui_coach(self, click: Click) -> None:
        from .coach_screen import CoachScreen  # It builds on this module.

        self.host.open(CoachScreen(self))

    def ui_pace(self, click: Click) -> None:
        order = ["normal", "fast", "instant", "slow"]
        self.pace = order[(order.index(self.pace) + 1) % len(order)]

    def ui_pause(self, click: Click) -> None:
        self.paused = not self.paused

    def ui_rule(self, click: Click) -> None:
        self.dialog = dialogs.Dialog("rules", {"rule": click.value})

    def ui_log(self, click: Click) -> None:
        self.dialog = dialogs.Dialog("log")

    def ui_close(self, click: Click) -> None:
        self.dialog = None

    def ui_board(self, click: Click) -> None:
        name, _, value = click.value.partition(":")
        self._clicked = True
        self.board.command(name, replace(click, value=value), self)

    def download(self, name: str, content: bytes) -> None:
        self.host.download(name, content)

    def print_page(self, page: Markup) -> None:
        self.host.print_page(page)

    # New, saved and opened games

    def ui_setup(self, click: Click) -> None:
        """Open the set-up screen, or fill it in from the preset that the click names."""
        rules, values = self.game._rules, self.game.options
        if click.value:
            values = rules.options.read(rules.presets.get(click.value, {})).as_dict()
        self.dialog = dialogs.Dialog("setup", {**click.fields, **values, "@": self.host.clicks})

    def ui_new(self, click: Click) -> None:
        options = from_form(settings_of(self.game._rules.options), click.fields)
        players = self._players_named([click.fields.get(f"@seat{seat}", "own") for seat in (0, 1)])
        chance = click.fields.get("@chance", "seeded")
        self.start(new_game(self.game.name, chance=chance, **options), players)

    def ui_rematch(self, click: Click) -> None:
        record = self.game._run.record
        again = replace(record.cut(0, 0), seed=derive_seed("rematch", record.seed), takebacks=0)
        self.start(Game(Run(again, fresh=True)))

    @property
    def _file_name(self) -> str:
        return f"{self.game.name}.dogfight.json"

    def ui_download(self, click: Click) -> None:
        self.download(self._file_name, self.game._saved())

    def keepsake(self) -> Keepsake | None:
        game, match = self.game, self.match
        if not self._clicked or (game.outcome and not self.board.kept_when_over):
            return None
        label = f"your game of {game._rules.title} at move {len(game._run.record.moves)}"
        seating = " ".join(each if isinstance(each, str) else "own" for each in match.players)
        return Keepsake(game.name, label, self._file_name, game._saved(), seating)

    def ui_restore(self, click: Click) -> None:
        self.ui_open(click, self._players_named(click.fields.get("note", "").split()))

    def _players_named(self, names: Sequence[str]) -> list[Player]:
        """A user's own bot has no name: "own" leaves a seat as it is."""
        now = self.match.players
        return [p if n == "own" else n for p, n in zip(now, [*names, "own", "own"], strict=False)]

    def ui_open(self, click: Click, players: Sequence[Player] | None = None) -> None:
        game = load_bytes(click.content)
        if game.name != self.game.name:
            raise BadFile(f"That is a game of {game._rules.title}. Open it on that game's board.")
        self.start(game, players)
        self._clicked = True

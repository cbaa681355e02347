"""The shell that every game is played in: what it draws, and its toolbar's commands."""

from collections.abc import Sequence
from dataclasses import replace

from dogfight_nb.common.errors import BadFile, IllegalMove, TooLarge
from dogfight_nb.common.options import from_form, settings_of
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.timeline import Still, Timeline
from dogfight_nb.kit.board import Scene
from dogfight_nb.kit.registry import load_bytes, new_game
from dogfight_nb.probability.chance import derive_seed
from dogfight_nb.ui.lab.game_links import LabLinks

from ..screen import Click, Keepsake
from . import dialogs
from . import hints as coach_hint
from . import page as game_page
from .live import PACES, LiveGame
from .match import HUMAN, Player


class GameScreen(LiveGame, LabLinks):
    def __init__(self, game: Game, players: Sequence[Player]) -> None:
        super().__init__(game, players)
        self.styles, self.keeps = (self.board.style, coach_hint.STYLE), (game.name,)
        self.hints = coach_hint.Hints(self)
        self._links = []

    # Drawing

    def scene(self) -> Scene:
        game, viewer, actor = self.review or self.game, self.match.viewer, self.actor
        me = None if actor is None else game.seat(actor)
        return Scene(game.view(viewer), game.log(viewer), me, None, self.show_odds, self.notes)

    def page(self) -> Markup:
        scene = self.scene()
        self._links = scene.links
        try:
            return self._draw(scene)
        except TooLarge:
            self.notice = "There is too much in the air to work out exact odds for this choice."
            return self._draw(replace(scene, show_odds=False))

    def _still_page(self, still: Still) -> Markup:
        viewer = None if self.match.shares_secrets else self.match.viewer
        view, events = (
            self.game.view_of(still.state, viewer),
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

    # Going back

    @property
    def undo_point(self) -> int | None:
        """How many moves the Undo button would keep."""
        moves, humans = self.game.timeline.moves, self.match.humans
        if not moves:
            return None
        point = self.game.timeline.undo_point(humans[0] if len(humans) == 1 else moves[-1][0])
        # A move that nobody was asked about would only be made again, so go past it.
        while point and humans:
            before, seat = self.game.after(point), moves[point][0]
            if not self.board.unasked(before.seat(seat)):
                break
            point = before.timeline.undo_point(seat if len(humans) == 1 else moves[point - 1][0])
        return point

    @command
    def on_undo(self, click: Click) -> None:
        point, run = self.undo_point, self.game.timeline
        if point is None:
            raise IllegalMove("There is no move of yours to take back yet.")
        if len(self.match.humans) == 2 and run.marks[point] < len(run.record.results):
            self.dialog = dialogs.Dialog("undo")
        else:
            self.game.timeline.take_back(point)

    @command
    def on_agree(self, click: Click) -> None:
        if not self.dialog or self.dialog.name != "undo":
            return
        self.dialog.values[click.value] = True
        if self.dialog.values.keys() >= {"0", "1"}:
            self.dialog = None
            if (point := self.undo_point) is not None:
                self.game.timeline.take_back(point)

    @command
    def on_supply(self, click: Click) -> None:
        self.game.supply(click.fields.get("result", ""))

    @command
    def on_retract(self, click: Click) -> None:
        self.game.retract()

    @command
    def on_review(self, click: Click) -> None:
        moves = self.game.timeline.moves
        continues = self.game.rules.continues_turn
        stops = [index for index, (_, action) in enumerate(moves) if not continues(action)]
        now = len(self.review.timeline.moves) if self.review else len(moves)
        target = {
            "first": 0,
            "back": max((stop for stop in stops if stop < now), default=0),
            "forward": min((stop for stop in stops if stop > now), default=len(moves)),
        }.get(click.value, len(moves))
        self.review = self.game.after(target) if target < len(moves) else None

    # The toolbar

    @command
    def on_odds(self, click: Click) -> None:
        self.show_odds = not self.show_odds

    @command
    def on_hint(self, click: Click) -> None:
        self.hints.toggle()

    @command
    def on_coach(self, click: Click) -> None:
        from ..debrief.screen import CoachScreen  # It builds on this module.

        self.host.open(CoachScreen(self))

    @command
    def on_pace(self, click: Click) -> None:
        order = ["normal", "fast", "instant", "slow"]
        self.pace = order[(order.index(self.pace) + 1) % len(order)]

    @command
    def on_pause(self, click: Click) -> None:
        self.paused = not self.paused

    @command
    def on_rule(self, click: Click) -> None:
        self.dialog = dialogs.Dialog("rules", {"rule": click.value})

    @command
    def on_log(self, click: Click) -> None:
        self.dialog = dialogs.Dialog("log")

    @command
    def on_close(self, click: Click) -> None:
        self.dialog = None

    @command
    def on_board(self, click: Click) -> None:
        name, _, value = click.value.partition(":")
        self._clicked = True
        self.board.command(name, replace(click, value=value), self)

    # New, saved and opened games

    @command
    def on_setup(self, click: Click) -> None:
        """Open the set-up screen, or fill it in from the preset that the click names."""
        rules, values = self.game.rules, self.game.options
        if click.value:
            values = rules.options.read(rules.presets.get(click.value, {})).as_dict()
        self.dialog = dialogs.Dialog("setup", {**click.fields, **values, "@": self.host.clicks})

    @command
    def on_new(self, click: Click) -> None:
        options = from_form(settings_of(self.game.rules.options), click.fields)
        players = self._players_named([click.fields.get(f"@seat{seat}", "own") for seat in (0, 1)])
        chance = click.fields.get("@chance", "seeded")
        self.start(new_game(self.game.name, chance=chance, **options), players)

    @command
    def on_rematch(self, click: Click) -> None:
        record = self.game.timeline.record
        again = replace(record.cut(0, 0), seed=derive_seed("rematch", record.seed), takebacks=0)
        self.start(Game(Timeline(again, fresh=True)))

    @property
    def _file_name(self) -> str:
        return f"{self.game.name}.dogfight.json"

    @command
    def on_download(self, click: Click) -> None:
        self.download(self._file_name, self.game.to_bytes())

    def keepsake(self) -> Keepsake | None:
        game, match = self.game, self.match
        if not self._clicked or (game.outcome and not self.board.kept_when_over):
            return None
        label = f"your game of {game.rules.title} at move {len(game.timeline.moves)}"
        seating = " ".join(each if isinstance(each, str) else "own" for each in match.players)
        return Keepsake(game.name, label, self._file_name, game.to_bytes(), seating)

    @command
    def on_restore(self, click: Click) -> None:
        self.on_open(click, self._players_named(click.fields.get("note", "").split()))

    def _players_named(self, names: Sequence[str]) -> list[Player]:
        """A user's own bot has no name: "own" leaves a seat as it is."""
        now = self.match.players
        return [p if n == "own" else n for p, n in zip(now, [*names, "own", "own"], strict=False)]

    @command
    def on_open(self, click: Click, players: Sequence[Player] | None = None) -> None:
        game = load_bytes(click.content)
        if game.name != self.game.name:
            raise BadFile(f"That is a game of {game.rules.title}. Open it on that game's board.")
        if not players and self.board.needs_people(game):
            players = (HUMAN, HUMAN)
        self.start(game, players)
        self._clicked = True

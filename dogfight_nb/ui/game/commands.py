"""What the buttons round a game do: undo, looking back, settings, and new and saved games."""

from collections.abc import Sequence
from dataclasses import replace

from dogfight_nb.common.errors import BadFile, BadOption, IllegalMove
from dogfight_nb.common.options import from_form, settings_of
from dogfight_nb.drawing.commands import command
from dogfight_nb.engine.game import Game
from dogfight_nb.engine.timeline import Timeline
from dogfight_nb.framework.registry import game_from_bytes, new_game
from dogfight_nb.probability.chance import derive_seed

from ..saved_work import Autosave
from ..screen import Click
from .hints import Hints
from .live import PACES, Dialog, LiveGame
from .match import Player, players_named
from .secrecy import start_of_shown_round


class GameCommands(LiveGame):
    def __init__(self, game: Game, players: Sequence[Player] | None) -> None:
        super().__init__(game, players)
        self.hints = Hints(self)
        self.offers_to_resume = not self._has_begun
        self.keeps = () if self.match.remote else (game.name, f"{game.name}.*")

    def describe(self, seat: int) -> str:
        """Beside a side's name."""
        return self.match.describe(seat)

    @property
    def _has_begun(self) -> bool:
        return any(seat in self.match.humans for seat, _ in self.game.moves)

    # Going back

    @property
    def undo_point(self) -> int | None:
        """How many moves the Undo button would keep."""
        moves, humans = self.game.moves, self.match.humans
        if not moves:
            return None
        point = self.game.undo_point(humans[0] if len(humans) == 1 else moves[-1][0])
        # A move that nobody was asked about would only be made again, so go past it.
        while point and humans:
            before, seat = self.game.after(point), moves[point][0]
            if not self.board.forced_action(before.seat(seat)):
                break
            point = before.undo_point(seat if len(humans) == 1 else moves[point - 1][0])
        if point and not self.match.bots:
            start = start_of_shown_round(self.game, point)
            return point if start is None else start
        return point

    @command
    def on_undo(self, click: Click) -> None:
        point, timeline = self.undo_point, self.game.timeline
        if point is None:
            raise IllegalMove("There is no move of yours to take back yet.")
        both_moved = len({seat for seat, _ in timeline.moves[point:]}) == 2
        dice_seen = timeline.marks[point] < len(timeline.record.results)
        if len(self.match.humans) == 2 and (
            dice_seen or (both_moved and self.match.shares_secrets)
        ):
            self.dialog = Dialog("undo")
        else:
            timeline.take_back(point)

    @command
    def on_agree(self, click: Click) -> None:
        if not self.dialog or self.dialog.name != "undo":
            return
        self.dialog.values[click.value] = True
        if self.dialog.values.keys() >= {"0", "1"}:
            self.dialog = None
            if (point := self.undo_point) is not None:
                self.game.rewind(point)

    @command
    def on_retract(self, click: Click) -> None:
        self.game.retract()

    @command
    def on_review(self, click: Click) -> None:
        moves = self.game.moves
        continues = self.game.rules.continues_turn
        stops = [index for index, (_, action) in enumerate(moves) if not continues(action)]
        now = len(self.review.moves) if self.review else len(moves)
        target = {
            "first": 0,
            "back": max((stop for stop in stops if stop < now), default=0),
            "forward": min((stop for stop in stops if stop > now), default=len(moves)),
        }.get(click.value, len(moves))
        self.review = self.game.after(target) if target < len(moves) else None

    # Settings and sheets

    @command
    def on_odds(self, click: Click) -> None:
        self.show_odds = not self.show_odds

    @command
    def on_hint(self, click: Click) -> None:
        self.hints.toggle()

    @command
    def on_pace(self, click: Click) -> None:
        order = list(PACES)
        self.pace = order[(order.index(self.pace) + 1) % len(order)]

    @command
    def on_pause(self, click: Click) -> None:
        self.paused = not self.paused

    @command
    def on_rule(self, click: Click) -> None:
        self.dialog = Dialog("rules", {"rule": click.value})

    @command
    def on_log(self, click: Click) -> None:
        self.dialog = Dialog("log")

    @command
    def on_close(self, click: Click) -> None:
        self.dialog = None

    # Other games and other players

    @command
    def on_setup(self, click: Click) -> None:
        """Open the set-up sheet, or fill it in from the preset that the click names."""
        rules, values = self.game.rules, self.game.options
        if click.value:
            values = rules.options.read(rules.presets.get(click.value, {})).as_dict()
        self.dialog = Dialog("setup", {**click.fields, **values, "@": self.session.clicks})

    def _players_chosen(self, click: Click) -> list[Player]:
        present = self.game.players or ("", "")
        names = [click.fields.get(f"@seat{seat}", present[seat]) for seat in (0, 1)]
        if players := players_named(names, self.match.players):
            return players
        raise BadOption("Choose who flies each side first.")

    @command
    def on_seats(self, click: Click) -> None:
        self.start(self.game, self._players_chosen(click))

    @command
    def on_new(self, click: Click) -> None:
        options = from_form(settings_of(self.game.rules.options), click.fields)
        game = new_game(self.game.name, chance=click.fields.get("@chance", "seeded"), **options)
        self._move_on_to(game, self._players_chosen(click))

    @command
    def on_rematch(self, click: Click) -> None:
        record = self.game.timeline.record
        again = replace(record.cut(0, 0), seed=derive_seed("rematch", record.seed), takebacks=0)
        self._move_on_to(Game(Timeline(again, fresh=True)), self.match.players)

    def restore(self, content: bytes) -> None:
        game = game_from_bytes(content)
        if game.name != self.game.name:
            raise BadFile(
                f"That is a game of {game.rules.title}. Open it on the menu, or on its own board."
            )
        self._move_on_to(game, players_named(game.players, self.match.players))
        self.is_worth_keeping = True

    def _move_on_to(self, game: Game, players: Sequence[Player] | None) -> None:
        """The game that is left goes on the shelf, even if code made its moves."""
        self.is_worth_keeping |= self._has_begun
        self.session.keep()
        self.seat_at(game, players)

    # Keeping it

    @property
    def _file_name(self) -> str:
        return f"{self.game.name}.dogfight.json"

    @command
    def on_download(self, click: Click) -> None:
        self.download(self._file_name, self.game.to_bytes())

    def autosave(self) -> Autosave | None:
        game = self.game
        if not self.is_worth_keeping or (self.match.remote and not game.outcome):
            return None  # A copy holds both sides' secrets, and the dice to come.
        title, detail = self.board.save_label(game.view()) or self._shelf_words()
        return Autosave(
            game.name, title, detail, self._file_name, game.to_bytes(), "", not game.outcome
        )

    def _shelf_words(self) -> tuple[str, str]:
        game, match = self.game, self.match
        progress = self.result_words() if game.outcome else f"Move {len(game.moves)}"
        if not match.is_seated:
            return game.rules.title, progress
        players = "two bots" if match.bots else "two people"
        if len(match.bots) == 1:
            players = f"against {match.describe(match.bots[0])}"
        return game.rules.title, f"{progress} · {players}"

    def result_words(self) -> str:
        winner = self.game.outcome.winner if self.game.outcome else None
        if winner is None:
            return "A draw"
        return "You win!" if self.match.humans == (winner,) else f"{self.game.sides[winner]} wins"

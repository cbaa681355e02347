"""Running a campaign from code."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, cast

from dogfight_nb import BadFile, BadOption, Game, IllegalMove, bot, new_game
from dogfight_nb.kit import Bot, derive_seed, quoted
from dogfight_nb.kit.files import game_from_bytes, read_bytes, write_whole

from .board import briefing
from .club import roster_file
from .club.autosave import Autosave
from .rules import host, moves
from .rules.state import FIGHTING, War
from .rules.view import CampaignView, PilotView, PlayerView, RecordView

File = str | PathLike[str]
Report = Mapping[str, Mapping[str, Any]]


class Campaign:
    """The host's side of a game of "korea". Each change is a move, which can be undone."""

    def __init__(self, game: Game | None = None, **options: Any) -> None:
        if game is None:
            game = new_game("korea", **options)
        elif options or not isinstance(game, Game) or game.name != "korea":
            raise BadOption('Give either a game from new_game("korea"), or options for a new one.')
        self.game = game

    @classmethod
    def open(cls, path: File, **options: Any) -> "Campaign":
        """The campaign kept in a file, which is saved again after every change.

        If there is no such file, an open campaign is begun with `options`.
        """
        if not isinstance(path, str | PathLike):
            raise BadFile(f'{quoted(path)} is not a file name. Give one like "club.json".')
        file = Path(path).expanduser().absolute()
        game = cls(**{"missions": 0, **options}).game
        if file.exists():
            game = game_from_bytes(content := read_bytes(file))
        else:
            write_whole(file, content := game.to_bytes())
        if game.name != "korea":
            raise BadFile(
                f"{file.name} holds a game of {game.rules.title}, not a Korean campaign. "
                "Open it with df.load(), or give another file."
            )
        game.watch(Autosave(game, file, content))
        return cls(game)

    def __repr__(self) -> str:
        return f"Campaign({self.game!r})"

    @property
    def _war(self) -> War:
        return cast(War, self.game.state)

    @property
    def _view(self) -> CampaignView:
        return cast(CampaignView, self.game.view())

    @property
    def players(self) -> list[PlayerView]:
        return self._view["players"]

    @property
    def pilots(self) -> list[PilotView]:
        return self._view["pilots"]

    @property
    def missions(self) -> list[RecordView]:
        """The record of every finished mission."""
        return self._view["missions"]

    @property
    def house(self) -> dict[str, int]:
        return self._view["house"]

    @property
    def points(self) -> list[float]:
        """Victory points, by seat."""
        return self._view["points"]

    @property
    def conflicts(self) -> list[str]:
        """What corrections have made impossible."""
        return self._view["conflicts"]

    def add_player(self, name: str, kind: str = "campaign") -> None:
        """`kind` is "campaign" or "guest"."""
        host.play(self.game, moves.EditPlayer({"name": name, "kind": kind}))

    def edit_player(self, player: str, /, **changes: Any) -> None:
        """Change `name` or `kind`."""
        host.play(self.game, moves.EditPlayer({**changes, "was": player}))

    def remove_player(self, name: str) -> None:
        host.play(self.game, moves.Remove({"player": name}))

    def add_pilot(self, name: str, player: str, aircraft: str, **record: Any) -> None:
        """`record` may give `experience`, `kills` and `status`."""
        host.play(
            self.game,
            moves.EditPilot({**record, "name": name, "player": player, "aircraft": aircraft}),
        )

    def edit_pilot(self, pilot: str, /, **changes: Any) -> None:
        """Change `name`, `player`, `aircraft`, `experience`, `kills` or `status`."""
        host.play(self.game, moves.EditPilot({**changes, "was": pilot}))

    def remove_pilot(self, name: str) -> None:
        host.play(self.game, moves.Remove({"pilot": name}))

    def set_aircraft(self, name: str, **figures: Any) -> None:
        """Add or change a type: `seat`, `role`, `jet`, `engines`, `mph` and `ceiling`."""
        host.play(self.game, moves.EditAircraft({**figures, "name": name}))

    def set_house(self, **values: int) -> None:
        host.play(self.game, moves.EditHouse(values))

    def set_length(self, missions: int) -> None:
        """The number of missions in all, or 0 for an open campaign."""
        host.play(self.game, moves.EditLength(missions))

    def export_roster(self, path: File) -> None:
        write_whole(path, roster_file.write(self._view))

    def import_roster(self, path: File, encoding: str | None = None) -> None:
        """Replace the roster with a CSV, zipped CSV or .xlsx file's.

        The last line of `game.log()` then says what was read, ignored and changed.
        """
        roster_file.bring_in(self.game, read_bytes(path), encoding)

    def muster(self, flights: Iterable[Mapping[str, Any]], kind: str = "") -> None:
        """Begin a mission. A flight has `player` and `aircraft`, and may have `nation`,
        `bombs` and, if it carries bombs, `planes`. `kind="sweep"` leaves the bombs behind.
        """
        host.play(self.game, moves.Muster({"flights": flights, "kind": kind}))

    def set_up(self) -> None:
        """Make every choice that is left before the briefing, as a veteran would."""
        self._play_while("veteran", "veteran", lambda: self._war.step not in FIGHTING)

    def fly(self, un: str | Bot = "veteran", communist: str | Bot = "veteran") -> None:
        """Hand the next mission, or the rest of this one, to the computer."""
        flown = len(self._war.ledger)
        self._play_while(un, communist, lambda: len(self._war.ledger) == flown)

    def _play_while(self, un: str | Bot, communist: str | Bot, goes_on: Callable[[], bool]) -> None:
        game = self.game
        if game.outcome:
            raise IllegalMove(f"{game.outcome.reason} Use set_length() to fly more missions.")
        seed = derive_seed("campaign", game.seed)
        bots = [each if callable(each) else bot(each, seed) for each in (un, communist)]
        while game.to_act and goes_on():
            seat = game.to_act[0]
            game.play(seat, bots[seat](game.seat(seat)))

    def enter_result(self, planes: Report) -> None:
        """Such as `{"Falcon": {"kills": 1}, "C3": {"condition": "destroyed"}}`."""
        host.play(self.game, moves.Result(planes))

    def correct(self, mission: int, planes: Report) -> None:
        """Change part of an earlier result. What is left out stays as it was."""
        host.play(self.game, moves.Correct({"mission": mission, "planes": planes}))

    def accept_conflicts(self, mission: int) -> None:
        """Let a mission stand as it was flown."""
        host.play(self.game, moves.Accept(mission))

    def call_off(self) -> None:
        """Drop the mission in hand, with no result."""
        host.play(self.game, moves.CallOff())

    def save_briefing(self, path: File) -> None:
        """Write the one-page briefing as HTML."""
        write_whole(path, briefing.page(self.game.view()).encode())

"""Running a campaign from code."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, cast

from dogfight_nb.common.errors import BadFile, BadOption, IllegalMove, quoted
from dogfight_nb.common.files import read_bytes, write_whole
from dogfight_nb.engine.game import Game
from dogfight_nb.kit.bots import Bot, bot
from dogfight_nb.kit.registry import load, new_game
from dogfight_nb.probability.chance import derive_seed

from .club import roster_file as roster_sheet
from .rules import host
from .rules.state import War

File = str | PathLike[str]
Report = Mapping[str, Mapping[str, Any]]
FIGHTING = ("briefing", "plot", "move")


class _Keeper:
    """Saves a campaign after each change, but never over somebody else's later work."""

    def __init__(self, campaign: "Campaign", file: Path) -> None:
        self._campaign, self._file = campaign, file
        self._mark = self._on_disk()

    def _on_disk(self) -> tuple[int, int] | None:
        try:
            status = self._file.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    def __call__(self, change: str) -> None:
        mission = self._campaign._war.mission
        if change == "play" and mission and 0 < len(mission.waiting) < len(mission.sections):
            return  # Once a turn is enough for a dogfight.
        try:
            if self._on_disk() not in (self._mark, None):
                raise BadFile(
                    f"{self._file.name} has been changed since it was opened here. "
                    "Open it again, or save this game under another name."
                )
            self._campaign.game.save(self._file)
        except BadFile as error:
            raise BadFile(f"The move is made, but the file is not saved. {error}") from error
        self._mark = self._on_disk()


class Campaign:
    """The host's desk for a game of "korea". Each change is a move, which can be undone."""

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
        campaign = cls(**{"missions": 0, **options})
        if file.exists():
            campaign = cls(load(file))
        else:
            campaign.game.save(file)

        campaign.game.timeline.watch(_Keeper(campaign, file))
        return campaign

    def __repr__(self) -> str:
        return f"Campaign({self.game!r})"

    @property
    def _war(self) -> War:
        return cast(War, self.game.timeline.state)

    def _part(self, key: str) -> Any:
        return self.game.view()[key]

    @property
    def players(self) -> list[dict[str, Any]]:
        return list(self._part("players"))

    @property
    def pilots(self) -> list[dict[str, Any]]:
        return list(self._part("pilots"))

    @property
    def missions(self) -> list[dict[str, Any]]:
        """The record of every finished mission."""
        return list(self._part("missions"))

    @property
    def house(self) -> dict[str, int]:
        return dict(self._part("house"))

    @property
    def points(self) -> list[float]:
        """Victory points, by seat."""
        return list(self._part("points"))

    @property
    def conflicts(self) -> list[str]:
        """What corrections have made impossible."""
        return list(self._part("conflicts"))

    def _do(self, verb: str, data: object) -> None:
        host.play(self.game, host.spell(verb, data))

    def add_player(self, name: str, kind: str = "campaign") -> None:
        """`kind` is "campaign" or "guest"."""
        self._do("player", {"name": name, "kind": kind})

    def edit_player(self, player: str, /, **changes: Any) -> None:
        """Change `name` or `kind`."""
        self._do("player", {**changes, "was": player})

    def remove_player(self, name: str) -> None:
        self._do("remove", {"player": name})

    def add_pilot(self, name: str, player: str, aircraft: str, **record: Any) -> None:
        """`record` may give `experience`, `kills` and `status`."""
        self._do("pilot", {**record, "name": name, "player": player, "aircraft": aircraft})

    def edit_pilot(self, pilot: str, /, **changes: Any) -> None:
        """Change `name`, `player`, `aircraft`, `experience`, `kills` or `status`."""
        self._do("pilot", {**changes, "was": pilot})

    def remove_pilot(self, name: str) -> None:
        self._do("remove", {"pilot": name})

    def set_aircraft(self, name: str, **figures: Any) -> None:
        """Add or change a type: `seat`, `role`, `jet`, `engines`, `mph` and `ceiling`."""
        self._do("aircraft", {**figures, "name": name})

    def set_house(self, **values: int) -> None:
        self._do("house", values)

    def set_length(self, missions: int) -> None:
        """The number of missions in all, or 0 for an open campaign."""
        self._do("length", missions)

    def export_roster(self, path: File) -> None:
        write_whole(path, roster_sheet.write(self.game.view()))

    def import_roster(self, path: File, encoding: str | None = None) -> None:
        """Replace the roster with a CSV file's."""
        roster_sheet.bring_in(self.game, read_bytes(path), encoding)

    def muster(self, flights: Iterable[Mapping[str, Any]], kind: str = "") -> None:
        """Begin a mission. A flight has `player` and `aircraft`, and may have `nation`,
        `bombs` and, if it carries bombs, `planes`. `kind="sweep"` leaves the bombs behind.
        """
        self._do("muster", {"flights": flights, "kind": kind})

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
        seed = derive_seed("campaign", game.timeline.record.seed)
        bots = [each if callable(each) else bot(each, seed) for each in (un, communist)]
        while game.to_act and goes_on():
            seat = game.to_act[0]
            game.play(seat, bots[seat](game.seat(seat)))

    def enter_result(self, planes: Report) -> None:
        """Such as `{"Falcon": {"kills": 1}, "C3": {"condition": "destroyed"}}`."""
        self._do("result", planes)

    def correct(self, mission: int, planes: Report) -> None:
        """Change part of an earlier result. What is left out stays as it was."""
        self._do("correct", {"mission": mission, "planes": planes})

    def call_off(self) -> None:
        """Drop the mission in hand, with no result."""
        host.play(self.game, "scrub")

    def save_briefing(self, path: File) -> None:
        """Write the one-page briefing as HTML."""
        from .board.briefing import page

        write_whole(path, page(self.game.view()).encode())

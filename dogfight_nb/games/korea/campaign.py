"""Running a campaign from code."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, cast

from dogfight_nb import BadOption, Game, IllegalMove, bot, new_game
from dogfight_nb.kit import Bot, derive_seed
from dogfight_nb.kit.files import read_bytes, write_whole

from .board import briefing
from .club import roster_file
from .club.autosave import ClubFile
from .rules import host, moves
from .rules.state import FIGHTING, War
from .rules.view import CampaignView, PilotView, PlayerView, RecordView

FileName = str | PathLike[str]
PlaneResults = Mapping[str, Mapping[str, int | str]]


class Campaign:
    """The host's side of a Korean campaign: its roster, its missions and their results.

    Each change is a move of `game`, so it can be undone, and a refused one changes nothing.

    Args:
        game: A game from `new_game("korea")` or `load`. By default a new one is begun.
        options: The options of that new game: `missions`, `roster`, `seed` and `chance`.

    Attributes:
        game: The game, for `df.Korea(game=...)`, `save` and `undo`.

    Examples:
        >>> club = df.Campaign(missions=0, seed=7)
        >>> club.set_up()
        >>> club.enter_result({"Falcon": {"kills": 1}, "Sokol": {"condition": "destroyed"}})
        >>> club.points
        [0.0, -4.0]
    """

    def __init__(self, game: Game | None = None, **options: Any) -> None:
        if game is None:
            game = new_game("korea", **options)
        elif options or not isinstance(game, Game) or game.name != "korea":
            raise BadOption('Give either a game from new_game("korea"), or options for a new one.')
        self.game = game

    @classmethod
    def open(cls, path: FileName, **options: Any) -> "Campaign":
        """Open the campaign in a file, and save it there again after every change.

        Args:
            path: The file. If it does not exist, a campaign with no last mission is begun in it.
            options: The options of that new campaign. An existing one keeps its own.

        Returns:
            The campaign.

        Examples:
            >>> df.Campaign.open("club.json").add_player("Gold")
            >>> df.Campaign.open("club.json").players[-1]["name"]
            'Gold'
        """
        return cls(ClubFile(path, **options).game)

    def __repr__(self) -> str:
        return f"Campaign({self.game!r})"

    @property
    def _war(self) -> War:
        return cast(War, self.game.state)

    @property
    def _view(self) -> CampaignView:
        return cast(CampaignView, self.game.view())

    # How the campaign stands

    @property
    def players(self) -> list[PlayerView]:
        """Each player's `name` and `kind`."""
        return self._view["players"]

    @property
    def pilots(self) -> list[PilotView]:
        """Each named pilot's `name`, `player`, `aircraft`, `experience`, `kills` and `status`."""
        return self._view["pilots"]

    @property
    def missions(self) -> list[RecordView]:
        """The record of every finished mission, with its `points` and its `planes`."""
        return self._view["missions"]

    @property
    def house(self) -> dict[str, int]:
        """The house values, by the names that `set_house` takes."""
        return self._view["house"]

    @property
    def points(self) -> list[float]:
        """The victory points of the United Nations, and then of the Communists."""
        return self._view["points"]

    @property
    def conflicts(self) -> list[str]:
        """A sentence for each thing in a mission that a later correction has made impossible."""
        return self._view["conflicts"]

    # The roster and the house values

    def add_player(self, name: str, kind: str = "campaign") -> None:
        """Add a player.

        Args:
            name: The player's name, of at most 40 characters.
            kind: "campaign" for a player with named pilots, or "guest" for one who borrows planes.
        """
        host.play(self.game, moves.EditPlayer({"name": name, "kind": kind}))

    def edit_player(self, player: str, /, **changes: str) -> None:
        """Change a player.

        Args:
            player: The player's name now.
            changes: A new `name` or `kind`.
        """
        host.play(self.game, moves.EditPlayer({**changes, "was": player}))

    def remove_player(self, name: str) -> None:
        """Remove a player and their pilots, none of whom may have flown.

        Args:
            name: The player's name.
        """
        host.play(self.game, moves.Remove({"player": name}))

    def add_pilot(self, name: str, player: str, aircraft: str, **record: int | str) -> None:
        """Add a named pilot. A player has at most four who are active.

        Args:
            name: The pilot's name.
            player: The campaign player whom he flies for.
            aircraft: His type of fighter, such as "F-86" or "MiG-15".
            record: His `experience` (6 by default), `kills` and `status`.

        Examples:
            >>> club = df.Campaign()
            >>> club.add_pilot("Tern", "Blue", "F-84", experience=12)
            >>> club.pilots[-1]["level"]
            'Veteran'
        """
        entry = {**record, "name": name, "player": player, "aircraft": aircraft}
        host.play(self.game, moves.EditPilot(entry))

    def edit_pilot(self, pilot: str, /, **changes: int | str) -> None:
        """Change a named pilot.

        Args:
            pilot: The pilot's name now.
            changes: A new `name`, `player`, `aircraft`, `experience`, `kills` or `status`.
        """
        host.play(self.game, moves.EditPilot({**changes, "was": pilot}))

    def remove_pilot(self, name: str) -> None:
        """Remove a pilot who has never flown. For one who has, set `status="Retired"`.

        Args:
            name: The pilot's name.
        """
        host.play(self.game, moves.Remove({"pilot": name}))

    def set_aircraft(self, name: str, **figures: int | str | bool) -> None:
        """Add a type of aircraft, or change the figures of one.

        Args:
            name: The type's name.
            figures: Its `seat`, `role`, `jet`, `engines`, `mph` and `ceiling`. A new type needs
                them all.
        """
        host.play(self.game, moves.EditAircraft({**figures, "name": name}))

    def set_house(self, **values: int) -> None:
        """Change house values. Finished missions keep the values that they were scored with.

        Args:
            values: Any of the keys of `house`, such as `crew_check=8`.
        """
        host.play(self.game, moves.EditHouse(values))

    def set_length(self, missions: int) -> None:
        """Change the length of the campaign, even after it has ended.

        Args:
            missions: The number of missions in all, or 0 for no last mission.
        """
        host.play(self.game, moves.EditLength(missions))

    def export_roster(self, path: FileName) -> None:
        """Write the roster as CSV, with a row for each pilot.

        Args:
            path: The file to write.
        """
        write_whole(path, roster_file.write(self._view))

    def import_roster(self, path: FileName, encoding: str | None = None) -> None:
        """Replace the roster with a spreadsheet's, whole or not at all.

        The last line of `game.log()` then says what was read, ignored and changed.

        Args:
            path: A CSV file, a zip that holds one, or an .xlsx workbook.
            encoding: The encoding of a CSV file. By default it is guessed.
        """
        roster_file.import_sheet(self.game, read_bytes(path), encoding)

    # Missions

    def muster(self, flights: Iterable[Mapping[str, int | str | bool]], kind: str = "") -> None:
        """Begin a mission with the players who have turned up, as **Set up a mission** does.

        Args:
            flights: Each has a `player` and an `aircraft`. A Communist flight may have a
                `nation`, and a fighter-bomber may have `bombs=True`. A flight with bombs gives
                its number of `planes`.
            kind: "sweep" leaves any bombs behind. By default the planes decide.

        Examples:
            >>> club = df.Campaign(seed=1)
            >>> club.muster([{"player": "Red", "aircraft": "MiG-15"},
            ...              {"player": "Guest", "aircraft": "B-29", "planes": 6}])
            >>> club.game.view()["mission"]["kind"]
            'bombing'
        """
        host.play(self.game, moves.Muster({"flights": flights, "kind": kind}))

    def set_up(self) -> None:
        """Make every choice that is left before the briefing, as the veteran would.

        If no mission has begun, this begins the next one of the usual round.
        """
        self._play_while("veteran", "veteran", lambda: self._war.step not in FIGHTING)

    def fly(self, un: str | Bot = "veteran", communist: str | Bot = "veteran") -> None:
        """Have the computer fly the next mission, or the rest of this one.

        Args:
            un: The United Nations' bot: a level such as "ace", or a function.
            communist: The Communists' bot.
        """
        flown = len(self._war.ledger)
        self._play_while(un, communist, lambda: len(self._war.ledger) == flown)

    def _play_while(self, un: str | Bot, communist: str | Bot, goes_on: Callable[[], bool]) -> None:
        game = self.game
        if game.outcome:
            raise IllegalMove(f"{game.outcome.reason} Use set_length() to fly more missions.")
        seed = derive_seed("campaign", game.seed)
        bots = [player if callable(player) else bot(player, seed) for player in (un, communist)]
        while game.to_act and goes_on():
            seat = game.to_act[0]
            game.play(seat, bots[seat](game.seat(seat)))

    def save_briefing(self, path: FileName) -> None:
        """Write the one-page briefing of a mission that has been set up.

        Args:
            path: The HTML file to write.
        """
        write_whole(path, briefing.page(self.game.view()).encode())

    def enter_result(self, planes: PlaneResults) -> None:
        """Record how a tabletop fight ended. Survival and bombing are rolled unless given.

        Args:
            planes: For each plane that has something to report, by its tag or its pilot's name:
                `hits`, `kills`, `condition`, `exit`, `sector`, `fate` or `bombing`.
        """
        host.play(self.game, moves.Result(planes))

    def call_off(self) -> None:
        """Drop the mission in hand, with no result."""
        host.play(self.game, moves.CallOff())

    def correct(self, mission: int, planes: PlaneResults) -> None:
        """Change part of an earlier result. It comes out as if it had been entered so at first.

        Args:
            mission: The mission's number, from 1.
            planes: What was wrong, as for `enter_result`. What is left out stays as it was.

        Examples:
            >>> club = df.Campaign(missions=0, seed=7)
            >>> club.set_up()
            >>> club.enter_result({"Falcon": {"hits": 1}})
            >>> club.correct(1, {"Falcon": {"hits": 0}})
            >>> club.pilots[0]["experience"]
            10
        """
        host.play(self.game, moves.Correct({"mission": mission, "planes": planes}))

    def accept_conflicts(self, mission: int) -> None:
        """Let a mission stand as it was flown, and take its lines out of `conflicts`.

        Args:
            mission: The mission's number, from 1.
        """
        host.play(self.game, moves.Accept(mission))

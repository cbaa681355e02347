"""The Korean air war campaign, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from dogfight_nb.kit import Chance, Experiment, Line, Log, Move, Rules

from . import (
    dogfight,
    experiments,
    flying,
    generator,
    host,
    lines,
    moves,
    muster,
    old_revisions,
    placement,
    roster,
    validation,
)
from .forecast import Forecast
from .moves import Abort, Bring, Fly, Height, Lead, Load, MoveNow, Place, Plot, Split, Start
from .state import REVISION, SIDES, KoreaOptions, Step, War
from .view import CampaignView, view_of

CROWD = 20  # With more planes than this, shots that miss are told only in the log.

_AWAITED: dict[Step, tuple[tuple[type[Move], ...], str]] = {
    "muster": ((Start,), "Start the next mission first (K6)."),
    "declare": ((Bring,), "Declare the number of planes first (K6)."),
    "command": ((Lead,), "Settle who commands the flight first (K3)."),
    "height": ((Height,), "Choose the height first (K7, K11)."),
    "load": ((Load,), "Choose the bomb load first (K7)."),
    "place": ((Place,), "Place the flight first (K7, K11)."),
    "abort": ((Abort,), "Choose the jet that goes home first (K12)."),
    "briefing": ((Fly,), "Fly the mission or enter its result (K17)."),
    "plot": ((Plot, Split), "Plot this flight's move first (K21)."),
    "move": ((MoveNow, Split), "This flight is not plotted: move it now (K21)."),
}
_REFUSALS: dict[type[Move], str] = {
    Bring: "A flight is 2 to 4 fighters or 2, 4 or 6 MiGs, with a plane for each named pilot "
    "(K3, K6).",
    Lead: "Only a pilot who ties for the most experience can lead (K3).",
    Height: "Those bands are too high for this mission or its planes (K7, K11).",
    Abort: "The jet must be one of the flight that has the trouble (K12).",
    Split: "Only a fighter's wingman in this section can break away (K21).",
    Plot: "This flight cannot turn so hard just now, or climb any higher (K22).",
    MoveNow: "This flight cannot turn so hard just now, or climb any higher (K22).",
}


class Korea(Rules[War]):
    """The campaign's rules. Each step of a mission is carried out by the module named for it."""

    name = "korea"
    title = "Korean air war"
    sides = SIDES
    notation = moves.NOTATION
    keeps_own_log = True
    revision = REVISION
    presets = MappingProxyType({"One sweep": {"missions": 1}})

    def setup(self, options: KoreaOptions) -> War:
        war = War(options=options, length=options.missions)
        if options.roster == "ready":
            war.players = roster.READY_PLAYERS
            war.pilots = roster.READY_PILOTS
        return war

    def begin(self, state: War, chance: Chance, log: Log) -> None:
        state.to_act = (0, 1)

    def actions(self, state: War, seat: int) -> Sequence[Move]:
        mission = state.mission
        if not mission:
            return (Start(),)
        match state.step:
            case "plot" | "move":
                return dogfight.actions(mission, seat, state.step == "plot")
            case "declare":
                return [Bring(size) for size in generator.sizes(mission)]
            case "command":
                return [Lead(p.tag) for p in generator.candidates(mission, mission.queue[0])]
            case "height":
                return [Height(band) for band in muster.usable_bands(mission, state.house)]
            case "load":
                return Load("half"), Load("full")
            case "place":  # Any legal spot is accepted, but there are too many to list.
                spot = placement.suggestion(mission, state.house.map, mission.queue[0])
                return (moves.placing(spot),)
            case "abort":
                return [Abort(plane.tag) for plane in mission.members(mission.queue[0])]
        return (Fly(),)

    def apply(self, state: War, seat: int, action: Move, chance: Chance, log: Log) -> None:
        match action:
            case Plot():
                dogfight.plot(state, seat, action.course, chance, log)
            case Split():
                dogfight.split(state.current, seat, action.who, log)
            case MoveNow():
                dogfight.move(state, action.course, chance, log)
            case Start() | Fly() if len(state.to_act) == 2:
                state.has_acted(seat)
                log.add(lines.READY, seat=seat)
            case Start():
                generator.begin(state, muster.usual(state), chance, log)
            case Fly():
                dogfight.start_turn(state, chance, log)
            case Place():
                generator.place(state, action.spot, chance, log)
            case Bring():
                generator.declare(state, action.planes, chance, log)
            case Lead():
                generator.give_command(state, action.tag, chance, log)
            case Height():
                generator.choose_height(state, action.band, chance, log)
            case Load():
                generator.choose_load(state, action.load, log)
            case moves.AbortRevision2():
                generator.abort(state, action.tag, log, asks_about_tie=False)
            case Abort():
                generator.abort(state, action.tag, log)
            case moves.HostMove():
                host.apply(state, action, chance, log)

    def read(self, text: str) -> Sequence[Move]:
        return (moves.read(text),)

    def migrated(self, action: str, revision: int) -> str:
        return old_revisions.migrated(action, revision)

    def validate(self, state: War, seat: int, action: str) -> None:
        move = moves.read(action)
        if isinstance(move, moves.HostMove):
            host.validate(state, move)  # The host needs no turn, even in a finished campaign.
        elif isinstance(move, moves.AbortRevision2):
            super().validate(state, seat, Abort(move.tag))
        elif seat not in state.to_act or state.step != "place" or self.objection(state, seat, move):
            super().validate(state, seat, move)

    def objection(self, state: War, seat: int, action: Move) -> str | None:
        awaited, reminder = _AWAITED[state.step]
        if not isinstance(action, awaited):
            return reminder
        if isinstance(action, Place):
            mission = state.current
            return placement.objection(mission, state.house.map, mission.queue[0], action.spot)
        return _REFUSALS[type(action)]

    def stops_for(self, state: War, line: Line) -> bool:
        return line is not lines.MISSED or len(state.current.planes) <= CROWD

    def view(self, state: War, seat: int | None) -> CampaignView:
        return view_of(state, seat)

    def stake(self, state: War, seat: int, action: Move) -> Experiment | None:
        if isinstance(action, moves.Order):
            forecast = Forecast(state, seat)
            return forecast.stake(forecast.after(action.course))
        if isinstance(action, Bring) and state.current.flights[state.current.queue[0]].aircraft.jet:
            return experiments.asked("unreliable", action.planes)
        return None

    def redeal(self, state: War, seat: int, chance: Chance) -> None:
        for plane in state.mission.planes if state.mission else ():
            if plane.plot and plane.seat != seat:
                plane.plot = chance.choose(flying.courses(state.current, plane))

    def unseal(self, state: War, seat: int) -> None:
        if state.step == "plot":
            dogfight.take_back_plots(state, seat)

    def check(self, state: War) -> None:
        validation.check(state)


RULES = Korea()

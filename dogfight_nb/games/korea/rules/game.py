"""The Korean air war campaign, as the engine sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.engine.events import Line, Log
from dogfight_nb.engine.rules import Rules, View
from dogfight_nb.probability.chance import Chance
from dogfight_nb.probability.experiment import Experiment

from . import (
    dogfight,
    experiments,
    flying,
    generator,
    host,
    lines,
    notation,
    placement,
    roster,
    view,
)
from . import muster as attendance
from . import validation as soundness
from .forecast import Outlook
from .state import SIDES, KoreaOptions, War

CROWD = 20  # With more planes than this, shots that miss are told only in the log.


class Korea(Rules[War]):
    name = "korea"
    title = "Korean air war"
    sides = SIDES
    keeps_own_log = True
    has_secrets = True
    presets = MappingProxyType({"One sweep": {"missions": 1}})

    def setup(self, options: KoreaOptions) -> War:
        war = War(options=options, length=options.missions)
        if options.roster == "ready":
            war.players, war.pilots = roster.READY_PLAYERS, roster.READY_PILOTS
        return war

    def begin(self, state: War, chance: Chance, log: Log) -> None:
        state.to_act = (0, 1)

    def actions(self, state: War, seat: int) -> Sequence[str]:
        step, mission = state.step, state.mission
        if not mission:
            return ("start",)
        match step:
            case "plot" | "move":
                return dogfight.actions(state, mission, seat)
            case "declare":
                return [f"bring {size}" for size in generator.sizes(mission)]
            case "command":
                return [f"lead {p.tag}" for p in generator.candidates(mission, mission.queue[0])]
            case "height":
                bands = attendance.usable_bands(mission, state.house)
                return [notation.HEIGHT_ACTIONS[band] for band in bands]
            case "load":
                return ("load half", "load full")
            case "place":
                return (str(placement.suggestion(mission, state.house.map, mission.queue[0])),)
            case "abort":
                return [f"abort {plane.tag}" for plane in mission.members(mission.queue[0])]
        return ("fly",)

    def apply(self, state: War, seat: int, action: str, chance: Chance, log: Log) -> None:
        verb, _, what = action.partition(" ")
        match verb:
            case "plot":
                dogfight.plot(state, state.current, seat, what, chance, log)
            case "move":
                dogfight.move(state, state.current, what, chance, log)
            case "split":
                dogfight.split(state, seat, what, log)
            case "start" | "fly" if len(state.to_act) == 2:
                state.to_act = (1 - seat,)
                log.add(lines.READY, seat=seat)
            case "start":
                generator.begin(state, attendance.usual(state), chance, log)
            case "fly":
                dogfight.start_turn(state, chance, log)
            case "bring":
                generator.declare(state, int(what), chance, log)
            case "lead":
                generator.give_command(state, what, chance, log)
            case "height":
                generator.choose_height(state, notation.HEIGHT_ACTIONS.index(action), chance, log)
            case "load":
                generator.choose_load(state, "full" if what == "full" else "half", log)
            case "place" | "enter":
                generator.place(state, generator.spot_from(action), chance, log)
            case "abort":
                generator.abort(state, what, log)
            case _:
                host.apply(state, action, chance, log)

    def read(self, text: str) -> Sequence[str]:
        return notation.read(text)

    def vet(self, state: War, seat: int, action: str) -> None:
        if action.partition(" ")[0] in host.VERBS:
            host.vet(state, action)  # The host needs no turn, and can correct a finished campaign.
        elif (
            state.step != "place" or seat not in state.to_act or self.objection(state, seat, action)
        ):
            super().vet(state, seat, action)

    def objection(self, state: War, seat: int, action: str) -> str | None:
        if action.partition(" ")[0] not in host.VERBS:
            return notation.objection(state, action)
        try:
            host.vet(state, action)
        except DogfightError as error:
            return str(error)
        return None

    def is_secret(self, action: str) -> bool:
        return action.startswith("plot ")

    def stops_for(self, state: War, line: Line) -> bool:
        return line is not lines.MISSED or len(state.current.planes) <= CROWD

    def view(self, state: War, seat: int | None) -> View:
        return view.view(state, seat)

    def stake(self, state: War, seat: int, action: str) -> Experiment | None:
        verb, _, what = action.partition(" ")
        if verb in ("plot", "move"):
            outlook = Outlook(state, seat)
            return outlook.stake(outlook.after(what))
        if verb == "bring" and state.current.flights[state.current.queue[0]].aircraft.jet:
            return experiments.asked("unreliable", int(what))
        return None

    def redeal(self, state: War, seat: int, chance: Chance) -> None:
        for plane in state.mission.planes if state.mission else ():
            if plane.plot and plane.seat != seat:
                plane.plot = chance.choose(flying.plots(state.current, plane))

    def check(self, state: War) -> None:
        soundness.check(state)


RULES = Korea()

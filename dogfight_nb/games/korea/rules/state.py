"""The position of a campaign: its roster, its ledger and the mission in hand."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated, Literal

from dogfight_nb.common.options import Number, OneOf, Options
from dogfight_nb.engine.rules import State

from .aircraft import STANDARD, Aircraft
from .house import STANDARD_HOUSE, House

SIDES = ("United Nations", "Communist")
NATIONS = ("un", "soviet", "chinese", "korean")
NEW_PILOT = 6
MOST_MISSIONS = 1000

Kind = Literal["sweep", "bombing"]
Load = Literal["", "half", "full"]
Status = Literal["Active", "KIA", "MIA", "POW", "Retired"]
Fate = Literal["", "returned", "POW", "MIA", "KIA"]
Condition = Literal["unharmed", "damaged", "destroyed"]
Exit = Literal["", "friendly", "unfriendly", "target"]
Bombing = Literal["", "missed", "hit", "hit hard"]
Check = Literal["", "passed on doubles", "passed", "failed", "failed on doubles"]
Step = Literal[
    "muster", "command", "declare", "height", "load", "place", "abort", "briefing", "plot", "move"
]


@dataclass(frozen=True)
class KoreaOptions(Options):
    missions: Annotated[int, Number("Missions (0: an open campaign)", 0, MOST_MISSIONS)] = 3
    roster: Annotated[str, OneOf("Roster at the start", ("ready", "empty"))] = "ready"


def level_of(experience: int) -> str:
    """K2."""
    if experience < 12:
        return "Green" if experience < 6 else "Skilled"
    return "Veteran" if experience < 24 else "Expert"


def skill_of(experience: int) -> str:
    """K2: an Expert flies with Ace skill."""
    level = level_of(experience)
    return "Ace" if level == "Expert" else level


@dataclass(frozen=True)
class Player:
    name: str
    kind: Literal["campaign", "guest"] = "campaign"


@dataclass(frozen=True)
class Pilot:
    number: int  # stays the same when he is renamed
    name: str
    player: str
    aircraft: str
    experience: int = NEW_PILOT
    kills: int = 0
    status: Status = "Active"
    replaces: int = 0

    @property
    def ace(self) -> bool:
        """K2: on paper only."""
        return self.kills >= 5


@dataclass
class Sortie:
    """One plane's part in a finished mission. Never changed, but freezing it would be slow."""

    tag: str
    seat: int
    flight: int
    player: str
    aircraft: str
    engines: int
    bombs: bool
    pilot: int  # 0 for a guest pilot
    name: str
    experience: int
    skill: str
    leader: bool
    aborted: bool
    hits: int = 0
    kills: int = 0
    condition: Condition = "unharmed"
    exit: Exit = ""
    sector: str = ""
    fate: Fate = ""
    bombing: Bombing = ""
    # What corrections to earlier missions have since done to this pilot (K18).
    drift: int = 0  # experience gained or lost
    doubted_by: int = 0  # the mission after which he should not have flown

    @property
    def earned(self) -> int:
        """K2: one for a mission with a hit, and one for each kill."""
        return (self.hits > 0) + self.kills

    @property
    def lost(self) -> bool:
        return self.fate not in ("", "returned")


@dataclass
class MissionRecord:
    """Never changed once it is in the ledger, which copies of a position share."""

    number: int
    kind: Kind
    load: Load
    tardy: bool
    south: int  # the seat to which the A-C-E edge was friendly
    flown: bool  # under the house dogfight
    turns: int
    house: House
    planes: tuple[Sortie, ...]
    scores: tuple[tuple[str, int, int], ...] = ()  # what for, and each side's half points
    corrected: bool = False

    @property
    def half_points(self) -> tuple[int, int]:
        un = communist = 0
        for _, one, other in self.scores:
            un, communist = un + one, communist + other
        return un, communist


@dataclass(slots=True)
class Flight:
    player: str
    aircraft: Aircraft
    nation: str
    bombs: bool = False
    size: int = 0  # 0 until it is declared
    pilots: tuple[int, ...] = ()
    leader: str = ""  # the tag of the plane in command at the start
    check: Check = ""
    spacing: int = 1
    enters: bool = False  # off the table until turn 1

    @property
    def seat(self) -> int:
        return self.aircraft.seat

    @property
    def planes_brought(self) -> int:
        """K6: until it is declared, a flight has all the planes that its player owns."""
        return self.size or self.aircraft.flight_sizes[-1]


@dataclass(slots=True)
class Plane:
    tag: str
    seat: int
    flight: int
    pilot: int
    name: str
    experience: int
    skill: str
    where: Literal["waiting", "flying", "aborted", "gone"] = "waiting"
    hex: int = 0
    facing: int = 0
    level: int = 0
    plot: str = ""  # secret until both sides have plotted
    manoeuvre: str = ""  # the last that it flew
    start: int = 0  # where a leader's last move began
    steps: tuple[int, ...] = ()  # from there to each hex that it passed
    hits: int = 0
    kills: int = 0
    condition: Condition = "unharmed"
    exit: Exit = ""
    bombing: Bombing = ""
    gone_on: int = 0  # the turn on which it left or fell

    @property
    def trail(self) -> list[int]:
        return [self.start + step for step in self.steps]


_FLIGHT_FIELDS = attrgetter(*(each.name for each in fields(Flight)))
_PLANE_FIELDS = attrgetter(*(each.name for each in fields(Plane)))


def twin(plane: Plane) -> Plane:
    return Plane(*_PLANE_FIELDS(plane))


@dataclass(slots=True)
class Mission:
    kind: Kind
    flights: list[Flight]
    first: int = 0  # the seat that raids, or that got the jump
    planes: list[Plane] = field(default_factory=list)
    # The planes that fly together, leader first. Until the fight, one for each flight.
    sections: list[tuple[int, ...]] = field(default_factory=list)
    queue: list[int] = field(default_factory=list)  # flights that owe this step's decision
    band: int = -1  # the lower of the two
    load: Load = ""
    tardy: bool = False
    edges: dict[str, int] = field(default_factory=dict)  # the seat to which each is friendly
    turn: int = 0
    waiting: list[int] = field(default_factory=list)  # sections that still owe a plot or move

    def copy(self) -> "Mission":
        return Mission(
            self.kind,
            [Flight(*_FLIGHT_FIELDS(flight)) for flight in self.flights],
            self.first,
            [twin(plane) for plane in self.planes],
            self.sections[:],
            self.queue[:],
            self.band,
            self.load,
            self.tardy,
            self.edges.copy(),
            self.turn,
            self.waiting[:],
        )

    def members(self, section: int) -> list[Plane]:
        planes = self.planes
        return [planes[index] for index in self.sections[section]]

    def leader(self, section: int) -> Plane:
        return self.planes[self.sections[section][0]]

    def flying(self, seat: int) -> list[Plane]:
        return [plane for plane in self.planes if plane.seat == seat and plane.where == "flying"]


@dataclass(slots=True, kw_only=True)
class War(State):
    options: KoreaOptions
    length: int  # missions in all, or 0; the host can change it
    step: Step = "muster"
    house: House = STANDARD_HOUSE
    aircraft: tuple[Aircraft, ...] = STANDARD
    players: tuple[Player, ...] = ()
    pilots: tuple[Pilot, ...] = ()
    ledger: tuple[MissionRecord, ...] = ()
    mission: Mission | None = None

    @property
    def current(self) -> Mission:
        assert self.mission
        return self.mission

    def copy(self) -> "War":
        return War(
            options=self.options,
            to_act=self.to_act,
            outcome=self.outcome,
            length=self.length,
            step=self.step,
            house=self.house,
            aircraft=self.aircraft,
            players=self.players,
            pilots=self.pilots,
            ledger=self.ledger,
            mission=self.mission and self.mission.copy(),
        )

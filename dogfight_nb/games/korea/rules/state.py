"""The position of a campaign: its roster, its ledger and the mission in progress."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from dogfight_nb.kit import LabelledString, Number, OneOf, Options, State

from .aircraft import STANDARD, Aircraft
from .house import STANDARD_HOUSE, House

SIDES = ("United Nations", "Communist")
UN = LabelledString("un", SIDES[0])
COMMUNIST = LabelledString("communist", SIDES[1])
NATIONS = (
    UN,
    *(LabelledString(nation, nation.title()) for nation in ("soviet", "chinese", "korean")),
)
NEW_PILOT = 6
ACE_KILLS = 5
MOST_MISSIONS = 1000
REVISION = 3  # of the rules; see old_revisions.py

Kind = Literal["sweep", "bombing"]
Load = Literal["", "half", "full"]
Status = Literal["Active", "KIA", "MIA", "POW", "Retired"]
Fate = Literal["", "returned", "POW", "MIA", "KIA"]
Condition = Literal["unharmed", "damaged", "destroyed"]
Exit = Literal["", "friendly", "unfriendly", "target"]
Bombing = Literal["", "missed", "hit", "hit hard"]
PlayerKind = Literal["campaign", "guest"]
Where = Literal["waiting", "flying", "aborted", "gone"]
Step = Literal[
    "muster", "command", "declare", "height", "load", "place", "abort", "briefing", "plot", "move"
]
IN_THE_AIR: tuple[Step, ...] = ("plot", "move")
FIGHTING: tuple[Step, ...] = ("briefing", *IN_THE_AIR)


class Check(StrEnum):
    """K16: how a crew check went."""

    NOT_MADE = ""
    PASSED_ON_DOUBLES = "passed on doubles"
    PASSED = "passed"
    FAILED = "failed"
    FAILED_ON_DOUBLES = "failed on doubles"

    @property
    def passed(self) -> bool:
        """Whether the check succeeded, on doubles or not."""
        return self in (Check.PASSED, Check.PASSED_ON_DOUBLES)


@dataclass(frozen=True)
class KoreaOptions(Options):
    """The options of a new campaign."""

    missions: Annotated[int, Number("Missions (0: an open campaign)", 0, MOST_MISSIONS)] = 3
    roster: Annotated[str, OneOf("Roster at the start", ("ready", "empty"))] = "ready"


def level_of(experience: int) -> str:
    """K2: name the level that some experience reaches."""
    if experience < 12:
        return "Green" if experience < 6 else "Skilled"
    return "Veteran" if experience < 24 else "Expert"


def skill_of(experience: int) -> str:
    """K2: name the skill that a pilot flies with. An Expert flies as an Ace."""
    level = level_of(experience)
    return "Ace" if level == "Expert" else level


@dataclass(frozen=True)
class Player:
    """A member of the club, or a guest."""

    name: str
    kind: PlayerKind = "campaign"


@dataclass(frozen=True)
class Pilot:
    """A named pilot. `replaces` is the number of the pilot whose place he took, or 0."""

    number: int  # stays the same when he is renamed
    name: str
    player: str
    aircraft: str
    experience: int = NEW_PILOT
    kills: int = 0
    status: Status = "Active"
    replaces: int = 0
    automatic: bool = False  # a replacement whom the host has not changed

    @property
    def ace(self) -> bool:
        """K2: whether he has five kills. It is an honour, and adds nothing to his dice."""
        return self.kills >= ACE_KILLS


@dataclass(frozen=True)
class PlaneReport:
    """K17: what was said of one plane after the fight. An empty fate or bombing is rolled."""

    hits: int = 0
    kills: int = 0
    condition: Condition = "unharmed"
    exit: Exit = ""
    sector: str = ""
    fate: Fate = ""
    bombing: Bombing = ""


@dataclass(frozen=True)
class Sources:
    """K18: what was typed and what was rolled, from which a plane's result is worked out."""

    typed: PlaneReport
    survival_dice: tuple[int, ...] = ()
    bombing_dice: tuple[int, ...] = ()


@dataclass(slots=True)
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
    sources: Sources | None = None  # None while the result is just as it was reported
    # What corrections to earlier missions have since done to this pilot (K18).
    drift: int = 0  # experience gained or lost
    doubted_by: int = 0  # the mission after which he should not have flown

    @property
    def kept(self) -> Sources:
        """What was typed and rolled for this plane."""
        result = self.hits, self.kills, self.condition, self.exit, self.sector
        return self.sources or Sources(PlaneReport(*result, self.fate, self.bombing))

    @property
    def earned(self) -> int:
        """K2: one for a mission with a hit, and one for each kill."""
        return (self.hits > 0) + self.kills

    @property
    def status(self) -> Status:
        """The pilot's status after this mission."""
        return "Active" if self.fate == "" or self.fate == "returned" else self.fate

    @property
    def lost(self) -> bool:
        """Whether the pilot failed to return."""
        return self.fate not in ("", "returned")


@dataclass(frozen=True)
class MissionRecord:
    """A finished mission, with the house values that it was scored under."""

    number: int
    kind: Kind
    load: Load
    tardy: bool
    south: int  # the seat to which the A-C-E edge was friendly
    flown: bool  # under the house dogfight
    turns: int
    house: House
    planes: tuple[Sortie, ...]
    corrected: bool = False
    accepted: tuple[str, ...] = ()  # the conflicts that the host has let stand (K18)


class Spot(NamedTuple):
    """Where a flight's leader starts. A flight that enters waits at that hex, off the table."""

    hex: int
    facing: int
    level: int
    spacing: int = 1
    enters: bool = False


@dataclass(slots=True)
class Flight:
    """One player's planes of one type in a mission."""

    player: str
    aircraft: Aircraft
    nation: str
    bombs: bool = False
    size: int = 0  # 0 until it is declared
    pilots: tuple[int, ...] = ()
    leader: str = ""  # the tag of the plane in command at the start
    check: Check = Check.NOT_MADE
    spacing: int = 1
    enters: bool = False  # off the table until turn 1

    @property
    def seat(self) -> int:
        """The side that it flies for."""
        return self.aircraft.seat

    @property
    def planes_brought(self) -> int:
        """K6: until it is declared, a flight has all the planes that its player owns."""
        return self.size or self.aircraft.flight_sizes[-1]


@dataclass(slots=True)
class Plane:
    """One plane in the mission in progress. Its tag is its side and number, such as "U1"."""

    tag: str
    seat: int
    flight: int
    pilot: int
    name: str
    experience: int
    skill: str
    where: Where = "waiting"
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
        """The hexes of its last move as a leader."""
        return [self.start + step for step in self.steps]


@dataclass(slots=True)
class Mission:
    """The mission in progress, from its list of flights to the end of its fight."""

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
    custom: bool = False  # The host chose the flights, so it is not one of the usual round.
    revision: int = 2  # A custom mission ends under the rules that it began with.

    def members(self, section: int) -> list[Plane]:
        """List a section's planes, leader first."""
        return [self.planes[index] for index in self.sections[section]]

    def leader(self, section: int) -> Plane:
        """Find a section's leader."""
        return self.planes[self.sections[section][0]]

    def flying(self, seat: int) -> list[Plane]:
        """List a seat's planes that are in the air."""
        return [plane for plane in self.planes if plane.seat == seat and plane.where == "flying"]

    def bombers(self) -> list[Plane]:
        """The planes in the air that took off with bombs."""
        return [plane for plane in self.flying(self.first) if self.flights[plane.flight].bombs]


@dataclass(slots=True, kw_only=True)
class War(State):
    """The whole campaign. `ledger` holds the finished missions."""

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
        """The mission in progress, where there must be one."""
        assert self.mission
        return self.mission

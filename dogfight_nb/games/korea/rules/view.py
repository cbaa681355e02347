"""What a seat may know of the campaign. docs/internals/formats/korea.md explains the keys."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any, TypeAlias, TypedDict, TypeVar, cast

from . import corrections, dogfight, hexes, lines, roster, scoring, state
from .aircraft import Role
from .house import BANDS
from .state import ACE_KILLS, Mission, MissionRecord, Plane, Sortie, War, level_of

ScoreRow: TypeAlias = list[Any]  # a reason, and then the points of seats 0 and 1


class AircraftView(TypedDict):
    """An aircraft type."""

    name: str
    seat: int
    role: Role
    jet: bool
    engines: int
    mph: int
    ceiling: int


class PlayerView(TypedDict):
    """A player."""

    name: str
    kind: state.PlayerKind


class PilotView(TypedDict):
    """A named pilot."""

    name: str
    player: str
    aircraft: str
    experience: int
    level: str
    kills: int
    ace: bool
    status: state.Status
    replaces: str | None


class FlightView(TypedDict):
    """A flight of the mission in progress."""

    player: str
    seat: int
    aircraft: str
    nation: str
    bombs: bool
    size: int
    leader: str
    check: str
    enters: bool
    pairs: list[list[str]]


class CrewView(TypedDict):
    """What is known of a plane both during its mission and afterwards."""

    tag: str
    seat: int
    flight: int
    name: str
    named: bool
    experience: int
    skill: str
    hits: int
    kills: int
    condition: state.Condition
    exit: state.Exit
    bombing: state.Bombing


class PlaneView(CrewView):
    """A plane of the mission in progress."""

    where: state.Where
    hex: str | None
    facing: str | None
    level: int | None
    plot: str
    trail: list[str]
    gone_on: int


class SortieView(CrewView):
    """A plane of a finished mission."""

    player: str
    aircraft: str
    engines: int
    bombs: bool
    leader: bool
    aborted: bool
    sector: str
    fate: state.Fate
    typed: dict[str, int | str]


class MissionView(TypedDict):
    """The mission in progress."""

    number: int
    kind: state.Kind
    first: int | None
    bands: list[str]
    load: state.Load
    tardy: bool
    edges: dict[str, int]
    turn: int
    flights: list[FlightView]
    queue: list[int]
    sections: list[list[str]]
    waiting: list[int]
    losses_to_break: list[int]
    planes: list[PlaneView]


class RecordView(TypedDict):
    """A finished mission."""

    number: int
    kind: state.Kind
    load: state.Load
    tardy: bool
    flown: bool
    turns: int
    corrected: bool
    points: list[float]
    scores: list[ScoreRow]
    conflicts: list[str]
    planes: list[SortieView]


class NewsView(TypedDict):
    """What the last mission did for one named pilot."""

    name: str
    earned: int
    promoted: str | None
    ace: bool
    replaced_by: str | None


class CampaignView(TypedDict):
    """The whole campaign."""

    step: state.Step
    length: int
    points: list[float]
    house: dict[str, int]
    aircraft: list[AircraftView]
    players: list[PlayerView]
    pilots: list[PilotView]
    missions: list[RecordView]
    news: list[NewsView]
    conflicts: list[str]
    mission: MissionView | None


_View = TypeVar("_View")
_SORTIE_KEYS = [key for key in SortieView.__annotations__ if key not in ("named", "typed")]
_sortie_values = attrgetter(*_SORTIE_KEYS)


def view_of(war: War, seat: int | None) -> CampaignView:
    """Describe the campaign to a seat. The only secret is the other side's plots."""
    missions = [_record(record, war) for record in war.ledger]
    crowded = [
        f"{player} has more than {roster.MOST_ACTIVE} active pilots. Retire one."
        for player in roster.players_over_limit(war)
    ]
    conflicts = [f"Mission {m['number']}: {text}" for m in missions for text in m["conflicts"]]
    return {
        "step": war.step,
        "length": war.length,
        "points": [sum((record["points"][side] for record in missions), 0.0) for side in (0, 1)],
        "house": war.house.as_dict(),
        "aircraft": [_shown(AircraftView, aircraft) for aircraft in war.aircraft],
        "players": [_shown(PlayerView, player) for player in war.players],
        "pilots": list(_pilots(war)),
        "missions": missions,
        "news": list(_news(war)),
        "conflicts": conflicts + crowded,
        "mission": _mission(war.mission, war, seat) if war.mission else None,
    }


def _shown(kind: type[_View], source: object, **others: object) -> _View:
    """Fill a view's keys from the source's attributes, except for those that are given."""
    shown = {
        key: others[key] if key in others else getattr(source, key) for key in kind.__annotations__
    }
    return cast(_View, shown)


def _pilots(war: War) -> Iterator[PilotView]:
    names = {pilot.number: pilot.name for pilot in war.pilots}
    for pilot in war.pilots:
        yield _shown(
            PilotView, pilot, level=level_of(pilot.experience), replaces=names.get(pilot.replaces)
        )


def _sortie(sortie: Sortie) -> SortieView:
    """Describe a sortie. This is quicker than `_shown`, and a long campaign has thousands."""
    shown = dict(zip(_SORTIE_KEYS, _sortie_values(sortie), strict=True))
    typed = vars(sortie.sources.typed) if sortie.sources else {}
    shown["typed"] = {key: value for key, value in typed.items() if value != shown[key]}
    shown["named"] = sortie.pilot > 0
    return cast(SortieView, shown)


def _record(record: MissionRecord, war: War) -> RecordView:
    un = scoring.score(record, 0)
    communist = scoring.score(record, 1)
    rows = zip(un._fields, un, communist, strict=True)
    return _shown(
        RecordView,
        record,
        points=[sum(un) / 2, sum(communist) / 2],
        scores=[[lines.SCORED_FOR[why], a / 2, b / 2] for why, a, b in rows if a or b],
        conflicts=list(corrections.conflicts(record, war.ledger)),
        planes=[_sortie(sortie) for sortie in record.planes],
    )


def _news(war: War) -> Iterator[NewsView]:
    """What the last mission did for its named pilots."""
    for sortie in war.ledger[-1].planes if war.ledger else ():
        if sortie.pilot and (sortie.earned or sortie.lost):
            pilot = roster.numbered(war, sortie.pilot)
            successor = roster.successor(war, sortie.pilot)
            before = sortie.experience + sortie.drift
            level = level_of(before + sortie.earned)
            yield {
                "name": pilot.name,
                "earned": sortie.earned,
                "promoted": level if level != level_of(before) else None,
                "ace": pilot.kills - sortie.kills < ACE_KILLS <= pilot.kills,
                "replaced_by": successor.name if successor and sortie.lost else None,
            }


def _mission(mission: Mission, war: War, seat: int | None) -> MissionView:
    declared = any(flight.size for flight in mission.flights)
    before_initiative = mission.kind == "sweep" and war.step == "command" and not declared
    return _shown(
        MissionView,
        mission,
        number=len(war.ledger) + 1,
        first=None if before_initiative else mission.first,
        bands=list(BANDS[mission.band : mission.band + 2]) if mission.band >= 0 else [],
        edges=dict(mission.edges),
        flights=[
            _shown(
                FlightView,
                flight,
                aircraft=flight.aircraft.name,
                check=flight.check.value,
                pairs=_pairs(mission, index),
            )
            for index, flight in enumerate(mission.flights)
        ],
        queue=mission.queue[:],
        sections=[
            [mission.planes[member].tag for member in members] for members in mission.sections
        ],
        waiting=mission.waiting[:],
        losses_to_break=[dogfight.losses_to_break(mission, side) for side in (0, 1)],
        planes=[_plane(plane, war.house.map, seat) for plane in mission.planes],
    )


def _pairs(mission: Mission, index: int) -> list[list[str]]:
    """K6: list a flight of MiGs in pairs of leader and wingman, as they stand in formation."""
    flight = mission.flights[index]
    if not (flight.size and flight.aircraft.flies_in_pairs):
        return []
    sections = (mission.members(section) for section in range(len(mission.sections)))
    tags = [[plane.tag for plane in planes] for planes in sections if planes[0].flight == index]
    return [section[first : first + 2] for section in tags for first in range(0, len(section), 2)]


def _plane(plane: Plane, chart: hexes.Map, seat: int | None) -> PlaneView:
    placed = plane.where != "waiting"
    return _shown(
        PlaneView,
        plane,
        named=plane.pilot > 0,
        hex=hexes.name_of(plane.hex) if placed else None,
        facing=hexes.FACINGS[plane.facing] if placed else None,
        level=plane.level if placed else None,
        plot=str(plane.plot) if plane.seat == seat else "",
        trail=[hexes.name_of(place) for place in plane.trail if place in chart.sector],
    )

"""What the log of the campaign says.

No line states a chance, since the log is in view while the odds are switched off.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeAlias

from dogfight_nb.kit import Line, counted, listed

from .flying import COURSES
from .gunnery import Modifiers
from .state import SIDES

Fact: TypeAlias = Any  # one of the values behind a line of the log

FATES = {
    "returned": "gets back to base",
    "POW": "is taken prisoner",
    "MIA": "is missing in action",
    "KIA": "does not come home",
}
_MANOEUVRES = {"straight": "straight on", "slow": "slowly on", "reverse": "back the other way"}
_HEIGHTS = {"level": "", "climb": " and up", "dive": " and down"}
_EFFECTS = {"miss": "a miss", "damaged": "damaged", "destroyed": "shot down"}
_EXITS = {
    "target": "for the target",
    "friendly": "by a friendly edge",
    "unfriendly": "by an unfriendly edge",
}
_MODIFIERS = {
    "gunner": "gunner",
    "tail": "on the tail",
    "behind": "from behind",
    "head_on": "head-on",
    "above": "from above",
    "reversed": "just reversed",
    "damaged": "damaged",
}
SCORED_FOR = {
    "fighters": "Fighters brought",
    "destroyed": "Enemies destroyed",
    "damaged": "Enemies damaged",
    "bombing": "Bombing",
    "driven_off": "Enemies driven off",
    "outnumbered": "Fewer fighters, and no kill",
}


def points(halves: int) -> str:
    """Write a number of half points, such as "3½" or "−2"."""
    whole, half = divmod(abs(halves), 2)
    sign = "−" if halves < 0 else ""
    if not half:
        return f"{sign}{whole}"
    return f"{sign}{whole or ''}½"


def signed(number: int) -> str:
    """Write a number with its sign, such as "+2"."""
    return f"{number:+}".replace("-", "−")


def _roll(kind: str, rule: str, text: str | Callable[..., str], pause: float = 0) -> Line:
    """Make a line about a roll. Its facts are those of `dice.Roll`, and it can use {rolled}."""

    def say(**facts: Fact) -> str:
        rolled = "+".join(map(str, facts.get("dice", ())))
        if facts.get("bonus"):
            rolled += f" with {signed(facts['bonus'])}"
        words = {**facts, "rolled": rolled}
        sentence = text(**words) if callable(text) else text.format(**words)
        return f"{sentence}."

    return Line(kind, rule, say, pause)


def victory_points(halves: int) -> str:
    """Write a score with its unit, such as "1 victory point"."""
    noun = "victory point" if abs(halves) in (1, 2) else "victory points"
    return f"{points(halves)} {noun}"


def verdict(winner: int | None, high: int, low: int) -> str:
    """Say who has won the campaign, given the higher and the lower score in half points."""
    if winner is None:
        return f"A draw: each side has {victory_points(high)}."
    return f"The {SIDES[winner]} side wins by {victory_points(high)} to {points(low)}."


def modifiers_in_words(modifiers: Modifiers, skill: str, range: int, **_: object) -> str:
    """List what was added to a shot, such as "Skilled +1, on the tail +2"."""
    engines = "jet on propeller" if modifiers.engines > 0 else "propeller on jet"
    words = _MODIFIERS | {"skill": skill, "range": f"range {range}", "engines": engines}
    return ", ".join(f"{words[why]} {signed(n)}" for why, n in modifiers._asdict().items() if n)


def how_read(
    encoding: str = "",
    headings: Mapping[str, str] | None = None,
    ignored_columns: Collection[str] = (),
    ignored_lines: Mapping[str, str] | None = None,
    ignored_pages: int = 0,
    **_: object,
) -> Iterator[str]:
    """What an import made of its file."""
    if encoding:
        yield f"The text was read as {encoding}."
    if headings:
        others = (f"“{heading}” as {column}" for column, heading in headings.items())
        yield f"Columns read: {listed(others, 'and')}."
    if ignored_columns:
        columns = listed((f"“{column}”" for column in ignored_columns), "and", 30)
        yield f"Columns ignored: {columns}."
    if ignored_lines:
        notes = (f"“{text}” (line {number})" for number, text in ignored_lines.items())
        yield f"Lines ignored: {listed(notes, 'and', 30)}."
    if ignored_pages:
        yield f"Only the first roster was read: {counted(ignored_pages, 'other sheet')} ignored."


def what_changed(**facts: Fact) -> Iterator[str]:
    """What an import did to the roster."""
    changes = {
        "New players": [f"{name} ({kind})" for name, kind in facts["new_players"]],
        "New pilots": facts["new_pilots"],
        "Changed": ["{}'s {} from {} to {}".format(*change) for change in facts["changed"]],
        "Players removed": facts["gone_players"],
        "Pilots removed": facts["gone_pilots"],
    }
    yield from (f"{what}: {listed(who, 'and', 30)}." for what, who in changes.items() if who)


def _imported(players: int, pilots: int, **facts: Fact) -> str:
    size = f"A roster of {counted(players, 'player')} and {counted(pilots, 'pilot')} is brought in."
    return " ".join((size, *how_read(**facts), *what_changed(**facts)))


def _length(missions: int) -> str:
    return f"The campaign is {counted(missions, 'mission') + ' long' if missions else 'open'}."


def _begun(number: int, raider: int | None) -> str:
    what = "fighter sweep" if raider is None else f"{SIDES[raider]} bombing mission"
    return f"Mission {number} is a {what}."


def _placed(who: str, enters: bool, hex: str, facing: str, level: int) -> str:
    how = "will enter at" if enters else "sets up on"
    return f"{who}'s flight {how} hex {hex}, facing {facing}, at level {level}."


def _shifted(words: str) -> Callable[..., str]:
    def say(entry: str | None, **facts: Fact) -> str:
        return words.format(**facts) + (f", and will enter at {entry} on turn 1" if entry else "")

    return say


def _over(why: str) -> Line:
    return Line("over", "K27", f"The fight is over: {why}.", 1.2)


def _initiative(totals: tuple[int, int], side: str, **_: object) -> str:
    tie = " on the tie" if totals[0] == totals[1] else ""
    return f"Initiative is {totals[0]} to {totals[1]}: the {side} side gets the jump{tie}"


def _declared(player: str, planes: int, aircraft: str, behind: tuple[str, ...], **_: object) -> str:
    rest = f", and leaves {listed(behind, 'and')} behind" if behind else ""
    return f"{player} brings {planes} × {aircraft}{rest}."


def _straggle(rolled: str, bombers: int, result: int, **_: object) -> str:
    outcome = ("nobody straggles", "one flight straggles", "two flights straggle")[result]
    return f"The bomber leader rolls {rolled} for {bombers} planes: {outcome}"


def _engines(player: str, rolled: str, planes: int, result: str, **_: object) -> str:
    outcome = "one has engine trouble" if result == "abort" else "all fly"
    return f"{player} rolls {rolled} for {planes} jets: {outcome}"


def _survival(who: str, rolled: str, result: str, **_: object) -> str:
    return f"{who} rolls {rolled} to survive, and {FATES[result]}"


def effect(result: str, falling: bool, **_: object) -> str:
    """Say what a shot did. Only one pilot can shoot a plane down."""
    return "a hit, but it is already falling" if falling and result != "miss" else _EFFECTS[result]


def _shot(who: str, target: str, rolled: str, range: int, **facts: Fact) -> str:
    return f"{who} fires at {target}, range {range}, and rolls {rolled}: {effect(**facts)}"


def _tardy(result: str, **_: object) -> str:
    if result == "tardy":
        return "Every interceptor failed, so the bombs have already fallen"
    return "The interceptors are in time"


def friendly_edges(edges: Collection[tuple[str, int]], **_: object) -> str:
    """Say which edges are friendly to each side."""
    names = {"ACE": "the south edge", "BDF": "the north edge", "bottom": "the bottom"}
    sentences = []
    for seat, side in enumerate(SIDES):
        own = [edge for edge, owner in edges if owner == seat]
        words = [names[edge] for edge in own if edge in names]
        short = [edge for edge in own if edge not in names]
        if short:
            words.append("the sides" if len(short) == 4 else f"the sides of {' and '.join(short)}")
        sentences.append(f"Friendly to the {side} side: {listed(words, 'and')}.")
    return " ".join(sentences)


def _flying(plot: str) -> str:
    """Put a plot into words: "hard-left climb" is "hard left and up"."""
    manoeuvre = COURSES[plot].manoeuvre
    height = COURSES[plot].climb
    return _MANOEUVRES.get(manoeuvre, manoeuvre.replace("-", " ")) + _HEIGHTS[height]


def _flew(who: str, plot: str, hex: str, level: int, **_: object) -> str:
    return f"{who} flies {_flying(plot)} to hex {hex}, level {level}."


def _plotted(who: str, plot: str, **_: object) -> str:
    return f"{who} will fly {_flying(plot)}."


def _scored(number: int, halves: tuple[int, int], **_: object) -> str:
    return (
        f"Mission {number} scores {points(halves[0])} for the United Nations "
        f"and {points(halves[1])} for the Communists."
    )


def _had_scored(number: int, halves: tuple[int, int]) -> str:
    return f"Mission {number} had scored {points(halves[0])} to {points(halves[1])}."


def _amended(who: str, changes: tuple[tuple[str, object, object], ...]) -> str:
    def shown(value: object) -> object:
        return "none" if value == "" else value

    parts = (f"{field} from {shown(was)} to {shown(now)}" for field, was, now in changes)
    return f"{who}'s result changes: {listed(parts, 'and')}."


def _taken_back(who: str, was: tuple[int, int], now: tuple[int, int]) -> str:
    return (
        f"{who} goes from {was[0]} experience and {counted(was[1], 'kill')} "
        f"to {now[0]} experience and {counted(now[1], 'kill')}."
    )


def _earned(who: str, earned: int, experience: int, kills: int, **_: object) -> str:
    return f"{who} gains {earned} experience: {experience} in all, and {counted(kills, 'kill')}."


PLAYER_ADDED = Line("edited", "K1", "{who} joins as a {kind} player.")
PLAYER_CHANGED = Line("edited", "K1", "{was} is now {who}, a {kind} player.")
PILOT_ADDED = Line("edited", "K1", "{who} joins the roster.")
PILOT_CHANGED = Line("edited", "K1", "{who}'s entry is changed.")
REMOVED = Line("edited", "K1", "{who} is removed from the roster.")
IMPORTED = Line("edited", "K1", _imported)
TYPE_ADDED = Line("edited", "K16", "The {aircraft} is added.")
TYPE_CHANGED = Line("edited", "K16", "The figures of the {aircraft} are changed.")
TYPE_REMOVED = Line("edited", "K1", "The {aircraft} is removed.")
HOUSE_CHANGED = Line("edited", "K16", "The house values are changed.")
LENGTH = Line("edited", "K14", _length)
READY = Line("ready", "K6", "The {side} side is ready.")
BEGUN = Line("begun", "K6", _begun)
CALLED_OFF = Line("scrubbed", "K17", "Mission {number} is called off.")
INITIATIVE = _roll("initiative", "K11", _initiative, 1.6)
DECLARED = Line("declared", "K6", _declared, 0.6)
GUEST = _roll("guest", "K4", "{who}'s guest pilot rolls {rolled}: {result}")
LEADS = Line("leads", "K3", "{who} leads {player}'s flight, with {experience} experience.")
CREWED = Line("crewed", "K4", "Every plane has its pilot.", 1.6)
RAID_HEIGHT = Line("height", "K7", "The raid flies in the {lower} and {upper} bands.", 0.6)
SWEEP_HEIGHT = Line("height", "K11", "The jumped side picks the {lower} and {upper} bands.", 0.6)
RAID_EDGES = Line("edges", "K7", friendly_edges)
SWEEP_EDGES = Line("edges", "K11", friendly_edges)
TARDY_EDGES = Line("edges", "K10", friendly_edges)
LOADED = Line("loaded", "K7", "The bombers carry a {load} load.", 0.6)
RAID_PLACED = Line("placed", "K7", _placed, 0.6)
SWEEP_PLACED = Line("placed", "K11", _placed, 0.6)
STRAGGLE = _roll("straggle", "K8", _straggle, 1.4)
DROPPED = _roll("dropped", "K8", _shifted("{who}'s flight drops back {result}"), 1.0)
SWEEP_CHECK = _roll("check", "K11", "{who} rolls {rolled} for his crew check: {result}", 1.2)
RAID_CHECK = _roll("check", "K9", "{who} rolls {rolled} for his crew check: {result}", 1.2)
LIMITED = _roll("limited", "K9", "{who}'s flight may start no higher than level {result}")
PUSHED = _roll("pushed", "K9", _shifted("{who}'s flight is pushed back {result} hexes"), 1.0)
TARDY = _roll("tardy", "K10", _tardy, 1.0)
ENGINES = _roll("engines", "K12", _engines, 1.0)
ABORTED = Line("aborted", "K12", "{who} turns for home.", 0.6)
PLOTTED = Line(
    "plotted", "K21", _plotted, secret=("plot",), covered="{who} has a secret move ready."
)
SPLIT = Line("split", "K21", "{who} breaks formation.")
FLEW = Line("flew", "K22", _flew)
MOVED = Line("moved", "K22", "Turn {turn}: the planes have moved.", 1.0)
MOVED_LATE = Line("moved", "K21", "Turn {turn}: the last planes have moved.", 1.0)
LEFT = Line("left", "K26", lambda who, exit: f"{who} leaves {_EXITS[exit]}.")
HOMEWARD = _roll("homeward", "K26", "{who} rolls {rolled} to get home from there: {result}", 1.2)
SHOT = _roll("shot", "K25", _shot, 1.2)
MISSED = _roll("shot", "K25", _shot, 1.2)
BREAKS_OFF = tuple(_over(f"the {side} side breaks off") for side in SIDES)
BOTH_BREAK_OFF = _over("both sides break off")
NO_BOMBERS = _over("every bomber has left or been shot down")
NO_INTERCEPTORS = _over("no interceptors are left, and the bombers fly on")
OUT_OF_FUEL = _over("fuel is low, and everyone turns for home")
TARDY_BOMBING = _roll("bombing", "K10", "{who} rolls {rolled} over the target: {result}")
BOMBING = _roll("bombing", "K13", "{who} rolls {rolled} over the target: {result}")
SURVIVAL = _roll("survival", "K5", _survival)
EARNED = Line("earned", "K2", _earned)
PROMOTED = Line("promoted", "K2", "{who} is now {level}.")
ACE = Line("promoted", "K2", "{who} is now an ace on paper.")
REPLACED = Line("replaced", "K5", "{who} joins {player}'s flight in place of {lost}.")
SCORED = Line("scored", "K13", _scored)
CORRECTED = Line("corrected", "K18", "The result of mission {number} is corrected.")
KEPT = Line("kept", "K18", "{back} is back. {who}, who took his place, stays on the roster too.")
AMENDED = Line("amended", "K18", _amended)
HAD_SCORED = Line("amended", "K18", _had_scored)
TAKEN_BACK = Line("amended", "K18", _taken_back)
NOT_NEEDED = Line("amended", "K18", "{who} is no longer needed, and is taken off the roster.")
RETIRED = Line("amended", "K18", "{who} retires, since {player} has no room for him.")
ACCEPTED = Line("accepted", "K18", "Mission {number} stands as it was flown. {conflicts}")
ENDED = Line("ended", "K14", "{reason}")

"""What the log of the campaign says. A roll's line ends with the exact chance of its result."""

from collections.abc import Callable, Collection
from typing import Any

from dogfight_nb.common.errors import counted, listed
from dogfight_nb.engine.events import Line

from .experiments import odds_of
from .state import SIDES

_FATES = {
    "returned": "gets back to base",
    "POW": "is taken prisoner",
    "MIA": "is missing in action",
    "KIA": "does not come home",
}
_MANOEUVRES = {"straight": "straight on", "slow": "slowly on", "reverse": "back the other way"}
_HEIGHTS = {"level": "", "climb": " and up", "dive": " and down"}
_EFFECTS = {"miss": "a miss", "damaged": "damaged", "destroyed": "shot down"}


def points(halves: int) -> str:
    """'3½', '−2'."""
    whole, half = divmod(abs(halves), 2)
    return ("−" if halves < 0 else "") + (str(whole) if whole or not half else "") + "½" * half


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _roll(kind: str, rule: str, text: str | Callable[..., str], pause: float = 0) -> Line:
    """Its facts hold `roll`, the experiment and its arguments, and `result`."""

    def say(**facts: Any) -> str:
        rolled = "+".join(map(str, facts.get("dice", ())))
        if facts.get("bonus"):
            rolled += f" with {signed(facts['bonus'])}"
        words = {**facts, "rolled": rolled}
        sentence = text(**words) if callable(text) else text.format(**words)
        chance = odds_of(facts)[facts["result"]]
        return f"{sentence} ({'certain' if chance == 1 else f'chance {chance}'})."

    return Line(kind, rule, say, pause)


def _initiative(totals: tuple[int, int], side: str, **_: Any) -> str:
    tie = " on the tie" if totals[0] == totals[1] else ""
    return f"Initiative is {totals[0]} to {totals[1]}: the {side} side gets the jump{tie}"


def _declared(player: str, planes: int, aircraft: str, behind: tuple[str, ...], **_: Any) -> str:
    rest = f", and leaves {listed(behind, 'and')} behind" if behind else ""
    return f"{player} brings {planes} × {aircraft}{rest}."


def _straggle(rolled: str, bombers: int, result: int, **_: Any) -> str:
    outcome = ("nobody straggles", "one flight straggles", "two flights straggle")[result]
    return f"The bomber leader rolls {rolled} for {bombers} planes: {outcome}"


def _engines(player: str, rolled: str, planes: int, result: str, **_: Any) -> str:
    outcome = "one has engine trouble" if result == "abort" else "all fly"
    return f"{player} rolls {rolled} for {planes} jets: {outcome}"


def _survival(who: str, rolled: str, result: str, **_: Any) -> str:
    return f"{who} rolls {rolled} to survive, and {_FATES[result]}"


def _shot(who: str, target: str, rolled: str, range: int, result: str, **_: Any) -> str:
    return f"{who} fires at {target}, range {range}, and rolls {rolled}: {_EFFECTS[result]}"


def _tardy(result: str, **_: Any) -> str:
    if result == "tardy":
        return "Every interceptor failed, so the bombs have already fallen"
    return "The interceptors are in time"


def friendly_edges(edges: Collection[tuple[str, int]], **_: Any) -> str:
    names = {"ACE": "the south edge", "BDF": "the north edge", "bottom": "the bottom"}
    sentences = []
    for seat, side in enumerate(SIDES):
        own = [edge for edge, owner in edges if owner == seat]
        words, short = [names[e] for e in own if e in names], [e for e in own if e not in names]
        if short:
            words.append("the sides" + f" of {' and '.join(short)}" * (len(short) < 4))
        sentences.append(f"Friendly to the {side} side: {listed(words, 'and')}.")
    return " ".join(sentences)


def _flying(plot: str) -> str:
    """'hard left and up', from 'hard-left climb'."""
    manoeuvre, height = plot.split()
    return _MANOEUVRES.get(manoeuvre, manoeuvre.replace("-", " ")) + _HEIGHTS[height]


def _flew(who: str, plot: str, hex: str, level: int, **_: Any) -> str:
    return f"{who} flies {_flying(plot)} to hex {hex}, level {level}."


def _plotted(who: str, plot: str, **_: Any) -> str:
    return f"{who} will fly {_flying(plot)}."


def _scored(number: int, halves: tuple[int, int], **_: Any) -> str:
    return (
        f"Mission {number} scores {points(halves[0])} for the United Nations "
        f"and {points(halves[1])} for the Communists."
    )


def _earned(who: str, earned: int, experience: int, kills: int, **_: Any) -> str:
    return f"{who} gains {earned} experience: {experience} in all, and {counted(kills, 'kill')}."


EDITED = Line("edited", "K1", "{what}")
HOUSE_EDITED = Line("edited", "K16", "{what}")
LENGTH = Line("edited", "K14", "{what}")
READY = Line("ready", "K6", "The {side} side is ready.")
BEGUN = Line("begun", "K6", "Mission {number} is {what}.")
SCRUBBED = Line("scrubbed", "K17", "Mission {number} is called off.")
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
_PLACED = "{who}'s flight {how} hex {hex}, facing {facing}, at level {level}."
RAID_PLACED = Line("placed", "K7", _PLACED, 0.6)
SWEEP_PLACED = Line("placed", "K11", _PLACED, 0.6)
STRAGGLE = _roll("straggle", "K8", _straggle, 1.4)
DROPPED = _roll("dropped", "K8", "{who}'s flight drops back {result}{note}", 1.0)
SWEEP_CHECK = _roll("check", "K11", "{who} rolls {rolled} for his crew check: {result}", 1.2)
RAID_CHECK = _roll("check", "K9", "{who} rolls {rolled} for his crew check: {result}", 1.2)
LIMITED = _roll("limited", "K9", "{who}'s flight may start no higher than level {result}")
PUSHED = _roll("pushed", "K9", "{who}'s flight is pushed back {result} hexes{note}", 1.0)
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
LEFT = Line("left", "K26", "{who} leaves {how}.")
HOMEWARD = _roll("homeward", "K26", "{who} rolls {rolled} to get home from there: {result}", 1.2)
SHOT = _roll("shot", "K25", _shot, 1.2)
MISSED = _roll("shot", "K25", _shot, 1.2)
OVER = Line("over", "K27", "The fight is over: {why}.", 1.2)
TARDY_BOMBING = _roll("bombing", "K10", "{who} rolls {rolled} over the target: {result}")
BOMBING = _roll("bombing", "K13", "{who} rolls {rolled} over the target: {result}")
SURVIVAL = _roll("survival", "K5", _survival)
EARNED = Line("earned", "K2", _earned)
PROMOTED = Line("promoted", "K2", "{who} is now {title}.")
REPLACED = Line("replaced", "K5", "{who} joins {player}'s flight in place of {lost}.")
SCORED = Line("scored", "K13", _scored)
CORRECTED = Line("corrected", "K18", "The result of mission {number} is corrected.")
ENDED = Line("ended", "K14", "{reason}")

"""Reading the campaign's actions, and saying why one is refused."""

import json
import re
from functools import lru_cache

from dogfight_nb.common.errors import MalformedMove, quoted

from . import flying, generator, host, placement
from .house import BANDS
from .state import War

HEIGHT_ACTIONS = tuple(f"height {band.lower().replace(' ', '-')}" for band in BANDS[:-1])

_TAG = r"[uc][1-9][0-9]?"
_SIMPLE = re.compile(
    rf"start|fly|scrub|bring [1-9]|load (?:half|full)|(?:lead|abort|split) {_TAG}|split pair"
    rf"|{'|'.join(HEIGHT_ACTIONS)}"
    r"|(?:place|enter) [0-9]{4} (?:[ns][ew]?) [1-9][0-9]?(?: open)?"
    rf"|(?:plot|move) (?:{'|'.join(flying.MANOEUVRES)}) (?:{'|'.join(flying.HEIGHTS)})"
)
_CAPITALS = re.compile(rf"\b(?:{_TAG}|[ns][ew]?)\b")
_VERBS_OF = {
    "muster": ("start", "Start the next mission first (K6)."),
    "declare": ("bring", "Declare the number of planes first (K6)."),
    "command": ("lead", "Settle who commands the flight first (K3)."),
    "height": ("height", "Choose the height first (K7, K11)."),
    "load": ("load", "Choose the bomb load first (K7)."),
    "place": ("place enter", "Place the flight first (K7, K11)."),
    "abort": ("abort", "Choose the jet that goes home first (K12)."),
    "briefing": ("fly", "Fly the mission or enter its result (K17)."),
    "plot": ("plot split", "Plot this flight's move first (K21)."),
    "move": ("move split", "This flight is not plotted: move it now (K21)."),
}
_REFUSALS = {
    "bring": "A flight is 2 to 4 fighters or 2, 4 or 6 MiGs, with a plane for each named pilot "
    "(K3, K6).",
    "lead": "Only a pilot who ties for the most experience can lead (K3).",
    "height": "Those bands are too high for this mission or its planes (K7, K11).",
    "abort": "The jet must be one of the flight that has the trouble (K12).",
    "split": "Only a fighter's wingman in this section can break away (K21).",
    "plot": "This flight cannot turn so hard just now, or climb any higher (K22).",
    "move": "This flight cannot turn so hard just now, or climb any higher (K22).",
}
_DEEPEST = 4


def read(text: str) -> tuple[str]:
    verb, _, rest = text.strip().partition(" ")
    if verb.lower() in host.VERBS and verb.lower() != "scrub":
        return (host.spell(verb.lower(), _json(verb, rest)),)
    return (_simple(text),)


def _json(verb: str, text: str) -> object:
    try:
        data = json.loads(text)
        if _depth(data) <= _DEEPEST:
            return data
    except (ValueError, RecursionError):
        pass
    raise MalformedMove(
        f"{quoted(verb)} must be followed by JSON at most {_DEEPEST} levels deep. "
        "df.Campaign(game) writes these actions for you."
    )


def _depth(data: object) -> int:
    if not isinstance(data, dict | list):
        return 0
    return 1 + max(map(_depth, data.values() if isinstance(data, dict) else data), default=0)


@lru_cache(maxsize=1024)
def _simple(text: str) -> str:
    words = text.lower().split()
    if len(words) == 2 and words[0] in ("plot", "move"):
        words.append("level")
    if not _SIMPLE.fullmatch(action := " ".join(words)):
        raise MalformedMove(
            f"{quoted(text)} is not a move of the campaign. Write 'start', 'bring 4', 'lead U1', "
            "'height medium', 'load full', 'place 2312 N 6', 'abort U4', 'fly', "
            "'plot hard-left dive', 'move straight level' or 'split U3'."
        )
    return _CAPITALS.sub(lambda found: found[0].upper(), action)


def objection(war: War, action: str) -> str | None:
    verb = action.partition(" ")[0]
    verbs, needed = _VERBS_OF[war.step]
    if verb not in verbs.split():
        return needed
    if war.step == "place":
        mission = war.current
        spot = generator.spot_from(action)
        return placement.objection(mission, war.house.map, mission.queue[0], spot)
    return _REFUSALS[verb]

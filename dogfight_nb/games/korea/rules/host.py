"""The host's typed-in actions, each a verb and some JSON. Either seat may take them."""

import json
import operator
from collections.abc import Callable, Mapping
from typing import Any

from dogfight_nb.common.errors import IllegalMove, MalformedMove, counted, quoted
from dogfight_nb.engine.events import Log
from dogfight_nb.engine.game import Game
from dogfight_nb.probability.chance import Chance

from . import generator, ledger, lines, results, roster
from . import muster as attendance
from .fields import fields_of, number_from
from .state import MOST_MISSIONS, Sortie, War


def _edit_house(war: War, data: object) -> str:
    if not isinstance(data, dict):
        raise IllegalMove('Give house values by name, such as {"crew_check": 8}.')
    war.house = war.house.changed(data)
    return "The house values are changed."


def _edit_length(war: War, data: object) -> str:
    length = number_from(data, "The number of missions", 0, MOST_MISSIONS)
    if 0 < length < len(war.ledger):
        raise IllegalMove(f"{len(war.ledger)} missions are flown. Give that many or more, or 0.")
    war.length, war.outcome, war.to_act = length, None, war.to_act or (0, 1)
    return (
        f"The campaign is {counted(length, 'mission')} long." if length else "The campaign is open."
    )


_EDITS: dict[str, Callable[[War, object], str]] = {
    "player": roster.edit_player,
    "pilot": roster.edit_pilot,
    "remove": roster.remove,
    "roster": roster.replace_roster,
    "aircraft": roster.edit_aircraft,
    "house": _edit_house,
    "length": _edit_length,
}
_LINES = {"house": lines.HOUSE_EDITED, "aircraft": lines.HOUSE_EDITED, "length": lines.LENGTH}
VERBS = frozenset((*_EDITS, "muster", "result", "correct", "scrub"))


def spell(verb: str, data: object) -> str:
    try:
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=_plain)
    except (TypeError, ValueError, RecursionError):
        raise MalformedMove(
            f"{quoted(data)} cannot be used. Give text, whole numbers, lists and dicts."
        ) from None
    return f"{verb} {text}"


def play(game: Game, action: str) -> None:
    """In the name of a seat that is to act, so that its player's Undo takes the action back."""
    game.play(next(iter(game.to_act), 0), action)


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return operator.index(value) if hasattr(value, "__index__") else list(value)


def _correction(war: War, data: object) -> tuple[int, tuple[Sortie, ...]]:
    given = fields_of(data, "A correction", ("mission", "planes"))
    if not war.ledger:
        raise IllegalMove("No mission has a result to correct yet. Finish one first.")
    number = number_from(given.get("mission"), "The mission's number", 1, len(war.ledger))
    return number, results.read(war.ledger[number - 1], given.get("planes"))


def _result(war: War, data: object) -> tuple[Sortie, ...]:
    return results.read(ledger.blank_record(war, ledger.sorties(war)), data)


def vet(war: War, action: str) -> None:
    """Raise a DogfightError unless the action can be carried out."""
    verb, _, text = action.partition(" ")
    if war.outcome and verb in ("muster", "result", "scrub"):
        raise IllegalMove(f"The campaign is over. {war.outcome.reason} Lengthen it to fly on.")
    if verb == "scrub":
        if not war.mission:
            raise IllegalMove("There is no mission to call off. Start one first.")
    elif verb == "result":
        if war.step != "briefing":
            raise IllegalMove("A result follows the briefing (K17). Set up a mission first.")
        _result(war, json.loads(text))
    elif war.mission:
        raise IllegalMove("That is done between missions. Finish this one, or call it off.")
    elif verb == "muster":
        attendance.read(war, json.loads(text))
    elif verb == "correct":
        _correction(war, json.loads(text))
    else:
        _EDITS[verb](war.copy(), json.loads(text))


def apply(war: War, action: str, chance: Chance, log: Log) -> None:
    verb, _, text = action.partition(" ")
    if verb == "scrub":
        war.mission, war.step, war.to_act = None, "muster", (0, 1)
        log.add(lines.SCRUBBED, number=len(war.ledger) + 1)
    elif verb == "result":
        ledger.close(war, _result(war, json.loads(text)), chance, log)
    elif verb == "muster":
        generator.begin(war, attendance.read(war, json.loads(text)), chance, log)
    elif verb == "correct":
        ledger.correct(war, *_correction(war, json.loads(text)), chance, log)
    else:
        log.add(_LINES.get(verb, lines.EDITED), what=_EDITS[verb](war, json.loads(text)))
        if verb == "length":
            ledger.end_if_due(war, log)

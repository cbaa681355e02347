"""Each roll of a mission, with its dice and its exact odds."""

from collections.abc import Iterable
from itertools import islice, takewhile

from dogfight_nb.kit import Event, Scene
from dogfight_nb.kit.drawing import (
    INK,
    PAPER,
    Markup,
    chance_text,
    die_picture,
    el,
    join,
    odds_bar,
)

from ..rules import experiments, lines
from ..rules.state import SIDES, Check
from .parts import campaign
from .planes import LIVERIES

_TITLES = {
    "initiative": "Who sees the other first?",
    "check": "{who}'s crew check",
    "homeward": "{who} needs {roll[2]} to get home",
    "straggle": "Flights that fall behind",
    "dropped": "{who} drops back",
    "limited": "{who}'s highest level",
    "pushed": "{who} is pushed back",
    "tardy": "Are the fighters in time?",
    "engines": "{player}'s engines: need {planes}",
    "bombing": "{who}'s bombs",
    "survival": "{who}'s fate",
    "shot": "{who} fires at {target}",
}
_WORDS = {"un": SIDES[0], "communist": SIDES[1], "abort": "one goes home", "tardy": "too late"}
_PASSES = [Check.PASSED_ON_DOUBLES.value, Check.PASSED.value]
# For these rolls a card gives the chance of any success: the word for it, and which outcomes count.
_SUCCESS = {
    "shot": ("hits", ["destroyed", "damaged"]),
    "check": ("passes", _PASSES),
    "homeward": ("passes", _PASSES),
    "bombing": ("hits", ["hit hard", "hit"]),
}
_BEFORE_A_TURN = ("plotted", "placed", "engines")
_MOST_CARDS = 12
_SETBACKS = ("abort", "tardy", "POW", "MIA", "KIA")


def of_latest_mission(scene: Scene) -> list[Event]:
    """List the events of the mission in progress, or else of the last one, newest first.

    A correction repeats each roll of its mission that still stands, so it counts as a new start.
    """
    view = campaign(scene)
    events = scene.events
    number = len(view["missions"]) + bool(view["mission"])
    for start in reversed(range(len(events))):
        if _opens(events[start]) and events[start].facts["number"] == number:
            return [*takewhile(lambda event: not _opens(event), events[start + 1 :])][::-1]
    return [*takewhile(lambda event: not _opens(event), events)][::-1]


def _opens(event: Event) -> bool:
    return event.kind in ("begun", "corrected")


def dice_of(event: Event, key: object = None) -> Markup:
    """Draw an event's dice in its side's colour. They tumble whenever the key is new."""
    seat = event.facts.get("seat")
    fill, spot = (PAPER, INK) if seat is None else (LIVERIES[seat].body, "#fff")
    pictures = (
        die_picture(face, fill, spot, key and f"{key}-{index}")
        for index, face in enumerate(event.facts.get("dice", ()))
    )
    return el("span.korea-dice", pictures)


def _result(event: Event) -> str:
    facts = event.facts
    result = event.facts["result"]
    match event.kind:
        case "shot":
            return lines.effect(**facts)
        case "straggle":
            return ("none", "one", "two")[int(result)]
        case "dropped" | "pushed":
            return "1 hex" if result == 1 else f"{result} hexes"
        case "initiative":
            return "{} to {}: {}".format(*facts["totals"], _WORDS[result])
    return _WORDS.get(result, str(result))


def _card(scene: Scene, event: Event) -> Markup:
    facts = event.facts
    result = event.facts["result"]
    face = join(
        dice_of(event, scene.beat if event is scene.event else None),
        bool(facts.get("bonus")) and el("b", lines.signed(facts["bonus"])),
        el("span", el("small", _TITLES[event.kind].format(**facts)), el("b", _result(event))),
    )
    helps = event.kind == "shot" and el("small", lines.modifiers_in_words(**facts))
    parts = [el("span.korea-rolled", face), helps]
    if not scene.show_odds:
        return el("div.korea-roll", parts)
    experiment = experiments.asked(*facts["roll"])
    odds = experiment.exact()
    word, outcomes = _SUCCESS.get(event.kind, ("", [result]))
    setback = not word and (result in _SETBACKS or (isinstance(result, int) and result > 0))
    bar = odds_bar(odds, dict.fromkeys(outcomes, "bad" if setback else "good"))
    chance = chance_text(odds.probability(outcomes.__contains__))
    parts.append(el("span.korea-chance", bar, f"{word} {chance}".strip()))
    return scene.lab_link(experiment, parts, outcome=outcomes, headline=word, class_="korea-roll")


def _cards(scene: Scene, events: Iterable[Event]) -> Markup:
    rolls = islice((event for event in events if event.kind in _TITLES), _MOST_CARDS)
    return el("div.korea-rolls", (_card(scene, event) for event in rolls))


def of_the_set_up(scene: Scene) -> Markup:
    """Show the latest rolls of the mission that is being set up."""
    return _cards(scene, of_latest_mission(scene))


def of_this_turn(scene: Scene) -> Markup:
    """Show the rolls since the last plots were made, and those that closed the mission."""
    events = of_latest_mission(scene)
    return _cards(scene, takewhile(lambda event: event.kind not in _BEFORE_A_TURN, events))

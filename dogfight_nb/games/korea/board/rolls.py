"""Each roll of a mission, with its dice and its exact odds."""

from collections.abc import Iterator, Sequence

from dogfight_nb.drawing.dice import die_picture
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.odds import exactly, odds_bar
from dogfight_nb.drawing.palette import INK, PAPER
from dogfight_nb.engine.events import Event
from dogfight_nb.kit.board import Scene

from ..rules import experiments
from ..rules.lines import signed
from ..rules.state import SIDES
from .art import LIVERIES

_TITLES = {
    "initiative": "Initiative",
    "guest": "The pilot of {who}",
    "check": "{who}'s crew check",
    "homeward": "{who} heads home",
    "straggle": "Straggling flights",
    "dropped": "{who} drops back",
    "limited": "{who}'s highest level",
    "pushed": "{who} is pushed back",
    "tardy": "The interception",
    "engines": "{player}'s engines",
    "bombing": "{who}'s bombs",
    "survival": "{who}'s fate",
    "shot": "{who} fires at {target}",
}
_HITS = {"destroyed": "good", "damaged": "fair"}
_SETBACKS = ("failed", "failed on doubles", "abort", "tardy", "missed", "POW", "MIA", "KIA", 1, 2)
_WORDS = {
    "un": f"{SIDES[0]} get the jump",
    "communist": "Communists get the jump",
    "abort": "one goes home",
    "destroyed": "shot down",
}


def of_this_mission(events: Sequence[Event]) -> list[Event]:
    """The rolls since the latest mission began that still stand, newest first."""
    rolls = []
    for event in reversed(events):
        if event.kind in ("begun", "corrected", "scrubbed"):
            break
        if "roll" in event.facts:
            rolls.append(event)
    return rolls


def dice_of(event: Event, key: object = None) -> Markup:
    """They tumble when the key is new."""
    seat = event.facts.get("seat")
    fill, spot = (PAPER, INK) if seat is None else (LIVERIES[seat].body, "#fff")
    pictures = (
        die_picture(face, fill, spot, key and f"{key}-{index}")
        for index, face in enumerate(event.facts.get("dice", ()))
    )
    return el("span.korea-dice", pictures)


def _tone(event: Event) -> str:
    setback = event.kind in ("dropped", "limited", "pushed") or event.facts["result"] in _SETBACKS
    return "bad" if setback else "good"


def card(scene: Scene, event: Event) -> Markup:
    facts = event.facts
    result = _WORDS.get(facts["result"], facts["result"])
    if event.kind == "straggle":
        result = ("none", "one", "two")[facts["result"]]
    elif event.kind in ("dropped", "pushed"):
        result = f"{result} hex{'es' * (result != 1)}"
    if "totals" in facts:
        result = "{} to {}: {}".format(*facts["totals"], result)
    helps = ", ".join(f"{why} {signed(amount)}" for why, amount in facts.get("reasons", ()))
    face = join(
        dice_of(event, scene.beat if event is scene.event else None),
        bool(facts.get("bonus")) and el("b", signed(facts["bonus"])),
        el("span", el("small", _TITLES[event.kind].format(**facts)), el("b", result)),
    )
    parts = [el("span.korea-rolled", face), helps and el("small", helps)]
    if not scene.show_odds:
        return el("div.korea-roll", parts)
    experiment = experiments.asked(*facts["roll"])
    odds = experiment.exact()
    tones, chance = {facts["result"]: _tone(event)}, exactly(odds[facts["result"]])
    if event.kind == "shot":
        tones, chance = _HITS, f"hits {exactly(1 - odds.probability('miss'))}"
    parts.append(el("span.korea-chance", odds_bar(odds, tones), chance))
    return scene.lab_link(experiment, parts, outcome=facts["result"], class_="korea-roll")


def panel(scene: Scene, *kinds: str, most: int = 16) -> Markup:
    """The latest rolls, or those of some kinds."""

    def cards() -> Iterator[Markup]:
        for event in of_this_mission(scene.events):
            if event.kind in kinds if kinds else event.kind != "guest":
                yield card(scene, event)

    return el("div.korea-rolls", (each for _, each in zip(range(most), cards(), strict=False)))

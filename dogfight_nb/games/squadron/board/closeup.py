"""The cards of the chase or bombing run in hand, turned over one by one."""

from collections.abc import Sequence
from typing import NamedTuple

from dogfight_nb.kit import CARDS, Event, Scene, drawing
from dogfight_nb.kit.drawing import Markup, el, join, moved, text

from ..rules.cutting import BOTH_DOWN, MISS, SHOOTER_DOWN, TARGET_DOWN
from ..rules.options import SIDES
from ..rules.view import ChaseView
from . import pieces
from .reading import view_of

WIDTH, HEIGHT = 132, 124
_VERDICTS = {
    TARGET_DOWN: "Shot down!",
    MISS: "Missed",
    SHOOTER_DOWN: "Shooter down!",
    BOTH_DOWN: "Both down!",
}


class Step(NamedTuple):
    """One pair of cards, drawn in a space of `WIDTH` by `HEIGHT`."""

    drawing: Markup
    label: str
    has_begun: bool


def _card(seat: int, shown: str) -> Markup:
    """Draw a suit or a card of the cut. "" is a card that is still face down."""
    if not shown:
        return drawing.card_back(pieces.LIVERIES[seat].body)
    face = drawing.card_face(shown) if shown in CARDS else pieces.manoeuvre(shown)
    return el("g.df-flip", face, data_key=shown, data_sound="card")


def _step(
    title: str, seats: Sequence[int], shown: Sequence[str], verdict: str, begun: bool
) -> Step:
    """Draw two cards side by side, each over its owner's name."""
    parts = [
        moved(
            4 + 64 * place,
            20,
            _card(seat, card),
            el("rect", x=6, y=87, width=48, height=16, rx=8, fill=pieces.LIVERIES[seat].body),
            text(30, 99.5, SIDES[seat], 12, fill="#fff"),
        )
        for place, (seat, card) in enumerate(zip(seats, shown, strict=True))
    ]
    heading = text(WIDTH / 2, 14, verdict or title, 14, font_weight=800 if verdict else 600)
    said = " ".join(f"{SIDES[s]} {card}." for s, card in zip(seats, shown, strict=True) if card)
    return Step(join(heading, parts), f"{title}. {said} {verdict}", begun)


def _cut_cards(event: Event | None) -> Sequence[str]:
    facts = event.facts if event else {}
    return facts.get("cards") or (facts.get("card", ""), "")


def _chase(scene: Scene, state: ChaseView) -> list[Step]:
    """Show two flips and the cut. The pursuer's cards are on the left, as its plane is."""
    seats = 1 - state["seat"], state["seat"]
    steps = []
    for index, title in enumerate(("First flip", "Second flip")):
        answer = state["answers"][index : index + 1]
        flip = state["flips"][index : index + 1]
        verdict = answer and ("A match" if answer == flip else "Shaken off!")
        steps.append(_step(title, seats, (answer, flip), verdict, bool(flip) or not index))
    cutting = len(state["answers"]) == 2 and state["answers"] == state["flips"]
    event = scene.event if scene.showing("fired", "cut") else None
    if not scene.event and cutting:  # At a real table, while the second card is awaited.
        event = next((last for last in scene.events[-1:] if last.kind == "fired"), None)
    verdict = _VERDICTS.get(event.facts.get("result", ""), "") if event else ""
    steps.append(_step("The cut", seats, _cut_cards(event), verdict, cutting))
    return steps


def _lone_cut(seat: int, event: Event | None) -> list[Step]:
    """Show a bomber's cut, or a shot's once its chase is over."""
    facts = event.facts if event else {}
    verdict = _VERDICTS.get(facts.get("result", ""), "")
    if "hit" in facts:
        verdict = "Destroyed!" if facts["hit"] else "Missed"
    return [_step("Higher hits", (seat, 1 - seat), _cut_cards(event), verdict, True)]


def steps(scene: Scene) -> list[Step]:
    """List the pairs of cards to show now. There are none between chases."""
    view = view_of(scene)
    latest = scene.latest("cut", "bombed", "flipped", "gave", "sent")
    if scene.view["outcome"]:  # The cut that decided the game stays on show.
        latest = scene.latest("cut", "bombed")
    if run := scene.showing("aimed", "bombed"):
        return _lone_cut(run["seat"], scene.event)
    if latest and "cards" in latest.facts and not (scene.me or scene.event):
        return _lone_cut(latest.facts["seat"], latest)  # It stays until play goes on.
    if view["chase"]:
        return _chase(scene, view["chase"])
    return _lone_cut(scene.me.number, None) if scene.me and view["phase"] == "bomb" else []


def note(scene: Scene) -> str:
    """Explain the cut that is being shown, if it needs it."""
    if scene.showing("fired"):
        return "A higher number hits. A picture downs the other plane."
    cut = scene.showing("cut")
    if cut and any(card.rank == "A" for card in cut["cards"]):
        return "An ace! A new fighter joins next round."
    return ""

"""The dogfight's tray: a button for each change of height and each manoeuvre, with its odds."""

from fractions import Fraction

from dogfight_nb.kit import Scene
from dogfight_nb.kit.drawing import Markup, button, el, percent, svg

from ..rules import flying, gunnery
from ..rules.forecast import HIT, WAS_HIT
from ..rules.hexes import LEVELS
from ..rules.moves import Climb, Split
from .decision import EXITS, Decision, OrderChoice, height, name_of

# Each manoeuvre's arrow and its key.
_MANOEUVRES = {
    "left": ("M15 22V14Q15 10 11 8L6 5M6 11V5H12", "q"),
    "straight": ("M12 22V3M7 8L12 3L17 8", "w"),
    "right": ("M9 22V14Q9 10 13 8L18 5M18 11V5H12", "e"),
    "hard-left": ("M19 22V11Q19 2 11 7L4 12M6 6L4 12L10 13", "a"),
    "slow": ("M12 22V20M12 17V10M7 15L12 10L17 15", "s"),
    "hard-right": ("M5 22V11Q5 2 13 7L20 12M18 6L20 12L14 13", "d"),
    "reverse": ("M17 22V8Q17 3 12 3Q7 3 7 8V17M3 13L7 17L11 13", "x"),
}
# Each change of height's name and its key.
_CLIMBS: dict[Climb, tuple[str, str]] = {
    "dive": ("Dive", "1"),
    "level": ("Stay", "2"),
    "climb": ("Climb", "3"),
}


def draw(scene: Scene) -> Markup:
    """Draw the controls. Each has a fixed place, whether or not the others are offered."""
    decision = Decision.of(scene)
    return el(
        "div.korea-stick",
        (_height_button(decision, climb) for climb in _CLIMBS),
        (_manoeuvre_button(decision, choice) for choice in decision.offered),
        _working(scene, decision),
        _other_orders(scene, decision),
        _legend(decision),
        data_key="controls",
    )


def _bar(chance: Fraction, look: str, words: str = "") -> Markup | None:
    """Draw a chance as a bar, with its percentage at the end."""
    if not chance:
        return None
    return el(
        "span.korea-bar",
        el("span", words),
        percent(chance),
        class_=look,
        style=f"--share:{float(chance):.0%}",
    )


def _height_button(decision: Decision, climb: Climb) -> Markup:
    """Draw the button for one height, with the best chance of a hit that it offers."""
    name, key = _CLIMBS[climb]
    choices = decision.choices_that(climb)
    level = decision.planes[0].level + flying.LEVELS_GAINED[climb]
    if level in LEVELS:
        note = f"{'at' if climb == 'level' else 'to'} level {level}"
    else:
        note = "and leave" if climb == "dive" else "no higher"
    best = max((choice.hit for choice in choices), default=Fraction(0))
    return button(
        name,
        el("small", note),
        _bar(best, "korea-hit", "Best"),
        look="korea-climb",
        title=best > 0 and f"Your best chance of a hit at this height is {percent(best)}",
        style=f"grid-area:{climb}",
        data_ui=height.given(climb),
        data_hotkey=key,
        aria_pressed=str(climb == decision.climb).lower(),
        disabled=not choices,
    )


def _manoeuvre_button(decision: Decision, choice: OrderChoice) -> Markup:
    manoeuvre = choice.move.course.manoeuvre
    arrow, key = _MANOEUVRES[manoeuvre]
    consequence: object
    if (way_out := choice.prospect.exit) and decision.shows_exits:
        tone = "df-gain" if way_out == "target" else "df-risk"
        consequence = el("span.korea-exit", EXITS[way_out], class_=tone)
    else:
        consequence = (
            _bar(choice.hit, "korea-hit", "You"),
            _bar(choice.next_hit, "korea-next", "Next"),
            _bar(choice.risk, "korea-risk", "They"),
        )
    return button(
        el("span.korea-name", svg(24, 24, el("path", d=arrow), class_="df-icon"), name_of(choice)),
        consequence,
        style=f"grid-area:{manoeuvre}",
        data_key=manoeuvre,
        data_action=choice.move,
        data_preview=choice.move,
        data_hotkey=key,
        data_focus=manoeuvre == "straight",
        aria_label=decision.describe(choice),
    )


def _working(scene: Scene, decision: Decision) -> Markup | None:
    """Link to the working behind the best chance of a hit, or else behind the worst risk."""
    choice = max(decision.offered, key=lambda choice: (choice.hit, choice.risk))
    if not choice.stake:
        return None
    return scene.lab_link(
        choice.stake,
        f"Why {percent(choice.hit or choice.risk)}?",
        outcome=HIT if choice.hit else WAS_HIT,
        headline="you hit" if choice.hit else "they hit",
        data_preview=choice.move,
    )


def _other_orders(scene: Scene, decision: Decision) -> Markup | None:
    """Fold away the orders that are seldom given."""
    names = {plane.tag: plane.name for plane in decision.planes}
    orders = [
        button(f"Split off {names.get(move.who, 'the last pair')}", data_action=move)
        for move in scene.actions
        if isinstance(move, Split)
    ]
    if not scene.in_challenge:
        orders.append(button("Let the computer fly", data_action="@auto:fly"))
    if not orders:
        return None
    summary = el("summary.df-button", "Other orders")
    return el("details.korea-orders", summary, el("div", orders), data_popup=True)


def _legend(decision: Decision) -> Markup:
    if decision.shows_odds:
        return el(
            "p.korea-legend",
            el("b.df-gain", "▮ You hit"),
            " ",
            not decision.is_for_bombers and el("b.df-gain", "▯ Next turn"),
            " ",
            el("b.df-risk", "▮ They hit"),
            " if they fly straight",
            el("span", " on. Their guns cover the red hexes."),
        )
    if decision.is_for_bombers:
        return el("p.korea-legend", f"Guns reach {gunnery.GUNNER_RANGE} hexes all round.")
    return el("p.korea-legend", f"Guns reach {decision.war.house.gun_range} hexes ahead.")

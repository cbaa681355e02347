"""The sheets that open over a game: rulebook, set-up, whole log, and agreeing to undo."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from dogfight_nb.common.options import settings_of
from dogfight_nb.drawing.controls import button, fields, pills, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.events import Event
from dogfight_nb.engine.rules import Paragraph, Rulebook
from dogfight_nb.kit.board import Scene
from dogfight_nb.kit.bots import LEVELS
from dogfight_nb.kit.registry import spec_of

from .match import HUMAN

if TYPE_CHECKING:
    from .screen import GameScreen

_WHOLE_LOG_LINES = 1000


@dataclass
class Dialog:
    name: str
    values: dict[str, Any] = field(default_factory=dict)


def draw(screen: "GameScreen", dialog: Dialog, scene: Scene) -> Markup:
    title, content = _SHEETS[dialog.name](screen, dialog.values, scene)
    return el(
        "div.df-sheet",
        el("div.df-header", el("h2", title), tool("close", "Close", "close", data_hotkey="Escape")),
        el("div.df-sheet-body", content, tabindex=0, role="group", aria_label=title),
        role="dialog",
        aria_label=title,
        data_key=f"dialog-{dialog.name}",
    )


def log_lines(events: Sequence[Event], first: int) -> Markup:
    """The events from `first` on, newest on top. Each opens its rule."""
    lines = (
        el(
            "button.df-line",
            el("b", events[index].rule),
            el("span", events[index].text),
            type="button",
            data_ui=f"rule:{events[index].rule}",
            data_key=index,
        )
        for index in reversed(range(first, len(events)))
    )
    return el("div.df-log", lines, role="group", aria_label="Log, newest first")


def paragraph(rule: Paragraph, current: bool = False) -> Markup:
    return el(
        "div.df-rule",
        el("h3", el("b", rule.number), rule.title),
        el("p", rule.text),
        rule.ruling and el("p.df-ruling", el("b", "Ruling"), rule.ruling),
        class_=current and "df-current",
        data_reveal=current,
    )


def _rules(screen: "GameScreen", values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    rules = screen.game.rules
    book: Rulebook = spec_of(rules).rulebook
    return f"The rules of {rules.title}", join(
        el("p", book.tagline, " A ruling marks a gap in the original that we have settled."),
        (paragraph(rule, rule.number == values["rule"]) for rule in book.paragraphs),
        el("p.df-muted", book.credit),
        el(
            "p.df-muted",
            "Keys: arrows move between choices, Enter takes one, U undoes, O hides or shows "
            "the odds, R opens these rules.",
        ),
    )


def _log(screen: "GameScreen", values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    first = max(0, len(scene.events) - _WHOLE_LOG_LINES)
    earlier = first > 0 and el("p.df-muted", f"{first} earlier lines are in game.log().")
    return "The game so far", join(log_lines(scene.events, first), earlier)


def _setup(screen: "GameScreen", values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    game, rules = screen.game, screen.game.rules
    seats = []
    for seat, player in enumerate(screen.match.players):
        choices = {HUMAN: "A person"} | {level: level.title() for level in LEVELS}
        if not isinstance(player, str):
            choices["own"], player = "Your bot", "own"
        name = f"@seat{seat}"
        seats.append(
            pills(name, f"Who flies {game.sides[seat]}?", choices, values.get(name, player))
        )
    chance = values.get("@chance", "table" if game.timeline.record.at_table else "seeded")
    sources = {"seeded": "On screen", "table": "Real ones"}
    presets = (button(name, data_ui=f"setup:{name}") for name in ("Standard", *rules.presets))
    unfinished = game.timeline.moves and not game.outcome
    return "New game", el(
        "div.df-setup",
        el("div.df-row", seats, pills("@chance", "Dice and cards", sources, chance)),
        el("div.df-row", el("b", "Rules"), presets),
        el("div", fields(settings_of(rules.options), values), data_key=f"options-{values['@']}"),
        el(
            "div.df-row.df-footer",
            button(icon("play"), "Start", look="primary", data_ui="new", data_submit=True),
            bool(unfinished) and el("span.df-muted", "This ends the game in progress."),
            bool(unfinished) and button(icon("download"), "Save it first", data_ui="download"),
            button(icon("people"), "Hand out as a code", data_ui="handout"),
        ),
        data_form=True,
    )


def _undo(screen: "GameScreen", values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    agreements = (
        button(
            str(seat) in values and icon("tick"),
            f"{name} agrees",
            data_ui=f"agree:{seat}",
            aria_pressed=str(str(seat) in values).lower(),
        )
        for seat, name in enumerate(screen.game.sides)
    )
    return "Take back the last move?", join(
        el("p", "You have both seen dice or cards since then, so you must both agree."),
        el("div.df-row", agreements, button("No, play on", data_ui="close")),
    )


_SHEETS = {"rules": _rules, "log": _log, "setup": _setup, "undo": _undo}

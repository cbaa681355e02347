"""The sheets that open over a game: rulebook, set-up, whole log, seating and agreeing to undo."""

from collections.abc import Callable, Sequence
from typing import Any

from dogfight_nb.common.options import settings_of
from dogfight_nb.drawing.controls import button, fields, pills, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.events import Event
from dogfight_nb.engine.rules import Paragraph, Rulebook
from dogfight_nb.framework.bots import LEVELS
from dogfight_nb.framework.registry import spec_of
from dogfight_nb.framework.scene import Scene

from ..screen import Link
from .commands import GameCommands
from .match import HUMAN, OWN_BOT

_WHOLE_LOG_LINES = 1000

# From a screen, its dialog's values and the scene, a title and what goes under it.
Sheet = Callable[[Any, dict[str, Any], Scene], tuple[str, Markup]]


def sheet(screen: GameCommands, title: str, content: Markup) -> Markup:
    close = tool("close", "Close", screen.on_close, data_hotkey="Escape")
    return el(
        "div.df-sheet",
        el("div.df-header", el("h2", title), close),
        el("div.df-sheet-body", content, tabindex=0, role="group", aria_label=title),
        role="dialog",
        aria_label=title,
        data_key=f"dialog-{title}",
    )


def log_lines(screen: GameCommands, events: Sequence[Event], first: int) -> Markup:
    """The events from `first` on, newest on top. Each opens its rule."""
    lines = (
        el(
            "button.df-line",
            el("b", events[index].rule),
            el("span", events[index].text),
            type="button",
            data_ui=screen.on_rule.given(events[index].rule),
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


def _rules(screen: GameCommands, values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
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


def _log(screen: GameCommands, values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    first = max(0, len(scene.events) - _WHOLE_LOG_LINES)
    earlier = first > 0 and el("p.df-muted", f"{first} earlier lines are in game.log().")
    return "The game so far", join(log_lines(screen, scene.events, first), earlier)


def _seats(screen: GameCommands, chosen: Sequence[str]) -> Markup:
    groups = []
    for seat, side in enumerate(screen.game.sides):
        choices = {HUMAN: "A person"} | {level: level.title() for level in LEVELS}
        if callable(screen.match.players[seat]):
            choices[OWN_BOT] = "Your bot"
        groups.append(pills(f"@seat{seat}", f"Who flies {side}?", choices, chosen[seat]))
    return join(groups)


def who_plays(screen: GameCommands) -> Markup:
    """Takes the whole screen, so that no hand is drawn for the wrong person."""
    game = screen.game
    return join(
        el("div.df-header", screen.back_button(), el("h2", f"Who is playing {game.rules.title}?")),
        el(
            "div.df-who",
            el(
                "div.df-panel",
                el("p", "This saved game does not say. Nothing is shown or played until you do."),
                _seats(screen, (HUMAN, HUMAN)),
                button(icon("play"), "Open the game", look="primary", data_ui=screen.on_seats),
                data_form=True,
            ),
        ),
    )


def _setup(screen: GameCommands, values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    game, rules = screen.game, screen.game.rules
    present = [OWN_BOT if callable(each) else each for each in screen.match.players]
    seats = _seats(screen, [values.get(f"@seat{seat}", present[seat]) for seat in (0, 1)])
    chance = values.get("@chance", "table" if game.uses_real_dice else "seeded")
    sources = {"seeded": "On screen", "table": "Real ones"}
    presets = (button(n, data_ui=screen.on_setup.given(n)) for n in ("Standard", *rules.presets))
    unfinished = game.moves and not game.outcome
    return "New game", el(
        "div.df-setup",
        el("div.df-row", seats, pills("@chance", "Dice and cards", sources, chance)),
        el("div.df-row", el("b", "Rules"), presets),
        el("div", fields(settings_of(rules.options), values), data_key=f"options-{values['@']}"),
        el(
            "div.df-row.df-footer",
            button(icon("play"), "Start", look="primary", data_ui=screen.on_new, data_submit=True),
            bool(unfinished) and el("span.df-muted", "The game in progress goes on the shelf."),
            bool(unfinished)
            and button(icon("download"), "Save it first", data_ui=screen.on_download),
            button(icon("people"), "Hand out as a code", data_ui=Link.HANDOUT),
        ),
        data_form=True,
    )


def _undo(screen: GameCommands, values: dict[str, Any], scene: Scene) -> tuple[str, Markup]:
    agreements = (
        button(
            str(seat) in values and icon("tick"),
            f"{name} agrees",
            data_ui=screen.on_agree.given(seat),
            aria_pressed=str(str(seat) in values).lower(),
        )
        for seat, name in enumerate(screen.game.sides)
    )
    return "Take back the last move?", join(
        el("p", "You have both seen dice, cards or choices since then, so you must both agree."),
        el("div.df-row", agreements, button("No, play on", data_ui=screen.on_close)),
    )


SHEETS: dict[str, Sheet] = {"rules": _rules, "log": _log, "setup": _setup, "undo": _undo}

"""The markup of the game shell: status line, toolbar, stage, tray and log."""

from typing import TYPE_CHECKING, Any

from dogfight_nb.classroom.debrief import can_review
from dogfight_nb.classroom.fairness import was_it_fair
from dogfight_nb.common.errors import listed
from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.controls import button, tool, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.kit.board import Board, Scene
from dogfight_nb.probability.cards import Card

from .. import real_dice
from . import dialogs

if TYPE_CHECKING:
    from .screen import GameScreen

LOG_LINES = 12


def emblem(board: Board, seat: int) -> Markup:
    plane = aircraft(board.airframe, board.liveries[seat])
    return svg(104, 104, moved(52, 52, plane), class_="df-emblem")


def page(screen: "GameScreen", scene: Scene, pace: float) -> Markup:
    board, game = screen.board, screen.game
    dialog = screen.dialog and dialogs.draw(screen, screen.dialog, scene)
    covering = None if scene.event else screen.cover(scene)
    seat = scene.event.facts.get("seat") if scene.event else scene.me and scene.me.number
    header = el(
        "div.df-header",
        screen.back_button(),
        el(
            "div.df-status",
            isinstance(seat, int) and emblem(board, seat),
            el("div", el("small", game.rules.title), el("p", screen.status(scene))),
            data_key="status",
        ),
        el("div.df-tools", screen.tools(scene), data_key="tools"),
    )
    table = el(
        "div.df-table",
        CLOUD_LAYER,
        el("div.df-stage", board.stage(scene)),
        el(
            "div.df-tray",
            el("div.df-choices", board.tray(scene), inert=bool(covering)),
            covering and el("div.df-cover", covering),
        ),
        scene.event and button("Skip", icon("last"), look="df-skip", data_skip=True),
        class_=f"df-{board.layout}",
    )
    return screen.frame(
        el(
            "div.df-main",
            header,
            el(
                "div.df-body",
                screen.hints.light(table, scene),
                el("div.df-aside", screen.hints.card(scene), screen.aside(scene)),
            ),
            inert=bool(dialog),
        ),
        dialog,
        label=game.rules.title,
        data_game=game.name,
        data_over="true" if game.outcome and not scene.event else "false",
        style=f"--df-pace:{pace}",
    )


def status(screen: "GameScreen", scene: Scene) -> str:
    game, match = screen.game, screen.match
    if scene.event:
        return scene.event.text
    if screen.review:
        now, moves = len(screen.review.timeline.moves), len(game.timeline.moves)
        return f"Looking back at move {now} of {moves}."
    if game.outcome:
        return game.outcome.reason
    if game.pending:
        return str(game.pending)
    if scene.me:
        return f"{game.sides[scene.me.number]}, {screen.board.prompt(scene)}"
    if (seat := match.curtain_for) is not None:
        return f"Hand the screen to {game.sides[seat]}."
    return f"{listed((game.sides[seat] for seat in game.to_act), 'and')} to play."


def odds_tool(screen: "GameScreen") -> Markup:
    return tool("odds", "Odds", "odds", aria_pressed=str(screen.show_odds).lower(), data_hotkey="o")


def _pause_tool(screen: "GameScreen") -> Markup:
    """In the toolbar, which stays put while moves are being shown."""
    return tool("play", "Play", "pause") if screen.paused else tool("pause", "Pause", "pause")


def tools(screen: "GameScreen", scene: Scene) -> Markup:
    return join(
        screen.hints.tool(scene) if screen.match.humans else _pause_tool(screen),
        tool("undo", "Undo", "undo", data_hotkey="u"),
        odds_tool(screen),
        tool("pace", screen.pace.title(), "pace", aria_label=f"Speed: {screen.pace}"),
        tool("book", "Rules", "rule", data_hotkey="r"),
        tool("new", "New", "setup", aria_label="New game and options"),
        tool("download", "Save", "download", aria_label="Save: download this game"),
        upload(join(icon("upload"), el("span", "Open")), "open", ".json,application/json"),
    )


def _panel(heading: Any, words: Any, *buttons: Any) -> Markup:
    return join(el("strong", heading), words and el("p", words), el("div.df-row", buttons))


def cover(screen: "GameScreen", scene: Scene) -> Markup | None:
    game, match = screen.game, screen.match
    if screen.review:
        back = button("Back to the game", look="primary", data_ui="review:last")
        return _panel("Looking back", "Nothing here changes the game.", back)
    if game.outcome:
        return _result(screen)
    if game.pending:
        return real_dice.ask(game.pending, can_retract=bool(game.timeline.record.results))
    if (seat := match.curtain_for) is not None:
        name = game.sides[seat]
        look = button(icon("eye"), f"I am {name}: show me", look="primary", data_action="@look")
        return _panel(f"{name}'s turn", f"{game.sides[1 - seat]}, look away.", look)
    if not match.humans:
        label = (icon("play"), "Play") if screen.paused else (icon("pause"), "Pause")
        step = button("Next move", data_action="@step")
        return _panel("Watching", "", button(label, look="primary", data_ui="pause"), step)
    if match.actor is None and match.waiting_bot is not None:
        return _panel("", "", button("Let the computer move", look="primary", data_action="@step"))
    return None


def _result(screen: "GameScreen") -> Markup:
    game = screen.game
    assert game.outcome
    winner = game.outcome.winner
    if winner is None:
        heading: Any = "A draw"
    else:
        words = "You win!" if screen.match.humans == (winner,) else f"{game.sides[winner]} wins"
        heading = (emblem(screen.board, winner), words)
    return _panel(
        heading,
        "Moves were taken back in this game." if game.timeline.record.takebacks else "",
        button(icon("again"), "Rematch", look="primary", data_ui="rematch", data_focus=True),
        can_review(game) and button(icon("chart"), "Luck or skill?", data_ui="coach"),
        button("New game", data_ui="setup"),
    )


def logbook(screen: "GameScreen", scene: Scene) -> Markup:
    game, record = screen.game, screen.game.timeline.record
    seats = (
        el("span", emblem(screen.board, seat), name, el("small", screen.match.describe(seat)))
        for seat, name in enumerate(game.sides)
    )
    first = max(0, len(scene.events) - LOG_LINES)
    at_start = not (screen.review or game).timeline.moves
    entered = record.at_table and bool(record.results)
    steps = (
        ("first", "Go to the start", at_start),
        ("back", "Step back", at_start),
        ("forward", "Step forward", not screen.review),
        ("last", "Go to the latest move", not screen.review),
    )
    return join(
        el("div.df-seats", seats),
        el(
            "div.df-marks",
            record.takebacks > 0 and el("span", "Moves taken back"),
            entered
            and not game.pending
            and button("Correct the last roll or card", data_ui="retract"),
            entered and button(was_it_fair(isinstance(record.results[-1], Card)), data_ui="fair"),
        ),
        dialogs.log_lines(scene.events, first)
        if scene.events
        else el("p.df-log.df-empty", "Each move will be told here. Click a line to read its rule."),
        el(
            "div.df-steps",
            (
                button(
                    icon(name),
                    look="quiet",
                    data_ui=f"review:{name}",
                    aria_label=label,
                    disabled=off,
                )
                for name, label, off in steps
            ),
            button(icon("list"), look="quiet", data_ui="log", aria_label="The whole log"),
        ),
    )

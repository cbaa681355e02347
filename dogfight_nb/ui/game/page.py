"""The parts of the game shell: status line, toolbar, covers over the tray, and log."""

from typing import Any

from dogfight_nb.classroom.debrief import has_debrief
from dogfight_nb.classroom.fairness import was_it_fair
from dogfight_nb.common.errors import listed
from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.scene import Scene
from dogfight_nb.probability.cards import Card

from .. import real_dice
from ..screen import Link
from . import dialogs
from .commands import GameCommands

LOG_LINES = 12


def emblem(board: Board, seat: int) -> Markup:
    plane = aircraft(board.airframe, board.liveries[seat])
    return svg(104, 104, moved(52, 52, plane), class_="df-emblem")


def status(screen: GameCommands, scene: Scene) -> str:
    game, match = screen.game, screen.match
    if scene.event:
        return scene.event.text
    if screen.review:
        now, moves = len(screen.review.moves), len(game.moves)
        return f"Looking back at move {now} of {moves}."
    if game.outcome:
        return game.outcome.reason
    if (seat := match.curtain_for) is not None:
        return f"Hand the screen to {game.sides[seat]}."
    if game.pending:
        return str(game.pending)
    if scene.me:
        return f"{game.sides[scene.me.number]}, {screen.board.prompt(scene)}"
    return f"{listed((game.sides[seat] for seat in game.to_act), 'and')} to play."


def odds_tool(screen: GameCommands) -> Markup:
    pressed = str(screen.show_odds).lower()
    return tool("odds", "Odds", screen.on_odds, aria_pressed=pressed, data_hotkey="o")


def pace_tool(screen: GameCommands) -> Markup:
    return tool("pace", screen.pace.title(), screen.on_pace, aria_label=f"Speed: {screen.pace}")


def rules_tool(screen: GameCommands) -> Markup:
    return tool("book", "Rules", screen.on_rule, data_hotkey="r")


def invite_tool(screen: GameCommands) -> Markup:
    return tool(
        "people", "Invite", screen.on_invite, data_invite=True, aria_label="Invite a friend"
    )


def _pause(screen: GameCommands) -> tuple[str, str]:
    return ("play", "Play") if screen.paused else ("pause", "Pause")


def tools(screen: GameCommands, scene: Scene) -> Markup:
    match = screen.match
    hint = bool(match.humans) and screen.hints.tool(scene)
    settings = odds_tool(screen), pace_tool(screen), rules_tool(screen)
    if match.remote:
        return join(hint, settings)
    return join(
        hint or tool(*_pause(screen), screen.on_pause),  # It stays put while moves are shown.
        tool("undo", "Undo", screen.on_undo, data_hotkey="u"),
        settings,
        screen.session.rooms and invite_tool(screen),
        tool("new", "New", screen.on_setup, aria_label="New game and options"),
        tool("download", "Save", screen.on_download, aria_label="Save: download this game"),
        screen.open_tool(),
    )


def _panel(heading: Any, words: Any, *buttons: Any) -> Markup:
    return join(el("strong", heading), words and el("p", words), el("div.df-row", buttons))


def cover(screen: GameCommands) -> Markup | None:
    game, match = screen.game, screen.match
    if screen.review:
        back = button("Back to the game", look="primary", data_ui=screen.on_review.given("last"))
        return _panel("Looking back", "Nothing here changes the game.", back)
    if game.outcome:
        again = icon("again"), "Rematch"
        rematch = button(again, look="primary", data_ui=screen.on_rematch, data_focus=True)
        others = () if match.remote else (rematch, button("New game", data_ui=screen.on_setup))
        return result(screen, *others)
    if (seat := match.curtain_for) is not None:
        name = game.sides[seat]
        words = icon("eye"), f"I am {name}: show me"
        look = button(words, look="primary", data_action="@look", data_deliberate=True)
        return _panel(f"{name}'s turn", f"{game.sides[1 - seat]}, look away.", look)
    if game.pending and match.may_supply:
        can_retract = bool(game.chance_results) and not match.remote
        return real_dice.ask(game.pending, can_retract, discreet=not match.bots)
    if len(match.bots) == 2:
        picture, caption = _pause(screen)
        pause = button(icon(picture), caption, look="primary", data_ui=screen.on_pause)
        return _panel("Watching", "", pause, button("Next move", data_action="@step"))
    if match.humans and match.actor is None and match.waiting_bot is not None:
        return _panel("", "", button("Let the computer move", look="primary", data_action="@step"))
    return None


def result(screen: GameCommands, first: Any = None, last: Any = None) -> Markup:
    """With a button on either side of the debrief's."""
    game = screen.game
    winner = game.outcome.winner if game.outcome else None
    return _panel(
        (winner is not None and emblem(screen.board, winner), screen.result_words()),
        "Moves were taken back in this game." if game.takebacks else "",
        first,
        has_debrief(game)
        and Link.DEBRIEF in screen.links()
        and button(icon("chart"), "Luck or skill?", data_ui=Link.DEBRIEF),
        last,
    )


def logbook(screen: GameCommands, scene: Scene) -> Markup:
    game, record = screen.game, screen.game.timeline.record
    seats = (
        el("span", emblem(screen.board, seat), name, el("small", screen.describe(seat)))
        for seat, name in enumerate(game.sides)
    )
    first = max(0, len(scene.events) - LOG_LINES)
    at_start = not (screen.review or game).moves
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
            and not (game.pending or screen.match.remote)
            and button("Correct the last roll or card", data_ui=screen.on_retract),
            entered
            and Link.FAIRNESS in screen.links()
            and button(was_it_fair(isinstance(record.results[-1], Card)), data_ui=Link.FAIRNESS),
        ),
        dialogs.log_lines(screen, scene.events, first)
        if scene.events
        else el("p.df-log.df-empty", "Each move will be told here. Click a line to read its rule."),
        el(
            "div.df-steps",
            (
                button(
                    icon(name),
                    look="quiet",
                    data_ui=screen.on_review.given(name),
                    data_repeat=True,
                    aria_label=label,
                    disabled=off,
                )
                for name, label, off in steps
            ),
            button(icon("list"), look="quiet", data_ui=screen.on_log, aria_label="The whole log"),
        ),
    )

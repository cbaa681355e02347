"""Lays the game screen out: the status and scores, the board, and whatever its parts draw."""

from functools import cache
from typing import TYPE_CHECKING

from dogfight_nb.drawing.aircraft import aircraft
from dogfight_nb.drawing.controls import button, tool
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg
from dogfight_nb.drawing.sky import CLOUD_LAYER
from dogfight_nb.framework.board import Board
from dogfight_nb.framework.scene import Scene

from .part import Sheet
from .settings import PACES

if TYPE_CHECKING:
    from .screen import GameScreen

FORCED = "Nothing to decide, so this move played itself"


def emblem(board: Board, seat: int) -> Markup:
    """Draw the plane that stands for a side."""
    plane = aircraft(board.airframe, board.liveries[seat])
    return svg(104, 104, moved(52, 52, plane), class_="df-emblem")


def panel(heading: object, words: object, *buttons: object) -> Markup:
    """Draw the usual content of a part's `panel`."""
    return join(
        bool(heading) and el("strong", heading),
        bool(words) and el("p", words),
        el("div.df-row", buttons),
    )


def settled_page(screen: "GameScreen", scene: Scene, status: str) -> Markup:
    """Draw the screen as it stands while it waits for someone."""
    # The strips come first, since a hint may set one of the board's own controls.
    strips = join(part.strip(scene) for part in screen.parts)
    cover = next(filter(None, (part.panel(scene) for part in screen.parts)), None)
    corner = next(filter(None, (part.header_button(scene) for part in screen.parts)), None)
    active = (scene.me.number,) if scene.me else scene.view["to_act"]
    header = _header(
        screen, _last_news(screen, scene), status, corner or _players(screen, scene, active)
    )
    is_over = bool(screen.game.outcome)
    return _page(screen, scene, header, strips, _table(screen, scene, cover), is_over)


def passing_page(screen: "GameScreen", scene: Scene, is_forced: bool) -> Markup:
    """Draw the screen while it shows an event, such as a roll."""
    event = scene.events[-1]
    players = _players(screen, scene, (event.facts.get("seat"),))
    header = _header(screen, FORCED if is_forced else screen.game.rules.title, event.text, players)
    strips = join(part.strip(scene) for part in screen.parts)
    table = _table(screen, scene, cover=None, overlay=_skip_button())
    return _page(screen, scene, header, strips, table, is_over=False)


@cache
def _skip_button() -> Markup:
    return button("Skip", icon("last"), look="df-skip", data_skip=True)


def _page(
    screen: "GameScreen", scene: Scene, header: Markup, strips: Markup, table: Markup, is_over: bool
) -> Markup:
    sidebar = join(part.sidebar(scene) for part in screen.parts)
    body = el(
        "div.df-body",
        el("div.df-arena", el("div.df-strips", strips), table),
        bool(sidebar) and el("div.df-aside", sidebar, data_key="aside"),
        _toolbar(screen, scene),
    )
    return screen.frame(
        el("div.df-main", header, body, inert=bool(screen.dialog), data_key="main"),
        screen.dialog and _sheet(screen, screen.dialog, scene),
        label=screen.game.rules.title,
        data_game=screen.game.name,
        data_over="true" if is_over else "false",
        data_sound_on=screen.settings["sound"],
        style=f"--df-pace:{PACES[screen.pace]}",
    )


def _last_news(screen: "GameScreen", scene: Scene) -> str:
    """Recall the last thing worth seeing, for a player who skipped it or looked away."""
    place = screen.driver.last_shown
    if place is not None and not screen.review:
        return scene.events[place].text
    title = screen.game.rules.title
    if screen.game.is_retry:
        return f"{title} · A second try"
    return f"{title} · Moves taken back" if screen.game.takebacks else title


def _header(screen: "GameScreen", above: str, status: str, corner: object) -> Markup:
    words = el("div.df-status", el("small", above), el("p", status), data_key="status")
    return el("div.df-header.df-game-header", screen.back_button(), words, corner)


def _players(screen: "GameScreen", scene: Scene, active: tuple[object, ...]) -> Markup:
    def player(seat: int) -> Markup:
        score = screen.board.score(scene, seat)
        return el(
            "div.df-player",
            emblem(screen.board, seat),
            el("span", el("b", screen.game.sides[seat]), el("small", screen.describe(seat))),
            score is not None and el("span.df-score", score),
            class_=seat in active and "df-active",
        )

    return el("div.df-players", player(0), player(1), data_key="players")


def _table(screen: "GameScreen", scene: Scene, cover: object, overlay: object = None) -> Markup:
    board = screen.board
    stage = el("div.df-stage", board.stage(scene))
    choices = el("div.df-tray-content", board.tray(scene), inert=bool(cover))
    tray = el("div.df-tray", choices, bool(cover) and el("div.df-cover", cover))
    return el("div.df-table", CLOUD_LAYER, stage, tray, overlay, class_=f"df-{board.layout}")


def _toolbar(screen: "GameScreen", scene: Scene) -> Markup:
    folded = join(part.more_tools(scene) for part in screen.parts)
    more = bool(folded) and el(
        "details.df-more",
        el("summary.df-tool", icon("more"), el("span", "More")),
        el("div", folded),
        data_popup=True,
    )
    tools = (part.tools(scene) for part in screen.parts)
    return el("div.df-tools.df-rail", tools, more, data_key="tools")


def _sheet(screen: "GameScreen", sheet: Sheet, scene: Scene) -> Markup:
    close = tool("close", "Close", screen.on_close, data_hotkey="Escape")
    return el(
        "div.df-sheet",
        el("div.df-header", el("h2", sheet.title), close),
        el(
            "div.df-sheet-body", sheet.draw(scene), tabindex=0, role="group", aria_label=sheet.title
        ),
        role="dialog",
        aria_label=sheet.title,
        data_key=f"dialog-{sheet.title}",
    )

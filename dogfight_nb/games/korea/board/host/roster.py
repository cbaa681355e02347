"""The roster, and a look at what a file would do to it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dogfight_nb import BadFile
from dogfight_nb.kit import BoardContext, Click, board_command, files
from dogfight_nb.kit.drawing import Markup, button, el, icon, upload

from ...club import roster_file
from ...rules import lines
from ...rules.entries import PILOT, PLAYER
from ...rules.moves import EditPilot, EditPlayer
from ...rules.state import NEW_PILOT
from ...rules.view import CampaignView, PilotView
from ..parts import campaign, skill_badge, table
from ..planes import icon_of
from .sheet import HostSheet, carry_out, chosen, editor, link, names, refuse_if_shared, show

_HEADINGS = ("Pilot", "Player", "Aircraft", "Experience", "Level", "Kills", "Status")
_ENCODINGS = {"": "Best guess"} | {
    code: f"{words} ({code})"
    for words, codes in {
        "Unicode": ("utf-8", "utf-16"),
        "Western European": ("windows-1252", "mac-roman", "cp850"),
        "Central European": ("windows-1250", "iso-8859-2"),
        "Cyrillic": ("windows-1251",),
        "Greek": ("windows-1253",),
        "Turkish": ("windows-1254",),
        "Hebrew": ("windows-1255",),
        "Arabic": ("windows-1256",),
        "Baltic": ("windows-1257",),
        "Korean": ("cp949",),
        "Japanese": ("cp932",),
        "Chinese": ("gb18030", "big5"),
    }.items()
    for code in codes
}


class Preview(NamedTuple):
    """A file, and either the campaign as it would be after the import or why it cannot be."""

    content: bytes
    encoding: str
    problem: str = ""
    after: CampaignView | None = None
    facts: Mapping[str, Any] = {}  # of the line that the log would get


@board_command
def save_player(click: Click, context: BoardContext) -> None:
    """Add a player, or change one."""
    carry_out(context, EditPlayer(PLAYER.from_form(click.fields)), then="roster")


@board_command
def save_pilot(click: Click, context: BoardContext) -> None:
    """Add a named pilot, or change one."""
    carry_out(context, EditPilot(PILOT.from_form(click.fields)), then="roster")


@board_command
def export_roster(click: Click, context: BoardContext) -> None:
    """Download the roster as a CSV file."""
    context.download("roster.csv", roster_file.write(campaign(context.game)))


def _try_out(context: BoardContext, content: bytes, encoding: str = "") -> None:
    refuse_if_shared(context)
    trial = context.game.copy()
    try:
        roster_file.import_sheet(trial, content, encoding or None)
        preview = Preview(content, encoding, "", campaign(trial), trial.log()[-1].facts)
    except BadFile as error:
        preview = Preview(content, encoding, str(error))
    context.notes["preview"] = preview
    context.notes.pop("drafts", None)
    show(context, "import")


@board_command
def preview_roster(click: Click, context: BoardContext) -> None:
    """Show what an uploaded spreadsheet would do to the roster."""
    _try_out(context, click.content)


@board_command
def choose_encoding(click: Click, context: BoardContext) -> None:
    """Read the uploaded file again in another encoding."""
    if preview := context.notes.get("preview"):
        _try_out(context, preview.content, click.fields.get("encoding", ""))


@board_command
def import_roster(click: Click, context: BoardContext) -> None:
    """Replace the roster with the one that was previewed."""
    if preview := context.notes.get("preview"):
        roster_file.import_sheet(context.game, preview.content, preview.encoding or None)
        del context.notes["preview"]
    show(context, "roster")


COMMANDS = (save_player, save_pilot, export_roster, preview_roster, choose_encoding, import_roster)


def _pilot_row(view: CampaignView, pilot: PilotView) -> tuple[Any, ...]:
    successor = pilot["replaces"] and el("small", f" replaces {pilot['replaces']}")
    name = el("span", el("b", pilot["name"]), successor)
    return (
        el("span.korea-pilot", icon_of(view, pilot["aircraft"]), name),
        pilot["player"],
        pilot["aircraft"],
        pilot["experience"],
        skill_badge(pilot["level"]),
        (pilot["kills"], pilot["ace"] and el("b", " · ace")),
        el("span", pilot["status"], class_=pilot["status"] != "Active" and "df-risk"),
    )


def _editor(sheet: HostSheet) -> Markup | None:
    view = sheet.view
    what, _, index = sheet.detail.partition(":")
    if what == "player":
        old = chosen(view["players"], index)
        return editor(what, save_player, old.get("name"), sheet.fields(PLAYER, old, "name", "kind"))
    if what != "pilot":
        return None
    old = chosen(view["pilots"], index)
    owners = (player["name"] for player in view["players"] if old or player["kind"] == "campaign")
    types = (aircraft["name"] for aircraft in view["aircraft"] if aircraft["role"] != "bomber")
    record = old or {"experience": NEW_PILOT, "kills": 0}
    return editor(
        what,
        save_pilot,
        old.get("name"),
        sheet.fields(PILOT, old, "name"),
        sheet.select("player", "Player", names(owners), old.get("player")),
        sheet.select("aircraft", "Aircraft", names(types), old.get("aircraft")),
        sheet.fields(PILOT, record, "experience", "kills", "status"),
    )


def draw(sheet: HostSheet) -> Markup:
    """Draw the roster, with the form for the player or pilot that the detail names."""
    view = sheet.view
    players = (
        link((player["name"], el("small", player["kind"])), f"roster:player:{number}")
        for number, player in enumerate(view["players"])
    )
    rows = (
        (*_pilot_row(view, pilot), link("Edit", f"roster:pilot:{at}", f"Edit {pilot['name']}"))
        for at, pilot in sorted(enumerate(view["pilots"]), key=lambda p: p[1]["status"] != "Active")
    )
    return sheet.framed(
        "Roster",
        el(
            "div.df-row",
            link((icon("new"), "Add a player"), "roster:player"),
            link((icon("new"), "Add a pilot"), "roster:pilot"),
            button(icon("download"), "Export CSV", data_ui=export_roster),
            _picker("Import CSV or Excel"),
        ),
        _editor(sheet),
        el("div.df-row", el("h3", "Players"), players),
        table((*_HEADINGS, ""), rows),
    )


def _picker(words: str) -> Markup:
    return upload((icon("upload"), words), preview_roster, files.ACCEPTED, "df-button")


def _remarks(heading: str, sentences: Sequence[str], otherwise: str) -> Markup:
    items = (el("li", sentence) for sentence in sentences or [otherwise])
    return el("div", el("h3", heading), el("ul.korea-remarks", items))


def draw_preview(sheet: HostSheet) -> Markup:
    """Show how a file was read and what it would change, before anything is replaced."""
    if not (preview := sheet.notes.get("preview")):
        return draw(sheet)
    after = preview.after
    facts = preview.facts
    in_doubt = preview.problem or preview.encoding or facts["encoding"]  # A workbook never is.
    return sheet.framed(
        "Check before you import",
        preview.problem and el("p.df-risk", "⚠ ", preview.problem, role="alert"),
        after
        and (
            el(
                "div.korea-columns",
                _remarks("How it was read", [*lines.how_read(**facts)], "Every cell was used."),
                _remarks("What will change", [*lines.what_changed(**facts)], "Nothing."),
            ),
            table(_HEADINGS, (_pilot_row(after, pilot) for pilot in after["pilots"])),
        ),
        el(
            "div.korea-line.korea-submit",
            in_doubt
            and sheet.select(
                "encoding",
                "Names look wrong? Read as",
                _ENCODINGS,
                preview.encoding,
                data_change=choose_encoding,
            ),
            _picker("Another file"),
            link("Cancel", "roster"),
            after and button("Replace the roster", look="primary", data_ui=import_roster),
        ),
        back="roster",
    )

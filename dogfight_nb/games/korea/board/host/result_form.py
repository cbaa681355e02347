"""How a tabletop fight ended: the form for a result, and for correcting one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dogfight_nb.kit import BoardContext, Click, board_command
from dogfight_nb.kit.drawing import Markup, button, el

from ...rules.entries import REPORT
from ...rules.hexes import SECTORS
from ...rules.moves import Correct, Result
from ...rules.state import PlaneReport
from ...rules.view import CampaignView, CrewView, RecordView
from ..parts import campaign, skill_badge
from ..planes import icon_of
from . import records
from .sheet import HostSheet, carry_out, chosen, names, refuse_if_shared, set_draft, show

# The label and the choices of each field that is a menu.
_MENUS: dict[str, tuple[str, dict[str, str]]] = {
    "condition": (
        "Condition",
        {"unharmed": "Unharmed", "damaged": "Damaged", "destroyed": "Shot down"},
    ),
    "exit": (
        "Left by",
        {
            "": "Stayed",
            "friendly": "Friendly edge",
            "unfriendly": "Unfriendly edge",
            "target": "D's edge, to bomb",
        },
    ),
    "sector": ("Down in sector", {"": "–"} | names(SECTORS)),
    "fate": ("Fate", {"": "By the dice", "returned": "Returned"} | names(("POW", "MIA", "KIA"))),
    "bombing": (
        "Bombing",
        {"": "By the dice", "missed": "Missed", "hit": "Hit", "hit hard": "Hit hard"},
    ),
}
_NOTHING_CHANGED = "Nothing is changed yet. A kill counts as a hit."

Changes = dict[str, dict[str, Any]]  # the new value of each changed field, by the plane's tag


class _Row(NamedTuple):
    """One plane on the form."""

    plane: CrewView
    player: str
    aircraft: str
    has_bombs: bool  # It has not dropped them before the fight.
    aborted: bool
    recorded: Mapping[str, Any]  # what its fields hold until the host changes them


def _rows_of_mission(view: CampaignView) -> Iterator[_Row]:
    if not (mission := view["mission"]):
        return
    for plane in mission["planes"]:
        flight = mission["flights"][plane["flight"]]
        has_bombs = flight["bombs"] and not mission["tardy"]
        aborted = plane["where"] == "aborted"
        yield _Row(
            plane, flight["player"], flight["aircraft"], has_bombs, aborted, vars(PlaneReport())
        )


def _rows_of_record(record: RecordView) -> Iterator[_Row]:
    for plane in record["planes"]:
        has_bombs = plane["bombs"] and not record["tardy"]
        recorded = {**plane, **plane["typed"]}
        yield _Row(plane, plane["player"], plane["aircraft"], has_bombs, plane["aborted"], recorded)


def _record_numbered(view: CampaignView, number: str) -> RecordView | None:
    return chosen([{}, *view["missions"]], number) or None


def _changes(rows: Sequence[_Row], fields: Mapping[str, str]) -> Changes:
    """Find what the host has changed, leaving out any field that is hidden as not applying."""
    changes = {}
    for row in rows:
        report = REPORT.from_form(fields, f"-{row.plane['tag']}")
        if report.get("condition") != "destroyed":
            report.pop("sector", None)
            report.pop("fate", None)
        if report.get("exit") != "target":
            report.pop("bombing", None)
        if changed := {name: new for name, new in report.items() if new != row.recorded[name]}:
            changes[row.plane["tag"]] = changed
    return changes


def _in_words(name: str, value: Any) -> str:
    return str(_MENUS[name][1].get(value, value) if name in _MENUS else value)


def _summary(rows: Sequence[_Row], changes: Changes) -> str:
    """List every change in words, such as "Falcon: kills 0 → 1."."""
    sentences = []
    for row in rows:
        parts = [
            f"{name} {_in_words(name, row.recorded[name])} → {_in_words(name, new)}"
            for name, new in changes.get(row.plane["tag"], {}).items()
        ]
        if parts:
            sentences.append(f"{row.plane['name']}: {', '.join(parts)}.")
    return " ".join(sentences)


# Drawing it


def _fields(sheet: HostSheet, row: _Row, changed: Mapping[str, Any]) -> Iterator[Markup]:
    wanted = ["hits", "kills", "condition", "exit"]
    if row.plane["named"]:
        wanted += ["sector", "fate"]
    if row.has_bombs:
        wanted.append("bombing")
    for name in wanted:
        key = f"{name}-{row.plane['tag']}"
        value = row.recorded[name]
        marks = {"data_change": note_result, "class_": name in changed and "korea-changed"}
        if name not in _MENUS:
            yield sheet.field(key, REPORT.kinds[name], value, **marks)
            continue
        label, choices = _MENUS[name]
        if not row.has_bombs:
            choices = {choice: words for choice, words in choices.items() if choice != "target"}
        yield sheet.select(key, label, choices, value, **marks)


def _form(sheet: HostSheet, rows: Sequence[_Row], submit: Markup) -> Markup:
    changes = _changes(rows, sheet.draft)
    lines = []
    for row in sorted(rows, key=lambda row: row.plane["seat"]):
        plane = row.plane
        name = el("b", plane["name"]), el("small", f" {plane['tag']}, {row.player}")
        who = icon_of(sheet.view, row.aircraft), el("span", name, skill_badge(plane["skill"]))
        fields = _fields(sheet, row, changes.get(plane["tag"], {}))
        lines.append(
            el(
                "div.korea-line.korea-result",
                el("div.korea-pilot", who),
                el("p", "Went home before the fight.") if row.aborted else fields,
                role="group",
                aria_label=plane["name"],
            )
        )
    summary = el("p.korea-summary", _summary(rows, changes) or _NOTHING_CHANGED, role="status")
    cancel = button("Cancel", data_ui=cancel_result.given(sheet.detail), data_discard=True)
    return el("div.korea-stack", lines, el("div.korea-line.korea-submit", summary, cancel, submit))


def draw(sheet: HostSheet) -> Markup:
    """Draw the form for the result of the mission in progress."""
    if not (mission := sheet.view["mission"]):
        return records.draw(sheet)
    submit = button("Record the result", look="primary", data_action=Result.verb, data_submit=True)
    form = _form(sheet, [*_rows_of_mission(sheet.view)], submit)
    return sheet.framed(f"The result of mission {mission['number']}", form)


def draw_correction(sheet: HostSheet) -> Markup:
    """Draw the form that corrects the mission whose number is the sheet's detail."""
    if not (record := _record_numbered(sheet.view, sheet.detail)):
        return records.draw(sheet)
    number = record["number"]
    submit = button("Correct it", look="primary", data_ui=correct.given(number), data_submit=True)
    form = _form(sheet, [*_rows_of_record(record)], submit)
    return sheet.framed(f"Correct mission {number}", form, back="records")


# Using it


def submit(fields: Mapping[str, str], context: BoardContext) -> Result:
    """Turn the form for the mission in progress into the host's move."""
    refuse_if_shared(context)
    return Result(_changes([*_rows_of_mission(campaign(context.game))], fields))


@board_command
def note_result(click: Click, context: BoardContext) -> None:
    """Take note of a changed field, so that it is marked and listed in the summary."""
    set_draft(context, click.fields)


@board_command
def cancel_result(click: Click, context: BoardContext) -> None:
    """Close the form and forget what was typed, after asking if that loses anything."""
    view = campaign(context.game)
    record = _record_numbered(view, click.value)
    rows = [*(_rows_of_record(record) if record else _rows_of_mission(view))]

    def discard() -> None:
        set_draft(context, {})
        show(context, "records" if record else "")

    if summary := _summary(rows, _changes(rows, click.fields)):
        context.confirm("Discard these changes?", discard, yes="Discard them", detail=summary)
    else:
        discard()


@board_command
def correct(click: Click, context: BoardContext) -> None:
    """Apply the changes that the form shows to a finished mission."""
    if record := _record_numbered(campaign(context.game), click.value):
        changes = _changes([*_rows_of_record(record)], click.fields)
        correction = Correct({"mission": record["number"], "planes": changes})
        carry_out(context, correction, then="records")


COMMANDS = (note_result, cancel_result, correct)

"""How a tabletop fight ended: the form for a result, and for correcting one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dogfight_nb.kit import BoardContext, Click, board_command
from dogfight_nb.kit.drawing import Markup, button, el

from ...rules.entries import REPORT
from ...rules.hexes import SECTORS
from ...rules.moves import Correct, Result
from ...rules.state import Report
from ...rules.view import CampaignView, CrewView, MissionView, RecordView
from ..parts import campaign, silhouette, skill_badge
from . import records
from .sheet import Sheet, carry_out, chosen, names

_CONDITIONS = {"unharmed": "Unharmed", "damaged": "Damaged", "destroyed": "Shot down"}
_EXITS = {"": "Stayed", "friendly": "Friendly edge", "unfriendly": "Unfriendly edge"}
_FATES = {"": "By the dice", "returned": "Returned", "POW": "POW", "MIA": "MIA", "KIA": "KIA"}
_BOMBINGS = {"": "By the dice", "missed": "Missed", "hit": "Hit", "hit hard": "Hit hard"}


class _Line(NamedTuple):
    plane: CrewView
    player: str
    aircraft: str
    laden: bool  # has bombs still to drop
    aborted: bool
    typed: Mapping[str, Any]


def _lines_in_hand(mission: MissionView) -> Iterator[_Line]:
    for plane in mission["planes"]:
        flight = mission["flights"][plane["flight"]]
        laden, aborted = flight["bombs"] and not mission["tardy"], plane["where"] == "aborted"
        yield _Line(plane, flight["player"], flight["aircraft"], laden, aborted, vars(Report()))


def _lines_of(record: RecordView) -> Iterator[_Line]:
    for each in record["planes"]:
        laden = each["bombs"] and not record["tardy"]
        typed = {**each, **each["typed"]}
        yield _Line(each, each["player"], each["aircraft"], laden, each["aborted"], typed)


def _fields(sheet: Sheet, line: _Line) -> Iterator[Markup]:
    tag = line.plane["tag"]

    def select(name: str, label: str, choices: Mapping[str, str]) -> Markup:
        return sheet.select(f"{name}-{tag}", label, choices, line.typed[name])

    for name in ("hits", "kills"):
        yield sheet.field(f"{name}-{tag}", REPORT.kinds[name], line.typed[name])
    yield select("condition", "Condition", _CONDITIONS)
    yield select(
        "exit", "Left by", _EXITS | ({"target": "D's edge, to bomb"} if line.laden else {})
    )
    if line.plane["named"]:
        yield select("sector", "Down in sector", {"": "–"} | names(SECTORS))
        yield select("fate", "Fate", _FATES)
    if line.laden:
        yield select("bombing", "Bombing", _BOMBINGS)


def _form(sheet: Sheet, lines: Sequence[_Line], submit: Markup) -> Iterator[Markup]:
    for line in sorted(lines, key=lambda line: line.plane["seat"]):
        plane = line.plane
        who = el("b", plane["name"]), el("small", f" {plane['tag']}, {line.player}")
        yield el(
            "div.korea-line.korea-result",
            el(
                "div.korea-pilot",
                silhouette(sheet.view, line.aircraft),
                el("span", who, skill_badge(plane["skill"])),
            ),
            el("p", "Went home before the fight.") if line.aborted else _fields(sheet, line),
            role="group",
            aria_label=plane["name"],
        )
    note = el("small", "A kill counts as a hit. Survival, bombing, points and the roster follow.")
    yield el("div.korea-line.korea-submit", note, submit)


def _changes(lines: Iterator[_Line], fields: Mapping[str, str]) -> dict[str, Any]:
    """Fields that do not apply, such as the fate of a pilot who flew home, are left out."""
    changes = {}
    for line in lines:
        report = REPORT.from_form(fields, f"-{line.plane['tag']}")
        unused = ["sector", "fate"] * (report.get("condition") != "destroyed")
        unused += ["bombing"] * (report.get("exit") != "target")
        if new := {k: v for k, v in report.items() if k not in unused and v != line.typed[k]}:
            changes[line.plane["tag"]] = new
    return changes


def draw(sheet: Sheet) -> Markup:
    if not (mission := sheet.view["mission"]):
        return records.draw(sheet)
    submit = button("Record the result", look="primary", data_action=Result.verb)
    form = _form(sheet, [*_lines_in_hand(mission)], submit)
    return sheet.framed(f"The result of mission {mission['number']}", el("div.korea-stack", form))


def read(view: CampaignView, fields: Mapping[str, str]) -> Result:
    return Result(_changes(_lines_in_hand(view["mission"]), fields) if view["mission"] else {})


def draw_correction(sheet: Sheet) -> Markup:
    if not (record := chosen([{}, *sheet.view["missions"]], sheet.detail)):
        return records.draw(sheet)
    submit = button("Correct it", look="primary", data_ui=correct.given(record["number"]))
    form = el("div.korea-stack", _form(sheet, [*_lines_of(record)], submit))
    return sheet.framed(f"Correct mission {record['number']}", form, back="records")


@board_command
def correct(click: Click, context: BoardContext) -> None:
    if record := chosen([{}, *campaign(context.game)["missions"]], click.value):
        changes = _changes(_lines_of(record), click.fields)
        carry_out(
            context, Correct({"mission": record["number"], "planes": changes}), then="records"
        )

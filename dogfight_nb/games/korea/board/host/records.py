"""The record of every mission."""

from collections.abc import Iterator
from typing import Any

from dogfight_nb.kit import BoardContext, Click, board_command, counted
from dogfight_nb.kit.drawing import Markup, button, el, join

from ...rules.moves import Accept
from ...rules.view import CampaignView, RecordView, SortieView
from ..parts import points, score_table, table, title
from .sheet import HostSheet, carry_out, chosen, link

_PAGE = 30  # missions
_CONDITIONS = {"damaged": "damaged", "destroyed": "shot down"}
_EXITS = {"friendly": "left by a friendly edge", "unfriendly": "left by an unfriendly edge"}


@board_command
def accept(click: Click, context: BoardContext) -> None:
    """Let a mission stand as it was flown, which clears the conflicts that it has."""
    number = int(click.value) if click.value.isdecimal() else click.value
    carry_out(context, Accept(number), then="records")


COMMANDS = (accept,)


def _conflicts(view: CampaignView) -> Iterator[Markup]:
    """List what corrections have made impossible, with a way to accept each mission's."""
    listed = set()
    for record in view["missions"]:
        number = record["number"]
        warnings = [f"Mission {number}: {text}" for text in record["conflicts"]]
        listed.update(warnings)
        if warnings:
            yield el(
                "div.korea-line",
                el("p.df-risk", "⚠ ", " ".join(warnings)),
                button(f"Let mission {number} stand", data_ui=accept.given(number)),
            )
    yield from (el("p.df-risk", "⚠ ", text) for text in view["conflicts"] if text not in listed)


def _row(plane: SortieView) -> tuple[Any, ...]:
    notes = (
        "went home" if plane["aborted"] else "",
        _CONDITIONS.get(plane["condition"]),
        plane["fate"],
        _EXITS.get(plane["exit"]),
        plane["bombing"] and f"bombs {plane['bombing']}",
    )
    who = (el("b", plane["name"]), plane["player"], plane["aircraft"], plane["skill"])
    return (*who, plane["hits"], plane["kills"], ", ".join(filter(None, notes)))


def _record(record: RecordView, opened: bool) -> Iterator[Markup]:
    number = record["number"]
    marks = ["flown here" if record["flown"] else "entered"]
    if record["corrected"]:
        marks.append("corrected")
    yield el(
        "div.korea-line",
        el("p", el("b", f"{number}. {title(record)} "), el("small", ", ".join(marks))),
        el("b", " to ".join(map(points, record["points"]))),
        link("Hide" if opened else "Show", "records" if opened else f"records:{number}"),
        link("Correct", f"correct:{number}", f"Correct mission {number}"),
        data_reveal=opened,
    )
    if opened:
        headings = ("Pilot", "Player", "Aircraft", "Skill", "Hits", "Kills", "Result")
        planes = sorted(record["planes"], key=lambda plane: plane["seat"])
        yield join(score_table(record), table(headings, map(_row, planes)))


def draw(sheet: HostSheet) -> Markup:
    """List the missions, newest first. The sheet's detail is the one that is shown in full."""
    missions = sheet.view["missions"]
    opened = chosen([{}, *missions], sheet.detail)
    page = (opened.get("number", len(missions)) - 1) // _PAGE
    pages = (
        link(f"{start + 1}–{min(start + _PAGE, len(missions))}", f"records:{start + 1}")
        for start in range(0, len(missions), _PAGE)
    )
    return sheet.framed(
        f"Records: {counted(len(missions), 'mission')}",
        len(missions) > _PAGE and el("div.df-row", pages),
        _conflicts(sheet.view),
        (_record(record, record is opened) for record in missions[page * _PAGE :][:_PAGE][::-1]),
        not missions and el("p", "Each mission will be listed here, and can be corrected."),
    )

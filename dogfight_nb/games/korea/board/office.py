"""The host's sheets: roster, records and house values. Each fills the whole table."""

from collections.abc import Iterator
from typing import Any

from dogfight_nb.common.errors import counted
from dogfight_nb.common.options import settings_of
from dogfight_nb.drawing.controls import button, fields, tool, upload
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.engine.rules import View
from dogfight_nb.kit.board import Scene

from ..rules.aircraft import ROLES
from ..rules.house import House
from ..rules.roster import KINDS, STATUSES
from ..rules.state import NEW_PILOT, SIDES
from . import evening
from .art import Item, points, silhouette, skill_badge, table, title, type_of
from .controls import entry, select, tick
from .headquarters import scores

_PAGE = 30  # missions
_EXITS = {"friendly": "left by a friendly edge", "unfriendly": "left by an unfriendly edge"}
_HOUSE_GROUPS = {
    "bonus_green": "Skill and crew checks",
    "destroyed_1": "Victory points",
    "returns_on": "Survival, on two dice plus the bonus",
    "columns": "Map and height",
    "fuel": "The house dogfight",
}


def stamp(view: View) -> tuple[int, str]:
    """A sheet closes by itself when the campaign moves on."""
    return len(view["missions"]), view["step"]


def open_sheet(scene: Scene) -> tuple[str, str] | None:
    when, name, detail = scene.notes.get("sheet", (None, "", ""))
    return (
        (name, detail)
        if name in _SHEETS and when == stamp(scene.view) and not scene.event
        else None
    )


def draw(scene: Scene, name: str, detail: str) -> Markup:
    heading, content = _SHEETS[name](scene.view, detail)
    back = "records" if name == "correct" else ""
    close = tool("close", "Close", f"board:sheet:{back}", data_hotkey="Escape")
    return el(
        "div.korea-sheet",
        el("div.korea-sheet-head", el("h2", heading), close),
        el("div.df-sheet-body", content, tabindex=0, role="group", aria_label=heading),
        data_key=f"sheet-{name}-{detail * (name != 'muster')}",
    )


def _link(words: Any, sheet: str, label: str | None = None) -> Markup:
    return button(words, data_ui=f"board:sheet:{sheet}", aria_label=label)


def _editor(what: str, old: Item | None, *controls: Any) -> Markup:
    was = old and el("input", type="hidden", name="was", value=old["name"])
    return el(
        "div.korea-line.korea-editor",
        controls,
        was,
        button("Save" if old else "Add", look="primary", data_ui=f"board:{what}", data_submit=True),
        old and button("Remove", data_ui=f"board:remove:{what}"),
        _link("Cancel", "house" if what == "aircraft" else "roster"),
        data_form=True,
        data_reveal=True,
    )


def _chosen(items: list[Item], index: str) -> Item | None:
    return items[int(index)] if index.isdecimal() and int(index) < len(items) else None


def _pilot_editor(view: View, old: Item | None) -> Markup:
    now = old or {"experience": NEW_PILOT, "kills": 0}
    owners = [each["name"] for each in view["players"] if old or each["kind"] == "campaign"]
    types = [each["name"] for each in view["aircraft"] if each["role"] != "bomber"]
    return _editor(
        "pilot",
        old,
        entry("name", "Pilot", now.get("name", "")),
        select("player", "Player", owners, now.get("player")),
        select("aircraft", "Aircraft", types, now.get("aircraft")),
        entry("experience", "Experience", now["experience"]),
        entry("kills", "Kills", now["kills"]),
        select("status", "Status", STATUSES, now.get("status")),
    )


def _pilot_row(view: View, index: int, pilot: Item) -> tuple[Any, ...]:
    figures = type_of(view, pilot["aircraft"])
    picture = silhouette(view, pilot["aircraft"], figures["seat"] if figures else 0)
    successor = pilot["replaces"] and el("small", f" replaces {pilot['replaces']}")
    return (
        el("span.korea-pilot", picture, el("span", el("b", pilot["name"]), successor)),
        pilot["player"],
        pilot["aircraft"],
        pilot["experience"],
        skill_badge(pilot["level"]),
        (pilot["kills"], pilot["ace"] and el("b", " · ace")),
        el("span", pilot["status"], class_=pilot["status"] != "Active" and "df-risk"),
        _link("Edit", f"roster:pilot:{index}", f"Edit {pilot['name']}"),
    )


def _roster(view: View, detail: str) -> tuple[str, Markup]:
    what, _, index = detail.partition(":")
    editor = None
    if what == "pilot":
        editor = _pilot_editor(view, _chosen(view["pilots"], index))
    elif what == "player":
        old = _chosen(view["players"], index)
        name = entry("name", "Player", old["name"] if old else "")
        editor = _editor("player", old, name, select("kind", "Kind", KINDS, old and old["kind"]))
    players = (
        _link((each["name"], el("small", each["kind"])), f"roster:player:{number}")
        for number, each in enumerate(view["players"])
    )
    pilots = sorted(enumerate(view["pilots"]), key=lambda each: each[1]["status"] != "Active")
    headings = ("Pilot", "Player", "Aircraft", "Experience", "Level", "Kills", "Status", "")
    return "Roster", join(
        el(
            "div.df-row",
            _link((icon("new"), "Add a player"), "roster:player"),
            _link((icon("new"), "Add a pilot"), "roster:pilot"),
            button(icon("download"), "Export CSV", data_ui="board:export"),
            upload((icon("upload"), "Import CSV"), "board:import", ".csv,.tsv,.txt", "df-button"),
        ),
        editor,
        el("div.df-row", el("h3", "Players"), players),
        table(headings, (_pilot_row(view, *each) for each in pilots)),
    )


def _sortie_row(plane: Item) -> tuple[Any, ...]:
    notes = (
        "went home" * plane["aborted"],
        {"unharmed": "", "destroyed": "shot down"}.get(plane["condition"], plane["condition"]),
        plane["fate"],
        _EXITS.get(plane["exit"]),
        plane["bombing"] and f"bombs {plane['bombing']}",
    )
    who = (plane["name"], plane["player"], plane["aircraft"], plane["skill"])
    return (*who, plane["hits"], plane["kills"], ", ".join(filter(None, notes)))


def _record(record: Item, opened: bool) -> Iterator[Markup]:
    number = record["number"]
    marks = ["flown here" if record["flown"] else "entered"] + ["corrected"] * record["corrected"]
    yield el(
        "div.korea-line",
        el("p", el("b", f"{number}. {title(record)} "), el("small", ", ".join(marks))),
        el("b", " to ".join(map(points, record["points"]))),
        _link("Hide" if opened else "Show", "records" if opened else f"records:{number}"),
        _link("Correct", f"correct:{number}", f"Correct mission {number}"),
        data_reveal=opened,
    )
    yield from (el("p.df-risk", "⚠ ", text) for text in record["conflicts"])
    if opened:
        headings = ("Pilot", "Player", "Aircraft", "Skill", "Hits", "Kills", "Result")
        planes = sorted(record["planes"], key=lambda plane: plane["seat"])
        yield join(scores(record), table(headings, map(_sortie_row, planes)))


def _records(view: View, detail: str) -> tuple[str, Markup]:
    missions = view["missions"]
    opened = _chosen([{}, *missions], detail)
    page = ((opened["number"] if opened else len(missions)) - 1) // _PAGE
    pages = (
        _link(f"{start + 1}–{min(start + _PAGE, len(missions))}", f"records:{start + 1}")
        for start in range(0, len(missions), _PAGE)
    )
    shown = reversed(missions[page * _PAGE : (page + 1) * _PAGE])
    elsewhere = (
        text for text in view["conflicts"] if len(missions) > _PAGE or text[:8] != "Mission "
    )
    return f"Records: {counted(len(missions), 'mission')}", join(
        len(missions) > _PAGE and el("div.df-row", pages),
        (el("p.df-risk", "⚠ ", text) for text in elsewhere),
        (_record(each, each is opened) for each in shown),
        not missions and el("p", "Each mission will be listed here, and can be corrected."),
    )


def _correct(view: View, detail: str) -> tuple[str, Markup]:
    record = _chosen([{}, *view["missions"]], detail)
    if not record:
        return _records(view, "")
    submit = button("Correct it", look="primary", data_ui=f"board:correct:{record['number']}")
    form = evening.result_form(view, record["planes"], record["tardy"], submit)
    return f"Correct mission {record['number']}", form


def _result(view: View, detail: str) -> tuple[str, Markup]:
    submit = button("Record the result", look="primary", data_action="result")
    form = evening.result_form(view, evening.planes_in_hand(view), view["mission"]["tardy"], submit)
    return f"The result of mission {view['mission']['number']}", form


def _muster(view: View, detail: str) -> tuple[str, Markup]:
    first_new = int(detail) if detail.isdecimal() else len(view["players"])
    return "Who turned up?", evening.muster_form(view, first_new)


def _aircraft_editor(old: Item | None) -> Markup:
    now = old or {"name": "", "jet": False, "mph": 400, "ceiling": 35_000}
    return _editor(
        "aircraft",
        old,
        entry("name", "Type", now["name"]),
        select("seat", "Side", dict(enumerate(SIDES)), now.get("seat")),
        select("role", "Role", ROLES, now.get("role")),
        tick("jet", "Jet", now["jet"]),
        select("engines", "Engines", (1, 2, 4), now.get("engines")),
        entry("mph", "mph", now["mph"]),
        entry("ceiling", "Ceiling, ft", now["ceiling"]),
    )


def _house(view: View, detail: str) -> tuple[str, Markup]:
    groups: dict[str, dict[str, Any]] = {}
    for name, setting in settings_of(House).items():
        if name in _HOUSE_GROUPS:
            group = groups[_HOUSE_GROUPS[name]] = {}
        group[name] = setting
    values = el(
        "div.korea-stack.korea-house",
        el("p", "These are our own stand-ins, not the figures of Check Your 6!. Use any you like."),
        (join(el("h3", words), fields(each, view["house"])) for words, each in groups.items()),
        el("h3", "The campaign"),
        el("div.df-fields", entry("length", "Missions (0: open)", view["length"])),
        el(
            "div.korea-line.korea-submit",
            button("Standard values", data_ui="board:house:standard"),
            button("Save", look="primary", data_ui="board:house", data_submit=True),
        ),
        data_form=True,
        data_key=str(view["house"].values()),
    )
    rows = (
        (
            el("span.korea-pilot", silhouette(view, each["name"], each["seat"]), each["name"]),
            ("jet " if each["jet"] else "") + each["role"],
            *(each["engines"], each["mph"], f"{each['ceiling']:,}"),
            _link("Edit", f"house:{index}", f"Edit {each['name']}"),
        )
        for index, each in enumerate(view["aircraft"])
    )
    return "House values", join(
        values,
        el("div.df-row", el("h3", "Aircraft"), _link((icon("new"), "Add a type"), "house:new")),
        bool(detail) and _aircraft_editor(_chosen(view["aircraft"], detail)),
        table(("Type", "Role", "Engines", "mph", "Ceiling, ft", ""), rows),
    )


_SHEETS = {
    "roster": _roster,
    "records": _records,
    "correct": _correct,
    "house": _house,
    "muster": _muster,
    "result": _result,
}

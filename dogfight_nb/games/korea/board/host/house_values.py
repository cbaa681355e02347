"""The house values, the campaign's length and the aircraft types."""

from dogfight_nb.kit import BoardContext, Click, Setting, board_command, from_form, settings_of
from dogfight_nb.kit.drawing import Markup, button, el, fields, icon, join

from ...rules.entries import AIRCRAFT, LENGTH
from ...rules.house import STANDARD_HOUSE, House
from ...rules.moves import EditAircraft, EditHouse, EditLength, HostMove
from ...rules.state import SIDES
from ..parts import campaign, table
from ..planes import icon_of
from .sheet import HostSheet, carry_out, chosen, editor, link

_GROUP_STARTING_AT = {
    "bonus_green": "Skill and crew checks",
    "destroyed_1": "Victory points",
    "returns_on": "Survival, on two dice plus the bonus",
    "columns": "Map and height",
    "fuel": "The house dogfight",
}


@board_command
def save_house(click: Click, context: BoardContext) -> None:
    """Save the house values and the campaign's length, where they have changed."""
    view = campaign(context.game)
    moves: list[HostMove] = []
    values = from_form(settings_of(House), click.fields)
    if changed := {name: new for name, new in values.items() if new != view["house"][name]}:
        moves.append(EditHouse(changed))
    length = LENGTH.from_text(click.fields.get("length", str(view["length"])).strip())
    if length != view["length"]:
        moves.append(EditLength(length))
    carry_out(context, *moves, then="")


@board_command
def standard_house(click: Click, context: BoardContext) -> None:
    """Put every house value back to its standard figure."""
    carry_out(context, EditHouse(STANDARD_HOUSE.as_dict()), then="house")


@board_command
def fly_on(click: Click, context: BoardContext) -> None:
    """Turn a finished campaign into one with no last mission."""
    carry_out(context, EditLength(0), then="")


@board_command
def save_aircraft(click: Click, context: BoardContext) -> None:
    """Add an aircraft type, or change one."""
    carry_out(context, EditAircraft(AIRCRAFT.from_form(click.fields)), then="house")


COMMANDS = (save_house, standard_house, fly_on, save_aircraft)


def _aircraft_editor(sheet: HostSheet) -> Markup:
    old = chosen(sheet.view["aircraft"], sheet.detail)
    figures = old or {"mph": 400, "ceiling": 35_000}
    return editor(
        "aircraft",
        save_aircraft,
        old.get("name"),
        sheet.fields(AIRCRAFT, figures, "name"),
        sheet.select("seat", "Side", dict(enumerate(SIDES)), old.get("seat")),
        sheet.fields(AIRCRAFT, figures, "role", "jet", "engines", "mph", "ceiling"),
    )


def draw(sheet: HostSheet) -> Markup:
    """Draw the form for the house values, and the list of aircraft types."""
    view = sheet.view
    groups: dict[str, dict[str, Setting]] = {}
    for name, setting in settings_of(House).items():
        if name in _GROUP_STARTING_AT:
            group = groups[_GROUP_STARTING_AT[name]] = {}
        group[name] = setting
    values = {**view["house"], **sheet.draft}
    form = el(
        "div.korea-stack.korea-house",
        el("p", "These are our own stand-ins, not the figures of Check Your 6!. Use any you like."),
        (join(el("h3", words), fields(group, values)) for words, group in groups.items()),
        el("h3", "The campaign"),
        el("div.df-fields", sheet.field("length", LENGTH, view["length"])),
        el(
            "div.korea-line.korea-submit",
            button("Standard values", data_ui=standard_house, data_discard=True),
            button("Save", look="primary", data_ui=save_house, data_submit=True),
        ),
        data_form=True,
        data_key=str(view["house"].values()),
    )
    rows = (
        (
            el("span.korea-pilot", icon_of(view, aircraft["name"]), el("b", aircraft["name"])),
            ("jet " if aircraft["jet"] else "") + aircraft["role"],
            *(aircraft["engines"], aircraft["mph"], f"{aircraft['ceiling']:,}"),
            link("Edit", f"house:{index}", f"Edit {aircraft['name']}"),
        )
        for index, aircraft in enumerate(view["aircraft"])
    )
    return sheet.framed(
        "House values",
        form,
        el("div.df-row", el("h3", "Aircraft"), link((icon("new"), "Add a type"), "house:new")),
        bool(sheet.detail) and _aircraft_editor(sheet),
        table(("Type", "Role", "Engines", "mph", "Ceiling, ft", ""), rows),
    )

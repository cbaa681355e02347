"""Who turned up for a club's mission, and what they brought."""

from collections.abc import Iterable, Mapping
from typing import Any

from dogfight_nb import IllegalMove
from dogfight_nb.kit import BoardContext, Click, board_command
from dogfight_nb.kit.drawing import Markup, button, el

from ...rules import host
from ...rules.entries import FLIGHT, NameField
from ...rules.moves import EditPlayer, Muster
from ...rules.state import NATIONS, SIDES
from ...rules.view import AircraftView, CampaignView, PlayerView
from ..parts import campaign
from .sheet import HostSheet, carry_out, names, refuse_if_shared, show

_TO_FLY_HERE = "muster"
_FOR_A_TABLE = "muster for a table"
ACTIONS = (_TO_FLY_HERE, _FOR_A_TABLE)
_NATIONS = {"": "Usual for the type"} | {nation: nation.words for nation in NATIONS[1:]}
_DUTIES = {"": "Fighters"} | {str(size): f"With bombs, {size} planes" for size in (2, 3, 4)}
_KINDS = {"": "By the planes", "sweep": "Fighter sweep", "bombing": "Bombing mission"}


@board_command
def add_guest(click: Click, context: BoardContext) -> None:
    """Add a newcomer to the roster as a guest, and tick them as present."""
    first_new = click.value or len(campaign(context.game)["players"])
    guest = EditPlayer({"name": click.fields.get("name", ""), "kind": "guest"})
    carry_out(context, guest, then=f"mission:{first_new}")


COMMANDS = (add_guest,)


def _by_side(types: Iterable[AircraftView]) -> dict[str, Any]:
    sides: dict[str, dict[str, str]] = {}
    for aircraft in types:
        sides.setdefault(SIDES[aircraft["seat"]], {})[aircraft["name"]] = aircraft["name"]
    return sides


def _attendee(sheet: HostSheet, index: int, player: PlayerView) -> Markup:
    view = sheet.view
    is_guest = player["kind"] == "guest"
    own = (pilot for pilot in view["pilots"] if pilot["player"] == player["name"])
    flown = [pilot["aircraft"] for pilot in own if pilot["status"] == "Active"]
    offered = [
        aircraft
        for aircraft in view["aircraft"]
        if (aircraft["role"] != "bomber" if is_guest else aircraft["name"] in flown)
    ]
    who = el("b", player["name"]), " ", el("small", player["kind"])
    if not offered:
        return el("div.korea-line", el("p", who, ": add a named pilot on the roster to fly."))
    just_came = sheet.detail.isdecimal() and index >= int(sheet.detail)
    may_bomb = any(aircraft["role"] == "fighter-bomber" for aircraft in offered)
    communist = any(aircraft["seat"] for aircraft in offered)
    return el(
        "div.korea-line",
        sheet.tick(f"here-{index}", who, just_came or not is_guest),
        sheet.select(f"aircraft-{index}", "Brought", _by_side(offered), flown[0] if flown else ""),
        may_bomb and sheet.select(f"planes-{index}", "Flying as", _DUTIES),
        communist and sheet.select(f"nation-{index}", "Communist pilots", _NATIONS),
        data_key=f"attendee-{player['name']}",
        role="group",
        aria_label=player["name"],
    )


def draw(sheet: HostSheet) -> Markup:
    """Draw the form. The sheet's detail is the index of the first guest who was added on it."""
    players = sheet.view["players"]
    bombers = _by_side(
        aircraft for aircraft in sheet.view["aircraft"] if aircraft["role"] == "bomber"
    )
    newcomer = el(
        "div.korea-line",
        sheet.field("name", NameField("Somebody new")),
        button("Add as a guest", data_ui=add_guest.given(sheet.detail), data_submit=True),
        data_form=True,
        data_key=f"guest-{len(players)}",
    )
    runners = {"": "Anyone here"} | names(player["name"] for player in players)
    raid = el(
        "div.korea-line",
        sheet.select("aircraft", "Bombers", {"": "None"} | bombers),
        sheet.select("planes", "How many", names((3, 6, 9, 12))),
        sheet.select("player", "Run by", runners),
        sheet.select("nation", "Communist crews", _NATIONS),
        data_key="bombers",
    )
    return sheet.framed(
        "Who turned up?",
        el("div.korea-stack", (_attendee(sheet, *numbered) for numbered in enumerate(players))),
        el("div.korea-extras", newcomer, raid, data_key="extras"),
        el(
            "div.korea-line.korea-submit",
            sheet.select("kind", "Mission", _KINDS),
            button("Set up to fly here", data_action=_TO_FLY_HERE, data_submit=True),
            button(
                "Set up for a table",
                look="primary",
                title="You make the choices for both sides, with no computer player",
                data_action=_FOR_A_TABLE,
                data_submit=True,
            ),
            data_key="submit",
        ),
    )


def submit(action: str, fields: Mapping[str, str], context: BoardContext) -> Muster:
    """Turn the form into the host's move. For a table, people take over both seats."""
    refuse_if_shared(context)
    muster = _read(campaign(context.game), fields)
    host.play(context.game.copy(), muster)  # Any refusal must come before the seats change.
    show(context, "")
    if action == _FOR_A_TABLE:
        context.start(context.game, ("human", "human"))
    return muster


def _read(view: CampaignView, fields: Mapping[str, str]) -> Muster:
    seats = {aircraft["name"]: aircraft["seat"] for aircraft in view["aircraft"]}
    filled = {name: text for name, text in fields.items() if text}

    def flight(suffix: str, player: str) -> dict[str, Any]:
        given = FLIGHT.from_form(filled, suffix)
        if not seats.get(given.get("aircraft", "")):
            given.pop("nation", None)
        return given | {"player": player} | ({"bombs": True} if "planes" in given else {})

    flights = [
        flight(f"-{index}", player["name"])
        for index, player in enumerate(view["players"])
        if fields.get(f"here-{index}") == "True"
    ]
    if (side := seats.get(fields.get("aircraft", ""))) is not None:
        friends = (
            flight["player"] for flight in flights if seats.get(flight.get("aircraft", "")) == side
        )
        if not (runner := filled.get("player") or next(friends, "")):
            raise IllegalMove(
                f"Nobody who is ticked flies for the {SIDES[side]} side. "
                "Under Run by, choose who runs the bombers."
            )
        flights.append(flight("", runner))
    return Muster({"flights": flights, "kind": fields.get("kind", "")})

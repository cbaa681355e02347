"""Who turned up for a club's mission, and what they brought."""

from collections.abc import Iterable, Mapping
from typing import Any

from dogfight_nb import IllegalMove
from dogfight_nb.kit import BoardContext, Click, board_command
from dogfight_nb.kit.drawing import Markup, button, el

from ...rules.entries import FLIGHT, Name
from ...rules.moves import EditPlayer, Muster
from ...rules.state import NATIONS, SIDES
from ...rules.view import AircraftView, CampaignView, PlayerView
from ..parts import campaign
from .sheet import Sheet, carry_out, names

_NATIONS = {"": "Usual for the type"} | {each: each.words for each in NATIONS[1:]}
_DUTIES = {"": "Fighters"} | {str(size): f"With bombs, {size} planes" for size in (2, 3, 4)}
_KINDS = {"": "By the planes", "sweep": "Fighter sweep", "bombing": "Bombing mission"}


@board_command
def add_guest(click: Click, context: BoardContext) -> None:
    first_new = click.value or len(campaign(context.game)["players"])
    guest = EditPlayer({"name": click.fields.get("name", ""), "kind": "guest"})
    carry_out(context, guest, then=f"muster:{first_new}")


def _by_side(types: Iterable[AircraftView]) -> dict[str, Any]:
    sides: dict[str, dict[str, str]] = {}
    for each in types:
        sides.setdefault(SIDES[each["seat"]], {})[each["name"]] = each["name"]
    return sides


def _attendee(sheet: Sheet, index: int, player: PlayerView) -> Markup:
    view, is_guest = sheet.view, player["kind"] == "guest"
    own = (each for each in view["pilots"] if each["player"] == player["name"])
    flown = [each["aircraft"] for each in own if each["status"] == "Active"]
    offered = [
        each
        for each in view["aircraft"]
        if (each["role"] != "bomber" if is_guest else each["name"] in flown)
    ]
    who = el("b", player["name"]), " ", el("small", player["kind"])
    if not offered:
        return el("div.korea-line", el("p", who, ": add a named pilot on the roster to fly."))
    just_came = sheet.detail.isdecimal() and index >= int(sheet.detail)
    may_bomb = any(each["role"] == "fighter-bomber" for each in offered)
    communist = any(each["seat"] for each in offered)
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


def draw(sheet: Sheet) -> Markup:
    """The sheet's detail is the first of the guests who were added on it, and so are here."""
    players = sheet.view["players"]
    bombers = _by_side(each for each in sheet.view["aircraft"] if each["role"] == "bomber")
    newcomer = el(
        "div.korea-line",
        sheet.field("name", Name("Somebody new")),
        button("Add as a guest", data_ui=add_guest.given(sheet.detail), data_submit=True),
        data_form=True,
        data_key=f"guest-{len(players)}",
    )
    runners = {"": "Anyone here"} | names(each["name"] for each in players)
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
        el("div.korea-stack", (_attendee(sheet, *each) for each in enumerate(players))),
        el("div.korea-extras", newcomer, raid, data_key="extras"),
        el(
            "div.korea-line.korea-submit",
            sheet.select("kind", "Mission", _KINDS),
            sheet.tick("club", "No computer player", True),
            button("Generate the mission", look="primary", data_action=Muster.verb),
            data_key="submit",
        ),
    )


def read(view: CampaignView, fields: Mapping[str, str]) -> Muster:
    seats = {each["name"]: each["seat"] for each in view["aircraft"]}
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
            each["player"] for each in flights if seats.get(each.get("aircraft", "")) == side
        )
        if not (runner := filled.get("player") or next(friends, "")):
            raise IllegalMove(
                f"Nobody who is ticked flies for the {SIDES[side]} side. "
                "Under Run by, choose who runs the bombers."
            )
        flights.append(flight("", runner))
    return Muster({"flights": flights, "kind": fields.get("kind", "")})

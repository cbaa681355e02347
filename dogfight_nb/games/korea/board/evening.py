"""A club evening's two forms: who turned up, and how the fight ended."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el
from dogfight_nb.engine.rules import View

from ..rules.hexes import SECTORS
from ..rules.state import NATIONS, SIDES
from .art import Item, silhouette, skill_badge, type_of
from .controls import count_in, entry, grouped, select, tick

_NATIONS = {"": "Usual for the type"} | {each: each.title() for each in NATIONS[1:]}
_DUTIES = {0: "Fighters"} | {size: f"With bombs, {size} planes" for size in (2, 3, 4)}
_KINDS = {"": "By the planes", "sweep": "Fighter sweep", "bombing": "Bombing mission"}
_CONDITIONS = {"unharmed": "Unharmed", "damaged": "Damaged", "destroyed": "Shot down"}
_EXITS = {"": "Stayed", "friendly": "Friendly edge", "unfriendly": "Unfriendly edge"}
_FATES = {"": "Roll for me", "returned": "Returned", "POW": "POW", "MIA": "MIA", "KIA": "KIA"}
_BOMBINGS = {"": "Roll for me", "missed": "Missed", "hit": "Hit", "hit hard": "Hit hard"}


def _types(view: View, names: Sequence[str]) -> dict[str, list[str]]:
    sides: dict[str, list[str]] = {}
    for each in view["aircraft"]:
        if each["name"] in names:
            sides.setdefault(SIDES[each["seat"]], []).append(each["name"])
    return sides


def _attendee(view: View, index: int, player: Item, just_came: bool) -> Markup:
    if player["kind"] == "guest":
        names = [each["name"] for each in view["aircraft"] if each["role"] != "bomber"]
    else:
        own = (each for each in view["pilots"] if each["player"] == player["name"])
        names = [each["aircraft"] for each in own if each["status"] == "Active"]
    who = el("b", player["name"]), " ", el("small", player["kind"])
    if not names:
        return el("div.korea-line", el("p", who, ": add a named pilot on the roster to fly."))
    offered = [each for each in view["aircraft"] if each["name"] in names]
    may_bomb = any(each["role"] == "fighter-bomber" for each in offered)
    communist = any(each["seat"] for each in offered)
    return el(
        "div.korea-line",
        tick(f"here-{index}", who, just_came or player["kind"] == "campaign"),
        grouped(f"aircraft-{index}", "Brought", _types(view, names), names[0]),
        may_bomb and select(f"bombs-{index}", "Flying as", _DUTIES, 0),
        communist and select(f"nation-{index}", "Communist pilots", _NATIONS, ""),
        data_key=f"attendee-{player['name']}",
        role="group",
        aria_label=player["name"],
    )


def muster_form(view: View, first_new: int) -> Markup:
    """Guests from `first_new` on were added on this form, so they are here."""
    players = view["players"]
    lines = (_attendee(view, at, each, at >= first_new) for at, each in enumerate(players))
    bombers = [each["name"] for each in view["aircraft"] if each["role"] == "bomber"]
    newcomer = el(
        "div.korea-line",
        entry("name", "Somebody new"),
        button("Add as a guest", data_ui="board:guest", data_submit=True),
        data_form=True,
        data_key=f"guest-{len(players)}",
    )
    raid = el(
        "div.korea-line",
        grouped("bombers", "Bombers", _types(view, bombers), ""),
        select("count", "How many", (3, 6, 9, 12), 3),
        select("runner", "Run by", {"": "Anyone"} | _names(players), ""),
        select("nation", "Communist crews", _NATIONS, ""),
        data_key="bombers",
    )
    return el(
        "div.korea-stack",
        el("div.korea-stack", lines),
        el("div.korea-extras", newcomer, raid, data_key="extras"),
        el(
            "div.korea-line.korea-submit",
            select("kind", "Mission", _KINDS, ""),
            tick("club", "No computer player", True),
            button("Generate the mission", look="primary", data_action="muster"),
            data_key="submit",
        ),
        data_form=True,
    )


def _names(players: Sequence[Item]) -> dict[str, str]:
    return {each["name"]: each["name"] for each in players}


def read_muster(view: View, fields: Mapping[str, str]) -> dict[str, Any]:
    def seat_of(name: str) -> int | None:
        figures = type_of(view, name)
        return figures["seat"] if figures else None

    def flight(player: str, aircraft: str, nation: str | None, planes: object) -> dict[str, Any]:
        return {
            "player": player,
            "aircraft": aircraft,
            **({"nation": nation} if nation and seat_of(aircraft) == 1 else {}),
            **({"bombs": True, "planes": planes} if planes else {}),
        }

    flights = [
        flight(
            player["name"],
            fields.get(f"aircraft-{index}", ""),
            fields.get(f"nation-{index}"),
            count_in(fields, f"bombs-{index}"),
        )
        for index, player in enumerate(view["players"])
        if fields.get(f"here-{index}") == "True"
    ]
    if bombers := fields.get("bombers"):
        friends = [f["player"] for f in flights if seat_of(f["aircraft"]) == seat_of(bombers)]
        busy = [each["player"] for each in flights]
        idle = [each["name"] for each in view["players"] if each["name"] not in busy]
        runner = fields.get("runner") or [*friends, *idle, *busy, ""][0]
        flights.append(flight(runner, bombers, fields.get("nation"), count_in(fields, "count")))
    return {"flights": flights, "kind": fields.get("kind", "")}


def planes_in_hand(view: View) -> list[Item]:
    """The planes of the mission in hand, with the keys that a record's have."""
    mission = view["mission"]
    return [
        {**mission["flights"][plane["flight"]], **plane, "aborted": plane["where"] == "aborted"}
        for plane in mission["planes"]
    ]


def _plane_fields(plane: Item, tardy: bool) -> Iterator[Markup]:
    tag = plane["tag"]
    yield entry(f"hits-{tag}", "Hits", plane["hits"])
    yield entry(f"kills-{tag}", "Kills", plane["kills"])
    yield select(f"condition-{tag}", "Condition", _CONDITIONS, plane["condition"])
    laden = plane["bombs"] and not tardy
    exits = _EXITS | ({"target": "D's edge, to bomb"} if laden else {})
    yield select(f"exit-{tag}", "Left by", exits, plane["exit"])
    if plane["named"]:
        sectors = {"": "–"} | dict(zip(SECTORS, SECTORS, strict=True))
        yield select(f"sector-{tag}", "Down in sector", sectors, plane.get("sector", ""))
        yield select(f"fate-{tag}", "Fate", _FATES, plane.get("fate", ""))
    if laden:
        yield select(f"bombing-{tag}", "Bombing", _BOMBINGS, plane["bombing"])


def result_form(view: View, planes: Sequence[Item], tardy: bool, submit: Markup) -> Markup:
    rows = (
        el(
            "div.korea-line.korea-result",
            el(
                "div.korea-pilot",
                silhouette(view, plane["aircraft"], plane["seat"]),
                el(
                    "span",
                    el("b", plane["name"]),
                    el("small", f" {plane['tag']}, {plane['player']}"),
                    skill_badge(plane["skill"]),
                ),
            ),
            el("p", "Went home before the fight.")
            if plane["aborted"]
            else _plane_fields(plane, tardy),
            role="group",
            aria_label=plane["name"],
        )
        for plane in sorted(planes, key=lambda plane: plane["seat"])
    )
    note = el("small", "Survival, bombing, points and the roster follow from this.")
    return el(
        "div.korea-stack", rows, el("div.korea-line.korea-submit", note, submit), data_form=True
    )


def read_result(planes: Sequence[Item], fields: Mapping[str, str]) -> dict[str, Any]:
    """Fields that do not apply, such as the fate of a pilot who flew home, are left out."""
    result = {}
    for plane in planes:
        tag = plane["tag"]
        if f"condition-{tag}" not in fields:
            continue
        report: dict[str, Any] = {
            key: count_in(fields, f"{key}-{tag}") for key in ("hits", "kills")
        }
        keys = ["condition", "exit"]
        keys += ["sector", "fate"] * (fields[f"condition-{tag}"] == "destroyed")
        keys += ["bombing"] * (fields.get(f"exit-{tag}") == "target")
        report |= {key: fields[f"{key}-{tag}"] for key in keys if f"{key}-{tag}" in fields}
        if changed := {key: value for key, value in report.items() if value != plane.get(key, "")}:
            result[tag] = changed
    return result

"""What the board's own buttons and forms do."""

from collections.abc import Callable, Mapping
from typing import Any

from dogfight_nb.common.options import from_form, settings_of
from dogfight_nb.kit.board import Click, Desk

from ..campaign import Campaign
from ..club import roster_file as roster_sheet
from ..rules.host import play, spell
from ..rules.house import STANDARD_HOUSE, House
from . import briefing, evening, office, placing
from .controls import count_in


def action_from(action: str, fields: Mapping[str, str], desk: Desk) -> str:
    """The muster and result forms, as the host's actions."""
    if action not in ("muster", "result"):
        return action
    game, view = desk.game, desk.game.view()
    if action == "result":
        planes = evening.planes_in_hand(view) if view["mission"] else []
        return spell(action, evening.read_result(planes, fields))
    action = spell(action, evening.read_muster(view, fields))
    game.rules.vet(game.timeline.state, 0, action)  # Refused before anyone changes seats.
    desk.notes.pop("sheet", None)
    if fields.get("club") == "True":
        desk.start(game, ("human", "human"))
    return action


def _show(desk: Desk, sheet: str) -> None:
    name, _, detail = sheet.partition(":")
    view = desk.game.view()
    fits = {"result": view["step"] == "briefing"}.get(name, True)
    desk.notes["sheet"] = office.stamp(view), name if fits else "", detail


def _typed(click: Click, words: tuple[str, ...], counts: tuple[str, ...] = ()) -> dict[str, Any]:
    given = {name: click.fields[name] for name in words if name in click.fields}
    return given | {name: count_in(click.fields, name) for name in counts}


def _player(click: Click, desk: Desk) -> None:
    play(desk.game, spell("player", _typed(click, ("name", "kind", "was"))))
    _show(desk, "roster")


def _guest(click: Click, desk: Desk) -> None:
    campaign = Campaign(desk.game)
    campaign.add_player(click.fields.get("name", ""), "guest")
    _, sheet, first_new = desk.notes.get("sheet", (None, "", ""))
    if sheet == "muster" and not first_new:
        _show(desk, f"muster:{len(campaign.players) - 1}")


def _pilot(click: Click, desk: Desk) -> None:
    words = ("name", "player", "aircraft", "status", "was")
    play(desk.game, spell("pilot", _typed(click, words, ("experience", "kills"))))
    _show(desk, "roster")


def _aircraft(click: Click, desk: Desk) -> None:
    figures = _typed(click, ("name", "role"), ("seat", "engines", "mph", "ceiling"))
    play(desk.game, spell("aircraft", figures | {"jet": click.fields.get("jet") == "True"}))
    _show(desk, "house")


def _remove(click: Click, desk: Desk) -> None:
    play(desk.game, spell("remove", {click.value: click.fields.get("was")}))
    _show(desk, "house" if click.value == "aircraft" else "roster")


def _house(click: Click, desk: Desk) -> None:
    campaign, view = Campaign(desk.game), desk.game.view()
    if click.value == "standard":
        campaign.set_house(**STANDARD_HOUSE.as_dict())
        return
    values, length = from_form(settings_of(House), click.fields), count_in(click.fields, "length")
    edits = [
        spell("house", {name: new for name, new in values.items() if new != view["house"][name]})
    ] * (view["house"] | values != view["house"])
    edits += [spell("length", length)] * ("length" in click.fields and length != view["length"])
    for edit in edits:
        desk.game.rules.vet(desk.game.timeline.state, 0, edit)  # Both or neither.
    for edit in edits:
        play(desk.game, edit)
    _show(desk, "")


def _correct(click: Click, desk: Desk) -> None:
    campaign = Campaign(desk.game)
    for record in campaign.missions:
        if str(record["number"]) == click.value:
            campaign.correct(record["number"], evening.read_result(record["planes"], click.fields))
    _show(desk, "records")


COMMANDS: dict[str, Callable[[Click, Desk], None]] = {
    "sheet": lambda click, desk: _show(desk, click.value),
    "height": lambda click, desk: desk.notes.update(height=click.value),
    "spot": placing.command,
    "player": _player,
    "guest": _guest,
    "pilot": _pilot,
    "aircraft": _aircraft,
    "remove": _remove,
    "house": _house,
    "correct": _correct,
    "scrub": lambda click, desk: Campaign(desk.game).call_off(),
    "print": lambda click, desk: desk.print_page(briefing.page(desk.game.view())),
    "export": lambda click, desk: desk.download("roster.csv", roster_sheet.write(desk.game.view())),
    "import": lambda click, desk: roster_sheet.bring_in(desk.game, click.content),
}

"""What all the host's sheets share: opening and closing, and fields that keep what was typed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from dogfight_nb import IllegalMove
from dogfight_nb.kit import BoardContext, Click, OptionKind, Scene, board_command
from dogfight_nb.kit.drawing import Command, Markup, button, el, field, tool

from ...rules import host
from ...rules.entries import EntrySchema
from ...rules.moves import HostMove, Remove
from ...rules.view import CampaignView
from ..parts import campaign


@dataclass(frozen=True)
class HostSheet:
    """A page of the host's, such as the roster, that is open over the board.

    Attributes:
        name: Which sheet it is.
        detail: What it is showing, such as the number of a mission.
        view: The campaign.
        draft: What has been typed in its fields and not yet submitted.
        notes: The board's notes.
    """

    name: str
    detail: str
    view: CampaignView
    draft: Mapping[str, str]
    notes: Mapping[str, Any]

    def field(self, name: str, kind: OptionKind, value: Any = "", **attributes: Any) -> Markup:
        """Draw a field that shows what was typed in it, or else `value`."""
        return field(name, kind, self.draft.get(name, value), autocomplete="off", **attributes)

    def fields(self, entry: EntrySchema, values: Mapping[str, Any], *names: str) -> list[Markup]:
        """Draw some of the fields of an entry."""
        return [self.field(name, entry.kinds[name], values.get(name)) for name in names]

    def select(
        self, name: str, label: str, choices: Mapping[Any, Any], value: Any = "", **attributes: Any
    ) -> Markup:
        """Draw a menu. `choices` maps each value to its words, or a heading to more choices."""
        chosen = self.draft.get(name, str(value))

        def options(group: Mapping[Any, Any]) -> Iterable[Markup]:
            for key, words in group.items():
                if isinstance(words, Mapping):
                    yield el("optgroup", options(words), label=key)
                else:
                    yield el("option", words, value=str(key), selected=str(key) == chosen)

        return el(
            "label.df-field",
            el("span", label),
            el("select", options(choices), name=name, **attributes),
        )

    def tick(self, name: str, label: Any, ticked: bool) -> Markup:
        """Draw a tick box."""
        ticked = self.draft.get(name, str(ticked)) == "True"
        box = el("input", type="checkbox", name=name, checked=ticked)
        return el("label.df-field.df-switch", box, el("span", label))

    def framed(self, heading: str, *content: Any, back: str = "") -> Markup:
        """Put the sheet's content under a heading. Closing it leads to the sheet named `back`."""
        close = tool("close", "Close", close_sheet.given(back), data_hotkey="Escape")
        return el(
            "div.korea-sheet",
            el("div.korea-sheet-head", el("h2", heading), close),
            el("div.df-sheet-body", content, tabindex=0, role="group", aria_label=heading),
            data_key=f"sheet-{self.name}-{'' if self.name == 'mission' else self.detail}",
            data_form=self.name == "import" or form_key(self.view, self.name, self.detail),
        )


def form_key(view: CampaignView, name: str, detail: str) -> str:
    """Name a form, so that what was typed in it is kept through Back and a reload.

    The name depends on what the form is about, so typing never turns up in another mission's.
    """
    if name == "mission":
        detail = ""  # It is the same form after a guest has been added on it.
    record = chosen([{}, *view["missions"]], detail) if name == "correct" else None
    subject = len(view["missions"]), view["pilots"], view["house"], view["mission"], record
    return f"korea:{name}:{detail}:{crc32(ascii(subject).encode()):x}"


def _stamp(view: CampaignView) -> tuple[int, str]:
    """Identify the campaign's present state, so that a sheet closes when the campaign moves on."""
    return len(view["missions"]), view["step"]


def opened(scene: Scene) -> HostSheet | None:
    """Find the sheet that is open, if one is."""
    view = campaign(scene)
    stamp, name, detail = scene.notes.get("sheet", (None, "", ""))
    if not name or stamp != _stamp(view) or scene.event:
        return None
    draft = scene.notes.get("drafts", {}).get(form_key(view, name, detail), {})
    return HostSheet(name, detail, view, draft, scene.notes)


def show(context: BoardContext, sheet: str) -> None:
    """Open a sheet, given as "name" or "name:detail". An empty name closes it."""
    name, _, detail = sheet.partition(":")
    context.notes["sheet"] = _stamp(campaign(context.game)), name, detail


def refuse_if_shared(context: BoardContext) -> None:
    """Refuse a host's move in a room, since it would change the other player's side too."""
    if context.shared:
        raise IllegalMove("Only a club's host changes that, with everyone at one screen.")


def carry_out(context: BoardContext, *moves: HostMove, then: str) -> None:
    """Make all of the moves or none, and show a sheet."""
    refuse_if_shared(context)
    for game in (context.game.copy(), context.game):
        for move in moves:
            host.play(game, move)
    context.notes.pop("drafts", None)
    show(context, then)


@board_command
def sheet(click: Click, context: BoardContext) -> None:
    """Open the sheet that a link names."""
    show(context, click.value)


def set_draft(context: BoardContext, fields: Mapping[str, str]) -> None:
    """Remember what the open sheet's fields hold."""
    _, name, detail = context.notes.get("sheet", (None, "", ""))
    key = form_key(campaign(context.game), name, detail)
    context.notes.setdefault("drafts", {})[key] = dict(fields)


@board_command
def close_sheet(click: Click, context: BoardContext) -> None:
    """Close the open sheet, and keep what was typed in it."""
    set_draft(context, click.fields)
    show(context, click.value)


@board_command
def cancel(click: Click, context: BoardContext) -> None:
    """Close the open sheet, and forget what was typed in it."""
    set_draft(context, {})
    show(context, click.value)


@board_command
def remove(click: Click, context: BoardContext) -> None:
    """Remove the player, pilot or aircraft type that is being edited."""
    removal = Remove({click.value: click.fields.get("was")})
    carry_out(context, removal, then=_sheet_of(click.value))


COMMANDS = (sheet, close_sheet, cancel, remove)


def _sheet_of(what: str) -> str:
    return "house" if what == "aircraft" else "roster"


def link(words: Any, to: str, label: str | None = None, look: str = "") -> Markup:
    """Draw a button that opens a sheet."""
    return button(words, look=look, data_ui=sheet.given(to), aria_label=label)


def editor(what: str, save: Command, old_name: str | None, *controls: Any) -> Markup:
    """Draw the form for a player, pilot or aircraft type. A new one has no `old_name`."""
    return el(
        "div.korea-line.korea-editor",
        controls,
        old_name and el("input", type="hidden", name="was", value=old_name),
        button("Save" if old_name else "Add", look="primary", data_ui=save, data_submit=True),
        old_name and button("Remove", data_ui=remove.given(what)),
        button("Cancel", data_ui=cancel.given(_sheet_of(what)), data_discard=True),
        data_form=True,
        data_reveal=True,
    )


def chosen(items: list[Any], index: str) -> Any:
    """Find the item whose index a link gave. Returns an empty dict if there is none."""
    return dict(enumerate(items)).get(int(index) if index.isdecimal() else -1, {})


def names(words: Iterable[Any]) -> dict[Any, Any]:
    """Make the choices of a menu in which each value is shown as it is."""
    return {word: word for word in words}

"""What all the host's sheets share: opening and closing, and fields that keep what was typed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from dogfight_nb import IllegalMove
from dogfight_nb.kit import BoardContext, Click, OptionKind, Scene, board_command
from dogfight_nb.kit.drawing import Command, Markup, button, el, field, tool

from ...rules import host
from ...rules.entries import Entry
from ...rules.moves import HostMove, Remove
from ...rules.view import CampaignView
from ..parts import campaign


@dataclass(frozen=True)
class Sheet:
    """An open sheet. Its fields show the `draft` that was typed before it was last closed."""

    name: str
    detail: str
    view: CampaignView
    draft: Mapping[str, str]
    notes: Mapping[str, Any]

    def field(self, name: str, kind: OptionKind, value: Any = "") -> Markup:
        return field(name, kind, self.draft.get(name, value), autocomplete="off")

    def fields(self, entry: Entry, values: Mapping[str, Any], *names: str) -> list[Markup]:
        return [self.field(name, entry.kinds[name], values.get(name)) for name in names]

    def select(
        self, name: str, label: str, choices: Mapping[Any, Any], value: Any = "", **attributes: Any
    ) -> Markup:
        """`choices` gives each value's words, or a heading's own choices."""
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
        ticked = self.draft.get(name, str(ticked)) == "True"
        box = el("input", type="checkbox", name=name, checked=ticked)
        return el("label.df-field.df-switch", box, el("span", label))

    def framed(self, heading: str, *content: Any, back: str = "") -> Markup:
        close = tool("close", "Close", close_sheet.given(back), data_hotkey="Escape")
        return el(
            "div.korea-sheet",
            el("div.korea-sheet-head", el("h2", heading), close),
            el("div.df-sheet-body", content, tabindex=0, role="group", aria_label=heading),
            data_key=f"sheet-{self.name}-{'' if self.name == 'muster' else self.detail}",
            data_form=True,
        )


def _stamp(view: CampaignView) -> tuple[int, str]:
    """A sheet closes by itself when the campaign moves on."""
    return len(view["missions"]), view["step"]


def opened(scene: Scene) -> Sheet | None:
    view = campaign(scene)
    stamp, name, detail = scene.notes.get("sheet", (None, "", ""))
    if not name or stamp != _stamp(view) or scene.event:
        return None
    draft = scene.notes.get("drafts", {}).get((scene.beat, name, detail), {})
    return Sheet(name, detail, view, draft, scene.notes)


def show(context: BoardContext, sheet: str) -> None:
    name, _, detail = sheet.partition(":")
    context.notes["sheet"] = _stamp(campaign(context.game)), name, detail


def refuse_if_shared(context: BoardContext) -> None:
    """A host's move changes both sides, so neither of two distant players may make one."""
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
    show(context, click.value)


@board_command
def close_sheet(click: Click, context: BoardContext) -> None:
    _, name, detail = context.notes.get("sheet", (None, "", ""))
    drafts = context.notes.setdefault("drafts", {})
    drafts[len(context.game.log()), name, detail] = dict(click.fields)
    show(context, click.value)


@board_command
def remove(click: Click, context: BoardContext) -> None:
    removal = Remove({click.value: click.fields.get("was")})
    carry_out(context, removal, then=_sheet_of(click.value))


def _sheet_of(what: str) -> str:
    return "house" if what == "aircraft" else "roster"


def link(words: Any, to: str, label: str | None = None, look: str = "") -> Markup:
    return button(words, look=look, data_ui=sheet.given(to), aria_label=label)


def editor(what: str, save: Command, old_name: str | None, *controls: Any) -> Markup:
    """The form for a player, pilot or aircraft, whether new or not."""
    return el(
        "div.korea-line.korea-editor",
        controls,
        old_name and el("input", type="hidden", name="was", value=old_name),
        button("Save" if old_name else "Add", look="primary", data_ui=save, data_submit=True),
        old_name and button("Remove", data_ui=remove.given(what)),
        link("Cancel", _sheet_of(what)),
        data_form=True,
        data_reveal=True,
    )


def chosen(items: list[Any], index: str) -> Any:
    """The item that a link named, or an empty one."""
    return dict(enumerate(items)).get(int(index) if index.isdecimal() else -1, {})


def names(words: Iterable[Any]) -> dict[Any, Any]:
    """Choices that are their own words."""
    return {each: each for each in words}

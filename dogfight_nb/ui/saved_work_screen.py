"""The list of saved work, from which each piece can be resumed, downloaded or deleted."""

from pathlib import Path

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from .saved_work import SaveSlot
from .screen import Click, Screen

STYLE = Path(__file__).with_name("menu.css")
_MOST_AT_FIRST = 60
_WARNING = (
    "These are kept in this browser alone. Download what you want to use elsewhere, "
    "or cannot afford to lose."
)


class ShowsSavedWork(Screen):
    """What the menu and the list of saved work have in common."""

    styles = (STYLE,)
    offers_to_resume = False  # They have buttons of their own for it.

    def is_open(self, slot: SaveSlot) -> bool:
        """Say whether a slot's work is on one of the screens beneath this one."""
        return any(screen.work_id == slot.id for screen in self.session.stack)

    def resume_button(self, slot: SaveSlot) -> Markup:
        """Draw a button that describes a piece of work, and opens it."""
        verb = "Resume" if slot.offer else "Open"
        when = "open now" if self.is_open(slot) else slot.when
        about = " · ".join(filter(None, (slot.detail, when)))
        picture = "play" if slot.offer else "tick"
        if slot.name.startswith("lab."):
            picture = "lab"
        return el(
            "button.df-slot-open",
            el("i.df-unseen", f"{verb}: "),
            el("span.df-slot-badge", icon(picture), class_=not slot.offer and "df-finished"),
            el("span", el("b", slot.title), " ", el("small", about)),
            type="button",
            title=f"{verb}: {slot.title}",
            data_ui=self.on_resume.given(slot.id),
        )


def _icon_button(picture: str, words: str, handler: str) -> Markup:
    return button(icon(picture), look="quiet", data_ui=handler, aria_label=words, title=words)


class SavedWorkScreen(ShowsSavedWork):
    """Lists all the work that the screen beneath it can open."""

    def __init__(self, beneath: Screen) -> None:
        super().__init__()
        self._beneath = beneath
        self._most = _MOST_AT_FIRST

    def page(self) -> Markup:
        slots = self.session.saved_work.slots(self._beneath.keeps)
        cards = el("ul.df-slots", map(self._card, slots[: self._most]))
        return self.frame(
            el("div.df-header", self.back_button(), el("h2", "Saved work"), self.open_tool("")),
            el(
                "div.df-saved-work",
                cards if slots else el("p.df-panel", "Nothing is saved."),
                len(slots) > self._most and button("Show older ones", data_ui=self.on_older),
                el("p.df-panel", _WARNING),
            ),
            label="Saved work",
        )

    def _card(self, slot: SaveSlot) -> Markup:
        download = self.on_download_slot.given(slot.id)
        delete = self.on_delete.given(slot.id)
        return el(
            "li.df-slot",
            self.resume_button(slot),
            _icon_button("download", f"Download {slot.title}", download),
            not self.is_open(slot) and _icon_button("bin", f"Delete {slot.title}", delete),
            data_key=slot.id,
        )

    @command
    def on_download_slot(self, click: Click) -> None:
        if (slot := self.session.saved_work.get(click.value)) and slot.data:
            self.session.download(slot.file, slot.content)
        else:
            self.session.order({"download_copy": click.value})

    @command
    def on_delete(self, click: Click) -> None:
        if not (slot := self.session.saved_work.get(click.value)):
            return

        def delete() -> None:
            self.session.saved_work.remove(slot.id)
            self.session.order({"forget": slot.id})

        detail = ": ".join(filter(None, (slot.title, slot.detail)))
        self.session.confirm("Delete this for good?", delete, yes="Delete", detail=detail)

    def snapshot(self) -> Markup:
        return self._beneath.snapshot()

    def restore(self, content: bytes) -> None:
        self.session.close_top()
        self._beneath.restore(content)

    @command
    def on_older(self, click: Click) -> None:
        self._most *= 2

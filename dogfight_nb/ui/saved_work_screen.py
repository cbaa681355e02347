"""The shelf on show: each piece of work, to resume, download or delete."""

from collections.abc import Iterable
from pathlib import Path

from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el

from .saved_work import SaveSlot
from .screen import Click, Screen

STYLE = Path(__file__).with_name("menu.css")
_MOST_AT_FIRST = 60


class ShowsSavedWork(Screen):
    """The cards and their commands, for the menu and the whole shelf alike."""

    styles = (STYLE,)
    offers_to_resume = False  # The cards do.
    _deleting = "", 0  # the slot that is being asked about, and at which click

    def cards(self, copies: Iterable[SaveSlot]) -> Markup:
        return el("ul.df-shelf", map(self._card, copies), aria_label="Kept in this browser")

    def _card(self, copy: SaveSlot) -> Markup:
        if self._deleting == (copy.id, self.session.clicks):
            return self._question(copy)
        verb = "Resume" if copy.offer else "Open"
        is_open = any(screen.work_id == copy.id for screen in self.session.stack)
        about = " · ".join(filter(None, (copy.detail, "open now" if is_open else copy.when)))
        picture = "lab" if copy.name.startswith("lab.") else "play" if copy.offer else "tick"
        return el(
            "li.df-copy",
            el(
                "button.df-copy-open",
                el("i.df-unseen", f"{verb}: "),
                el("span.df-copy-badge", icon(picture), class_=not copy.offer and "df-finished"),
                el("span", el("b", copy.title), " ", el("small", about)),
                type="button",
                title=f"{verb}: {copy.title}",
                data_ui=self.on_resume.given(copy.id),
            ),
            _small("download", f"Download {copy.title}", self.on_take_away.given(copy.id)),
            not is_open and _small("bin", f"Delete {copy.title}", self.on_delete.given(copy.id)),
            data_key=copy.id,
        )

    def _question(self, copy: SaveSlot) -> Markup:
        return el(
            "li.df-copy.df-deleting",
            el("span", el("b", "Delete for good?"), el("small", copy.title)),
            button("Delete", data_ui=self.on_really_delete.given(copy.id)),
            button("Keep", look="primary", data_ui=self.on_refresh, data_focus=True),
            data_key=f"deleting-{copy.id}",
        )

    @command
    def on_take_away(self, click: Click) -> None:
        if (copy := self.session.saved_work.get(click.value)) and copy.data:
            self.session.download(copy.file, copy.content)
        else:
            self.session.order({"download_copy": click.value})

    @command
    def on_delete(self, click: Click) -> None:
        self._deleting = click.value, self.session.clicks

    @command
    def on_really_delete(self, click: Click) -> None:
        self.session.saved_work.remove(click.value)
        self.session.order({"forget": click.value})


def _small(picture: str, words: str, handler: str) -> Markup:
    return button(icon(picture), look="quiet", data_ui=handler, aria_label=words, title=words)


class SavedWorkScreen(ShowsSavedWork):
    """All that the screen beneath it can take up."""

    def __init__(self, beneath: Screen) -> None:
        super().__init__()
        self._beneath, self._most = beneath, _MOST_AT_FIRST

    def page(self) -> Markup:
        copies = self.session.saved_work.copies(self._beneath.keeps)
        return self.frame(
            el("div.df-header", self.back_button(), el("h2", "Your shelf"), self.open_tool("")),
            el(
                "div.df-whole-shelf",
                self.cards(copies[: self._most]) if copies else el("p.df-panel", "It is empty."),
                len(copies) > self._most and button("Show older ones", data_ui=self.on_older),
                el(
                    "p.df-panel",
                    "These are kept in this browser alone. Download what you want to use "
                    "elsewhere, or cannot afford to lose.",
                ),
            ),
            label="Your shelf",
        )

    def snapshot(self) -> Markup:
        return self._beneath.snapshot()

    def restore(self, content: bytes) -> None:
        self.session.close_top()
        self._beneath.restore(content)

    @command
    def on_older(self, click: Click) -> None:
        self._most *= 2

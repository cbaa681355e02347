"""What a person has typed or solved is kept, and nothing is thrown away unasked."""

import pytest

from dogfight_nb.common.errors import BadOption
from dogfight_nb.drawing.commands import command
from dogfight_nb.drawing.markup import el
from dogfight_nb.ui.progress import LONGEST_RECORD, Progress, ProgressRefused
from dogfight_nb.ui.screen import Screen
from dogfight_nb.widgets.surface import Surface
from tests.playing import Browser, Visit


class Diary(Screen):
    def page(self):
        words = self.session.progress.get("diary").get("words", "nothing")
        return self.frame(el("p", words, data_form="entry"), label="Diary")

    snapshot = page

    @command
    def on_write(self, click):
        if not click.fields["words"].islower():
            raise BadOption("Do not shout.")
        self.session.progress.update("diary", words=click.fields["words"])

    @command
    def on_burn(self, click):
        self.session.confirm("Burn it?", lambda: self.session.progress.remove("diary"), yes="Burn")


def visit(browser):
    return Visit(Surface(Diary()), browser)


def test_a_record_reaches_tomorrows_visit_and_another_tab():
    browser = Browser()
    today, other_tab = visit(browser), visit(browser)
    today.ui("write", words="rain")
    other_tab.ui("refresh")
    assert "rain" in other_tab.text
    assert "rain" in visit(browser).text
    assert "rain" not in visit(Browser()).text


def test_only_agreeing_throws_work_away():
    browser = Browser()
    page = visit(browser)
    page.ui("write", words="rain")
    for other_click in ("confirm:no", "refresh"):
        page.ui("burn")
        assert "Burn it?" in page.text
        page.ui(other_click)
        page.ui("confirm:yes")
        assert "diary" in browser.progress
    page.ui("burn")
    page.confirm()
    assert browser.progress == {}


def test_a_form_is_kept_until_it_is_accepted_or_its_discarding_is_confirmed():
    page = visit(Browser())
    page.type("entry", words="RAIN")
    page.submit("entry", "write")
    page.submit("entry", "burn")
    assert page.typed("entry") == {"words": "RAIN"}
    page.confirm()
    assert page.typed("entry") == {}
    page.type("entry", words="rain")
    page.submit("entry", "write")
    assert page.typed("entry") == {}


def test_a_damaged_record_costs_only_itself_and_an_oversized_one_changes_nothing():
    progress = Progress()
    progress.receive({"a": "{", "b": "[1]", "c": 3, "d": "[" * 9000, "good": '{"n":1}'})
    with pytest.raises(ProgressRefused, match="longer than"):
        progress.set("good", {"n": "x" * LONGEST_RECORD})
    assert progress.starting_with("") == {"good": {"n": 1}}

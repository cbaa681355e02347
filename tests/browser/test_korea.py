"""The campaign in real JupyterLab: a lone player's tour, and a club evening."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import PATIENCE

pytestmark = pytest.mark.browser


def step(tab):
    return tab.python("print(board.game.view()['step'])")


def press(tab, words):
    tab.use(tab.board.get_by_role("button", name=words).first)


def check_looks(tab):
    assert_fits(tab)
    assert_accessible(tab)


def test_the_default_campaign_is_played_to_its_end(tab):
    tab.run("board = df.Korea(seed=3, pace='instant'); board")
    check_looks(tab)
    press(tab, "Take off")
    check_looks(tab)
    tab.use(".df-hotspot")
    assert tab.finish() < 400
    assert tab.python("print([m['flown'] for m in board.game.view()['missions']])") == str(
        [True] * 3
    )
    assert "After 3 missions" in tab.board.text_content()


def test_a_campaign_in_mid_fight_is_resumed_after_the_kernel_ends_and_the_page_reloads(tab):
    position = "print(board.game.view(0), board.game.log(0))"
    second_mission = "club = df.Campaign(seed=5); club.fly(); club.set_up()"
    tab.run(f"{second_mission}; board = df.Korea(game=club.game, pace='instant'); board")
    tab.use("[data-action='@auto:ready']")
    tab.use(".korea-stick [data-action]")
    before = tab.python(position)
    assert "'number': 2" in before and "'waiting': []" not in before

    tab.server.end_kernels()
    expect(tab.page.locator(".df-banner[data-state=stopped]")).to_be_visible(timeout=PATIENCE)
    tab.page.on("dialog", lambda dialog: dialog.accept())
    board = tab.run("board = df.Korea(seed=3, pace='instant'); board")
    offer = tab.page.locator(".df-offer")
    assert "Korean air war" in offer.inner_text()
    offer.get_by_text("Resume").click()
    board.locator(".korea-stick").wait_for()
    assert tab.python(position) == before
    tab.use(".korea-stick [data-action]")
    assert tab.python(position) != before


def test_a_half_typed_result_outlives_the_kernel(tab):
    cell = "club = df.Campaign(seed=5); club.set_up(); board = df.Korea(game=club.game); board"
    board = tab.run(cell)
    press(tab, "Enter result")
    board.get_by_role("group", name="Falcon").get_by_label("Hits").fill("3")

    tab.server.end_kernels()
    tab.page.on("dialog", lambda dialog: dialog.accept())
    board = tab.run(cell)
    press(tab, "Enter result")
    expect(board.locator(".korea-summary")).to_have_text("Falcon: hits 0 → 3.", timeout=PATIENCE)
    expect(board.locator(".korea-changed")).to_have_value("3")


def test_a_club_evening_is_entered_by_form(tab, tmp_path):
    board = tab.run("board = df.Korea(file='club.json', seed=1, pace='instant'); board")
    sheet = tmp_path / "roster.csv"
    rows = "Наш клуб\r\nPLAYER;Pilot;Type\r\nBlue;<b>x</b>;f86\r\nRed;Сокол;Mig 15\r\n"
    sheet.write_bytes(rows.encode("cp1251"))
    press(tab, "Roster")
    board.get_by_label("Import CSV").set_input_files(sheet)
    board.get_by_text("Сокол", exact=True).first.wait_for()
    check_looks(tab)
    press(tab, "Replace the roster")
    check_looks(tab)
    press(tab, "Close")

    press(tab, "Set up a club mission")
    board.get_by_label("Somebody new").fill("Gold")
    press(tab, "Add as a guest")
    guest = board.get_by_role("group", name="Gold")
    assert guest.get_by_role("checkbox").is_checked()
    assert not guest.get_by_label("Communist pilots").is_visible()
    guest.get_by_label("Brought").select_option("Yak-9")
    assert guest.get_by_label("Communist pilots").is_visible()
    board.locator("[name=aircraft]").select_option("B-29")
    check_looks(tab)
    press(tab, "Set up for a table")
    while step(tab) != "place":
        tab.use("[data-action]")
    check_looks(tab)
    tab.use('[data-ui="board:spot:2325"]')
    assert "wrong sector" in board.get_by_role("alert").inner_text()
    tab.use('[data-ui="board:spot:2010"]')
    press(tab, "Place here")
    while step(tab) != "briefing":
        tab.use("[data-action]")

    press(tab, "Briefing")
    paper = tab.page.context.new_page()
    paper.set_content(tab.page.locator("iframe.df-print").get_attribute("srcdoc"))
    assert "U1 <b>x</b>" in paper.inner_text("body")
    assert len(re.findall(rb"/Type /Page\b", paper.pdf())) == 1
    paper.close()

    press(tab, "Enter result")
    board.get_by_role("group", name="Сокол").get_by_label("Kills").fill("1")
    check_looks(tab)
    press(tab, "Record the result")
    assert "claims 1 kill" in board.get_by_role("alert").inner_text()
    loser = board.get_by_role("group", name="<b>x</b>")
    assert not loser.get_by_label("Fate").is_visible()  # It would be ignored.
    loser.get_by_label("Condition").select_option("destroyed")
    loser.get_by_label("Fate").select_option("POW")
    press(tab, "Record the result")
    assert "Report on mission 1" in board.text_content()
    saved = "print([(p['experience'], p['status']) for p in df.load('club.json').view()['pilots']])"
    assert tab.python(saved) == "[(6, 'POW'), (8, 'Active'), (6, 'Active')]"

    press(tab, "Records")
    press(tab, "Correct mission 1")
    loser.get_by_label("Fate").select_option("returned")
    expect(board.locator(".korea-summary")).to_contain_text("fate POW → Returned")
    check_looks(tab)
    press(tab, "Correct it")
    assert tab.python(saved) == "[(6, 'Active'), (8, 'Active')]"

"""A teacher builds a question, sends it, and teaches it, in real browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import PATIENCE, PHONE

pytestmark = pytest.mark.browser
TABLET = {"width": 820, "height": 1100}
expect.set_options(timeout=PATIENCE)


def tab_to(tab, label):
    """Press Tab until the control with that name has the focus."""
    for _ in range(30):
        tab.page.keyboard.press("Tab")
        name = "document.activeElement.ariaLabel ?? document.activeElement.innerText.trim()"
        if tab.page.evaluate(name).endswith(label):
            return
    raise AssertionError(f"Tab never reaches {label}")


def test_two_sweets_are_built_by_keyboard_alone(tab):
    board = tab.run("builder = df.Builder(); builder")
    keyboard = tab.page.keyboard
    board.locator("xpath=..").focus()
    tab_to(tab, "Bag")
    keyboard.press("Enter")
    expect(board.get_by_label("Number of red")).to_be_visible()
    entries = {
        "Number of red": "6",
        "Name of colour 1": "orange",
        "Number of blue": "4",
        "Name of colour 2": "yellow",
        "Times": "2",
    }
    for label, text in entries.items():
        tab_to(tab, label)
        keyboard.type(text)
    expect(board.get_by_label("Putting back")).to_be_visible()
    tab_to(tab, "Event")
    keyboard.press("Home")
    expect(board.get_by_label("The answer")).to_contain_text("The chance is 7/15")
    assert tab.python("print(builder.experiment.exact()['orange', 'yellow'])") == "4/15"
    assert_fits(tab)
    assert_accessible(tab)


def test_two_sweets_are_built_by_mouse_and_everything_is_in_view(tab):
    board = tab.run("df.Builder()")
    tab.use(board.get_by_role("button", name="Bag"))
    entries = {
        "Number of red": "6",
        "Name of colour 1": "orange",
        "Number of blue": "4",
        "Name of colour 2": "yellow",
        "Times": "2",
    }
    for label, text in entries.items():
        board.get_by_label(label).click()  # What is typed replaces what was there.
        tab.page.keyboard.type(text)
        tab.page.keyboard.press("Tab")  # Even so in a box that has the focus before its click.
    expect(board.get_by_label("Putting back")).to_be_visible()
    board.get_by_label("Event", exact=True).select_option("same")
    expect(board.get_by_label("The answer")).to_contain_text("The chance is 7/15")
    assert board.locator(".dfb-work").evaluate("work => work.scrollHeight <= work.clientHeight")


def test_a_question_from_a_tablet_travels_by_link_and_its_class_outlives_the_server(visit, served):
    teacher = visit(served.url + "#build/two-sweets", viewport=TABLET, has_touch=True)
    teacher.board.get_by_label("Number of orange").fill("7")
    expect(teacher.board.get_by_label("The answer")).to_contain_text("27/55")
    assert_accessible(teacher)
    teacher.use("[data-ui=share]", "tap")
    link = teacher.board.locator("[data-shared=link]").inner_text()

    pupil = visit(link, viewport=PHONE, has_touch=True)
    expect(pupil.board).to_have_attribute("data-lab", "built")
    expect(pupil.board).to_contain_text("7 orange")
    pupil.page.goto(served.url + "#play/circuit")  # The same page, so it is not loaded again.
    expect(pupil.board).to_have_attribute("data-game", "circuit")
    pupil.use("[data-ui=back]", "tap")

    teacher.use("[data-ui=back]", "tap")
    teacher.use("[data-ui=teach]", "tap")
    teacher.board.locator("[data-invite]").tap()
    code = teacher.board.locator("[data-code=room]").inner_text()
    pupil.board.get_by_label("A code or a link").fill(code.lower())
    pupil.page.keyboard.press("Enter")
    expect(pupil.board).to_contain_text("Seat 1")

    served.restart()
    pupil.page.reload()
    expect(pupil.board).to_contain_text("Seat 1")
    expect(pupil.board).to_contain_text("are all the same")

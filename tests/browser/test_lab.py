"""The lesson "Is shooting first fair?", from the front door, with nobody typing Python."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dogfight_nb.classroom.class_codes import Class
from dogfight_nb.classroom.lessons import ready_lesson
from dogfight_nb.classroom.paper import VERSIONS, document, paper, papers_of
from dogfight_nb.classroom.work import new_work
from dogfight_nb.drawing.markup import Markup
from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import PATIENCE, PHONE
from tests.browser.wall import wall
from tests.classroom.classes import duel_class, mistyped, pupil, thirty

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE)
FRONT_DOOR = Path(__file__).parents[2] / "notebooks" / "play.ipynb"
FOLLOWING = 4  # a bit of what compareDocumentPosition gives


@pytest.fixture
def proxy():
    with wall() as (settings, _):
        yield settings


def front_door(tab, theme="light"):
    server = tab.server
    shutil.copy(FRONT_DOOR, server.root)
    tab.page.goto(f"{server.url}/voila/render/{FRONT_DOOR.name}?token={server.token}&theme={theme}")
    tab.page.wait_for_selector(".dogfight")
    return tab


def press(tab, *commands, how="click"):
    for command in commands:
        tab.use(f'[data-ui="{command}"]', how)


def fill(tab, **fields):
    for name, value in fields.items():
        tab.board.locator(f"[name={name}]").first.fill(value)


def check(tab, tall=False):
    tab.page.evaluate("document.getAnimations().forEach(each => each.cancel())")
    assert_fits(tab, tall)
    assert_accessible(tab)


def test_the_lesson(proxy, new_tab, tmp_path):
    teacher = front_door(new_tab(proxy=proxy))
    press(teacher, "lessons", "teach:aces", "start", "print:worksheets")
    expect(teacher.page.frame_locator(".df-print").locator("section")).to_have_count(len(VERSIONS))
    code = teacher.board.locator("[data-code=class]").inner_text()
    check(teacher)

    # One duel on the projector, in large type, with the odds hidden.
    width = teacher.board.locator(".df-tool").first.bounding_box()["width"]
    press(teacher, "watch")
    teacher.use("[data-fullscreen]")
    teacher.page.wait_for_function("document.fullscreenElement?.style.length")
    assert teacher.board.locator(".df-tool").first.bounding_box()["width"] > 1.2 * width
    assert not teacher.board.locator(".df-odds").count()
    teacher.use('[data-action^="shoot"]')
    press(teacher, "undo")
    expect(teacher.board).to_contain_text("Distance 7")
    teacher.use("[data-fullscreen]")
    press(teacher, "back")

    # Seat 30 predicts, and types in ten real duels, with one typo.
    child = front_door(new_tab(proxy=proxy, permissions=["clipboard-read"]), "dark")
    press(child, "lessons")
    fill(child, code=code.lower(), seat="30")
    child.use(child.board.locator("[name=seat]"), "key")
    assert "2/3" not in child.board.inner_html()
    check(child)
    press(child, "guess:3")
    fill(child, guess="0.8")
    press(child, "guess:3", "lock")
    expect(child.board.locator(".dfl-big")).to_have_text("30%")
    press(child, "step:play", "source:real")
    child.page.keyboard.type("2")
    expect(child.board).to_contain_text("for Blue's shot")
    press(child, "retract")
    child.page.keyboard.type("5" + "6" * 5 + "14" * 4)
    expect(child.board).to_contain_text("6 of 10 duels")
    check(child)
    child.board.locator("[data-copy]").click()
    handed_in = child.page.evaluate("navigator.clipboard.readText()").strip()
    assert handed_in == child.board.locator("[data-code=result]").inner_text()

    # Thirty codes: most from a chat, the rest from a form, and three that must not count.
    codes, hits = thirty(Class.read(code))
    hits -= pupil(Class.read(code), 30).estimate(False).hits
    other_rules = pupil(duel_class(hit_on=5), 2).result_code(False)
    chat = [*codes[:20], codes[3], mistyped(codes[25]), other_rules, handed_in]
    press(teacher, "step:pool")
    fill(teacher, codes="\n".join(f"09:{n + 10} Pupil {n}: {each}" for n, each in enumerate(chat)))
    press(teacher, "add")
    sheet = tmp_path / "form.csv"
    sheet.write_text(
        "Duels\n\nCode;Élève\n" + "".join(f"{c};Zoë\n" for c in codes[20:29]), "utf-16"
    )
    teacher.board.locator("[data-upload=sheet]").set_input_files(sheet)
    expect(teacher.board.locator(".dfl-dot")).to_have_count(30)
    expect(teacher.board.locator(".dfl-flags li")).to_have_count(3)
    for words in (f"29 pupils, {hits} of 290", "By hand: 1 pupil, 6 of 10", "exact 2/3"):
        expect(teacher.board).to_contain_text(words)
    check(teacher)

    press(teacher, "step:simulate", "run:1", "run:10", "run:100", "run:10000")
    expect(teacher.board.locator("[data-trials]")).to_have_text("10,111 duels")
    expect(teacher.board).to_contain_text("estimated, 95% band")
    check(teacher)
    press(teacher, "step:explain")
    expect(teacher.board).to_contain_text("18/27 = 2/3")
    check(teacher)
    press(teacher, "fold:0.0", how="key")
    expect(teacher.board.locator(".dfl-tree")).not_to_contain_text("go again")
    press(teacher, "view:grid")
    expect(teacher.board).to_contain_text("Shaded: 18 of the 36")
    check(teacher)
    press(teacher, "view:venn", "given:B", how="key")
    expect(teacher.board).to_contain_text("the sample space shrinks")
    check(teacher)
    press(teacher, "view:table")
    check(teacher)
    press(teacher, "step:change")
    fill(teacher, handicap="1")
    teacher.page.keyboard.press("Enter")
    expect(teacher.board.locator("[data-side=after]")).to_contain_text("1/2 = 50%")
    expect(teacher.board.locator("[data-side=before]")).to_contain_text("2/3")
    check(teacher)

    # The lid was shut, and the session dropped.
    child.server.end_kernels()
    front_door(child, "dark")
    expect(child.board.locator("[data-code=result]")).to_have_text(handed_in)
    press(child, "step:quiz")
    for typed in ("1/2", "2/3", "0.667", "0,667", "66.7%"):
        fill(child, answer=typed)
        expect(child.board.locator(".df-reading")).to_contain_text(typed.replace(",", "."))
        press(child, "answer")
        reply = "The die is fair, but the duel is not" if typed == "1/2" else "Right"
        expect(child.board.locator(".df-verdict")).to_contain_text(reply)
    check(child)


def test_a_lesson_on_sample_means_comes_back_marked(served, visit, tmp_path):
    teacher, child = visit(served.url, color_scheme="dark"), visit(served.url)
    press(teacher, "lessons", "teach:sample mean", "start")
    code = teacher.board.locator("[data-code=class]").inner_text()

    press(child, "lessons")
    fill(child, code=code, seat="1")
    press(child, "enter")
    fill(child, guess="2.5")
    press(child, "lock", "step:play", "play:one", "step:quiz")
    fill(child, answer="0.4")
    child.page.reload()  # What was typed is kept, although it was never sent.
    press(child, "step:quiz")
    expect(child.board.locator("[name=answer]")).to_have_value("0.4")
    press(child, "answer", "question:1")
    child.board.get_by_label("less likely").check()
    press(child, "answer", "hand_in")
    check(child)
    with child.page.expect_download() as download:
        press(child, "save_hand_in")
    files = [tmp_path / f"{seat}.txt" for seat in range(1, 31)]
    download.value.save_as(files[0])
    for seat, file in enumerate(files[1:], 2):
        work = pupil(Class.read(code), seat)
        work.answer(0, "2")
        file.write_text(f"{work.hand_in(seat).code}\n{work.result_code(False)}")

    press(teacher, "step:marks")
    teacher.board.locator("[data-upload=hand_in_files]").set_input_files(files)
    expect(teacher.board.locator(".dfl-mark-table tbody tr")).to_have_count(30)
    expect(teacher.board).to_contain_text("“0.4” (1 pupil). The spread gets smaller")
    check(teacher)
    press(teacher, "step:pool")
    expect(teacher.board.locator(".dfl-dot")).to_have_count(30)
    check(teacher)
    press(teacher, "step:p-value")
    expect(teacher.board.locator(".dfl-p-value")).to_contain_text("in 30 trials is")
    check(teacher)
    press(teacher, "step:change")
    teacher.board.locator("[type=range]").last.focus()
    for _ in range(20):
        teacher.page.keyboard.press("ArrowRight")
    expect(teacher.board.locator("[data-side=after]")).to_contain_text(": 25")
    expect(teacher.board.locator("[data-side=after]")).to_contain_text("deviation ≈ 0.5933")
    check(teacher)


def tab_to(tab, control):
    """Press Tab or Shift+Tab until the control has the focus."""
    way = "to => document.activeElement.compareDocumentPosition(to)"
    for _ in range(40):
        if not (position := control.evaluate(way)):
            return
        tab.page.keyboard.press("Tab" if position & FOLLOWING else "Shift+Tab")
    raise AssertionError(f"The keyboard cannot reach {control}")


def by_keyboard(tab, control, keys="Enter"):
    widget = tab.page.locator(".df-widget").element_handle()
    before = widget.get_attribute("data-frame")
    tab_to(tab, control)
    for key in keys.split():
        tab.page.keyboard.press(key)
    tab.settle(widget, before)


def a_pupils_lesson(tab, use, enter):
    """From the class code to the exit question, and then a reload."""
    group = duel_class()
    use("lessons")
    enter("enter", code=group.code, seat="7")
    use("guess:5", "lock", "step:play", "play:one", "play:more")
    code = tab.board.locator("[data-code=result]")
    expect(code).to_have_text(pupil(group, 7).result_code(False))
    use("fair", "back", "step:simulate", "run:100", "step:explain", "fold:0.0")
    expect(tab.board.locator(".dfl-tree")).not_to_contain_text("go again")
    use("view:table", "column:1", "step:change")
    enter(None, handicap="1")
    expect(tab.board.locator("[data-side=after]")).to_contain_text("1/2 = 50%")
    use("reset", "step:quiz")
    enter("answer", answer="2/3")
    expect(tab.board.locator(".df-verdict")).to_contain_text("Right")
    assert_accessible(tab)
    tab.page.reload()
    return code, pupil(group, 7).result_code(False)


def test_a_pupil_needs_only_a_keyboard(served, visit):
    tab = visit(served.url)

    def press_keys(selector, keys="Enter"):
        by_keyboard(tab, tab.board.locator(selector).first, keys)
        assert tab.board.locator(":focus-visible").count(), f"The focus was lost at {selector}"

    def use(*commands):
        for command in commands:
            press_keys(f':is(button, [role=button])[data-ui="{command}"]')

    def enter(button, **fields):
        for name, value in fields.items():
            tab_to(tab, tab.board.locator(f"[name={name}]"))
            tab.page.keyboard.type(value)
        press_keys(f"[name={name}]")

    code, handed_in = a_pupils_lesson(tab, use, enter)
    expect(code).to_have_text(handed_in)
    use("source:real")
    press_keys('[data-action="@supply:3"]', "ArrowRight Enter")
    expect(tab.board).to_contain_text("1 of 1 duel")
    use("step:quiz")
    expect(tab.board.locator(".df-verdict")).to_contain_text("Right")


def test_a_pupil_needs_only_a_finger(served, visit):
    tab = visit(served.url, viewport=PHONE, has_touch=True, color_scheme="dark")

    def use(*commands):
        for command in commands:
            press(tab, command, how="tap")
            assert_fits(tab, tall=True)

    def enter(button, **fields):
        for name, value in fields.items():
            tab.board.locator(f"[name={name}]").tap()
            fill(tab, **{name: value})
        # A phone's number pad has no Enter key.
        use(button) if button else tab.use(".dfl-settings h3", "tap")

    code, handed_in = a_pupils_lesson(tab, use, enter)
    expect(code).to_have_text(handed_in)


def test_every_step_fits_a_phone(new_tab):
    tab = new_tab(viewport=PHONE)
    tab.run("df.Lab()")
    assert_fits(tab, tall=True)
    journey = (
        "try:squadron guess:4 lock step:play play:more fair back source:real step:simulate run:1 "
        "step:explain view:grid view:table view:counts step:change step:quiz step:class start "
        "step:pool"
    )
    for command in journey.split():
        if command == "try:squadron":  # With the header scrolled out of sight.
            tab.board.locator(f'[data-ui="{command}"]').evaluate("each => each.scrollIntoView()")
        press(tab, command)
        if command in ("try:squadron", "fair"):
            expect(tab.board.locator(".df-header")).to_be_in_viewport()
        assert_fits(tab, tall=True)


def test_each_sheet_prints_on_one_page(browser):
    sheets = []
    for game in BUILT_IN:
        work = new_work(ready_lesson(game).experiment)
        work.own_trials = 12  # The most that get a box each.
        for name in papers_of(work.analysis):
            sheets += re.findall("<section.*?</section>", paper(name, work))
    page = browser.new_page()
    page.set_content(document("Every sheet", map(Markup, sheets)))
    further = 3  # solitaire, the campaign and the dogfight
    printed = page.pdf(format="Letter")  # Shorter than A4.
    page.close()
    assert (
        len(re.findall(rb"/Type /Page\b", printed)) == len(sheets) >= 12 * len(BUILT_IN) + further
    )

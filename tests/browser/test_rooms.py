"""Several real browsers in one room: under JupyterLab, Voilà and `dogfight --serve`."""

import random
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dogfight_nb.framework.registry import BUILT_IN
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.harness import ACTIONS, LAPTOP, PATIENCE, PHONE
from tests.kit import toys
from tests.rooms.helpers import fetch

pytestmark = pytest.mark.browser
FRONT_DOOR = Path(__file__).parents[2] / "notebooks" / "play.ipynb"
MOVES = "[data-action]:not([disabled]), [data-ui^='board:consider']"
SHORT_GAMES = {
    "aces": {"planes": 1, "width": 3, "length": 4},
    "circuit": {"damage_limit": 3},
    "squadron": {"rounds": 2},
    "ww2": {"points": 1},
    "korea": {"missions": 1},
}
LINK = "a[data-invitation]"
expect.set_options(timeout=PATIENCE)

# Makes one move if there is one, and waits for its answer. Quicker than Playwright's own click.
MOVE = """async (board, [selector, luck]) => {
    const widget = board.parentNode;
    widget.querySelector("[data-skip]")?.click();
    const controls = [...widget.querySelectorAll(selector)].filter(c => !c.closest("[inert]"));
    if (!controls.length) return;
    const answered = new Promise(done =>
        new MutationObserver(done).observe(widget, { attributeFilter: ["data-frame"] }));
    const click = new MouseEvent("click", { bubbles: true });
    controls[Math.floor(luck * controls.length)].dispatchEvent(click);
    await Promise.race([answered, new Promise(done => setTimeout(done, 2000))]);
}"""


def invite(host, **options):
    """The room's game has the rules of the one on the board."""
    if options:
        host.use("[data-ui=setup]")
        for name, value in options.items():
            host.page.locator(f"[name={name}]").fill(str(value))
        host.use("[data-ui=new]")
    host.page.locator("[data-invite]").click()
    return host.page.locator(LINK).get_attribute("href")


def board_of(tab):
    return tab.page.locator(".dogfight[data-game]")


def play(players, most=5000):
    luck = random.Random(1)
    for _ in range(most):
        if all(board_of(tab).get_attribute("data-over") == "true" for tab in players):
            return
        for tab in players:
            board_of(tab).evaluate(MOVE, [MOVES, luck.random()])
    raise AssertionError([board_of(tab).inner_text() for tab in players])


def play_a_round(players):
    """Of Circuit, in which both choose at once."""
    for tab in players:
        offered(tab)
    for tab in players:
        tab.use(ACTIONS)


def offered(tab):
    board_of(tab).locator(ACTIONS).first.wait_for()
    return board_of(tab).locator(ACTIONS).evaluate_all("all => all.map(c => c.dataset.action)")


def test_friends_play_through_reloads_a_lost_network_and_a_killed_server(visit, served):
    host = visit(served.url + "?game=circuit")
    link = invite(host, damage_limit=4)
    expect(host.board).to_contain_text("works only on this computer")
    assert_fits(host)
    assert_accessible(host)

    code = host.page.locator("[data-code=room]").inner_text()
    guest = visit(served.url + "join", viewport=PHONE, has_touch=True, color_scheme="dark")
    guest.page.get_by_label("Room code").fill(code.lower())
    guest.page.keyboard.press("Enter")
    guest.page.wait_for_url(link)
    expect(board_of(host).locator("[data-here]")).to_have_text("here")
    watcher = visit(link)
    expect(board_of(watcher)).to_contain_text("You are watching")

    hands = offered(host), offered(guest)
    assert hands[0] != hands[1]
    host.page.reload()
    guest.page.context.set_offline(True)
    expect(guest.page.locator("#offline")).to_be_visible()
    guest.page.context.set_offline(False)
    expect(guest.page.locator("#offline")).to_be_hidden()
    guest.page.reload()
    assert (offered(host), offered(guest)) == hands

    play_a_round([host, guest])
    served.kill()
    expect(host.page.locator("#offline")).to_be_visible()
    served.start(served.port)
    for tab in (host, guest, watcher):
        expect(tab.page.locator("#offline")).to_be_hidden()
    play([host, guest, watcher])
    guest.page.get_by_role("button", name="Rematch").tap()
    host.page.get_by_role("button", name="Agree").click()
    expect(board_of(watcher)).to_have_attribute("data-over", "false")


def test_a_cell_hosts_a_registered_game_for_a_guest_with_no_token(tab, visit, server):
    registering = Path(toys.__file__).read_text("utf-8") + "\ndf.register(kit.GameSpec(Tricks()))"
    cells = "pass\n" + registering, 'room = df.Room("tricks"); room'
    tab.run(*cells)
    link = tab.page.locator(LINK).get_attribute("href")
    assert tab.python("print(room.link)") == link
    guest = visit(link)
    expect(board_of(guest).locator("[data-here]")).to_have_text("here")
    assert guest.page.request.get(f"{server.url}/api/kernels").status == 403

    tab.page.goto("about:blank")
    expect(board_of(guest).locator("[data-here]")).to_have_text("away")
    tab.run(*cells)  # in another kernel
    tab.page.get_by_role("button", name="Resume").click()
    expect(board_of(guest).locator("[data-here]")).to_have_text("here")
    play([tab, guest])
    assert server.token not in "".join(guest.received) + guest.page.content()


def test_a_room_on_the_code_free_page_outlives_its_hosts_reload(tab, visit, server):
    shutil.copy(FRONT_DOOR, server.root)
    tab.page.route(lambda url: not url.startswith((server.url, "blob:")), lambda way: way.abort())
    tab.page.goto(f"{server.url}/voila/render/play.ipynb?token={server.token}")
    tab.use('button[data-ui="play:circuit"]')
    link = invite(tab)
    guest = visit(link)
    play_a_round([tab, guest])
    hands = offered(tab), offered(guest)
    tab.page.reload()
    assert (offered(tab), offered(guest)) == hands
    expect(board_of(guest).locator("[data-here]")).to_have_text("here")

    tab.use("[data-invite]")
    tab.page.get_by_role("button", name="Close the room").click()
    tab.use('[data-ui="confirm:yes"]')
    expect(guest.page.locator("#door")).to_contain_text("closed this room")
    assert fetch(link)[0] == 404


@pytest.mark.hosting
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_whole_game_of_each_kind(visit, served, name):
    host = visit(f"{served.url}?game={name}", reduced_motion="reduce")
    link = invite(host, **SHORT_GAMES[name])
    guest = visit(link, viewport=PHONE, reduced_motion="reduce")
    expect(board_of(host).locator("[data-here]")).to_have_text("here")
    for tab in (host, guest) * 2:
        tab.use("[data-ui=pace]")  # to Instant
    play([host, guest])


@pytest.mark.parametrize("has_fullscreen", [True, False])
def test_projector_fills_the_window_and_outlasts_a_reconnection(visit, served, has_fullscreen):
    teacher = visit(served.url)
    if not has_fullscreen:
        teacher.page.evaluate("delete Element.prototype.requestFullscreen")
    for command in ("lessons", "teach:aces", "invite"):
        teacher.use(f'[data-ui="{command}"]')
    projected = teacher.page.locator("main:is(:fullscreen, :popover-open) .dogfight")
    teacher.use("[data-fullscreen]")
    expect(projected).to_be_visible()

    teacher.page.context.set_offline(True)
    expect(teacher.page.locator("#offline")).to_be_visible()
    teacher.page.context.set_offline(False)
    expect(teacher.page.locator("#offline")).to_be_hidden()
    assert projected.bounding_box()["width"] == pytest.approx(LAPTOP["width"], abs=20)
    teacher.use("[data-fullscreen]")
    expect(projected).to_have_count(0)
    expect(teacher.board).to_be_visible()

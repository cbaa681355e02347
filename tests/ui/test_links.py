"""Links and codes open what they name, and Share gives ones that do."""

from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

import dogfight_nb as df
from dogfight_nb.builder.ready_made import READY_MADE
from dogfight_nb.ui.lab.screen import LabScreen
from tests.playing import Page

SITE = {"link_start": "https://school.example/play/#", "may_be_framed": True}
SERVER = {"link_start": "http://10.0.0.2/#", "join_page": "http://10.0.0.2/join"}
BINDER = {"link_start": "https://binder.example/v2/x?urlpath=voila%2Fplay.ipynb%23"}


def opened(widget, front_page=SITE):
    page = Page(widget)
    page.send(ui="hello", front_page=front_page)
    return page


def shared(page, kind):
    return unescape(page.html.partition(f'data-shared="{kind}">')[2].partition("<")[0])


def followed(text):
    page = opened(df.play())
    page.ui("follow_link", code=text)
    return page


def top(page):
    return page.widget._session.top


@pytest.mark.parametrize("name", df.game_names())
def test_every_game_has_a_link_and_so_has_its_learn(name):
    page = opened(df.Board(name))
    page.ui("share")
    assert shared(page, "link") == f"https://school.example/play/#play/{name}"
    assert top(followed(shared(page, "link"))).game.name == name
    assert top(followed(f"learn/{name}")).challenge.name.startswith(name)


@pytest.mark.slow
def test_every_lesson_has_a_link_that_opens_it():
    lessons = opened(df.Lab())
    commands = [command for command in lessons.having("data-ui") if command.startswith("share:")]
    assert len(commands) == len(READY_MADE) + len(df.game_names())
    for command in commands:
        lessons.ui(command)
        link = shared(lessons, "link")
        lessons.ui("back")
        lessons.ui(command.replace("share", "try"))
        assert top(followed(link)).work.topic == top(lessons).work.topic
        lessons.ui("back")


def test_a_built_question_reaches_pupils_with_its_quiz_and_a_teacher_in_the_builder():
    page = opened(builder := df.Builder("two sweets"))
    page.ui("store_notes", title='Sweets "</output><script>')
    page.ui("share")
    assert "<script" not in page.html and "<iframe" not in page.html
    assert f'src="{shared(page, "link")}"' in shared(page, "frame")
    for text in (shared(page, "link"), f" ({shared(page, 'code').lower()}).\n"):
        pupil = followed(text)
        assert isinstance(top(pupil), LabScreen) and "7/15" not in pupil.text
        assert top(pupil).work.analysis.model == builder.experiment.model
    assert top(followed(shared(page, "edit"))).model == builder.experiment.model


def test_a_link_for_binder_carries_its_target_inside_the_path_to_open():
    page = opened(df.Aces(), BINDER)
    page.ui("share")
    link = shared(page, "link")
    assert parse_qs(urlsplit(link).query)["urlpath"] == ["voila/play.ipynb#play/aces"]
    assert top(followed(link)).game.name == "aces"
    assert not shared(page, "frame")


def test_with_no_web_address_there_is_only_a_code():
    page = opened(df.Aces(), {"link_start": "javascript:alert(1)//"})
    page.ui("share")
    assert (shared(page, "link"), shared(page, "code")) == ("", "play/aces")


def test_a_rooms_code_goes_to_the_server_that_can_open_it():
    page = opened(df.play(), SERVER)
    page.ui("follow_link", code="abc 123")
    assert page.orders[-1][0]["visit"] == "http://10.0.0.2/join?code=ABC123"
    assert "live class" in followed("abc 123").notice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no code here"),
        ("play/chess", "chess"),
        ("lesson/two-dise", "two dice"),
        ("run/anything", "begins with play"),
        ("https://school.example/", "names no game"),
        ("build/Q123-4567-89", "typo"),
        ("Q" * 300_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused_on_the_menu_with_its_cause(text, cause):
    page = followed(text)
    assert cause in page.notice and page.widget._session.depth == 0

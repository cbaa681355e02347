"""A line of odds on a board opens the lab at the chance that it shows."""

import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import dogfight_nb as df
from dogfight_nb.drawing.odds import percent
from dogfight_nb.ui.lab.position_lab import lab_of_odds
from tests.playing import Page

CHANCE = re.compile(r"\d+/\d+|[<>]?\d+%")


def printed(element):
    """An element's words, but for tooltips and the figures that end Korea's bars."""
    if element.tag == "title" or "korea-bar" in element.get("class", "").split():
        return ""
    inside = (f"{printed(child)} {child.tail or ''}" for child in element)
    return " ".join([element.text or "", *inside])


def lines_of_odds(html):
    """Each link's number and words. What looks like a link is never where a click plays a move."""
    root = ElementTree.fromstring(html)
    for move in root.iterfind(".//*[@data-action]"):
        assert not CHANCE.search(printed(move)), printed(move)
    for link in root.iterfind(".//*[@data-ui]"):
        command, _, number = link.get("data-ui").partition(":")
        if command == "lab":
            yield number, " ".join([*link.itertext(), link.get("aria-label", "")])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "clicks"),
    [
        ("aces", {}, 60),
        ("circuit", {}, 25),
        ("squadron", {}, 50),
        ("squadron", {"mode": "campaign"}, 60),
        ("ww2", {}, 25),
        ("korea", {}, 60),
    ],
)
def test_the_headline_is_the_line_that_was_clicked(name, options, clicks):
    page, luck = Page(df.Board(name, seed=3, pace="instant", **options)), random.Random(3)
    screen, seen, wrong = page.widget._session.top, set(), []
    for _ in range(clicks):
        for number, words in lines_of_odds(page.html):
            if words in seen or not (shown := CHANCE.search(words)):
                continue
            seen.add(words)
            work = lab_of_odds(*screen.odds_numbered(number), screen.game).work
            if shown[0] not in (percent(work.chance), str(work.chance)) and not (
                "/" in shown[0] and Fraction(shown[0]) == work.chance
            ):
                wrong.append(f"{words} opens at “{work.event.name}”, {work.chance}")
        if page.having("data-over") == ["true"]:
            break
        page.act(luck.choice(page.actions))
    assert seen and not wrong, "\n".join(wrong)

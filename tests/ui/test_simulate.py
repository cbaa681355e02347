"""The lab's Simulate and Explain steps, and saving their pictures."""

import re
from xml.etree import ElementTree

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.analysis import Analysis
from dogfight_nb.classroom.running import Running
from tests.classroom.classes import clicks, duel_class, lab, run_to_the_end, thirty, words


def test_a_number_can_follow_its_mean_and_wear_the_normal_curve():
    page = lab(lambda chance: chance.total(10) / 10, start="simulate")
    page.ui("follow", outcome="the mean")
    for command in ("normal", "run:1"):
        page.ui(command)
    assert "The mean so far is" in words(page)
    page.ui("run:10000")
    run_to_the_end(page)
    said = page.widget._session.top.announcement()
    low, high = re.search(r"mean is estimated \S+ \(95% interval (\S+) to (\S+),", said).groups()
    assert 3.47 < float(low) < float(high) < 3.53 and "exact mean is 7/2" in page.text
    assert " normal " in words(page)
    page.ui("follow", outcome="3")
    assert "exact mean is" not in page.text
    of_words = lab("aces.duel", start="simulate")
    assert "normal" not in of_words.having("data-ui") and "the mean" not in of_words.text


def test_the_running_mean_ends_at_the_mean_of_the_counts():
    tenths = df.experiment(lambda chance: sum(chance.choose([0.1, 0.2, 0.3]) for _ in range(3)))
    running = Running(Analysis(tenths), seed=1)
    for trials in (1, 10, 100):
        running.order(trials)
        last = running.means()[-1]
        assert (last, last.trials) == (running.counts.mean(), running.trials)
    assert set(running.counts) <= set(tenths.exact())


def test_each_chart_has_a_button_that_saves_it():
    page, saved = lab("aces.duel", start="simulate"), set()
    for command in ("run:100", "step:explain", "view:counts", "step:change"):
        page.ui(command)
        for save in [each for each in page.having("data-ui") if each.startswith("save_figure")]:
            page.ui(save)
            order, content = page.orders[-1]
            assert ElementTree.fromstring(content).tag.endswith("svg")
            saved.add(order["download"].removesuffix(".svg"))
    assert saved == {"outcomes", "frequency", "tree", "chances", "comparison"}


def test_a_pools_dots_can_be_saved_too():
    page, group = lab("aces.duel", start="class"), duel_class()
    page.ui("teach", code=group.code)
    page.ui("step:pool")
    page.ui("add", codes="\n".join(thirty(group)[0]))
    page.ui("save_figure:pool")
    assert page.orders[-1][1].count(b"<circle") == 30


def test_a_condition_shrinks_each_picture_of_two_events_and_a_blank_one_prints():
    page = lab(lambda chance: chance.roll() + chance.roll(), event=range(9, 13), start="explain")
    page.ui("view:venn")
    first_six = re.search(r'value="(\d+)"[^>]*>the first die: 6<', page.html)[1]
    page.ui("events", A=first_six, B="0", find="A or B")
    assert "P(A or B) = 12/36 = 1/3" in page.text
    page.ui("given:A")
    for view in ("venn", "frequency_tree", "unit_square"):
        page.ui(f"view:{view}")
        assert "shrinks to 6 of the 36" in page.text and "P(B given A) = 4/6" in page.text
    page.ui("blank")
    assert not re.search(r"\d/\d", page.text)
    page.ui("print")
    assert "Fill in each diagram" in str(page.orders[-1])
    page.ui("events", A="9999")
    assert "no choice" in page.notice


@pytest.mark.parametrize(
    "rule",
    [
        lambda chance: 5,
        lambda chance: chance.choose([None, "x", 2.5, (1, 2)]),
        lambda chance: sum(chance.choose([[1, 2], [3]])) + chance.roll(),
        lambda chance: chance.roll() if chance.toss(1e-12) else "",
        lambda chance: (chance.draw(df.deck()), chance.toss()),
        lambda chance: len({card.suit for card in chance.deal(df.deck()[:8], 2)}),
    ],
    ids=["certain", "mixed", "lists", "rare", "card and coin", "hand"],
)
def test_every_view_of_an_odd_experiment_can_be_drawn_and_saved(rule):
    page = lab(rule, start="explain")
    for view in [command for command in page.having("data-ui") if command.startswith("view:")]:
        for command in (view, "given:not B", "blank", "print", "blank"):
            page.ui(command)
            assert not page.notice, (view, command)
        for save in [name for name in page.having("data-ui") if name.startswith("save_figure")]:
            page.ui(save)
            ElementTree.fromstring(page.orders[-1][1])


def test_the_tree_shades_and_adds_the_paths_of_the_event():
    page = lab("two sweets", start="explain")
    assert "Add the shaded paths: 30/90 + 12/90 = 7/15." in words(page)
    assert "Press +" not in page.text
    clicks(page, "fold:0")
    assert "Add the shaded" not in page.text and "Press +" in page.text
    clicks(page, "fold:0", "blank")
    assert "30/90" not in page.html


@pytest.mark.parametrize(
    ("name", "opens_with"),
    [
        ("two dice", "Shaded: 10 of the 36"),
        ("at least one six", "There are 4 tries"),
        ("an ace", "take 5 from 52 are equally likely. Choose k from the 4 that count"),
        ("birthdays", "365/365 × 364/365"),
        ("screening", "The rest add up to 590/10000"),
        ("first six", "has endlessly many outcomes"),
    ],
)
def test_explain_opens_with_a_working_that_explains(name, opens_with):
    page = lab(name, start="explain")
    assert opens_with in words(page) and "e-13" not in page.text

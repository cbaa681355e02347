"""The pictures of two events and the sample-space grid, against counts made by brute force."""

import random
import re
from fractions import Fraction
from html import unescape
from itertools import permutations, product
from xml.etree import ElementTree

import pytest

import dogfight_nb as df
from dogfight_nb.classroom.event_menu import EventMenu
from dogfight_nb.classroom.paper import paper
from dogfight_nb.classroom.work import new_work
from dogfight_nb.drawing.two_events import CONDITIONS, DIAGRAMS, TARGETS, Query
from dogfight_nb.drawing.two_events.regions import read_events
from tests.classroom.classes import lab

BAG = ["orange"] * 6 + ["yellow"] * 4
DICE = df.experiment(lambda chance: (chance.roll(), chance.roll()))
EVENTS = {"double": lambda pair: pair[0] == pair[1], "high": lambda pair: sum(pair) >= 9}


def same_colour(chance):
    bag = list(BAG)
    return chance.draw(bag, "first sweet") == chance.draw(bag, "second sweet")


def spoken(chart):
    return unescape(re.search(r'alt="([^"]*)"', chart._repr_html_())[1])


def written(chart):
    return re.findall(r"<text[^>]*>([^<]*)<", chart.picture)


def holds(words, a, b):
    python = words.replace("neither A nor B", "not (A or B)")
    return eval(python, {"A": a, "B": b})


@pytest.mark.parametrize("seed", range(8))
def test_every_question_about_two_random_events_is_answered_exactly(seed):
    luck = random.Random(seed)
    weights = {n: luck.choice([1, 2, 7, 10**seed]) for n in range(luck.randint(2, 9))}
    a, b = ({n for n in weights if luck.random() < 0.5} for _ in "ab")
    two = read_events(df.Distribution(weights), {"a": a.__contains__, "b": b.__contains__})
    for find, given in product(TARGETS, ["", *CONDITIONS]):
        kept = [n for n in weights if not given or holds(given, n in a, n in b)]
        found = sum(weights[n] for n in kept if holds(find, n in a, n in b))
        expected = Fraction(found, sum(map(weights.get, kept))) if kept else None
        assert two.chance(Query(find, given)) == expected
    for diagram, given, blank in product(DIAGRAMS.values(), ["", "not B"], [False, True]):
        ElementTree.fromstring(diagram.draw(two, Query("A", given, blank)))


@pytest.mark.parametrize("kind", DIAGRAMS)
def test_a_picture_speaks_its_figures_and_a_blank_one_holds_none(kind, tmp_path):
    draw = getattr(DICE.exact(), kind)
    chart = draw(EVENTS, given="high")
    assert "A and B: 2. not A and B: 8." in spoken(chart)
    assert "P(A given B) = 2/10 = 1/5 = 20%" in written(chart)
    blank = draw(EVENTS, given="high", blank=True)
    assert set(re.findall(r"\d+", " ".join([*written(blank), spoken(blank)]))) <= {"36"}
    chart.save(tmp_path / "picture.svg")
    assert "var(" not in ElementTree.tostring(
        ElementTree.parse(tmp_path / "picture.svg").getroot(), "unicode"
    )


def test_a_venn_diagram_holds_each_outcome_once_and_names_stay_text():
    chart = DICE.exact().venn({"<b>&": EVENTS["double"], "high": EVENTS["high"]})
    pairs = [words for words in written(chart) if re.fullmatch(r"\d,\d", words)]
    assert sorted(pairs) == [f"{a},{b}" for a, b in product(range(1, 7), repeat=2)]
    assert "<b>" not in chart.picture


def test_counts_that_are_not_whole_say_so():
    assert "≈5.6" in written(DICE.exact().frequency_tree(EVENTS, out_of=100))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"events": [1, 2]}, "Give two events"),
        ({"events": EVENTS, "given": "low"}, "given cannot be 'low'"),
        ({"events": EVENTS, "find": ["A"]}, "find cannot be"),
        ({"events": EVENTS, "out_of": 0}, "out_of cannot be 0"),
        ({"events": {"a": (1, 1), "b": lambda pair: False}, "given": "B"}, "never happens"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises(df.BadOption, match=words):
        DICE.exact().venn(**arguments)


def test_the_listed_events_about_steps_agree_with_every_pair_of_sweets():
    work = new_work(df.experiment(same_colour), event=True)
    menu = EventMenu(work.analysis, work.event)
    places = {event.name: place for place, event in enumerate(menu.events)}
    tests = {
        "first sweet: orange": lambda pair: pair[0] == "orange",
        "second sweet: yellow": lambda pair: pair[1] == "yellow",
        "the result: True": lambda pair: pair[0] == pair[1],
        "the first two: different": lambda pair: pair[0] != pair[1],
    }
    for (a, in_a), (b, in_b) in product(tests.items(), repeat=2):
        for region, count in menu.two_events(places[a], places[b]).counts.items():
            assert count == sum((in_a(p), in_b(p)) == region for p in permutations(BAG, 2))


def test_an_experiments_own_condition_is_shown_shrinking_the_whole_sample_space():
    def with_a_six(chance):
        pair = chance.roll(), chance.roll()
        chance.given(6 in pair)
        return sum(pair)

    work = new_work(df.experiment(with_a_six), event=12)
    menu = EventMenu(work.analysis, work.event)
    first_six = [event.name for event in menu.events].index("the first die: 6")
    two = menu.two_events(first_six, menu.condition)
    assert (two.count(), two.chance(Query("A", "B"))) == (36, Fraction(6, 11))
    assert menu.two_events(*menu.usual_pair).chance(Query("A", "B")) == work.chance


def test_the_screening_lesson_opens_on_the_usual_frequency_tree():
    page = lab("screening", start="explain")
    page.ui("view:frequency_tree")
    assert "shrinks to 590 of the 10,000" in page.text and "9,405" in page.text
    assert "P(A given B) = 95/590" in page.text


def test_the_grid_has_a_square_for_each_pair_of_sweets_and_shrinks_to_a_condition():
    grid = df.experiment(same_colour).grid(True)
    assert "Every square is equally likely. Shaded: 42 of the 90" in spoken(grid)
    shrunk = DICE.grid(EVENTS["double"], given=EVENTS["high"])
    assert "2 of the 10 that are left" in spoken(shrunk)
    assert "6,6" in written(shrunk) and "6,6" not in written(DICE.grid(blank=True))
    with pytest.raises(df.BadOption, match="does not fit a grid"):
        df.experiment(lambda chance: chance.roll(20) * chance.roll(20)).grid()


def test_the_diagrams_print_blank_or_filled_in():
    work = new_work(DICE, event=EVENTS["double"])
    blank, filled = (paper(name, work, events=EVENTS) for name in ("blank diagrams", "diagrams"))
    assert blank.count("<svg") == filled.count("<svg") == 4
    assert "P(A or B) = 14/36" in filled and "not independent" in filled
    assert not re.search(r"\d/\d", blank)


def test_a_small_tree_prints_too_and_its_blank_form_holds_no_probability():
    work = new_work(df.experiment(same_colour))
    blank, filled = (paper(name, work) for name in ("blank diagrams", "diagrams"))
    assert "6/10 × 5/9 = 30/90" in filled
    assert "Probability tree, to fill in" in blank and not re.search(r"\d/\d", blank)

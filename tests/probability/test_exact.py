"""Exact answers, trees and the working, against icepool and against each other."""

import random
from fractions import Fraction
from math import prod

import icepool
import pytest

import dogfight_nb as df
from dogfight_nb.drawing import sample_space
from dogfight_nb.framework.catalogue import experiments_of
from dogfight_nb.framework.registry import BUILT_IN
from dogfight_nb.probability.budget import Budget
from dogfight_nb.probability.tree import Split
from tests.probability import peers
from tests.probability.peers import as_fractions, d

EVERY = [each for game in BUILT_IN for each in experiments_of(game).values()]
VARIED = [
    *(
        ("aces.duel", {"distance": far, "hit_on": 3, "handicap": more}, (far, 3, more))
        for far, more in ((1, 1), (9, 2), (12, 0))
    ),
    *(("aces.shot", {"distance": far, "hit_on": 6}, (far, 6)) for far in (2, 12, 13)),
    ("squadron.cut", {"without": ["KH", "KS"]}, (2,)),
    ("squadron.chase", {"hands": ["HH"]}, ("HH",)),
    ("ww2.attack", {"pilot": "AH", "crew": "AD"}, (14, 14)),
    ("ww2.attack", {"pilot": "6H", "crew": "6D"}, (6, 6)),
    ("korea.initiative", {"un": 1, "communist": 4}, (1, 4)),
    ("korea.straggle", {"bombers": 12, "bonus": -1}, (12, -1)),
]


@pytest.mark.parametrize(("name", "params", "peer"), peers.QUESTIONS)
def test_icepool_agrees(name, params, peer):
    assert df.experiment(name, **params).exact() == as_fractions(peer())


@pytest.mark.parametrize(("name", "params", "arguments"), VARIED)
def test_icepool_agrees_when_the_rules_change(name, params, arguments):
    peer = getattr(peers, name.replace(".", "_"))(*arguments)
    assert df.experiment(name, **params).exact() == as_fractions(peer)


def test_icepool_agrees_on_events_conditions_moments_and_repeats():
    roll, peer = df.experiment("aces.roll").exact(), 2 @ d()
    assert roll.probability(range(7, 13)) == roll.probability(lambda r: r >= 7) == Fraction(21, 36)
    assert (roll.mean(), roll.variance()) == (peer.mean(), peer.variance())
    assert roll.given(lambda r: r % 2) == as_fractions(peer.reroll(range(2, 13, 2), depth="inf"))
    assert roll.map(lambda r: r // 3) == as_fractions(peer // 3)
    assert roll.repeated(4) == as_fractions(4 @ peer)
    assert roll.repeated(3, max) == as_fractions(icepool.highest(peer, peer, peer))
    assert roll.count({7, 11}, 9) == as_fractions(9 @ peer.map(lambda r: int(r in (7, 11))))


@pytest.mark.parametrize(
    ("ask", "advice"),
    [
        (lambda odds: odds.mean(), r"\.map\(\)"),
        (lambda odds: odds.variance(), r"\.map\(\)"),
        (lambda odds: odds.repeated(3), r"\.count\("),
        (lambda odds: odds.given("third"), "'first' or 'second'"),
        (lambda odds: odds.count("first", 10**9), "0 to 1,000"),
    ],
)
def test_a_question_that_makes_no_sense_is_told_what_would(ask, advice):
    with pytest.raises(df.BadOption, match=advice):
        ask(df.experiment("aces.duel").exact())


def test_tables_and_displays_say_which_is_exact_and_which_estimated():
    shot = df.experiment("aces.shot")
    frame, counted = shot.exact().to_frame(), shot.sample(500, seed=1).to_frame()
    assert list(frame.outcome) == list(counted.outcome) == ["shot down", "miss", "out of range"]
    assert list(frame.exact) == list(shot.exact().values())
    assert ((counted.low < counted.estimated) & (counted.estimated < counted.high)).all()
    assert all(w in shot.exact()._repr_html_() for w in ("<img", "<table", "Exact", "63/216"))
    assert "Estimated (95% interval)" in shot.sample(50, seed=1)._repr_html_()
    assert "95% interval" in repr(shot.sample(50, seed=1).estimate("miss"))


def test_a_distribution_with_huge_fractions_still_displays():
    many = df.Distribution({"hit": 1, "miss": 10**6}).count("hit", 800)
    assert repr(many).startswith("{0: ≈0.9992") and "<table" in many._repr_html_()


def test_a_teachers_function_has_a_question_and_parameters():
    def volley(chance, guns=2, jammed=False):
        """How many guns hit?"""
        return sum(chance.roll(6) > 4 for _ in range(guns - jammed))

    own = df.experiment(volley, guns=3)
    assert (own.question, list(own.settings)) == ("How many guns hit?", ["guns", "jammed"])
    assert own.with_params(jammed=True).exact()[2] == Fraction(1, 9)
    assert "&lt;b&gt;" in df.experiment(lambda chance: "<b>").exact()._repr_html_()


def test_a_function_that_cannot_work_is_refused():
    for rule in (lambda: 3, lambda chance, needed: needed):
        with pytest.raises(df.BadOption, match="first argument"):
            df.experiment(rule)
    listy = df.experiment(lambda chance: [chance.roll(6)])
    for ask in (listy.exact, listy.tree, lambda: listy.sample(1)):
        with pytest.raises(df.DogfightError, match="tuple"):
            ask()


@pytest.mark.slow
def test_a_rule_that_never_ends_stops():
    def endless(chance):
        while chance.roll(6) < 7:
            pass

    for ask in (lambda e: e.exact(), lambda e: e.sample(1)):
        with pytest.raises(df.DogfightError):
            ask(df.experiment(endless))


def test_the_duels_tree_is_one_round_that_goes_again():
    tree = df.experiment("aces.duel").tree()
    assert repr(tree).splitlines() == [
        "Red's shot",
        "  1–3 (3/6): Blue's shot",
        "    1–3 (3/6): go again",
        "    4–6 (3/6): second",
        "  4–6 (3/6): first",
    ]
    assert list(tree.lap().ways.values()) == [18, 9, 9]
    assert not tree.unfolded({"0.0"}).children[0].children


def test_grids_count_before_reducing():
    assert sample_space.grid(df.experiment("aces.shot").tree()).ways == {
        "out of range": 15,
        "on to Red's shot": 21,
    }
    duel = sample_space.grid(df.experiment("aces.duel").tree())
    assert (duel.rows, duel.columns) == (list("123456"), list("123456"))
    assert (duel.cells["2", "5"], duel.cells["5", "2"]) == ({"second": 1}, {"first": 1})
    cut = sample_space.grid(df.experiment("squadron.cut").tree())
    assert (cut.ways["both down"], cut.total) == (12 * 11, 52 * 51)


def test_a_grid_of_two_whole_decks_goes_by_rank():
    def pair(chance):
        deck = df.deck()
        return chance.draw(deck).rank == chance.draw(deck).rank

    grid = sample_space.grid(df.experiment(pair).tree())
    assert (len(grid.rows), grid.cells["7", "7"], grid.ways["True"]) == (13, {"True": 12}, 156)


@pytest.mark.parametrize("experiment", EVERY, ids=lambda each: each.name)
def test_the_working_adds_up_to_the_exact_answer(experiment):
    exact, tree = experiment.exact(), experiment.tree()
    assert tree.chances(tree.first[0], Budget()) == exact
    tips = [shown for shown in tree.unfolded().walk() if not shown.children]
    assert sum(prod(Fraction(*step) for step in shown.factors) for shown in tips) == 1
    grid, table = sample_space.grid(tree), sample_space.two_way(exact, tree)
    assert grid or not isinstance(tree.first[0], Split)
    assert not grid or sum(grid.ways.values()) == grid.total
    if table and table.row_title:
        assert {c: Fraction(table.in_column(c), table.total) for c in table.columns} == exact


@pytest.mark.parametrize("seed", range(12))
def test_tangled_loops_agree_with_icepool(seed):
    """More states than one run goes through, leading to each other at random."""
    luck, last = random.Random(seed), 24
    leads = [
        [here + 1, luck.randrange(last), luck.randrange(last + 3), luck.randrange(last)]
        for here in range(last)
    ]

    def wander(chance):
        here, at = 0, chance.loop()
        while here < last:
            at(here)
            here = leads[here][chance.roll(4) - 1]
        return here

    theirs = icepool.Die([0]).map(
        lambda here: icepool.Die(leads[here]) if here < last else here, repeat="inf"
    )
    assert df.experiment(wander).exact() == as_fractions(theirs)


def test_counts_stay_unreduced_where_paths_only_join():
    shot = df.experiment("aces.shot", distance=7).exact()
    assert (shot.ways, shot.total) == ({"shot down": 63, "miss": 63, "out of range": 90}, 216)


@pytest.mark.parametrize(
    "rule",
    [
        lambda chance: sum(card.red for card in chance.deal(df.deck()[:8], 2)),
        lambda chance: sum(chance.choose([(a, b) for a in range(6) for b in range(6)])) % 2,
    ],
)
def test_rows_of_a_table_that_share_a_name_are_all_counted(rule):
    experiment = df.experiment(rule)
    table = sample_space.two_way(experiment.exact(), experiment.tree())
    shown = {end: Fraction(table.in_column(end), table.total) for end in table.columns}
    assert shown == dict(experiment.exact())


def test_a_grid_shows_no_card_that_has_been_drawn_already():
    def finds_the_blue(chance):
        bag = ["red", "red", "blue"]
        return chance.draw(bag) == "blue" or chance.draw(bag) == "blue"

    grid = sample_space.grid(df.experiment(finds_the_blue).tree())
    assert grid.total == 6 and grid.ways == {"True": 4, "False": 2}
    assert [column for row, column in grid.cells if row == "blue"] == ["none"]


def test_there_is_no_grid_if_two_outcomes_would_read_the_same():
    experiment = df.experiment(lambda chance: (chance.choose([1, "1"]), chance.toss()))
    assert sample_space.grid(experiment.tree()) is None


def test_an_alike_that_rolls_is_refused_by_the_tree():
    experiment = df.experiment(lambda chance: chance.draw([1, 2], alike=lambda _: chance.roll()))
    with pytest.raises(df.BadOption, match="cannot roll"):
        experiment.tree()

"""A screen depends only on what its person may know."""

import random
import re
from copy import copy
from dataclasses import replace
from fractions import Fraction

import pytest

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.classroom.work import new_work
from dogfight_nb.framework.registry import BUILT_IN, spec_named
from dogfight_nb.probability.seeded import Seeded
from dogfight_nb.rooms.friend_game import FriendGame
from dogfight_nb.rooms.live.activity import LiveClass
from dogfight_nb.rooms.table import with_new_secrets
from dogfight_nb.ui.challenge import ChallengeScreen
from dogfight_nb.ui.lab.screen import LabScreen
from tests.kit.toys import Tricks
from tests.rooms.twins import DEPTH, Leak, Twins

# These change who sits where, and so who may know what.
SEATING = ("close_room", "remove_guest", "seat_guest", "take_seat", "lock_room")
WHEN_OVER = ("download", "coach")  # A finished game has no secrets.
TEMPTING = ("hint", "download", "coach", "handout", "undo", "rematch", "odds", "log", "lab:0")
SHORT = {"circuit": {"damage_limit": 2}, "squadron": {"rounds": 1}, "ww2": {"points": 1}}


def knowledge(game, seat):
    return game.view(seat), [(event.text, event.facts) for event in game.log(seat)]


def twin_games(name, seat, rng, share):
    """Two games that a seat cannot tell apart, that share of the way through a random one."""
    game = df.new_game(name, seed=rng.getrandbits(30), **SHORT.get(name, {}))
    states = []
    while not game.outcome and len(states) < 120:
        states.append(game.state.copy())
        mover = rng.choice(game.to_act)
        game.play(mover, rng.choice(game.legal_actions(mover)))
    state = states[int(share * (len(states) - 1))]
    other = game.rules.guess(state, seat, Seeded(rng.getrandbits(30)))
    # With equal seeds the games can go further before they part. Unequal ones are a secret too.
    seeds = 7, rng.choice([7, 7, 8])
    return [
        df.Game.at_position(game.rules, position, seed)
        for position, seed in zip((state, other), seeds, strict=True)
    ]


def twin_moves(games, mover, seat, rng):
    """A move for each game, after which the seat still cannot tell them apart."""
    legal = [game.legal_actions(mover) for game in games]
    for attempt in range(8 if all(legal) else 0):
        moves = [rng.choice(actions) for actions in legal]
        if moves[0] in legal[1] and (mover == seat or attempt > 2):
            moves[1] = moves[0]
        after = [game.copy() for game in games]
        learnt = [
            learnt_from(game, mover, move, seat) for game, move in zip(after, moves, strict=True)
        ]
        if learnt[0] == learnt[1]:
            return moves
    return None


def learnt_from(game, mover, move, seat):
    """Play a move. Gives the seat's views at each pause on the way, and what it knows after."""
    pauses = []
    game.watch(lambda _: pauses.extend(game.view_of(pause.state, seat) for pause in game.keyframes))
    game.play(mover, move)
    return pauses, knowledge(game, seat)


def compare_rooms(folder, name, seed, share, presses=40):
    """Returns how many presses were compared before the rules themselves told the secret."""
    with Twins(folder, seed) as twins:
        rng, seat = twins.rng, seed % 2
        games = twin_games(name, seat, rng, share)
        players = rng.choice([(0, None), (None, 0)])
        twins.each(
            lambda world: world.host(FriendGame(games[world.number], players), "guest", "watcher")
        )
        for press in range(presses):
            tables = [world.room.activity.table for world in twins.worlds]
            games = [table.game for table in tables]
            names = [("host", "guest")[member] for member in tables[0].players]
            me = ("host", "guest")[seed % 2 if players[0] == 0 else 1 - seed % 2]
            seat = names.index(me)  # A rematch changes it.
            if knowledge(games[0], seat) != knowledge(games[1], seat):
                return press
            twins.assert_same(me)
            twins.assert_same("watcher")
            who, roll = rng.choice([*names, *names, "watcher"]), rng.random()
            page = twins.worlds[0].people[who]
            is_at_board = bool(page.having("data-game"))
            if roll < 0.04 and who != "host":
                twins.reload(who)
            elif roll < 0.3 and who in names and is_at_board:
                if moves := twin_moves(games, names.index(who), seat, rng):
                    twins.press(who, *moves, kind="action")
            elif not is_at_board and roll < 0.6:
                twins.press(who, "back")
            else:
                never = [*SEATING, "back", *(WHEN_OVER if games[0].outcome else ())]
                twins.press_at_random(who, never, TEMPTING)
        return presses


@pytest.mark.slow
@pytest.mark.parametrize("name", [*BUILT_IN, "tricks"])
def test_a_player_and_a_watcher_are_sent_nothing_that_depends_on_a_secret(
    name, tmp_path, own_registry
):
    df.register(kit.GameSpec(Tricks()))
    shares = [0, 0.6, 1] + [random.Random(seed).random() for seed in range(3 * DEPTH - 3)]
    compared = sum(compare_rooms(tmp_path, name, *trial) for trial in enumerate(shares))
    assert compared >= 20 * len(shares)


def open_each_lab(twins, name):
    """Follow every link from a player's odds, for each move that can be considered."""
    pages = [world.people[name] for world in twins.worlds]
    opened = 0
    for place in range(7):
        aims = [page.commands("board") for page in pages]
        if place and all(place <= len(controls) for controls in aims):
            twins.press(name, *(controls[place - 1] for controls in aims))
        elif place:
            break
        links = [page.commands("lab") for page in pages]
        for pair in list(zip(*links, strict=False))[:6]:
            twins.press(name, *pair)
            twins.press(name, "back")
            opened += 1
    return opened


@pytest.mark.slow
def test_a_players_odds_lead_to_no_lab_that_the_other_player_has_opened(tmp_path):
    # Two cards often have the same odds, and their labs then differ only in the card's name.
    for seed in range(2 * DEPTH):
        with Twins(tmp_path, seed) as twins:
            games = twin_games("circuit", 1, twins.rng, share=0)
            twins.each(
                lambda world, games=games: world.host(
                    FriendGame(games[world.number], (0, None)), "guest"
                )
            )
            assert open_each_lab(twins, "host") and open_each_lab(twins, "guest")
            twins.assert_same("guest")


def test_the_comparison_notices_a_screen_that_tells_one_bit(tmp_path, monkeypatch):
    from dogfight_nb.rooms.table_screen import TableScreen

    def announcement(screen):
        return str([max(screen.game.view(seat)["hand"]) for seat in (0, 1)])

    monkeypatch.setattr(TableScreen, "announcement", announcement)
    with pytest.raises(Leak):
        for seed in range(4):
            compare_rooms(tmp_path, "circuit", seed, 0, presses=1)


def test_a_room_deals_a_set_positions_hidden_hands_again():
    handed_out = df.new_game("circuit", seed=1)
    position = df.Game.at_position(handed_out.rules, handed_out.state, 1)
    first = with_new_secrets(position)
    games = position, first, with_new_secrets(first)  # the host's own, the room's, a rematch
    hands = [tuple(sorted(game.view(seat)["hand"])) for game in games for seat in (0, 1)]
    assert len(set(hands)) == 6
    assert all(game.view(None) == position.view(None) for game in games)


# A lesson's answer, before Reveal


def class_with_answer(name, world):
    """In world 1, the lesson's exact chances are turned about, and the quiz has another answer."""
    answer = Fraction(3 + world.number, 7)
    question = df.Question("What is the chance?", answer, why=f"It is {answer}.")
    experiment = spec_named(name).lesson.experiment
    work = new_work(experiment, seed=1, questions=[question])
    truth = work.analysis.exact
    work.analysis = copy(work.analysis)
    if world.number:
        weights = {outcome: truth[outcome] * (place + 1) for place, outcome in enumerate(truth)}
        total = sum(weights.values())
        work.analysis.exact = df.Distribution({key: w / total for key, w in weights.items()})
    world.host(LiveClass.of(LabScreen(work)), "first", "second")
    return work.event.chance(truth)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(DEPTH))
@pytest.mark.parametrize("name", BUILT_IN)
def test_nobody_is_sent_a_lessons_answer_before_reveal(name, seed, tmp_path):
    def is_on_the_projector(message):
        return not message.startswith('{"order"')  # The teacher may print the key.

    with Twins(tmp_path, seed) as twins:
        answer, _ = twins.each(lambda world: class_with_answer(name, world))
        # A board can print a chance without asking the lesson, and then both worlds are alike.
        # It must stand alone, since a ticket's base64 can hold "2/3" by chance.
        spelt_out = re.compile(rf"(?<![\w/+]){answer}(?![\w/+])")
        typing = ("3/7", "4/7", "1", "4 1 5")

        def compare():
            sent = twins.assert_same("host", is_on_the_projector)
            sent += twins.assert_same("first") + twins.assert_same("second")
            if found := spelt_out.search(text := "\n".join(sent)):
                raise Leak(text[max(0, found.start() - 200) : found.end() + 50], twins.story[-12:])

        for step in ("play", "simulate", "explain", "change", "quiz", "predict", "games"):
            twins.press("host", f"step:{step}")
            twins.press("host", "pair" if step == "games" else f"call:{step}")
            for _ in range(3 if step in ("explain", "change") else 10):
                who = twins.rng.choice(["host", "first", "first", "second"])
                moves = twins.worlds[0].people[who].actions
                if moves and twins.rng.random() < 0.6:
                    twins.press(who, twins.rng.choice(moves), kind="action")
                elif who == "host":
                    never = (*SEATING, "reveal", "back", "step", "shut", "run")
                    twins.press_at_random(who, never, ["refresh"], typing)
                else:
                    twins.press_at_random(who, ["run"], TEMPTING[:1] + TEMPTING[6:], typing)
                compare()
            twins.press("first", "run:10")
            compare()


# A challenge's solution


def tasks(name):
    return [challenge for challenge in spec_named(name).challenges if challenge.right]


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_challenge_says_nothing_of_its_solution_until_it_is_tried(name, tmp_path):
    for seed, challenge in enumerate(tasks(name)):
        start = challenge.new_game()
        solution = start.read(challenge.solve()[0])[0]
        others = set(start.legal_actions(challenge.seat_in(start))) - {solution}
        other = [min(others, default=solution)]
        pair = challenge, replace(challenge, right=other, solution=other, why="Other.", wrong={})
        with Twins(tmp_path, seed) as twins:
            twins.each(
                lambda world, pair=pair: world.show(
                    "reader", lambda session: session.open(ChallengeScreen(pair[world.number]))
                )
            )
            twins.assert_same("reader")
            # A refusal is alike in both worlds, so it is also searched for the solution.
            for slip in ("nonsense", *refused_moves(challenge, start)):
                twins.press("reader", slip, kind="action")
                notice = twins.worlds[0].people["reader"].notice.replace(slip, "")
                if len(others) and re.search(rf"\b{re.escape(solution)}\b", notice):
                    raise Leak(challenge.name, slip, notice)
            for _ in range(4 * DEPTH):
                twins.press_at_random("reader", ["solve", "back", "board", "instead"], TEMPTING)
                twins.assert_same("reader")


def refused_moves(challenge, start):
    """Well-formed moves that the rules forbid here: those of the game's other challenges."""
    known = {move for task in tasks(start.name) if not callable(task.right) for move in task.right}
    seat = challenge.seat_in(start)
    refused = []
    for move in sorted(known)[:: max(1, len(known) // 6)]:
        try:
            start.copy().play(seat, move)
        except df.DogfightError:
            refused.append(move)
    return refused[: 2 * DEPTH]

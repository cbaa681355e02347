"""A teacher's function that never returns, or waits."""

import bdb
import builtins
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from time import sleep as nap

import pytest

import dogfight_nb as df
from dogfight_nb.probability import guard
from tests.classroom.classes import lab

pytestmark = pytest.mark.timeout(20)
ASKS = (lambda e: e.exact(), lambda e: e.tree(), lambda e: e.sample(50, seed=1), df.Lab)


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(guard, "MOST_LINES", 5000)
    tracer = sys.gettrace()
    yield
    assert sys.gettrace() is tracer
    assert sys.exception() is None


def stuck(chance):
    roll = chance.roll(6)
    while roll < 7:
        try:
            roll = abs(roll)
        except Exception:
            continue


def swallows(chance):
    caught = []
    while True:
        try:
            while True:
                with suppress(BaseException):
                    for number in count():
                        abs(number)
        except BaseException as error:
            caught.append(error)


def swallows_and_answers(chance):
    with suppress(BaseException):
        stuck(chance)
    return 1


def swallows_and_sticks_elsewhere(chance):
    with suppress(BaseException):
        stuck(chance)
    swallows(chance)


@pytest.mark.slow
@pytest.mark.parametrize("ask", ASKS)
def test_a_loop_that_never_uses_chance_is_stopped(ask):
    with pytest.raises(df.DogfightError, match=r"still running .* in stuck"):
        ask(df.experiment(stuck))


@pytest.mark.slow
def test_a_loop_on_a_rare_branch_is_stopped():
    rare = df.experiment(lambda chance: chance.roll(900) == 417 and stuck(chance))
    for ask in (rare.exact, lambda: rare.sample(10_000, seed=1)):
        with pytest.raises(df.DogfightError, match="in stuck"):
            ask()


@pytest.mark.slow
@pytest.mark.parametrize("rule", [swallows, swallows_and_answers, swallows_and_sticks_elsewhere])
def test_swallowing_every_exception_does_not_help_on_any_thread(rule):
    with pytest.raises(df.DogfightError, match="still running"):
        df.experiment(rule).exact()
    with ThreadPoolExecutor(1) as thread:
        assert "still running" in str(thread.submit(df.experiment(rule).exact).exception())


@pytest.mark.slow
def test_a_loop_on_one_line_is_stopped():
    cell = {}
    exec("def spin(_):\n while 1:\n  try:\n   while True: pass\n  except: pass", cell)
    with pytest.raises(df.DogfightError, match="in spin"):
        df.experiment(cell["spin"]).exact()


def test_a_long_for_loop_is_stopped_in_a_sample_too():
    def counts_on(chance):
        for number in range(10**15):
            abs(number)

    with pytest.raises(df.DogfightError, match="in counts_on"):
        df.experiment(counts_on).sample(5)


def test_a_stopped_function_may_tidy_up():
    lock, tidied = threading.Lock(), []

    def tidy(chance):
        try:
            with lock:
                nap(5)
        finally:
            tidied.append(True)

    with pytest.raises(df.DogfightError, match=r"Take sleep\(\) out of tidy"):
        df.experiment(tidy).sample(1)
    assert tidied and not lock.locked()


@pytest.mark.parametrize("ask", ASKS)
def test_a_prompt_is_never_shown(monkeypatch, ask):
    def asks_until_answered(chance):
        while True:
            with suppress(BaseException):
                return chance.roll(int(input("How many sides? ")))

    prompts = []
    monkeypatch.setattr(builtins, "input", lambda prompt: prompts.append(prompt))
    with pytest.raises(df.DogfightError, match=r"Take input\(\) out of asks_until_answered"):
        ask(df.experiment(asks_until_answered))
    assert not prompts


def test_the_limit_is_on_each_trial_and_not_on_all():
    def until_a_six(chance):
        while chance.roll() != 6:
            pass
        return "six"

    inner = df.experiment(until_a_six)
    assert df.experiment(lambda chance: inner.run(chance)).sample(3000) == {"six": 3000}


def test_the_lab_survives_a_loop_that_only_some_trials_meet():
    broken = []
    page = lab(lambda chance: stuck(chance) if broken else chance.toss(), start="simulate")
    broken.append(True)
    for run in ("run:1", "run:100"):
        page.ui(run)
        assert "still running" in page.notice


class Stepper(bdb.Bdb):
    stops = 0

    def user_line(self, frame):
        self.stops += frame.f_code.co_name == "stepped"


def test_a_debugger_can_step_through_the_function():
    debugger, tracer = Stepper(), sys.gettrace()

    def stepped(chance):
        while True:
            die = chance.roll(1)
            if die:
                return die + 1

    try:
        debugger.set_trace()
        counts = df.experiment(stepped).sample(1)
    finally:
        debugger.set_continue()
        sys.settrace(tracer)
    assert counts == {2: 1} and debugger.stops >= 2

"""A teacher's function that never returns, under the timer and under tracing."""

import bdb
import builtins
import cProfile
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from time import sleep as nap

import pytest

import dogfight_nb as df
from dogfight_nb.probability import watchdog
from tests.classroom.classes import lab

needs_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="Windows has no timer")


@pytest.fixture(params=["as it comes", "traced"])
def either_way(request, monkeypatch):
    if request.param == "traced":
        monkeypatch.setattr(watchdog, "_has_timer", lambda: False)
    hooks = sys.gettrace(), sys.getprofile()
    yield
    assert (sys.gettrace(), sys.getprofile()) == hooks


@pytest.fixture
def fast_clock(monkeypatch):
    """A twentieth of a second passes at each look."""
    looks = count()
    monkeypatch.setattr(watchdog, "monotonic", lambda: next(looks) / 20)
    monkeypatch.setattr(watchdog, "_SECONDS_A_LOOK", 0.001)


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


ASKS = (lambda e: e.exact(), lambda e: e.tree(), lambda e: e.sample(5), df.Lab)


@pytest.mark.parametrize("ask", ASKS)
def test_a_loop_that_never_uses_chance_is_stopped(either_way, fast_clock, ask):
    with pytest.raises(df.DogfightError, match=r"still running .* in stuck"):
        ask(df.experiment(stuck))


@pytest.mark.parametrize("rule", [swallows, swallows_and_answers, swallows_and_sticks_elsewhere])
def test_swallowing_every_exception_does_not_help(either_way, fast_clock, rule):
    with pytest.raises(df.DogfightError, match="still running"):
        df.experiment(rule).exact()


def test_a_loop_on_one_line_is_stopped(either_way, fast_clock):
    cell = {}
    exec("def spin(_):\n while 1:\n  try:\n   while True: pass\n  except: pass", cell)
    with pytest.raises(df.DogfightError, match="in spin"):
        df.experiment(cell["spin"]).exact()


def test_a_stopped_function_may_tidy_up(either_way, monkeypatch):
    lock, tidied = threading.Lock(), []

    def tidy(chance):
        try:
            with lock:
                nap(3600)
        finally:
            tidied.append(True)

    with pytest.raises(df.DogfightError, match="sleep"):
        df.experiment(tidy).exact()
    assert tidied and not lock.locked()


def sleeps(chance):
    nap(3600)


def asks_until_answered(chance):
    while True:
        with suppress(BaseException):
            return chance.roll(int(input("How many sides? ")))


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize(("rule", "wait"), [(sleeps, "sleep"), (asks_until_answered, "input")])
def test_a_wait_is_refused_before_it_begins(either_way, ask, rule, wait):
    with pytest.raises(df.DogfightError, match=rf"Take {wait}\(\) out of {rule.__name__}"):
        ask(df.experiment(rule))


def test_a_kernels_own_input_is_never_shown(either_way, monkeypatch):
    prompts = []
    monkeypatch.setattr(builtins, "input", lambda prompt: prompts.append(prompt))
    with pytest.raises(df.DogfightError, match="input"):
        df.experiment(asks_until_answered).exact()
    assert not prompts


@pytest.mark.parametrize("rule", [sleeps, asks_until_answered, swallows])
def test_a_subshells_thread_is_freed_too(fast_clock, rule):
    with ThreadPoolExecutor(1) as thread:
        assert isinstance(thread.submit(df.experiment(rule).exact).exception(), df.DogfightError)


@needs_timer
def test_the_timer_ends_any_other_wait(fast_clock):
    with pytest.raises(df.DogfightError, match=r"still running .* in <lambda>"):
        df.experiment(lambda chance: threading.Event().wait()).exact()
    assert signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_short_sleeps_that_begin_late_are_refused(either_way):
    began = time.process_time()

    def tires(chance):
        if time.process_time() > began + 3 * watchdog._SECONDS_A_LOOK:
            nap(0.02)
        return chance.toss()

    with pytest.raises(df.DogfightError, match="sleep"):
        df.experiment(tires).sample(10**7)


def test_the_limit_is_on_each_trial_and_not_on_all(monkeypatch, fast_clock):
    monkeypatch.setattr(watchdog, "_has_timer", lambda: False)
    inner = df.experiment(lambda chance: chance.roll(6))
    assert df.experiment(lambda chance: inner.run(chance) > 3).sample(3000).trials == 3000


def test_a_stalled_machine_is_not_held_against_the_function(monkeypatch):
    hours = count(step=3600)
    monkeypatch.setattr(watchdog, "_has_timer", lambda: False)
    monkeypatch.setattr(watchdog, "monotonic", lambda: next(hours))
    assert df.experiment(lambda chance: chance.toss()).sample(100).trials == 100


def test_the_lab_survives_a_loop_that_only_some_trials_meet(request):
    broken = []
    page = lab(lambda chance: stuck(chance) if broken else chance.toss(), start="simulate")
    broken.append(True)
    request.getfixturevalue("fast_clock")
    for run in ("run:1", "run:100"):
        page.ui(run)
        assert "still running" in page.notice


@needs_timer
def test_the_users_alarm_and_profiler_are_left_alone(fast_clock):
    def handler(number, frame):
        raise AssertionError("The alarm went off early")

    before = signal.signal(signal.SIGALRM, handler)
    signal.alarm(3600)
    try:
        with cProfile.Profile():
            profiler = sys.getprofile()
            with pytest.raises(df.DogfightError, match="still running"):
                df.experiment(swallows).exact()
            assert sys.getprofile() is profiler
        assert signal.getsignal(signal.SIGALRM) is handler
    finally:
        left = signal.alarm(0)
        signal.signal(signal.SIGALRM, before)
    assert left


class Stepper(bdb.Bdb):
    """Waits at each line of `stepped`, as a person would."""

    stops = 0

    def user_line(self, frame):
        if frame.f_code.co_name == "stepped":
            self.stops += 1
            nap(0.05)


@pytest.mark.parametrize("from_inside", [False, True])
def test_a_debugger_can_step_through_the_function(either_way, fast_clock, from_inside):
    debugger, tracer = Stepper(), sys.gettrace()

    def stepped(chance):
        if from_inside:
            debugger.set_trace()
        die = chance.roll(1)
        return die + 1

    try:
        if not from_inside:
            debugger.set_trace()
        counts = df.experiment(stepped).sample(1)
        still_on = sys.gettrace() == debugger.trace_dispatch
    finally:
        debugger.set_continue()
        sys.settrace(tracer)
    assert counts == {2: 1} and debugger.stops >= 2 and still_on

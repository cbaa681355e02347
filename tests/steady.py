"""Makes every run of the tests the same: the deals of unseeded games, and the day's puzzles.

Each process that runs the product needs this, so servers and kernels run this file as they start.
DOGFIGHT_TEST_SEED=7 gives other deals and another day, to find a test that is only lucky.
DOGFIGHT_TEST_LAG=0.3 makes Python wait that many seconds before it handles each message from a
browser, to find a test that passes only while Python is quick.
"""

import os
import shutil
import time
from datetime import date, timedelta
from random import Random
from types import SimpleNamespace

from dogfight_nb.classroom import puzzles
from dogfight_nb.probability import seeds
from dogfight_nb.ui.session import Session


def make_steady():
    seed = int(os.environ.get("DOGFIGHT_TEST_SEED", 0))
    seeds.os = SimpleNamespace(urandom=Random(seed).randbytes)
    puzzles.today = lambda: date(2027, 1, 1) + timedelta(days=seed)


def make_slow(seconds):
    receive = Session.receive

    def receive_late(*arguments):
        time.sleep(seconds)
        receive(*arguments)

    Session.receive = receive_late


def make_kernels_steady(ipython_folder):
    startup = ipython_folder / "profile_default" / "startup"
    startup.mkdir(parents=True, exist_ok=True)
    shutil.copy(__file__, startup)


# A statement for a process that is not a kernel.
MAKE_STEADY = f"__import__('runpy').run_path({__file__!r}, run_name='__main__')"

if __name__ == "__main__":
    make_steady()
    if lag := os.environ.get("DOGFIGHT_TEST_LAG"):
        make_slow(float(lag))

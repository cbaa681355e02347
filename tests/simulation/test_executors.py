"""df.simulate gives the same results wherever its games are played."""

import multiprocessing
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import dogfight_nb as df


def trials(executor):
    """The bare loop, the package's bots, and a function that no worker could import."""
    favourite = "H"

    def own(me):
        return max(me.legal_actions, key=lambda card: card.endswith(favourite))

    runs = (
        df.simulate("ww2", games=150, seed=1, executor=executor),
        df.simulate("circuit", (own, "rookie"), 16, seed=2, executor=executor, swap_seats=True),
    )
    return [run.to_frame().to_dict("list") for run in runs]


@pytest.fixture(scope="module")
def serial():
    return trials(None)


def test_threads(serial):
    with ThreadPoolExecutor(3) as pool:
        assert trials(pool) == serial


def test_fresh_processes(serial):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert trials(pool) == serial
        with pytest.raises(df.IllegalMove, match="went wrong in seat 0 of game 0"):
            df.simulate("circuit", (lambda me: "KS", "random"), executor=pool)


@pytest.mark.slow
def test_a_dask_cluster_on_loopback(serial, tmp_path):
    distributed = pytest.importorskip("distributed", reason="Install the dask extra.")
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            local_directory=tmp_path,
            worker_dashboard_address="127.0.0.1:0",
            **settings,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert trials(client.get_executor()) == serial
        assert trials(client) == serial
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 4


class Stalling(Executor):
    """Runs a few tasks, is interrupted in the next, and never starts the rest."""

    def __init__(self, tasks):
        self.tasks, self.futures = tasks, []

    def submit(self, function, *arguments):
        future = Future()
        if len(self.futures) < self.tasks:
            future.set_result(function(*arguments))
        elif len(self.futures) == self.tasks:
            future.set_exception(KeyboardInterrupt())
        self.futures.append(future)
        return future


def test_an_interruption_keeps_the_finished_games_and_cancels_the_few_tasks_that_are_out():
    executor = Stalling(tasks=4)
    run = df.simulate("circuit", games=10**8, seed=1, executor=executor)
    assert run.lengths == df.simulate("circuit", games=run.games, seed=1).lengths
    assert run.games >= 4
    assert 5 < len(executor.futures) < 1100
    assert all(future.cancelled() for future in executor.futures[5:])


def test_equal_runs_send_no_equal_tasks_which_dask_would_merge_and_cancel_together():
    class Noting(Stalling):
        def submit(self, function, *arguments):
            tasks.append(arguments)
            return super().submit(function, *arguments)

    tasks = []
    for _ in range(2):
        df.simulate("circuit", games=1, seed=1, executor=Noting(1))
    assert len(set(tasks)) == 2


def test_a_bot_that_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(df.BadOption, match="cannot be sent"):
        df.simulate("circuit", (lambda me: lock, "random"), executor=Stalling(0))

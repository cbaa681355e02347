"""Games that are given no seed still deal the same cards on every run of the tests."""

from random import Random
from types import SimpleNamespace

from dogfight_nb.probability import chance


def steady_seeds():
    chance.os = SimpleNamespace(urandom=Random(0).randbytes)


if __name__ == "__main__":  # As a start-up file of a test's kernel.
    steady_seeds()

"""What a server allows. docs/guides/rooms.md states each figure."""

from typing import NamedTuple

from dogfight_nb.common.token_bucket import TokenBucket

MOST_ROOMS = 100  # in use at once, in one process
MOST_IDLE_ROOMS = 2  # that stay in memory with nobody in them
MOST_KEPT_ROOMS = 2000
KEPT_DAYS = 14
MOST_WATCHERS = 40
MOST_VISITORS = 300  # on the front page of `dogfight --serve`
MOST_SOCKETS = 600
OPEN_FILES = 4096  # that the system is asked to allow; macOS begins with 256

GUEST_MESSAGE_BYTES = 64 * 2**10
VISITOR_FILE_BYTES = 2**20  # A visitor can open a saved game.
MOST_WAITING_MESSAGES = 40
MOST_UNREAD_BYTES = 4 * 2**20

# Each browser has an allowance of processor time, and every message costs some of it.
WORK_SECONDS = 2.0
WORK_SECONDS_A_SECOND = 0.5
LEAST_COST_SECONDS = 0.01
LONGEST_CLICK_SECONDS = 20


class Rate(NamedTuple):
    """How often something may be done: so many times at once, and then so many each second."""

    burst: float
    each_second: float


# From one address, which may be a whole school's, and then in all. The bursts let every pupil
# of the largest class mistype. It is the slow refill that makes guessing a code hopeless.
WRONG_CODES = Rate(300, 1 / 3), Rate(900, 1)
NEW_ROOMS = Rate(100, 1 / 30), Rate(300, 1 / 10)
_MOST_ADDRESSES = 1000

PING_SECONDS = 10
JOINING_SECONDS = 30  # for a browser to say who it is
IDLE_MINUTES = 60  # with no click and no new picture, after which a room's page is disconnected


class Quota:
    """A limit on how often something is done, from each address and in all."""

    def __init__(self, from_one_address: Rate, in_all: Rate) -> None:
        self._from_one_address = from_one_address
        self._in_all = TokenBucket(*in_all)
        self._by_address: dict[str, TokenBucket] = {}

    def allows(self, address: str) -> bool:
        """Say whether this address may do it now."""
        own = self._by_address.get(address)
        return self._in_all.left >= 1 and (own is None or own.left >= 1)

    def count(self, address: str) -> None:
        """Record that this address has done it."""
        if len(self._by_address) >= _MOST_ADDRESSES:
            self._by_address.clear()
        self._by_address.setdefault(address, TokenBucket(*self._from_one_address)).spend()
        self._in_all.spend()

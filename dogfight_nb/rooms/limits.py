"""What a server allows. docs/guides/rooms.md states each figure."""

from dogfight_nb.common.errors import DogfightError
from dogfight_nb.common.token_bucket import TokenBucket

MOST_ROOMS = 100  # in use at once, in one process
MOST_KEPT_ROOMS = 2000
KEPT_DAYS = 14
MOST_WATCHERS = 40
MOST_VISITORS = 300  # on the front page of `dogfight --serve`
MOST_SOCKETS = 600

GUEST_MESSAGE_BYTES = 64 * 2**10
VISITOR_FILE_BYTES = 2**20  # A visitor can open a saved game.
MOST_WAITING_MESSAGES = 40
MOST_UNREAD_BYTES = 4 * 2**20

# Each browser has an allowance of processor time, and every message costs some of it.
WORK_SECONDS = 2.0
WORK_SECONDS_A_SECOND = 0.5
LEAST_COST_SECONDS = 0.01
LONGEST_CLICK_SECONDS = 20

# From one address, which may be a whole school's, and in all: so many at once, and each second.
Rate = tuple[float, float]
WRONG_CODES: tuple[Rate, Rate] = (20, 1 / 3), (100, 1)
NEW_ROOMS: tuple[Rate, Rate] = (100, 1 / 30), (300, 1 / 10)
_MOST_ADDRESSES = 1000

PING_SECONDS = 10
JOINING_SECONDS = 30  # for a browser to say who it is


class Refused(DogfightError):
    """A browser is turned away. Unless that is `final`, it goes on trying."""

    def __init__(self, why: str, final: bool = True) -> None:
        super().__init__(why)
        self.final = final


class Quota:
    """A limit on how often something is done, from each address and in all."""

    def __init__(self, each: Rate, in_all: Rate) -> None:
        self._each, self._in_all = each, TokenBucket(*in_all)
        self._by_address: dict[str, TokenBucket] = {}

    def allows(self, address: str) -> bool:
        return min(self._by_address.get(address, self._in_all).left, self._in_all.left) >= 1

    def count(self, address: str) -> None:
        if len(self._by_address) >= _MOST_ADDRESSES:
            self._by_address.clear()
        self._by_address.setdefault(address, TokenBucket(*self._each)).spend()
        self._in_all.spend()

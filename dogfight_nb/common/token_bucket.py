"""A limit on a rate, which lets a burst through."""

from time import monotonic


class TokenBucket:
    """A token bucket: it holds at most `most`, and fills by `each_second`."""

    def __init__(self, most: float, each_second: float) -> None:
        self.most, self._each_second = most, each_second
        self._left, self._counted = most, monotonic()

    @property
    def left(self) -> float:
        return min(self.most, self._left + (monotonic() - self._counted) * self._each_second)

    @property
    def seconds_in_debt(self) -> float:
        return max(0, -self.left / self._each_second)

    def spend(self, amount: float = 1) -> None:
        self._left, self._counted = self.left - amount, monotonic()

    def take_one(self) -> bool:
        enough = self.left >= 1
        self.spend(enough)
        return enough

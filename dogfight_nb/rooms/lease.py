"""The right to change a room, which one process has at a time.

It is a lock of the operating system's, so it ends the moment that its process does, and it
depends on no clock and no process number.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Condition

from filelock import FileLock, Timeout

from .errors import MOVED, NotRead, Refused

_PROBE_SECONDS = 0.25  # Whoever merely asks `is_taken` has the lock for a moment.
_HANDOVER_SECONDS = 15


class Lease:
    """One process's hold on one room.

    A process that wants a room from another holds a second lock while it waits. The holder
    looks at that lock every second, and lets go.

    Args:
        path: The lock's file, which is made when it is first needed.
    """

    def __init__(self, path: Path) -> None:
        self._paths = path, path.with_suffix(".wanted")
        self._lock = FileLock(path, thread_local=False)
        self._is_held = False
        self._writers = 0
        self._changed = Condition()

    def acquire(self, ask_holder: bool = False) -> bool:
        """Take the lease.

        Args:
            ask_holder: Whether a process that has it should be asked to let go.

        Returns:
            False if another process keeps it.
        """
        try:
            self._paths[0].parent.mkdir(0o700, exist_ok=True)
            if ask_holder:
                with FileLock(self._paths[1], timeout=_HANDOVER_SECONDS):
                    self._lock.acquire(timeout=_HANDOVER_SECONDS)
            else:
                self._lock.acquire(timeout=_PROBE_SECONDS)
        except Timeout:
            return False
        except OSError as error:
            raise NotRead(error) from error
        self._is_held = True
        return True

    def release(self) -> None:
        """Refuse new writes, wait for those under way, and let go."""
        with self._changed:
            self._is_held = False
            self._changed.wait_for(lambda: not self._writers)
            self._lock.release(force=True)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keep the lease until a write ends, so that the next holder is sure to read it."""
        with self._changed:
            if not self._is_held:
                raise Refused(MOVED, final=False)
            self._writers += 1
        try:
            yield
        finally:
            with self._changed:
                self._writers -= 1
                self._changed.notify_all()

    def is_taken(self) -> bool:
        """Say whether any process has the lease, this one included."""
        try:
            return _is_locked(self._paths[0])
        except OSError as error:
            raise NotRead(error) from error

    def is_wanted(self) -> bool:
        """Say whether another process is waiting for it. A failure to find out counts as no."""
        with suppress(OSError):
            return _is_locked(self._paths[1])
        return False

    def delete_files(self) -> None:
        """Clear up after a room that no longer exists."""
        for path in self._paths:
            with suppress(OSError):
                path.unlink()


def _is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True

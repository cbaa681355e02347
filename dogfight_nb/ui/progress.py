"""Small records that a browser keeps: answers, solved challenges, settings and half-filled forms.

static/progress.js is the browser's half. docs/internals/formats/browser-storage.md has the format.
"""

import json
from typing import Any

from dogfight_nb.common.errors import DogfightError

LONGEST_KEY = 200
LONGEST_RECORD = 16_000  # characters of JSON
MOST_RECORDS = 2000
FORM_PREFIX = "form:"

Record = dict[str, Any]


class ProgressRefused(DogfightError):
    """A record is past one of the limits, so nothing was changed."""


class Progress:
    """This session's copy of the records, which all widgets and tabs of one browser share.

    The browser sends its records when a view first appears, and any changes with each click. So
    read them while drawing or in `Screen.appeared`, and not in a screen's constructor. Storage
    may hold anything: check the type of each value that you read.
    """

    def __init__(self) -> None:
        self.is_loaded = False  # whether a browser has sent its records yet
        self._records: dict[str, str] = {}  # as JSON, so that no reader can change one
        self._unsent: dict[str, str | None] = {}  # None marks a record that was removed

    def get(self, key: str) -> Record:
        """Return a copy of the record with this key, or an empty one."""
        record: Record = json.loads(self._records.get(key, "{}"))
        return record

    def starting_with(self, prefix: str) -> dict[str, Record]:
        """Return every record whose key starts with `prefix`, by the rest of its key."""
        keys = (key for key in self._records if key.startswith(prefix))
        return {key.removeprefix(prefix): self.get(key) for key in keys}

    def form(self, key: str) -> dict[str, str]:
        """Return what was typed, and not yet submitted, in the form with `data_form=key`."""
        return {name: str(value) for name, value in self.get(FORM_PREFIX + key).items()}

    def set(self, key: str, record: Record) -> None:
        """Replace a record.

        Raises:
            ProgressRefused: The key or the record is too long, or there are too many records.
        """
        text = json.dumps(record, separators=(",", ":"), allow_nan=False)
        if problem := self._limit_passed(key, text):
            raise ProgressRefused(problem)
        if self._records.get(key) != text:
            self._records[key] = self._unsent[key] = text

    def update(self, key: str, **fields: object) -> None:
        """Change some fields of a record, and leave the others as they are."""
        self.set(key, self.get(key) | fields)

    def remove(self, key: str) -> None:
        """Forget a record, if there is one."""
        self._records.pop(key, None)
        self._unsent[key] = None

    def _limit_passed(self, key: str, text: str) -> str | None:
        if len(key) > LONGEST_KEY:
            return f"That cannot be kept: its name is longer than {LONGEST_KEY} characters."
        if len(text) > LONGEST_RECORD:
            return f"That cannot be kept: it is longer than {LONGEST_RECORD:,} characters."
        if key not in self._records and len(self._records) >= MOST_RECORDS:
            return f"That cannot be kept: this browser already holds {MOST_RECORDS:,} records."
        return None

    # To and from the browser

    def receive(self, changes: object) -> None:
        """Take in the browser's changes. A damaged record is passed over, and costs only itself."""
        if not isinstance(changes, dict):
            return
        self.is_loaded = True
        for key, text in changes.items():
            if key in self._unsent:
                continue
            self._records.pop(key, None)
            if isinstance(text, str) and not self._limit_passed(key, text) and _is_record(text):
                self._records[key] = text

    def take_unsent(self) -> dict[str, str | None]:
        """Return the changes that the browser has yet to store. They wait until there is one."""
        if not self.is_loaded:
            return {}
        unsent, self._unsent = self._unsent, {}
        return unsent


def _is_record(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False

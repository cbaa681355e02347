"""Aircraft types. The figures are approximate, and differ by version."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from dogfight_nb import IllegalMove
from dogfight_nb.kit import listed, quoted

Role = Literal["fighter", "fighter-bomber", "bomber"]
MPH_A_HEX = 135


@lru_cache(maxsize=1024)
def squashed(text: str) -> str:
    """Keep only the letters and digits, in lower case, so that names can be compared loosely."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


@dataclass(frozen=True)
class Aircraft:
    """An aircraft type. `seat` is the side that flies it, and `ceiling` is in feet."""

    name: str
    seat: int
    role: Role
    jet: bool
    engines: int
    mph: int
    ceiling: int

    @cached_property
    def flies_in_pairs(self) -> bool:
        """K6: MiGs fly in pairs of leader and wingman."""
        return squashed(self.name).startswith("mig")

    @property
    def flight_sizes(self) -> tuple[int, ...]:
        """K6: the numbers of planes that a flight of fighters may have."""
        return (2, 4, 6) if self.flies_in_pairs else (2, 3, 4)

    @cached_property
    def nickname(self) -> str:
        """What a plane with no named pilot is called: "Sabre", "MiG", "Bomber"."""
        if self.role == "bomber":
            return "Bomber"
        return self.name.split(" ", 1)[-1].split("-")[0][:20] or "Plane"

    @cached_property
    def bombs_from_high(self) -> bool:
        """K7: B-29s have their own height bands."""
        return squashed(self.name).startswith("b29")

    @cached_property
    def speed(self) -> int:
        """K22: how many hexes it flies in a turn."""
        return max(2, round(self.mph / MPH_A_HEX))

    @cached_property
    def turning(self) -> int:
        """K22: the most hex sides that it can turn at once."""
        return 2 if self.role == "bomber" or (self.jet and self.role != "fighter") else 3


STANDARD: tuple[Aircraft, ...] = (
    Aircraft("F-86 Sabre", 0, "fighter", True, 1, 685, 49_000),
    Aircraft("MiG-15", 1, "fighter", True, 1, 668, 50_900),
    Aircraft("F-80 Shooting Star", 0, "fighter-bomber", True, 1, 580, 46_800),
    Aircraft("F-84 Thunderjet", 0, "fighter-bomber", True, 1, 620, 43_200),
    Aircraft("F9F Panther", 0, "fighter-bomber", True, 1, 575, 44_600),
    Aircraft("Meteor", 0, "fighter-bomber", True, 2, 598, 43_000),
    Aircraft("F4U Corsair", 0, "fighter-bomber", False, 1, 446, 41_500),
    Aircraft("F-51 Mustang", 0, "fighter-bomber", False, 1, 437, 41_900),
    Aircraft("Yak-9", 1, "fighter-bomber", False, 1, 364, 36_100),
    Aircraft("La-11", 1, "fighter", False, 1, 419, 33_600),
    Aircraft("B-29", 0, "bomber", False, 4, 358, 33_600),
    Aircraft("A-26", 0, "bomber", False, 2, 355, 22_100),
    Aircraft("B-25", 0, "bomber", False, 2, 272, 24_200),
    Aircraft("Tu-2", 1, "bomber", False, 2, 340, 29_500),
    Aircraft("Il-10", 1, "bomber", False, 1, 315, 23_800),
    Aircraft("Skyraider", 0, "bomber", False, 1, 322, 28_500),
)


def _is_version_of(aircraft: Aircraft, wanted: str) -> bool:
    """Recognise a version, such as "MiG-15bis" or "F4U-4". One more digit is another type."""
    number, _, word = (squashed(part) for part in aircraft.name.partition(" "))
    version = r"[a-z][a-z0-9]{0,2}" if number[-1:].isdigit() else r"[a-z]{0,2}[0-9][a-z]?"
    return bool(re.fullmatch(f"{re.escape(number)}{version}({re.escape(word)})?", wanted))


def type_named(types: Iterable[Aircraft], name: str) -> Aircraft:
    """Find a type by either half of its name, in any case and spacing: "Mig 15", "Sabre"."""
    wanted = squashed(name).replace("saber", "sabre")
    partly = []
    for aircraft in types:
        if aircraft.name == name or squashed(aircraft.name) == wanted:
            return aircraft
        if wanted and wanted in map(squashed, aircraft.name.split(" ", 1)):
            partly.append(aircraft)
    partly = partly or [aircraft for aircraft in types if _is_version_of(aircraft, wanted)]
    if len(partly) == 1:
        return partly[0]
    known = listed((aircraft.name for aircraft in partly or types), most=20)
    raise IllegalMove(f"There is no aircraft {quoted(name)}. Choose {known}, or add the type.")

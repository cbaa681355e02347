"""The house values: our stand-ins for figures that the original takes from a rule book (K16)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Annotated

from dogfight_nb import BadOption
from dogfight_nb.kit import Number, OneOf, read_settings, settings_of

from .hexes import Map, map_of

SKILLS = ("Green", "Skilled", "Veteran", "Ace")
BANDS = (
    *("Surface", "Low", "Low-Top", "Medium", "Medium-Top"),
    *("High", "High-Top", "Very High", "Very High-Top"),
)


@dataclass(frozen=True)
class House:
    """One table of house values. Each field's annotation labels it and gives its limits."""

    bonus_green: Annotated[int, Number("Green bonus", -3, 6)] = 0
    bonus_skilled: Annotated[int, Number("Skilled bonus", -3, 6)] = 1
    bonus_veteran: Annotated[int, Number("Veteran bonus", -3, 6)] = 2
    bonus_ace: Annotated[int, Number("Ace bonus", -3, 6)] = 3
    crew_check: Annotated[int, Number("Crew check passes on", 2, 18)] = 7
    destroyed_1: Annotated[int, Number("One engine, destroyed", 0, 99)] = 4
    damaged_1: Annotated[int, Number("One engine, damaged", 0, 99)] = 1
    destroyed_2: Annotated[int, Number("Two engines, destroyed", 0, 99)] = 6
    damaged_2: Annotated[int, Number("Two engines, damaged", 0, 99)] = 2
    destroyed_4: Annotated[int, Number("Four engines, destroyed", 0, 99)] = 8
    damaged_4: Annotated[int, Number("Four engines, damaged", 0, 99)] = 3
    returns_on: Annotated[int, Number("Pilot returns on", 0, 20)] = 7
    pow_on: Annotated[int, Number("POW on", 0, 20)] = 6
    mia_on: Annotated[int, Number("MIA on", 0, 20)] = 5
    friendly_bonus: Annotated[int, Number("Survival bonus near home", 0, 6)] = 1
    columns: Annotated[int, OneOf("Map columns", tuple(range(36, 61, 3)))] = 45
    rows: Annotated[int, OneOf("Map rows", tuple(range(24, 41, 2)))] = 30
    band_feet: Annotated[int, Number("Feet in a height band", 1000, 9000)] = 5000
    fuel: Annotated[int, Number("Turns of fuel", 1, 60)] = 15
    gun_range: Annotated[int, Number("Gun range", 1, 6)] = 3
    hit_on: Annotated[int, Number("A shot hits on", 2, 20)] = 9
    destroy_on: Annotated[int, Number("A shot destroys on", 2, 20)] = 12

    def changed(self, values: Mapping[str, object]) -> "House":
        """Return a copy with some values changed, or refuse values that make no sense together."""
        house = replace(self, **read_settings(settings_of(House), values))
        if not house.returns_on >= house.pow_on >= house.mia_on:
            raise BadOption("Give survival rolls that fall: returns_on, then pow_on, then mia_on.")
        if house.destroy_on < house.hit_on:
            raise BadOption(f"A shot must hit to destroy. Give destroy_on {house.hit_on} or more.")
        return house

    def as_dict(self) -> dict[str, int]:
        """List every value by name."""
        return {name: getattr(self, name) for name in settings_of(House)}

    @cached_property
    def bonus(self) -> dict[str, int]:
        """What each skill adds to a roll."""
        return {skill: getattr(self, f"bonus_{skill.lower()}") for skill in SKILLS}

    @cached_property
    def map(self) -> Map:
        """The map of this size."""
        return map_of(self.columns, self.rows)

    @cached_property
    def worth(self) -> dict[tuple[int, str], int]:
        """Victory points for an enemy, by its engines and condition."""
        kinds = product((1, 2, 4), ("damaged", "destroyed"))
        return {(engines, harm): getattr(self, f"{harm}_{engines}") for engines, harm in kinds}


STANDARD_HOUSE: House = House()

"""One sentence on how a finished campaign went."""

from collections import Counter

from dogfight_nb.kit import counted

from ..rules.state import SIDES
from ..rules.view import CampaignView
from .parts import points

_LONGEST_NAME = 16


def tell(view: CampaignView, winner: int | None) -> str:
    """Give the score, and then the most notable thing that decided it."""
    if winner is None:
        losses = sum(
            plane["condition"] == "destroyed"
            for mission in view["missions"]
            for plane in mission["planes"]
        )
        cost = f"{counted(losses, 'plane')} shot down" if losses else "every plane safely home"
        return f"Level at {points(view['points'][0])} each, with {cost}."
    score = f"{points(view['points'][winner])} to {points(view['points'][1 - winner])}"
    return f"The {SIDES[winner]} side won {score}{_how(view, winner)}."


def _how(view: CampaignView, winner: int) -> str:
    missions = view["missions"]
    deficit = sum(
        mission["points"][1 - winner] - mission["points"][winner] for mission in missions[:-1]
    )
    if deficit > 0:
        return f", from {points(deficit)} behind before the last mission"
    planes = [p for mission in missions for p in mission["planes"] if p["seat"] == winner]
    if bombers := sum(plane["bombing"].startswith("hit") for plane in planes):
        return f", with {counted(bombers, 'bomber')} on target"
    kills = Counter[str]()
    for plane in planes:
        kills[plane["name"]] += plane["kills"]
    name, most = kills.most_common(1)[0]
    if not most:
        return ", without shooting a plane down"
    is_unscathed = all(plane["condition"] != "destroyed" for plane in planes)
    how = "without a loss, and " if is_unscathed else "and "
    return f", {how}{name[:_LONGEST_NAME]} shot down {counted(most, 'plane')}"

"""A finished game of Dogfight Squadron, told in one sentence."""

from collections.abc import Sequence

from dogfight_nb.kit import Event, Scene, counted

from ..rules.cutting import BOTH_DOWN, SHOOTER_DOWN, TARGET_DOWN
from ..rules.options import SIDES
from .reading import is_campaign, view_of


def story(scene: Scene) -> str:
    """Tell what stood out: the bombing, a comeback, a shot that backfired, or the last kill."""
    view = view_of(scene)
    winner = scene.view["outcome"]["winner"]
    if winner is None:
        return _drawn(scene)
    name = SIDES[winner]
    loser = SIDES[1 - winner]
    side = view["sides"][winner]
    if is_campaign(scene):
        waves = side["sheet"]
        kills = counted(sum(wave["kills"] for wave in waves), "plane")
        targets = counted(sum(len(wave["destroyed"]) for wave in waves), "target")
        return f"In {counted(len(waves), 'wave')}, {name} shot down {kills} and hit {targets}."
    if side["points"] > view["sides"][1 - winner]["points"]:
        return f"{name}'s bombers got through, and scored {counted(side['points'], 'point')}."
    cuts = [event for event in scene.events if event.kind == "cut"]
    rounds = counted(view["round"], "round")
    if behind := _most_behind(cuts, winner):
        return f"{name} was {counted(behind, 'kill')} behind, and turned it round in {rounds}."
    if not cuts:
        return ""
    if cuts[-1].facts["result"] == SHOOTER_DOWN and cuts[-1].facts["seat"] != winner:
        return f"{loser} had the last shot, but {name} cut a picture and the shooter fell."
    if survived := sum(cut.facts["seat"] != winner for cut in cuts):
        return f"{name} came through {counted(survived, 'shot')}, and still won in {rounds}."
    return f"{name} won in {rounds}, and {loser} never fired a shot."


def _drawn(scene: Scene) -> str:
    view = view_of(scene)
    red, blue = view["sides"]
    if is_campaign(scene):
        return f"After {counted(len(red['sheet']), 'wave')}, neither air force is ahead."
    rounds = counted(view["round"], "round")
    if not (red["planes"] or blue["planes"]):
        return f"After {rounds}, the last planes went down together."
    if red["points"]:
        return f"Both sides' bombers got through, for {counted(red['points'], 'point')} each."
    if red["kills"]:
        return f"In {rounds}, each side shot down {counted(red['kills'], 'plane')}."
    return f"After {rounds} of chasing, every plane is still flying."


def _most_behind(cuts: Sequence[Event], seat: int) -> int:
    """Find the most kills by which a side ever trailed."""
    kills = [0, 0]
    most = 0
    for cut in cuts:
        shooter = cut.facts["seat"]
        result = cut.facts["result"]
        kills[shooter] += result in (TARGET_DOWN, BOTH_DOWN)
        kills[1 - shooter] += result in (SHOOTER_DOWN, BOTH_DOWN)
        most = max(most, kills[1 - seat] - kills[seat])
    return most

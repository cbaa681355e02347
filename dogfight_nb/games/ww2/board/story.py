"""A finished match of WW2 Dogfight, told in one sentence."""

from collections import Counter
from collections.abc import Sequence

from dogfight_nb.games.ww2.rules import lines
from dogfight_nb.games.ww2.rules.rules import FULL_FORMATION
from dogfight_nb.games.ww2.rules.state import SIDES
from dogfight_nb.kit import Event, counted


def story(events: Sequence[Event], winner: int) -> str:
    """Tell what stood out: a comeback in the match, or else how the last battle went."""
    name = SIDES[winner]
    loser = SIDES[1 - winner]
    battles = [event for event in events if event.kind == "scored"]
    scores = [battle.facts["score"] for battle in battles]
    worst = min(scores, key=lambda score: score[winner] - score[1 - winner])
    if worst[winner] < worst[1 - winner]:
        return (
            f"{name} was {worst[winner]}–{worst[1 - winner]} down, and fought back to win "
            f"{scores[-1][winner]}–{scores[-1][1 - winner]}."
        )
    if battles[-1].rule == lines.WALKOVER.rule:
        return f"{name} had three planes up while {loser} was still on the ground."
    start = max((n for n, event in enumerate(events) if event.kind == "tossed"), default=0)
    last_battle = events[start:]
    kills = Counter(event.facts["seat"] for event in last_battle if event.kind == "shot_down")
    attacks = counted(sum(event.kind == "attacked" for event in last_battle), "attack")
    took_off = sum(e.kind == "took_off" and e.facts["seat"] == winner for e in last_battle)
    if 0 < took_off < FULL_FORMATION:
        return f"{name} was outnumbered 3 to {took_off}, and still cleared the sky."
    if not kills[1 - winner]:
        return f"{name} cleared the sky without losing a plane. It took {attacks}."
    lost = counted(kills[1 - winner], "plane")
    return f"{name} lost {lost}, but cleared the sky in {attacks}."

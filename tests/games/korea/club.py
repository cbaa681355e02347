"""Clubs and missions for the tests."""

import dogfight_nb as df
from dogfight_nb.engine.events import NO_LOG
from dogfight_nb.games.korea.rules import dogfight, moves, placement
from dogfight_nb.games.korea.rules.state import Check
from dogfight_nb.probability.seeded import Seeded
from tests.playing import at_table, supply

SABRES = {"player": "Blue", "aircraft": "F-86"}
MIGS = {"player": "Red", "aircraft": "MiG-15"}
PASS, FAIL = (5, 4), (1, 2)
SKILLED = (3, 4)  # a guest pilot
WINGMEN = SKILLED * 6  # the guests in two Sabres and four MiGs


def raid(aircraft="A-26", planes=3, player="Guest"):
    return {"player": player, "aircraft": aircraft, "planes": planes, "bombs": True}


def at_a_table(**options):
    """A campaign whose dice the test supplies."""
    return df.Campaign(chance="table", **{"missions": 0, **options})


def script(game, *steps):
    """Text is played for the seat to act, and numbers are supplied."""
    for step in steps:
        if isinstance(step, str):
            game.play(
                game.to_act[0], game.legal_actions(game.to_act[0])[0] if step == "ok" else step
            )
        else:
            supply(game, *step if isinstance(step, tuple) else [step])


def briefed_sweep(club):
    """Two named pilots a side, with the Communists having the jump."""
    club.muster([SABRES, MIGS])
    script(club.game, WINGMEN, 1, 6, "bring 2", "bring 2")
    while club.game.view()["step"] == "command":
        script(club.game, "ok")
    script(club.game, "height high", PASS, PASS, "ok", "ok", PASS, PASS)
    assert club.game.view()["step"] == "briefing"
    return club


def briefed_raid(club, load="full", check=PASS, aircraft="A-26"):
    """Three Skilled bombers, U5 to U7, and two named pilots a side."""
    club.muster([SABRES, MIGS, raid(aircraft)])
    script(club.game, WINGMEN, SKILLED * 3, "bring 2", "bring 2", "ok", f"load {load}")
    script(club.game, "ok", PASS, "ok", "ok", check)
    if check == PASS:
        script(club.game, PASS, PASS)
    return club


def fight(*spots, flights=(SABRES, MIGS), planes=2, load="full", change=None, **house):
    """Turn 1 at a table, with each flight at a spot like "2310 N 6" and every guest Skilled."""
    club = df.Campaign(seed=1, missions=0)
    club.set_house(**house)
    club.muster(flights)
    while (step := club.game.view()["step"]) != "place":
        script(club.game, {"declare": f"bring {planes}", "load": f"load {load}"}.get(step, "ok"))
    war = club.game.state.copy()
    for index, spot in enumerate(spots):
        placement.put(war.current, index, moves.read(f"place {spot}").spot)
        war.current.flights[index].check = Check.PASSED
    for plane in war.current.planes:
        plane.skill = "Skilled"
    war.current.queue.clear()
    war.current.edges = dict.fromkeys(war.current.edges, 1) | {"ACE": 0}
    if change:
        change(war)
    dogfight.start_turn(war, Seeded(0), NO_LOG)
    return at_table("korea", war)


def planes_of(game, seat=None):
    return {plane["tag"]: plane for plane in game.view(seat)["mission"]["planes"]}


def pilot(club, name):
    return next(each for each in club.pilots if each["name"] == name)


def told(game, kind):
    return [event for event in game.log() if event.kind == kind]

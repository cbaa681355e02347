"""Part 2 of the tutorial: setting up a sweep and a raid."""

from typing import cast

from dogfight_nb import Game
from dogfight_nb.kit import NO_LOG, Recorded, listed
from dogfight_nb.kit.drawing import chance_text
from dogfight_nb.kit.teaching import Attempt, Challenge, Verdict

from ...rules import dogfight, hexes, moves
from ...rules.aircraft import STANDARD, Role
from ...rules.experiments import asked
from ...rules.house import BANDS
from ...rules.state import Check
from .positions import (
    MIGS,
    SABRES,
    SEVEN,
    after,
    airborne,
    before,
    bombers,
    foreseen,
    game_at,
    muster,
)

_NEWCOMER = moves.EditPlayer({"name": "Visitor", "kind": "guest"})
_MUSTANGS = {"player": "Guest", "aircraft": "F-51"}
_YAKS = {"player": "Visitor", "aircraft": "Yak-9"}
_FOUR_FLIGHTS = muster(SABRES, _MUSTANGS, MIGS, _YAKS)
_GUESTS = SEVEN * 14
_TIE = (7, 7)
_DECLARED = ("bring 4", "bring 2", "bring 6", "bring 2")
_SMALL_RAID = (muster(SABRES, MIGS, bombers(3)), "bring 2", "bring 2", "height medium")
_BANDS = listed(BANDS, "and")


def _speeds(role: Role, jet: bool = False) -> str:
    types = [aircraft for aircraft in STANDARD if (aircraft.role, aircraft.jet) == (role, jet)]
    return listed((f"{aircraft.name} ({aircraft.speed})" for aircraft in types), "and")


def _most_jets(attempt: Attempt) -> Verdict:
    planes = cast(moves.Bring, moves.read(attempt)).planes
    risk = asked("unreliable", planes).exact().probability("abort")
    story = f"With {planes} jets, one goes home with chance {chance_text(risk)}."
    if planes == 4:
        return Verdict(True, f"{story} Two dice fall below 4 in only 3 ways out of 36.")
    if planes == 6:
        return Verdict(False, f"{story} That is more than 1 in 10.")
    return Verdict(False, f"{story} That is safe, but you could bring more.")


def _high_and_close(attempt: Attempt) -> Verdict:
    spot = cast(moves.Place, moves.read(attempt)).spot
    bomber = before(attempt).current.bombers()[0]
    gap = hexes.distance(spot.hex, bomber.hex)
    above = spot.level - bomber.level
    if spot.level < 10:
        return Verdict(False, f"Level {spot.level} is allowed, but it is not high enough.")
    if gap > 6:
        return Verdict(False, f"That is {gap} hexes from the lead bomber. You may start closer.")
    return Verdict(
        True,
        f"{gap} hexes and {above} levels make the distance {gap + above}. "
        "Height lets you start closer on the map.",
    )


def _bombs_away(attempt: Attempt) -> bool:
    seen = foreseen(attempt)
    return bool(seen and seen[1].exit == "target")


def _off_course() -> Game:
    war = airborne(after(*_SMALL_RAID, "load half"), "2724 N 7", "3820 NW 6", "3129 N 6")
    war.current.turn = 2
    for seat in (0, 1):
        dogfight.plot(war, seat, moves.Course("slow", "level"), Recorded(()), NO_LOG)
    return game_at(war)


def _over_the_target() -> Game:
    war = airborne(after(*_SMALL_RAID, "load full"), "2723 N 7", "2323 N 6", "2328 N 6")
    war.current.flights[1].check = Check.PASSED_ON_DOUBLES
    war.current.turn = 0
    dogfight.start_turn(war, Recorded(()), NO_LOG)
    return game_at(war)


CHALLENGES = (
    Challenge(
        lambda: after(muster(SABRES, MIGS), SEVEN * 6, (2, 5), "bring 4"),
        name="korea.jets",
        title="How many jets?",
        rules=("K6", "K12"),
        intro="One fight is a mission. Each player brings one group of planes, called a flight: 2 "
        "to 4 fighters, or 2, 4 or 6 MiGs in pairs.\n\nJets are unreliable. Before the fight, roll "
        "two dice. If the total is less than the jets in your flight, one goes home.",
        task="Bring as many MiGs as you can, while keeping that chance below 1 in 10.",
        right=_most_jets,
        solution=("bring 4",),
    ),
    Challenge(
        lambda: after(moves.EditPilot({"was": "Berkut", "experience": 10})),
        name="korea.pilots",
        title="Who flies?",
        rules=("K2", "K3", "K4"),
        intro="Named pilots, such as Falcon, fly mission after mission. Each has a number for his "
        "experience. Below 6 he is Green. He is Skilled from 6 and a Veteran from 12.\n\nAll other "
        "planes get a guest pilot, for one mission.",
        task="Watch the planes get their pilots.",
        dice=(3, 4, 5, 5, 6, 1, 2, 4, 4, 2, 3, 3, 4),
        steps=(
            (muster(SABRES, MIGS | {"nation": "chinese"}), "Each player has four fighters, or six "
             "MiGs, and dice give every guest his experience. Chinese guests, like these, and "
             "Korean ones roll two four-sided dice. United Nations and Soviet guests, bomber crews "
             "too, roll two ordinary dice."),
            ("", "A Communist player says whether his flight is Soviet, Chinese or Korean before "
             "he rolls for its guests."),
            ("", "Doubles are two dice that match. On doubles, a United Nations or Soviet guest "
             "adds a third die, and 15 or more makes him an Ace. Sabre #4 rolled 16. A side has "
             "only one guest Ace in a mission: after him, it rolls no third dice."),
            ("", "The pilot with the most experience must lead the flight, so the Ace leads "
             "Falcon. Sokol and Berkut tie, so their player chooses."),
        ),
    ),
    Challenge(
        lambda: after(_NEWCOMER, _FOUR_FLIGHTS, _GUESTS, _TIE),
        name="korea.aircraft",
        title="The aircraft",
        rules=("K15", "K22"),
        intro="There are three kinds of aircraft: fighters, bombers, and fighter-bombers, which "
        "are fighters that can carry bombs.\n\nThe MiG-15, La-11, Yak-9, Tu-2 and Il-10 are "
        "Communist. All the others fly for the United Nations.",
        task="Meet the types. Each has a hex of speed for every 135 mph, rounded.",
        steps=(
            ("", f"The fighters, with their speeds. Jets: {_speeds('fighter', jet=True)}. With a "
             f"propeller: {_speeds('fighter')}."),
            ("", "The fighter-bombers, with their speeds. Jets: "
             f"{_speeds('fighter-bomber', jet=True)}. With propellers: "
             f"{_speeds('fighter-bomber')}."),
            ("", f"The bombers, with their speeds. All have propellers: {_speeds('bomber')}."),
            ("", "Engines set what a plane is worth to the enemy. The B-29 has four. The Meteor, "
             "A-26, B-25 and Tu-2 have two, and the rest have one."),
            ("", f"The sky has nine height bands. From the ground up, they are {_BANDS}."),
            ("", "A mission uses two neighbouring bands, which together hold its levels 1 to 12. "
             "The La-11 can go no higher than High-Top, and the Yak-9 than Very High. All other "
             "fighters reach every band."),
        ),
    ),
    Challenge(
        lambda: after(_NEWCOMER),
        name="korea.jump",
        title="Starting a sweep",
        rules=("K6", "K11", "K15"),
        intro="If nobody brings bombs, the mission is a sweep. The host, who runs the game, may "
        "overrule that.\n\nFirst, each player rolls one die. The side with the higher total saw "
        "the enemy first: it “gets the jump”, and the other is “jumped”.",
        task="Watch two players a side begin.",
        dice=(*_GUESTS, *_TIE, 1, 3, 5, 4, 2, 3, 6, 4),
        steps=(
            (_FOUR_FLIGHTS, "The totals are 7 and 7. The Communists win ties, so they get the "
             "jump."),
            ("bring 4", "Now each player says how many planes he brings. The side with more "
             "players speaks first. With equal sides, as here, the jumped side does."),
            ("bring 2", "Named pilots always come. Of the rest, the planes with the highest "
             "numbers stay behind, however good their pilots."),
            ("bring 6", "The other side answers, knowing what it faces. Red brings six MiGs."),
            ("bring 2", "Next, the jumped side picks two neighbouring height bands that every "
             "plane can reach: here Medium and Medium-Top."),
            ("height medium", "The map is 45 hexes by 30, in six equal parts called sectors. The "
             "long south edge, along A, C and E, is friendly to the jumped side. The north edge, "
             "along B, D and F, is friendly to the other."),
            ("", "The short edges and the bottom are friendly to the side with the jump if it has "
             "fewer planes. It has 8 against 6, so they go to the jumped side. Last, each leader "
             "has made a crew check."),
        ),
    ),
    Challenge(
        lambda: after(
            _NEWCOMER, _FOUR_FLIGHTS, _GUESTS, _TIE, *_DECLARED, "height medium",
            (1, 3, 5, 4, 2, 3, 6, 4),
        ),
        name="korea.stages",
        title="Placing a sweep",
        rules=("K11", "K12", "K15"),
        intro="Flights are placed in four stages, by how each leader's crew check went. Later is "
        "better.\n\nDistance is hexes plus levels. Every plane must start at least 8 from every "
        "enemy, in a hex of its own, and each flight starts together.",
        task="Watch one flight in each stage.",
        dice=(4, 4, 2, 3),
        steps=(
            ("place 2312 N 6", "Stage 1: failed, and jumped. Falcon must start in sector C, at "
             "level 6, flying north towards D."),
            ("place 2322 S 7", "Stage 2: failed, with the jump. Sokol may start anywhere in B, D "
             "or F, at any level."),
            ("place 3112 N 9", "Stage 3: passed, and jumped. The Mustangs may start anywhere, at "
             "any level, but must fly north."),
            ("enter 2301 N 8", "Stage 4: passed, with the jump. The Yaks may start anywhere at "
             "all. Or they may name a hex on any edge, or at level 1 or 12, and enter there on "
             "turn 1. They choose that, so their first move will start from that hex."),
            ("abort C6", "Then each flight of jet fighters rolls for its engines. Red rolled 5 "
             "for six jets, so he sends one home, of his choice. It still costs its point."),
        ),
    ),
    Challenge(
        lambda: after(muster(SABRES, MIGS, bombers(9)), SEVEN * 6, (4, 5), SEVEN * 8),
        name="korea.raid",
        title="Starting a raid",
        rules=("K6", "K7", "K8"),
        intro="If one side brings bombs, the mission is a raid. It has 3 to 12 bombers in flights "
        "of three, which any of its players may run. Or it has fighter-bombers with bombs, in "
        "flights of 2 to 4.\n\nThat side's fighters are the escorts. The enemy's are the "
        "interceptors.",
        task="Watch nine bombers set out.",
        dice=(2, 2, 3, 2),
        steps=(
            ("", "Only one side may bring bombs, on at most 12 planes. Fighter-bombers with bombs "
             "count as bombers for the set-up, the bombing and the end of the raid. Without bombs, "
             "they are just fighters."),
            ("bring 2", "Escorts say first how many planes they bring."),
            ("bring 4", "The interceptors answer. Then the raider, who has the bombs, picks two "
             "neighbouring height bands. B-29s must use High and High-Top. All others use "
             "Medium-Top or lower."),
            ("height medium", "The south edge is friendly to the raider. Every other edge is "
             "unfriendly to him, and friendly to the interceptors."),
            ("load half", "He picks a half or a full load of bombs. Half scores half as much, but "
             "the bombers fly better."),
            ("place 2313 N 6", "Bombers are placed first: in sector C, at level 6, flying north. "
             "Each flight is a V, with its planes side by side or one hex apart."),
            ("place 2711 N 6", "The most experienced crew leads the raid. His flight must be at "
             "least a hex ahead of all the others."),
            ("place 1910 N 6", "Now he rolls two dice plus his skill bonus. If that is less than "
             "the number of bombers, the last flight straggles: it drops back by the roll of one "
             "die. On doubles, the next to last does too."),
            ("", "He rolled 2 + 2 + 1, which is less than 9, and doubles. So two flights dropped "
             "back. A flight that drops off the map enters there on turn 1."),
            ("place 2317 N 8", "Escorts are placed second, at any level, at a distance of at most "
             "10 from a bomber."),
        ),
    ),
    Challenge(
        lambda: after(
            muster(SABRES, MIGS, bombers(3, "Tu-2", "Red")), "bring 2", "bring 2", "height medium",
            "load full", "place 2313 N 6", "place 2611 N 6",
        ),
        name="korea.intercept",
        title="Find the bombers",
        rules=("K7", "K15"),
        intro="Interceptors are placed last: at any level, in any sector but C, and at least 8 "
        "from every enemy. Remember that distance is hexes plus levels.\n\nThe yellow hexes are "
        "those that are allowed at your height.",
        task="Start at level 10 or higher, within 6 hexes of the lead bomber.",
        right=_high_and_close,
        solution=("place 2319 S 10",),
    ),
    Challenge(
        lambda: after(
            _NEWCOMER, muster(SABRES, MIGS, _YAKS, bombers(3)), "bring 2", "bring 2", "bring 2",
            "height medium", "load full", "place 2312 N 6", "place 2610 N 6", "place 2320 S 6",
        ),
        name="korea.late",
        title="Too late",
        rules=("K9", "K10"),
        intro="Once all are placed, each interceptor leader makes a crew check to find the "
        "bombers.\n\nIf he passes, he stays where he is. If he passes on doubles, he also moves "
        "after everyone else on turn 1.",
        task="Watch two leaders fail.",
        dice=(2, 3, 5, 1, 1, 4, 3, 5, 3, 1, 2, 4, 4, *SEVEN * 2),
        steps=(
            ("place 1617 SE 9", "Sokol failed, so his flight was pushed back, away from all "
             "enemies, by two dice of hexes. A flight that is pushed off the map enters there on "
             "turn 1."),
            ("", "The Yaks' leader failed on doubles. He was pushed back too, and may start no "
             "higher than two three-sided dice (halve an ordinary die, rounding up). He rolled 3, "
             "so he is now at level 3."),
            ("", "When every interceptor fails, they are too late. The bombs have fallen: each "
             "bomber makes a crew check now, to see if it hit its target and scores for its load. "
             "Then it flies light, as if it had no bombs."),
            ("", "The bombers are on their way home, so the edges change. All edges of B, D and F "
             "are now friendly to the raider, and those of A, C and E unfriendly."),
        ),
    ),
    Challenge(
        _off_course,
        name="korea.target",
        title="To the target",
        rules=("K13", "K21", "K22"),
        intro="Bombers do not plot, though fighter-bombers do. They move after the plots are "
        "flown.\n\nA half load "
        "costs a hex on turns 1, 3, 5… and a full load on every turn. With half, a bomber or a jet "
        "cannot turn hard, and with full it cannot turn at all. A propeller fighter-bomber loses "
        "Reverse with half, and hard turns too with full.",
        task="The target lies beyond sector D's edge, in gold. Leave by it now.",
        right=_bombs_away,
        why="Any other part of that edge is unfriendly, and scores nothing.",
        hint="That does not cross the gold edge. Follow each spot's dotted path.",
        solution=("move left level",),
    ),
    Challenge(
        _over_the_target,
        name="korea.bombs",
        title="Bombs away",
        rules=("K9", "K13", "K23", "K27"),
        intro="A bomber's gunners fire all round, up to range 2. They take 1 from their shot, and "
        "count only skill, range and damage. Fighter-bombers fire like fighters.\n\nA raid ends "
        "when no bombers are left on the map, or no interceptors: then the bombers all reach the "
        "target. After 15 turns it ends anyway, and bombs still on the map score nothing.",
        task="Watch the end of a raid with a full load.",
        dice=(1, 2, 2, 3, 1, 4, 2, 2, 1, 3, 4, 4, 5, 3, 1, 3),
        steps=(
            (0, "plot slow level", "It is turn 1, and Sokol passed his check on doubles. So only "
             "the escorts plot."),
            (0, "move straight level", "The bombers move next. With a full load they fly 2 hexes, "
             "and cannot turn."),
            (1, "move straight dive", "Sokol moves last, knowing where everyone is. He and the "
             "gunners fire, and all miss."),
            (0, "plot slow level", "From turn 2, he plots like any other fighter."),
            (1, "plot hard-left climb", "Each bomber that leaves by D's edge makes a crew check "
             "to hit its target. A hit scores what the bomber is worth when shot down: 6 for "
             "these. A half load scores half of that."),
            (0, "move straight level", "One passed on doubles, which scores twice: 12. One "
             "passed: 6. One failed. Planes that carry bombs cost no points to bring, and never "
             "roll for their engines."),
        ),
    ),
)  # fmt: skip

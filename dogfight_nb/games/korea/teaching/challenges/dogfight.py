"""Part 1 of the tutorial: the house dogfight."""

from collections.abc import Callable

from dogfight_nb import Game
from dogfight_nb.kit.drawing import chance_text
from dogfight_nb.kit.teaching import Attempt, Challenge, Verdict

from ...rules import hexes, moves
from ...rules.forecast import Forecast, Prospect, hit_chances
from .positions import fight, foreseen, game_at

_STRAIGHT = "plot straight level"


def _one_order(judge: Callable[[Forecast, Prospect], Verdict]) -> Callable[[Attempt], Verdict]:
    def right(attempt: Attempt) -> Verdict:
        if seen := foreseen(attempt):
            return judge(*seen)
        return Verdict(False, "Keep the pair together this time, and choose one move for both.")

    return right


def _chance(forecast: Forecast, prospect: Prospect) -> str:
    return chance_text(hit_chances(forecast.stake(prospect).exact())[0])


@_one_order
def _points_at_them(forecast: Forecast, prospect: Prospect) -> Verdict:
    leader = prospect.planes[0]
    if hexes.alignment(leader.hex, leader.facing, forecast.enemies[0].hex) > 0.85:
        return Verdict(True, "Comet followed, and the MiGs flew their own move at the same time.")
    return Verdict(
        False, "The MiGs are not in front of you. Each spot's arrow is where you will face."
    )


@_one_order
def _leads_the_target(forecast: Forecast, prospect: Prospect) -> Verdict:
    if not prospect.fired:
        return Verdict(False, "The MiGs move too. Their pale outlines show where they will be.")
    hits = _chance(forecast, prospect)
    return Verdict(True, f"You aimed at where they were going. The chance of a hit was {hits}.")


@_one_order
def _on_the_tail(forecast: Forecast, prospect: Prospect) -> Verdict:
    if not prospect.fired:
        return Verdict(False, "No shot. Guns reach 3, and each level between you counts as 1.")
    hits = _chance(forecast, prospect)
    if not any(shot.modifiers.tail and shot.modifiers.above for shot in prospect.fired):
        return Verdict(False, f"That hits with chance {hits}. Fly their way, and stay above.")
    return Verdict(True, f"The tail adds 2 and height adds 1: you hit with chance {hits}.")


@_one_order
def _gets_home(forecast: Forecast, prospect: Prospect) -> Verdict:
    if prospect.exit == "friendly":
        return Verdict(True, "The south edge is blue, so both pilots get home without a roll.")
    return Verdict(False, "You are still on the map, and one more hit downs either plane.")


def _part_company(attempt: Attempt) -> Verdict | bool | None:
    orders = [move for move in map(moves.read, attempt.actions) if isinstance(move, moves.Order)]
    if len(orders) == len(attempt.actions):
        return Verdict(False, "Comet followed Falcon. Split him off before you choose a move.")
    if len(orders) < 2:
        return None
    return {order.course.manoeuvre.removeprefix("hard-") for order in orders} == {"left", "right"}


def _limping() -> Game:
    war = fight("2304 SE 2", "2211 S 3")
    war.current.edges = dict.fromkeys(war.current.edges, 1) | {"ACE": 0}
    for plane in war.current.flying(0):
        plane.condition = "damaged"
    return game_at(war)


CHALLENGES = (
    Challenge(
        lambda: game_at(fight("2010 N 6", "2712 N 6")),
        name="korea.fly",
        title="Your first move",
        rules=("K20", "K21"),
        intro="You fly two blue Sabre jets, for the United Nations. Falcon is the leader. Comet is "
        "his wingman, and follows him.\n\nEach turn, both sides choose a move in secret. That is "
        "called plotting. Then all planes move, and then all guns fire.",
        task="The pale planes show where the red MiG jets will be. Click a yellow spot that leaves "
        "you pointing at them.",
        right=_points_at_them,
        solution=("plot right level",),
    ),
    Challenge(
        lambda: game_at(fight("2308 N 6", "3308 N 6", migs_plot="")),
        name="korea.moves",
        title="How planes fly",
        rules=("K15", "K22"),
        intro="The map's six-sided cells are hexes, and a plane points at one side of its hex. "
        "Height is a level from 1 to 12, and nobody can climb above 12.\n\nA plane's speed is the "
        "hexes that it flies in a turn: 5 for these jets. Planes never collide, and may share a "
        "hex.",
        task="Watch three turns.",
        steps=(
            (0, "plot straight climb", "A plot is one manoeuvre, such as Straight or Left, and one "
             "change of height: climb a level, stay, or dive a level. Falcon plots Straight and "
             "Climb."),
            (1, "plot slow level", "Climbing costs a hex, so he flew 4, and is now at level 7. The "
             "MiGs plotted Slow, which is 2 hexes fewer: they flew 3. A plane always flies at "
             "least 1."),
            (0, "plot hard-right dive", "Left and Right turn by one side of a hex, 60°, after half "
             "of the move, rounded up. A hard turn costs a hex, and turns 60° twice: after one "
             "third and after two thirds, both rounded up. Falcon plots Hard right and Dive."),
            (1, "plot right level", "Diving gains a hex, so he flew 5 − 1 + 1 = 5. The MiGs turned "
             "right, and flew all 5."),
            ("", "Only the leader's path is counted. Then his wingmen are put back in their "
             "places, at his level and facing his way: the first behind him on the left, and the "
             "second behind him on the right."),
            ("", "A third wingman goes behind the second, on the right again. A fourth goes "
             "straight behind the leader, and a fifth behind the fourth, on the left. A wingman "
             "whose place is off the map shares the leader's hex."),
            (0, "plot reverse level", "Reverse is a half loop. Fly straight on, half as far as "
             "Slow, rounded up, and end facing the other way."),
            (1, _STRAIGHT, "Falcon flew 2 hexes and turned round. He may not reverse twice "
             "running. Bombers can never reverse, nor can jets that are built to carry bombs."),
        ),
    ),
    Challenge(
        lambda: game_at(fight("2010 N 6", "1913 NE 6")),
        name="korea.plot",
        title="Aim ahead",
        rules=("K21", "K23"),
        intro="Guns fire by themselves once everyone has moved. They point forward, up to 60° "
        "either side of the nose, and reach a range of 3.\n\nRange is the number of hexes to the "
        "target, plus the number of levels up or down to it. A target in your own hex is not in "
        "front of you.",
        task="The MiGs will fly straight on. Plot a move that gives you a shot at them.",
        right=_leads_the_target,
        solution=("plot right level",),
    ),
    Challenge(
        lambda: game_at(fight("2310 N 6", "2411 N 6", planes=4)),
        name="korea.shot",
        title="The shot",
        rules=("K23", "K24", "K25"),
        intro="Each plane with a target takes its one best shot: two dice, plus all that helps.\n\n"
        "A total of 9 or more is a hit, and damages the target. 12 or more shoots it down. Any hit "
        "on a damaged plane shoots it down too.",
        task="Watch Falcon and Comet fire.",
        dice=(3, 3, 4, 3),
        steps=(
            ("", "Skill helps. A beginner is called Green, and adds 0. A Skilled pilot adds 1, a "
             "Veteran 2 and an Ace 3. That is his skill bonus. These two are Skilled."),
            ("", "Range 1 or less adds 1, and range 3 takes 1 away. Pointing the same way as the "
             "target is being on its tail, and adds 2. Pointing 60° off its way adds 1 instead."),
            ("", "The best shot is the one that adds most. Between equal shots, take a damaged "
             "target. Everyone picks a target before any dice are rolled."),
            (_STRAIGHT, "Falcon rolled 6 and added 4. That makes 10: the MiG is damaged. Comet "
             "rolled 7 and added 3. That is 10 as well, but it is a second hit, so it shoots the "
             "MiG down. That is called a kill."),
        ),
        show_odds=True,
    ),
    Challenge(
        lambda: game_at(fight("2310 N 9", "2313 N 7")),
        name="korea.tail",
        title="The best shot",
        rules=("K22", "K24"),
        intro="Firing from a higher level adds 1. But each level between you adds to the range."
        "\n\nPick Dive, Stay or Climb first, and then the manoeuvre.",
        task="The MiGs are below you, flying straight on. Get a shot on their tail and from above.",
        right=_on_the_tail,
        solution=("plot straight dive",),
    ),
    Challenge(
        lambda: game_at(fight("2308 N 6", "2320 S 6", planes=4)),
        name="korea.together",
        title="Everyone fires at once",
        rules=("K3", "K24", "K25"),
        intro="Meeting head-on, pointing opposite ways, takes 1 from a shot. A shooter also loses "
        "1 if he is damaged, and 1 if he has just reversed.\n\nBetween fighters, a jet adds 1 "
        "against a propeller plane, and a propeller plane takes 1 away against a jet.",
        task="Watch the two sides meet.",
        dice=(6, 6, 1, 2, 5, 4, 2, 2, 1, 3, 2, 3),
        steps=(
            (_STRAIGHT, "Falcon's total of 12 shot Sokol down. But all shots are fired at the "
             "same moment, so Sokol still fired, and damaged Falcon."),
            ("", "Sokol was the MiGs' leader. The most experienced pilot who is left takes over, "
             "and the others follow him."),
        ),
        show_odds=True,
    ),
    Challenge(
        lambda: game_at(fight("2310 N 6", "2326 S 6")),
        name="korea.split",
        title="Splitting up",
        rules=("K21",),
        intro="Before you plot, you may split off one wingman, or the last two, under Other "
        "orders. From then on they get a plot of their own each turn, and never join up again. "
        "Bombers never split up.",
        task="Make one Sabre turn left and the other turn right.",
        right=_part_company,
        why="Two groups cover more sky, and the enemy cannot get behind both.",
        hint="Each had his own plot, but one must turn left and the other right.",
        solution=("split U2", "plot left level", "plot right level"),
    ),
    Challenge(
        lambda: game_at(fight("2310 N 6", "2312 N 6")),
        name="korea.score",
        title="Winning the fight",
        rules=("K13", "K27"),
        intro="A fight between fighters is called a sweep. It ends when at least half of one "
        "side's planes are shot down or have left the map, or after 15 turns, when fuel runs "
        "low.\n\nThen both sides count victory points, and the side with more has won.",
        task="Watch the last turn of a sweep.",
        dice=(5, 5, 3, 4, 6, 4),
        steps=(
            ("", "An enemy shot down scores 4 points, and a damaged one 1. With two engines it is "
             "6 and 2, and with four engines 8 and 3. Each fighter that you brought costs 1."),
            (_STRAIGHT, "One of the two MiGs fell, so the sweep is over. The Sabres' side, the "
             "United Nations, scores 4 for it and 1 for the damaged MiG, and pays 2. The MiGs' "
             "side, the Communists, only pays."),
        ),
    ),
    Challenge(
        _limping,
        name="korea.home",
        title="Live to fly again",
        rules=("K22", "K26"),
        intro="Each edge of the map is friendly to one side, and is painted in its colour. When a "
        "leader ends his move off the map, he and his wingmen have left the fight.\n\nLeaving by a "
        "friendly edge is safe.",
        task="Both Sabres are damaged. Get them home this turn.",
        right=_gets_home,
        solution=("plot right dive",),
    ),
    Challenge(
        lambda: game_at(fight("2303 S 6", "2310 S 6", planes=4)),
        name="korea.run",
        title="No points for running",
        rules=("K26", "K28"),
        intro="A crew check is two dice plus the pilot's skill bonus. It passes on 7 or more."
        "\n\nEach plane that leaves by an unfriendly edge must pass one, or count as shot down. "
        "Diving below level 1 is leaving by the bottom, which is an edge too.",
        task="Watch two Sabres run from four MiGs.",
        dice=(4, 3, 2, 3, 5, 5),
        steps=(
            (_STRAIGHT, "That edge was the MiGs'. Falcon rolled 7 + 1 and got home. Comet rolled "
             "5 + 1 and lost his plane, which scores 4 for the enemy."),
            ("", "Running costs points. A fighter that leaves unharmed, by any edge, scores for "
             "the enemy as if it were damaged. So Falcon gives them 1."),
            ("", "Bringing fewer fighters may save nothing. Unless you shoot a plane down, "
             "or get a bomber to its target, you pay for as many as they brought: here 4, not 2."),
        ),
    ),
)  # fmt: skip

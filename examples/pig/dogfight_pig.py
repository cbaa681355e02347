"""Pig, the folk dice game, flown as an air race."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import sqrt
from statistics import NormalDist
from typing import Annotated, Any

import dogfight_nb as df
from dogfight_nb import kit
from dogfight_nb.kit import el, moved, text

# The rules

RULEBOOK = kit.Rulebook(
    "Roll as often as you dare. A 1 loses the whole turn.",
    "Pig is a folk game, first described in print by John Scarne in 1945.",
    [
        kit.Paragraph("P1", "Roll", "On your turn, roll a die. From 2 to 6, it joins your run."),
        kit.Paragraph("P2", "Bust", "If you roll a 1, your run is lost and your turn is over."),
        kit.Paragraph("P3", "Hold", "After a roll you may hold: score your run and end your turn."),
        kit.Paragraph("P4", "Win", "You win as soon as your score and your run reach the goal."),
    ],
)

ROLLED = kit.Line("rolled", "P1", "{side} rolls {face}, for a run of {run}.", pause=0.5)
BUST = kit.Line("bust", "P2", "{side} rolls 1, and scores nothing this turn.", pause=1.3)
HELD = kit.Line("held", "P3", "{side} holds, and scores {run}.", pause=0.9)


@dataclass(frozen=True)
class PigOptions(kit.Options):
    goal: Annotated[int, kit.Number("Points to win", 10, 200)] = 100


@dataclass
class Race(kit.State):
    options: PigOptions = field(default_factory=PigOptions)
    scores: list[int] = field(default_factory=lambda: [0, 0])
    run: list[int] = field(default_factory=list)  # this turn's dice
    turn: int = 0


class Pig(kit.Rules[Race]):
    keeps_own_log = True

    def actions(self, state: Race, seat: int) -> list[str]:
        return ["roll", "hold"] if state.run else ["roll"]

    def apply(self, state: Race, seat: int, action: str, chance: kit.Chance, log: kit.Log) -> None:
        if action == "roll":
            self.roll(state, seat, chance, log)
        else:
            state.scores[seat] += sum(state.run)
            log.add(HELD, seat=seat, run=sum(state.run))
            self.end_turn(state)

    def roll(self, state: Race, seat: int, chance: kit.Chance, log: kit.Log) -> None:
        face = chance.roll(6, why=f"{self.sides[seat]}'s run")
        if face == 1:
            log.add(BUST, seat=seat)
            self.end_turn(state)
            return
        state.run.append(face)
        log.add(ROLLED, seat=seat, face=face, run=sum(state.run))
        if state.scores[seat] + sum(state.run) >= state.options.goal:
            state.scores[seat] += sum(state.run)
            state.run = []
            state.end(seat, f"{self.sides[seat]} reaches {state.scores[seat]}, and wins the race.")

    def end_turn(self, state: Race) -> None:
        state.run = []
        state.turn = 1 - state.turn
        state.to_act = (state.turn,)

    def at_stake(self, before: Race, after: Race, seat: int, action: str) -> str | None:
        if action == "hold":
            return None
        if after.outcome:
            return "win"
        return "fly on" if after.turn == seat else "bust"


# The lesson


def a_turn(chance: kit.Chance, hold_at: Annotated[int, kit.Number("Hold at", 2, 40)] = 20) -> int:
    """How much does one turn score, if you hold once your run is long enough?"""
    rules = Pig()
    state = Race()
    at = chance.loop()  # Naming the run lets the exact odds merge the ways that reach it.
    while state.turn == 0:
        run = sum(state.run)
        at(run)
        rules.apply(state, 0, "hold" if run >= hold_at else "roll", chance, kit.NO_LOG)
    return state.scores[0]


def rolls_survived(chance: kit.Chance, rolls: Annotated[int, kit.Number("Rolls", 1, 6)] = 3) -> str:
    """Do you go bust, if you plan to roll a few times and then hold?"""
    rules = Pig()
    state = Race()
    for _ in range(rolls):
        rules.apply(state, 0, "roll", chance, kit.NO_LOG)
        if state.turn == 1:
            return "bust"
    return "safe"


LESSON = kit.Lesson(
    title="How risky are three rolls?",
    experiment=df.experiment(rolls_survived),
    event="bust",
    event_words="you go bust within three rolls",
    noun="turn",
    by_hand="Roll a die up to three times. Stop at a 1: you are bust.",
    misconception="Three rolls at 1/6 each make 3/6.",
    explanation="You are safe only if all three rolls miss the 1: 5/6 × 5/6 × 5/6 = 125/216.",
    challenge="Find the fewest rolls with which you go bust more often than not.",
    solution={"rolls": 4},
    questions=[
        df.Question(
            "What is the chance of going bust within two rolls?",
            Fraction(11, 36),
            "1 − 5/6 × 5/6 = 11/36.",
            wrong={Fraction(1, 3): "That adds the chances, but a first 1 stops the second roll."},
        )
    ],
    show="Play a turn or two. Before each roll, ask who would hold.",
    equipment="One die for each pair.",
)

# The hints and the debrief

POINTS_A_TURN = 8.14  # the mean of `a_turn`
VARIANCE = 1.8  # roughly, of the number of turns that it takes to score that many points


def starter_wins(need: int, other_needs: int) -> float:
    """Estimate the chance that the side which is about to start its turn wins the race."""
    lead = (other_needs - need) / POINTS_A_TURN + 0.5  # in turns; going first is worth half of one
    spread = sqrt(VARIANCE * (need + other_needs) / POINTS_A_TURN)
    return NormalDist().cdf(lead / spread)


@cache
def roller_wins(need: int, other_needs: int, run: int) -> float:
    """Estimate the chance for the side that is rolling, if it plays the rest of its turn well."""
    if run >= need:
        return 1
    bust = 1 - starter_wins(other_needs, need)
    roll = (bust + sum(roller_wins(need, other_needs, run + face) for face in range(2, 7))) / 6
    hold = 1 - starter_wins(other_needs, need - run)
    return max(roll, hold)


class PigJudge(kit.teaching.Judge):
    def win_chance(self, state: Race) -> float:
        needs = [state.options.goal - score for score in state.scores]
        roller = roller_wins(needs[state.turn], needs[1 - state.turn], sum(state.run))
        return roller if state.turn == 0 else 1 - roller

    def chapter(self, state: Race) -> str | None:
        return None if state.run else "Turn"


# The board

START = 56
FINISH = 464
LANES = (66, 160)
INK = "#14283c"
GOLD = "#ffc53d"


class RaceBoard(kit.Board):
    """Two planes race for the flag. A pale one shows where holding would take you."""

    def draw(self, scene: kit.Scene) -> Any:
        return self.finish_line(scene), self.lane(scene, 0), self.lane(scene, 1), self.dice(scene)

    def finish_line(self, scene: kit.Scene) -> Any:
        squares = (
            el("rect", x=FINISH + 8 * (row % 2), y=30 + 8 * row, width=8, height=8, fill=INK)
            for row in range(21)
        )
        ribbon = el("rect", x=FINISH, y=30, width=16, height=168, fill="#fff")
        return ribbon, squares, text(FINISH + 8, 22, scene.view["options"]["goal"], 18)

    def lane(self, scene: kit.Scene, seat: int) -> Any:
        view = scene.view
        livery = self.liveries[seat]
        y = LANES[seat]
        is_flying = view["turn"] == seat and not scene.showing("held")
        score = view["scores"][seat]
        run = sum(view["run"]) if is_flying else 0
        here, hoped = (
            START + (FINISH - START) * min(1, points / view["options"]["goal"])
            for points in (score, score + run)
        )
        plane = el("g", kit.plane("fighter", livery, 62), transform="rotate(90)")
        lost = bool(scene.showing("bust"))
        return (
            self.trail(START, FINISH, y, "#fff", stroke_opacity=0.5),
            self.trail(START, here, y, livery.wing),
            run > 0 and self.trail(here, hoped, y, "#8a94a3" if lost else GOLD),
            run > 0 and moved(hoped, y, plane, opacity=0.15 if lost else 0.45),
            run > 0 and not lost and text(hoped, y - 34, f"+{run}", 16),
            kit.posed(f"plane-{seat}", (here, y, 0), plane),
            text(here, y + 48, f"{Pig.sides[seat]} {score}", 17, font_weight=800),
        )

    def trail(self, start: float, end: float, y: float, colour: str, **attributes: Any) -> Any:
        line = f"M{start:.1f} {y}H{end:.1f}"
        return el(
            "path", d=line, stroke=colour, stroke_width=9, stroke_linecap="round", **attributes
        )

    def dice(self, scene: kit.Scene) -> Any:
        """The latest of this turn's dice. The newest tumbles in."""
        faces = [*scene.view["run"], *([1] if scene.showing("bust") else [])][-9:]
        tray = el("rect", x=20, y=232, width=480, height=76, rx=16, fill="#24364f", stroke=INK)
        if not faces:
            return tray, text(260, 276, "A 1 loses the run. Hold to keep it.", 17, fill="#fff")
        drawn = [kit.die(face, "#ffb4ab") if face == 1 else kit.die(face) for face in faces]
        if scene.showing("rolled", "bust"):
            drawn[-1] = el("g.df-tumble", drawn[-1], data_key=scene.beat)
        left = 260 - 26 * len(faces) + 4
        return tray, [moved(left + 52 * place, 248, die) for place, die in enumerate(drawn)]

    def label(self, scene: kit.Scene, action: str) -> str:
        return "Roll" if action == "roll" else f"Hold {sum(scene.view['run'])}"

    def prompt(self, scene: kit.Scene) -> str:
        run = sum(scene.view["run"])
        return f"roll again, or hold and score {run}." if run else "roll the die."


PIG = kit.GameSpec(
    rules=Pig(),
    rulebook=RULEBOOK,
    board=RaceBoard(),
    coach=PigJudge(),
    lesson=LESSON,
    experiments=[df.experiment(a_turn)],
)

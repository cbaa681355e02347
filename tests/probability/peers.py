"""The games' questions, stated again from the rulebooks for icepool."""

from fractions import Fraction

import icepool
from icepool import Deck, Die, Reroll


def d(sides=6):
    """A new die each time: icepool's shared ones remember their sums."""
    return Die(range(1, sides + 1))


def as_fractions(die):
    return {each: Fraction(ways, die.denominator()) for each, ways in die.items() if ways}


def aces_roll():
    return 2 @ d()


def aces_shot(distance=7, hit_on=4):
    def shot(roll, die):
        return "out of range" if roll < distance else "shot down" if die >= hit_on else "miss"

    return icepool.map(shot, 2 @ d(), d())


def aces_duel(distance=1, hit_on=4, handicap=0):
    def both_shoot(red, blue):
        return "first" if red == "shot down" else "second" if blue == "shot down" else Reroll

    return icepool.map(
        both_shoot, aces_shot(distance, hit_on + handicap), aces_shot(distance, hit_on)
    )


def _two_cards(counts, judge):
    """Two cards in order, without replacement, from counts by rank."""

    def second(first):
        return Die(counts | {first: counts[first] - 1}).map(lambda card: judge(first, card))

    return Die(counts).map(second)


def squadron_cut(kings=4):
    def cut(shooter, target):
        if shooter > 10 or target > 10:
            return (
                "target down" if target <= 10 else "both down" if shooter > 10 else "shooter down"
            )
        return "target down" if shooter > target > 1 else "miss"

    return _two_cards(dict.fromkeys(range(1, 13), 4) | {13: kings}, cut)


def squadron_picture():
    pictures = Deck({0: 40, 1: 12}).deal(2).sum()
    return pictures.map(lambda count: "a picture" if count else "no picture")


def squadron_bombing():
    ranks = dict.fromkeys(range(2, 11), 4)
    return _two_cards(ranks, lambda bomber, flak: "destroyed" if bomber > flak else "missed")


def squadron_chase(hand="HD"):
    def chase(first, second):
        return "shot" if sorted(first + second) == sorted(hand) else "shaken off"

    return icepool.map(chase, Die(list("HDCS")), Die(list("HDCS")))


def ww2_attack(pilot=9, crew=4):
    """An ace is 14, and beats even an ace."""
    ranks = dict.fromkeys([*range(2, 11), 14], 4)
    ranks[pilot] -= 1
    ranks[crew] -= 1

    def attack(low, high):
        beaten = (mine > theirs or mine == 14 for mine, theirs in ((high, pilot), (low, crew)))
        return "shot down" if all(beaten) else "survives"

    return Deck(ranks).deal(2).expand().map(attack, star=True)


def ww2_scramble():
    def flip(flipped, mine, theirs):
        if 3 in (mine, theirs):
            return flipped, mine, theirs
        left, planes = 26 - flipped // 2, 6 - mine
        return Die(
            {(flipped + 1, theirs, mine + 1): planes, (flipped + 1, theirs, mine): left - planes}
        )

    ended = Die([(0, 0, 0)]).map(flip, star=True, repeat=46)
    return ended.map(lambda _, mine, theirs: min(mine, theirs), star=True)


def korea_guest_pilot():
    def skill(first, second, third):
        total = first + second + (third if first == second else 0)
        return (
            "Ace"
            if total >= 15
            else "Veteran"
            if total >= 12
            else "Skilled"
            if total >= 6
            else "Green"
        )

    return icepool.map(skill, d(), d(), d())


def korea_unreliable(planes=4):
    return (2 @ d()).map(lambda roll: "abort" if roll < planes else "all fly")


def korea_straggle(bombers=9, bonus=1):
    def flights(first, second):
        return 0 if first + second + bonus >= bombers else 2 if first == second else 1

    return icepool.map(flights, d(), d())


def korea_initiative(un=3, communist=2):
    return (un @ d() > communist @ d()).map({True: "un", False: "communist"})


# The experiment, its parameters, and the same question for icepool.
QUESTIONS = [
    ("aces.roll", {}, aces_roll),
    ("aces.shot", {"distance": 7}, aces_shot),
    ("aces.duel", {"distance": 1}, aces_duel),
    ("aces.duel", {"distance": 7}, lambda: aces_duel(7)),
    ("squadron.chase", {"hands": ["HD"]}, squadron_chase),
    ("squadron.cut", {}, squadron_cut),
    ("squadron.picture", {}, squadron_picture),
    ("squadron.bombing", {}, squadron_bombing),
    ("ww2.attack", {"pilot": "9H", "crew": "4D"}, ww2_attack),
    ("ww2.scramble", {}, ww2_scramble),
    ("korea.guest_pilot", {"nation": "un"}, korea_guest_pilot),
    ("korea.unreliable", {"planes": 4}, korea_unreliable),
    ("korea.straggle", {"bombers": 9, "bonus": 1}, korea_straggle),
    ("korea.initiative", {"un": 3, "communist": 2}, korea_initiative),
]

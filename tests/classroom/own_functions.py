"""The functions behind tests/samples/own-functions-v1.json, which version 1 saved.

Each is worked out differently now. An edit to one is an edit to what that sample means.
"""

from collections import Counter


def flush(chance):
    """It was too large, and no pilot trial was a flush."""
    deck = [(rank, suit) for rank in range(13) for suit in "HDCS"]
    return len({suit for _, suit in chance.deal(deck, 5)}) == 1


def middle_of_ten(chance):
    """It was too large, and the pilot trials missed an outcome."""
    return sorted([chance.roll() for _ in range(10)])[5]


def most_alike(chance):
    """It was too large, and its words are not in the order that the pilot trials met them."""
    most = max(Counter(chance.roll() for _ in range(12)).values())
    return "many" if most > 4 else "few"


def six_in_ten(chance):
    """It was too large, and the pilot trials met every outcome."""
    return sorted([chance.roll() for _ in range(10)])[-1] == 6


def higher(chance):
    """Its words have equal chances, so only their order tells them apart."""
    first, second = chance.roll(), chance.roll()
    return "tie" if first == second else "second" if second > first else "first"


def numbers_on_top(chance):
    """It uses `type`, so its shuffle is now a real list, of which every card is drawn."""
    deck = chance.shuffle([1, 2, 3, 4, "J"])
    return sum(type(card) is int for card in (deck[-1], deck[1]))


def ace_after_red(chance):
    """Its exact answer was wrong."""
    deck = [(rank, suit) for rank in range(13) for suit in "HDCS"]
    first = chance.draw(deck, alike=lambda card: card[1] in "HD")
    second = chance.draw(deck, alike=lambda card: card[0] == 0)
    return first[1] in "HD" and second[0] == 0


# Each with the event that its teacher gave.
LESSONS = {
    flush: True,
    middle_of_ten: lambda middle: middle >= 5,
    most_alike: "few",
    six_in_ten: True,
    higher: "first",
    numbers_on_top: 2,
    ace_after_red: True,
}

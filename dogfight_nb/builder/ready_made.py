"""Classic questions, each a whole lesson with its quiz and the usual mistakes.

Answers are written as the arithmetic that a pupil would do. The tests hold the answer to each
lesson's own question to the exact chance that its experiment gives.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import perm

from dogfight_nb.common.errors import BadOption, listed, quoted

from .apparatus import Bag, Coin, Column, Deck, Die, Part, Spinner
from .model import Model, Notes, QuizItem, Stage, Statement


def _ask(
    text: str,
    answer: str,
    why: str,
    wrong: Mapping[str, str],
    choices: Sequence[str] = (),
) -> QuizItem:
    return QuizItem(text, answer, why, tuple(wrong.items()), tuple(choices))


def _lesson(model: Model, notes: Notes, *quiz: QuizItem) -> Model:
    return replace(
        model,
        notes=replace(notes, written_for=model.question_tag),
        quiz=tuple(replace(item, written_for=model.stages_tag) for item in quiz),
    )


def _parts(sizes: Mapping[str, int]) -> tuple[Part, ...]:
    return tuple(Part(label, str(size)) for label, size in sizes.items())


_YES_OR_NO = "yes", "no"

_TWO_DICE = _lesson(
    Model((Stage(Die(), count=2),), Statement("total", "", "at least", "9")),
    Notes(
        "Do two dice add up to 9 or more?",
        misconception="Every total is equally likely.",
        explanation="The 36 pairs are equally likely, but the 11 totals are not. "
        "Ten of the pairs add up to 9 or more.",
    ),
    _ask(
        "You roll two dice. What is the chance that the total is 9 or more?",
        "10/36",
        "There are 4 + 3 + 2 + 1 = 10 such pairs, out of 36.",
        {
            "4/11": "The 11 totals are not equally likely. Count pairs of dice.",
            "6/21": "A 4 and a 5 can happen in two ways. Count both.",
            "6/36": "A total of exactly 9 counts too.",
        },
    ),
    _ask(
        "Which total is the most likely?",
        "7",
        "Six pairs make 7, which is more than for any other total.",
        {"they are equal": "Only one pair makes 2, but six pairs make 7."},
        ("6", "7", "12", "they are equal"),
    ),
    _ask(
        "What is the chance of a double?",
        "6/36",
        "There is one double for each of the 6 faces.",
        {"1/36": "That is one particular double. Any of the six will do."},
    ),
    _ask(
        "In 180 rolls of two dice, how many totals of 9 or more would you expect?",
        "50",
        "180 × 10/36 = 50.",
        {"130": "That is how many would be 8 or less."},
    ),
)

_TWO_SWEETS = _lesson(
    Model(
        (Stage(Bag(parts=_parts({"orange": 6, "yellow": 4}), noun="sweet"), count=2),),
        Statement("results", "", "same", "orange"),
    ),
    Notes(
        "Are two sweets from the bag the same colour?",
        misconception="The second draw has the same chances as the first.",
        explanation="Taking a sweet changes the bag. Multiply along each branch, and add the "
        "two branches: 6/10 × 5/9 + 4/10 × 3/9 = 7/15.",
    ),
    _ask(
        "A bag has 6 orange and 4 yellow sweets. You eat two. What is the chance that they are "
        "the same colour?",
        "6/10 × 5/9 + 4/10 × 3/9",
        "6/10 × 5/9 + 4/10 × 3/9 = 42/90 = 7/15.",
        {
            "52/100": "The first sweet is not put back, so only 9 are left.",
            "1/2": "The same and different are not equally likely.",
            "30/90": "That is two orange sweets. Two yellow ones count too.",
        },
    ),
    _ask(
        "The first sweet is orange. What is the chance that the second is orange too?",
        "5/9",
        "Five of the 9 that are left are orange.",
        {"6/10": "One orange sweet has gone.", "5/10": "Only 9 sweets are left."},
    ),
    _ask(
        "Are the two draws independent?",
        "no",
        "The first sweet changes what is left for the second.",
        {"yes": "The bag has changed."},
        _YES_OR_NO,
    ),
    _ask(
        "What is the chance of at least one yellow sweet?",
        "1 - 6/10 × 5/9",
        "Take the chance of two orange sweets from 1: 1 − 30/90 = 2/3.",
        {
            "48/90": "That is exactly one yellow. Two count as well.",
            "8/10": "Do not add 4/10 twice.",
        },
    ),
)

_THREE_COINS = _lesson(
    Model((Stage(Coin(), count=3),), Statement("count", "heads", "is", "2")),
    Notes(
        "Do three coins show exactly two heads?",
        misconception="No heads, one, two and three are equally likely.",
        explanation="There are 8 equally likely orders. HHT, HTH and THH have two heads.",
    ),
    _ask(
        "You toss three coins. What is the chance of exactly two heads?",
        "3/8",
        "HHT, HTH and THH are 3 of the 8 orders.",
        {
            "1/4": "The four counts of heads are not equally likely.",
            "1/8": "That is one order. The tail can come in any of three places.",
            "1/2": "That is two or more. Leave out three heads.",
        },
    ),
    _ask(
        "Which is more likely, in this order?",
        "they are equal",
        "Each order has the chance 1/2 × 1/2 × 1/2.",
        {"HTH": "It looks more random, but it is just one order, like HHH."},
        ("HHH", "HTH", "they are equal"),
    ),
    _ask(
        "The first two coins show heads. What is the chance that the third shows tails?",
        "1/2",
        "A coin does not remember.",
        {"1/8": "That is the whole run. Only one coin is left.", "7/8": "Tails is never due."},
    ),
)

_AT_LEAST_ONE_SIX = _lesson(
    Model((Stage(Die(), count=4),), Statement("count", "6", "at least", "1")),
    Notes(
        "Is there a six in four rolls?",
        misconception="Four tries at 1/6 make 4/6.",
        explanation="Find the chance of no six at all, which is (5/6)⁴, and take it from 1.",
    ),
    _ask(
        "You roll a die four times. What is the chance of at least one six?",
        "1 - (5/6)^4",
        "1 − (5/6)⁴ = 671/1296.",
        {
            "4/6": "Adding counts the rolls with two sixes more than once.",
            "4 × 1/6 × (5/6)^3": "That is exactly one six. More count too.",
        },
    ),
    _ask(
        "Are six rolls sure to give a six?",
        "no",
        "The chance is 1 − (5/6)⁶, which is about 67%.",
        {"yes": "Each roll can miss, whatever the others did."},
        _YES_OR_NO,
    ),
    _ask(
        "What is the chance that all four rolls are sixes?",
        "(1/6)^4",
        "1/6 × 1/6 × 1/6 × 1/6 = 1/1296.",
        {"1/24": "Multiply 6 by itself four times, and not by 4."},
    ),
)

_FIRST_SIX = _lesson(
    Model((Stage(Die(), "result", wanted="6"),), Statement("tries", "", "more than", "6")),
    Notes(
        "Does it take more than six rolls to get a six?",
        misconception="A six is due after a few rolls without one.",
        explanation="It takes more than six rolls just when the first six rolls all miss.",
    ),
    _ask(
        "You roll a die until you get a six. What is the chance that it takes more than 6 rolls?",
        "(5/6)^6",
        "The first six rolls must all miss: (5/6)⁶, which is about 33%.",
        {"0": "Six rolls can all miss.", "1/2": "The mean is 6, but it is not the middle."},
    ),
    _ask(
        "On which roll is the first six most likely to come?",
        "the first",
        "To come later, it must miss first, which makes each later roll less likely.",
        {"the sixth": "That is the mean. The most likely roll is another one."},
        ("the first", "the third", "the sixth"),
    ),
    _ask(
        "Five rolls have missed. What is the chance of a six on the next?",
        "1/6",
        "The rolls are independent.",
        {"1": "A six is never due.", "(5/6)^5 × 1/6": "That is the whole run, from the start."},
    ),
)

_PRIZE_SPINNER = _lesson(
    Model(
        (Stage(Spinner(parts=_parts({"0": 5, "2": 2, "10": 1})), count=2),),
        Statement("total", "", "at least", "4"),
    ),
    Notes(
        "Do two spins score at least 4 points?",
        misconception="The three scores are equally likely, so the mean is the middle one.",
        explanation="Weigh each score by the size of its sector. One spin has a mean of "
        "(5 × 0 + 2 × 2 + 1 × 10) ÷ 8 = 1.75.",
    ),
    _ask(
        "A spinner has 8 equal parts: five score 0, two score 2 and one scores 10. What is the "
        "chance that two spins score at least 4?",
        "1 - (7/8)^2 + (2/8)^2",
        "At least one 10 has the chance 15/64, and two 2s have 4/64. That makes 19/64.",
        {"15/64": "Two 2s make 4 as well.", "6/9": "The three scores are not equally likely."},
    ),
    _ask(
        "What is the mean score of one spin?",
        "14/8",
        "(5 × 0 + 2 × 2 + 1 × 10) ÷ 8 = 1.75.",
        {"4": "That treats the scores as equally likely.", "0": "That is the most likely score."},
    ),
    _ask(
        "How many points would you expect from 40 spins?",
        "70",
        "40 × 1.75 = 70.",
        {"160": "The mean of one spin is 1.75, not 4."},
    ),
)

_AN_ACE = _lesson(
    Model((Stage(Deck(reading="rank"), count=5),), Statement("count", "A", "at least", "1")),
    Notes(
        "Is there an ace in a hand of five cards?",
        misconception="Five cards at 4/52 each make 20/52.",
        explanation="Find the chance that all five cards are not aces, as the deck gets "
        "smaller, and take it from 1.",
    ),
    _ask(
        "You are dealt five cards. What is the chance of at least one ace?",
        "1 - 48/52 × 47/51 × 46/50 × 45/49 × 44/48",
        "1 − 48/52 × 47/51 × 46/50 × 45/49 × 44/48, which is about 34.1%.",
        {
            "20/52": "Adding counts the hands with two aces more than once.",
            "1 - (12/13)^5": "Cards are not put back, so the deck gets smaller.",
        },
    ),
    _ask(
        "What is the chance that the first two cards are both aces?",
        "4/52 × 3/51",
        "4/52 × 3/51 = 1/221.",
        {"1/169": "After one ace, only 3 of the 51 cards are aces."},
    ),
    _ask(
        "Nobody has seen the first card. What is the chance that the second is an ace?",
        "4/52",
        "Any card is as likely as any other to come second.",
        {"4/51": "The first card may have been an ace.", "3/51": "That is if the first was one."},
    ),
)

_SCREENING = _lesson(
    Model(
        (
            Stage(Spinner(parts=_parts({"ill": 1, "well": 99}))),
            Stage(Spinner(parts=_parts({"positive": 95, "negative": 5})), when="ill"),
            Stage(Spinner(parts=_parts({"positive": 5, "negative": 95})), otherwise=True),
        ),
        Statement("first", "", "is", "ill"),
        Statement("last", "", "is", "positive"),
    ),
    Notes(
        "After a positive test, how likely is it that you are ill?",
        "One person in 100 has an illness. A test for it is right 95 times in 100.",
        "A test that is 95% right means that a positive is 95% likely to be ill.",
        "Of 2,000 people, 20 are ill and 19 of them test positive. So do 99 of the 1,980 who "
        "are well. Only 19 of those 118 positives are ill.",
    ),
    _ask(
        "One person in 100 is ill, and a test is right 95% of the time. You test positive. What "
        "is the chance that you are ill?",
        "19/118",
        "Of 2,000 people, 19 ill ones and 99 well ones test positive: 19/118, or about 16%.",
        {
            "95%": "That is the chance of a positive test if you are ill. Turn it round.",
            "1%": "That was the chance before the test.",
            "0.01 × 0.95": "That is ill and positive. Divide by the chance of a positive.",
        },
    ),
    _ask(
        "What is the chance that someone who is picked at random tests positive?",
        "0.01 × 0.95 + 0.99 × 0.05",
        "0.01 × 0.95 + 0.99 × 0.05 = 0.059.",
        {"0.0095": "Some people who are well test positive too."},
    ),
    _ask(
        "If the illness were more common, a positive test would be…",
        "more worrying",
        "More of the positives would come from people who are ill.",
        {"the same": "The test is the same, but the people who take it are not."},
        ("less worrying", "the same", "more worrying"),
    ),
)

_BIRTHDAYS = _lesson(
    Model((Stage(Die(sides=365), count=23),), Statement("match", "", "is", "a match")),
    Notes(
        "Do two of 23 people share a birthday?",
        "Each roll stands for one person's birthday, as a day of the year.",
        "With 23 people and 365 days, a match is rare.",
        "Any two people can match, and 23 people make 253 pairs. The chance of no match is "
        "365/365 × 364/365 × … × 343/365, which is just under a half.",
    ),
    _ask(
        "What is the chance that at least two of 23 people share a birthday?",
        f"{1 - perm(365, 23) / 365**23:.12f}",
        "1 − 365/365 × 364/365 × … × 343/365, which is about 50.7%.",
        {
            "23/365": "Any two people can match, not only one particular day.",
            "253/365": "Adding up the 253 pairs counts some groups more than once.",
        },
    ),
    _ask(
        "How many pairs of people are there in a group of 23?",
        "253",
        "23 × 22 ÷ 2 = 253.",
        {"506": "That counts each pair twice.", "22": "That is one person's pairs."},
    ),
    _ask(
        "What is the chance that three people all have different birthdays?",
        "364/365 × 363/365",
        "The second must miss one day, and the third must miss two.",
        {"(364/365)^2": "The third person must miss two days."},
    ),
)

_STICKERS = _lesson(
    Model((Stage(Die(), "every"),), Statement("tries", "", "at most", "6")),
    Notes(
        "Are six packets enough to collect all six stickers?",
        "Each packet holds one of six stickers. A roll stands for one packet.",
        "Six kinds of sticker take about six packets.",
        "Each new sticker is harder to get than the one before. The mean number of packets is "
        "6/6 + 6/5 + 6/4 + 6/3 + 6/2 + 6/1 = 14.7.",
    ),
    _ask(
        "Each packet holds one of six stickers. What is the chance that six packets give all six?",
        "6!/6^6",
        "6/6 × 5/6 × 4/6 × 3/6 × 2/6 × 1/6, which is about 1.5%.",
        {"(1/6)^6": "That is one particular order. Any order will do.", "1": "Some will repeat."},
    ),
    _ask(
        "You have five of the six. On average, how many more packets will you need?",
        "6",
        "Each packet has the chance 1/6 of holding the last one.",
        {"1": "Five packets in six hold one that you have."},
    ),
)

_GUESSING = _lesson(
    Model(
        (Stage(Spinner(parts=_parts({"right": 1, "wrong": 3})), count=10),),
        Statement("count", "right", "at least", "6"),
    ),
    Notes(
        "Could someone get 6 out of 10 just by guessing?",
        "A quiz has 10 questions, each with four choices. A spin stands for one guess.",
        "The p-value is the chance that the pupil was guessing.",
        "If every answer is a guess, the number right is binomial, with n = 10 and p = 1/4. "
        "The chance of 6 or more is the p-value of a one-tailed test.",
    ),
    _ask(
        "You guess 10 questions, each with four choices. What is the chance of 6 or more right?",
        "(210×81 + 120×27 + 45×9 + 10×3 + 1)/4^10",
        "Add the binomial chances of 6, 7, 8, 9 and 10. They come to about 0.0197.",
        {"210×81/4^10": "That is exactly 6. More count too.", "6/10": "That is the score."},
    ),
    _ask(
        "How many would a guesser get right, on average?",
        "2.5",
        "10 × 1/4 = 2.5.",
        {"5": "There are four choices, not two."},
    ),
    _ask(
        "A pupil scores 6. At the 5% level, is that evidence of more than guessing?",
        "yes",
        "The p-value, 0.0197, is below 0.05.",
        {"no": "Compare the chance of 6 or more with 0.05."},
        _YES_OR_NO,
    ),
)

_PETS = "0 0 0 0 0 0 0 1 1 1 1 1 2 2 2 3 3 4 6 13"
_SAMPLE_MEAN = _lesson(
    Model(
        (Stage(Column(values=tuple(_PETS.split())), count=5, put_back=True),),
        Statement("mean", "", "at least", "3"),
    ),
    Notes(
        "How much does the mean of a sample vary?",
        "The list gives the number of pets in each of 20 made-up homes.",
        "A small sample looks just like the population.",
        "Sample means are centred on the population's mean, 2. As the sample grows, they spread "
        "less, and their distribution looks more like a bell.",
    ),
    _ask(
        "The population's mean is 2. What is the mean of all the possible means of samples of 5?",
        "2",
        "Sample means are centred on the population's mean.",
        {"0.4": "The spread gets smaller, but the centre stays.", "10": "That is the total."},
    ),
    _ask(
        "With samples of 25 in place of 5, a mean of 3 or more is…",
        "less likely",
        "Larger samples have means that are closer to 2.",
        {
            "just as likely": "Unusual values count for less in a larger sample.",
            "more likely": "There are more large values, but more small ones too.",
        },
        ("less likely", "just as likely", "more likely"),
    ),
    _ask(
        "To halve the standard deviation of the sample mean, what must you multiply the sample "
        "size by?",
        "4",
        "It is the population's standard deviation divided by √n.",
        {"2": "That divides it by √2."},
    ),
)

READY_MADE = {
    "two dice": _TWO_DICE,
    "three coins": _THREE_COINS,
    "two sweets": _TWO_SWEETS,
    "at least one six": _AT_LEAST_ONE_SIX,
    "first six": _FIRST_SIX,
    "prize spinner": _PRIZE_SPINNER,
    "an ace": _AN_ACE,
    "screening": _SCREENING,
    "birthdays": _BIRTHDAYS,
    "stickers": _STICKERS,
    "guessing": _GUESSING,
    "sample mean": _SAMPLE_MEAN,
}


def ready_made(name: str) -> Model:
    """Return the ready-made question with this name, in which hyphens may stand for spaces."""
    if not (model := READY_MADE.get(" ".join(name.lower().replace("-", " ").split()))):
        raise BadOption(
            f"No ready-made question is called {quoted(name)}. Choose {listed(READY_MADE)}."
        )
    return model

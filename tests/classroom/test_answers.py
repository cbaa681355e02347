"""The grammar of answers: what pupils type, how it is read, and the mark that it gets."""

import random
from fractions import Fraction
from math import comb, factorial

import pytest

import dogfight_nb as df
from dogfight_nb.framework.answers import AmbiguousAnswer, UnreadableAnswer, read_answer

WAYS_OF_WRITING = {
    "2/3": "2/3|0.667|0,667|66.7%|66,7 %|67%|.67|0.666| 24 / 36 |2 in 3|⅔|=2/3|２/３|66 2/3%|66⅔%|"
    "0.666...|0.6…|0.6 recurring|0.6r|0.(6)|0.6̇|66.6% recurring|2/3 ≈ 66.7%|2/3 (66.7%)|"
    "2/3 or 0.67|P(first) = 1 − 1/3 = 2/3|about 67 per cent|two thirds|Two-thirds.|"
    "a 2 out of 3 chance|two in three|0.5/0.75|2 times out of 3|1-1/3=2/3|200/3%|2/3 of the time|"
    "0.667 (3 s.f.)|I think it's 2/3|1 - 0.333|²⁄₃|٢/٣|2/3 😀|2/3 \ud83d|0·667|2 of 3|p=2/3|"
    "P(A or B) = 2/3|The chance of 2 heads is 2/3.|Answer: 2/3|40 out of 60|2-in-3|2/3rds",
    "23/29": "1-6/29|1-6/29=23/29|the chance is 23/29|1 minus 6/29",
    "1/3": "6/10 x 5/9|6/10*5/9|(6/10)(5/9)|6/10 · 5/9|6/10 times 5/9|6C2/10C2|C(6,2)/C(10,2)|"
    "⁶C₂/¹⁰C₂|half of 2/3|1/6 ÷ 1/2|1 - 0.666...|6/10x5/9",
    "1/2": "a half|half|one half|.5|50pc|evens|50-50|50/50|fifty-fifty|fifty percent|1-1/2|50:50",
    "1/6": "0.16 recurring|0.1666...|0.1(6)|0.167",
    "1/7": "0.1̇42857̇|0.142857...|0.1428…",
    "1/36": "1/6²|1/6² = 1/36|(1/6)^2|6**-2|one thirty-sixth|1 in 6 squared|⅙²",
    "671/1296": "1 - (5/6)^4|1−(5/6)⁴ ≈ 0.518|0.5177...",
    "1/400": "2.5×10⁻³|2.5e-3|one in four hundred",
    "40": "40 times|40.|40.0|forty = 40|forty|50% of 80",
    "120": "5!|5P5|one hundred and twenty",
    "180/703": "360/1,406|360 / 1 406|360 out of 1406",
    "1406": "1,406|1 406|1,406 ways",
    "703/500": "1,406|1.41",
    "21/2": "10 1/2|10½|ten and a half|10.5",
    "3/2": "1½|1 1/2|1 and a half|1 and 1/2|1.5 jets|£1.50",
    "-1/4": "−0.25|- 1/4",
    "1/7776": "1.3e-4|1.29 x 10^-4|0.013%",
}


@pytest.mark.parametrize("answer", WAYS_OF_WRITING)
def test_every_way_of_writing_a_number_is_right(answer):
    question = df.Question("How much?", Fraction(answer))
    ways = WAYS_OF_WRITING[answer].split("|")
    assert [typed for typed in ways if not question.check(typed).right] == []


@pytest.mark.parametrize(
    ("answer", "ways"),
    [
        (Fraction(21, 2), "10|11|21/2 = 10"),
        (Fraction(1023, 1024), "100%|1|1.00|100.0%|certain"),
        (1 - Fraction(1, 2**30), "1|100%|1 - 1/2^31"),
        (1 - 2**-30, "1"),
        (Fraction(1, 2**30), "0|0%|0.00"),
        (62, "6²"),
        (Fraction(1, 62), "1/6²"),
        (Fraction(1), "50/50"),
        (Fraction(3, 2), "1-1/2"),
        (Fraction(23, 29), "0 or 23/29|23/29 or more|not 23/29|less than 23/29|1 = 23/29|√23/29"),
        (2, "2 million|2k|2π|2 x|2!!|2 + x"),
    ],
)
def test_what_is_another_number_is_never_right(answer, ways):
    question = df.Question("How much?", answer)
    assert [typed for typed in ways.split("|") if question.check(typed).right] == []


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("40/60", ["2/3", "2/5"]),
        ("60-40", ["20", "3/5"]),
        ("1,406", ["1406", "703/500"]),
        ("0.16 recurring", ["1/6", "16/99"]),
        ("0 or 23/29", ["0", "23/29"]),
        ("3 (1/6)", ["1/2", "3"]),
        ("1/2/3", []),
        ("2:1", []),
    ],
)
def test_what_is_ambiguous_gets_a_question_back(typed, meanings):
    with pytest.raises(AmbiguousAnswer, match=r"\?") as asked:
        read_answer(typed)
    assert [str(read_answer(meaning).value) for meaning in asked.value.meanings] == meanings


def test_what_is_past_a_limit_or_is_not_a_number_is_refused_and_never_run(capsys):
    huge = ["9^9^9^9", "1e999999999", "9" * 5000, "999999!", "1^9^99", "(9^999)C400", "99!!"]
    for typed in ["", "%", "1/0", "0^-1", "nan", "print(2/3)", "(" * 40 + "1" + ")" * 40, *huge]:
        with pytest.raises(UnreadableAnswer):
            read_answer(typed)
    assert capsys.readouterr().out == ""
    assert read_answer("1 - 365!/(342! × 365^23)").words.endswith("≈ 0.50729723")


# Random expressions. Each maker returns a value, a spelling, and how tightly that binds.
SUM, PRODUCT, FRACTION, POWER, ATOM = range(5)
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def random_number(rng):
    n, k = rng.randint(1, 9), rng.randint(1, 4)
    return rng.choice(
        [
            (n, str(n), ATOM),
            (n, WORDS[n - 1], ATOM),
            (n, chr(ord("０") + n), ATOM),
            (Fraction(10 * n + k, 100), f"0{rng.choice('.,')}{n}{k}", ATOM),
            (Fraction(n, 100), f"{n}{rng.choice(['%', ' %', ' per cent'])}", PRODUCT),
            (n + Fraction(k, 5), f"{n}{rng.choice([f' {k}/5', '⅕⅖⅗⅘'[k - 1]])}", PRODUCT),
            (Fraction(k, 9), rng.choice([f"0.({k})", f"0.{k} recurring", f"0.{k}{k}..."]), PRODUCT),
            (n * 1000 + 12, f"{n} 012", PRODUCT),
            (factorial(k), f"{k}!", POWER),
            (comb(n + k, k), rng.choice([f"{n + k}C{k}", f"C({n + k}, {k})"]), POWER),
        ]
    )


def random_expression(rng, depth):
    if not depth:
        return random_number(rng)

    def operand(binding):
        value, text, binds = random_expression(rng, rng.randrange(depth))
        needs_brackets = binds < binding or rng.random() < 0.1
        return Fraction(value), rng.choice(["({})", "[{}]"]).format(
            text
        ) if needs_brackets else text

    def between(*spellings):
        sign = rng.choice(spellings)
        return f" {sign} " if sign[0].isalpha() or rng.random() < 0.5 else sign

    kind = rng.choice("+-×÷/^")
    if kind == "^":
        (base, text), power = operand(ATOM), rng.choice([-1, 2, 3] if rng.random() < 0.5 else [2])
        forms = [f"^{power}", f"**{power}"] + [str(power).translate(RAISED)] * (not text.isalpha())
        return (base**power, text + rng.choice(forms), POWER) if base else random_number(rng)
    binding = {"+": SUM, "-": SUM, "×": PRODUCT, "÷": PRODUCT, "/": FRACTION}[kind]
    (a, left), (b, right) = operand(binding + (kind == "/")), operand(binding + 1)
    if kind in "÷/" and not b:
        return random_number(rng)
    value = a + b if kind == "+" else a - b if kind == "-" else a * b if kind == "×" else a / b
    signs = {
        "+": ["+", "plus"],
        "-": ["-", "−", "–", "minus"],
        "×": ["×", "*", "x", "times"],
        "÷": ["÷", "divided by"],
        "/": ["/", "⁄"],
    }
    sign = " - " if kind == "-" and left[-1].isalpha() else between(*signs[kind])
    return value, left + sign + right, binding


@pytest.mark.slow
def test_random_expressions_in_many_spellings_are_read_back():
    rng = random.Random(17)
    for _ in range(1500):
        value, text, _ = random_expression(rng, rng.randint(1, 3))
        typed = rng.choice(["{}", "P(A) = {}", "the answer is {}", " {} ", "about {}"]).format(text)
        if len(typed) <= 100:
            reading = read_answer(typed)
            assert reading.value == value, typed
            if len(reading.written) <= 100:
                assert read_answer(reading.written).value == value, (typed, reading.written)


def test_any_text_is_read_or_refused_with_advice():
    rng = random.Random(3)
    pieces = [*"0123456789/-+×^!%(),. =²½\ud83d", "e", "c", "or", "of", "half", "and", "...", "r"]
    question = df.Question("?", Fraction(1, 3))
    for _ in range(4000):
        typed = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        verdict = question.check(typed)
        assert verdict.right or verdict.why.encode(), typed
        try:
            assert read_answer(typed).words
        except UnreadableAnswer:
            continue

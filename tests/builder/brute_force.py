"""Works out an answer by listing every run of results. It shares no code with the builder."""

from collections import Counter
from fractions import Fraction

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
DECKS = {
    "suit": ["hearts", "diamonds", "clubs", "spades"] * 13,
    "colour": ["red", "black"] * 26,
    "rank": RANKS * 4,
    "value": list(map(Fraction, range(1, 14))) * 4,
    "picture": ["a picture"] * 12 + ["not a picture"] * 40,
}


def read(text):
    try:
        return Fraction(text)
    except ValueError:
        return text


def is_named(result, text):
    return result == (text if isinstance(result, str) else read(text))


def weights(apparatus):
    match apparatus.kind:
        case "coin":
            return {"heads": Fraction(apparatus.heads), "tails": 1 - Fraction(apparatus.heads)}
        case "die":
            return {Fraction(face): 1 for face in range(1, apparatus.sides + 1)}
        case "spinner" | "bag":
            return {read(part.label): Fraction(part.size) for part in apparatus.parts}
        case "deck":
            return Counter(DECKS[apparatus.reading])
        case "data":
            return Counter(map(read, apparatus.values))
        case "game":
            return {str(outcome): p for outcome, p in apparatus.experiment.exact().items()}


def is_finished(stage, run):
    wanted = [is_named(result, stage.wanted) for result in run]
    match stage.repetition:
        case "times":
            return len(run) == stage.count
        case "result":
            return sum(wanted) == stage.count
        case "run":
            return sum(wanted[-stage.count :]) == stage.count
        case "repeat":
            return len(run) > 1 and run[-1] in run[:-1]
        case "every":
            return all(result in run for result in weights(stage.apparatus))
        case "total":
            return sum(run) >= stage.count


def runs(stage, left, run=()):
    if is_finished(stage, run) or not any(left.values()) or len(run) == stage.limit > 0:
        yield run, Fraction(1)
        return
    taken = stage.apparatus.kind in ("bag", "deck", "data") and not stage.put_back
    for result, weight in left.items():
        if weight:
            for whole, chance in runs(stage, {**left, result: weight - taken}, (*run, result)):
                yield whole, chance * weight / sum(left.values())


def trials(stages, so_far=(), was_played=False):
    if not stages:
        yield so_far, Fraction(1)
        return
    stage, *later = stages
    skipped = stage.otherwise and was_played
    if skipped or (stage.when and not is_named(so_far[-1], stage.when)):
        yield from trials(later, so_far, skipped)
        return
    for run, chance in runs(stage, weights(stage.apparatus)):
        for whole, onward in trials(later, so_far + run, True):
            yield whole, chance * onward


def measure(model, statement, results):
    first, *others = model.stages
    is_single = not others and (first.repetition, first.count) == ("times", 1)
    return {
        "results": lambda: results[0] if is_single else results,
        "count": lambda: sum(is_named(result, statement.counted) for result in results),
        "total": lambda: sum(results),
        "mean": lambda: sum(results) / len(results),
        "highest": lambda: max(results),
        "lowest": lambda: min(results),
        "range": lambda: max(results) - min(results),
        "different": lambda: len(Counter(results)),
        "match": lambda: "a match" if max(Counter(results).values()) > 1 else "no match",
        "tries": lambda: len(results),
        "first": lambda: results[0],
        "last": lambda: results[-1],
    }[statement.measure]()


def holds(statement, it):
    text = statement.value
    return {
        "is": lambda: is_named(it, text),
        "is not": lambda: not is_named(it, text),
        "at least": lambda: it >= read(text),
        "at most": lambda: it <= read(text),
        "more than": lambda: it > read(text),
        "less than": lambda: it < read(text),
        "even": lambda: it % 2 == 0,
        "odd": lambda: it % 2 == 1,
        "same": lambda: all(result == it[0] for result in it),
        "not same": lambda: any(result != it[0] for result in it),
        "different": lambda: max(Counter(it).values()) == 1,
        "all": lambda: all(is_named(result, text) for result in it),
        "include": lambda: any(is_named(result, text) for result in it),
        "exclude": lambda: not any(is_named(result, text) for result in it),
        "start": lambda: is_named(it[0], text),
        "end": lambda: is_named(it[-1], text),
    }[statement.relation]()


def as_python(value):
    if isinstance(value, tuple):
        return tuple(map(as_python, value))
    return value if isinstance(value, str) else round(float(value), 9)


def answer(model):
    """The distribution of what is recorded and the event's chance, or None if nothing is kept."""
    recorded, event = Counter(), 0
    for results, chance in trials(model.stages):
        if not model.given or holds(model.given, measure(model, model.given, results)):
            outcome = measure(model, model.ask, results)
            recorded[as_python(outcome)] += chance
            event += chance * holds(model.ask, outcome)
    kept = recorded.total()
    return ({it: p / kept for it, p in recorded.items()}, event / kept) if kept else None

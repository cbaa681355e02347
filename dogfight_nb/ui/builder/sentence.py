"""A model as sentences with controls in them: what to do, what to record and what to ask."""

from collections.abc import Iterator
from functools import cache

from dogfight_nb.builder.apparatus import (
    KINDS,
    MOST_PARTS,
    READINGS,
    Bag,
    Coin,
    Column,
    Deck,
    Die,
    GamePiece,
    Spinner,
    can_be_apparatus,
)
from dogfight_nb.builder.model import MOST_STAGES, Stage, Statement
from dogfight_nb.builder.values import are_numbers, result_of
from dogfight_nb.builder.vocabulary import MEASURES, RELATIONS, REPETITIONS, TIMES, Shape
from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.colours import paints
from dogfight_nb.drawing.controls import fields
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.framework.catalogue import experiments_of
from dogfight_nb.framework.registry import game_names, rules_named

from .blanks import Blanks
from .pictures import picture_of

_NAMES = {
    "coin": "Coin",
    "die": "Die",
    "spinner": "Spinner",
    "bag": "Bag",
    "deck": "Cards",
    "data": "Data",
    "game": "Game",
}


def sentences(blanks: Blanks) -> Markup:
    """Draw a card for each stage, and one for the question."""
    stages = blanks.model.stages
    more = len(stages) < MOST_STAGES and blanks.add("stages", "Then do something else")
    return join(
        (_stage_card(blanks, place, stage) for place, stage in enumerate(stages)),
        _question_card(blanks),
        el("div.df-row", more, not blanks.model.given and blanks.add("given", "Given that…")),
    )


def _line(*words: object) -> Markup:
    return el("div.dfb-line", (el("span", word) if type(word) is str else word for word in words))


def _stage_card(blanks: Blanks, place: int, stage: Stage) -> Markup:
    path = f"stages.{place}"
    only = len(blanks.model.stages) == 1
    words = _apparatus_line(blanks, f"{path}.apparatus", stage), _how_often(blanks, path, stage)
    return el(
        "section.dfb-card",
        _kinds(blanks, stage) if only else _heading(blanks, place),
        el(
            "div.dfb-stage",
            el("div.dfb-picture", picture_of(stage.apparatus)),
            el("div", words, data_key=stage.apparatus.kind),
        ),
        aria_label="What to do" if only else f"Stage {place + 1}",
        data_key=path,
    )


def _kinds(blanks: Blanks, stage: Stage) -> Markup:
    buttons = (
        el(
            "button.dfb-kind",
            el("span", picture_of(apparatus), aria_hidden="true"),
            _NAMES[kind],
            type="button",
            aria_pressed=str(kind == stage.apparatus.kind).lower(),
            data_ui=blanks.on_edit.given("stages.0.apparatus.kind", kind),
        )
        for kind, apparatus in KINDS.items()
    )
    return el("div.dfb-kinds", buttons, role="group", aria_label="Apparatus")


def _heading(blanks: Blanks, place: int) -> Markup:
    """Draw the line that opens one of several stages: when it is played, and with what."""
    path, model = f"stages.{place}", blanks.model
    lead: list[object] = ["Then," if place else "First,"]
    if place and model.stages[place - 1].when:
        lead = [
            blanks.choice(f"{path}.otherwise", "Order", {"False": "Then,", "True": "Otherwise,"})
        ]
    if place:
        conditions = {str(one): f"after {one}" for one in model.results(place)}
        when = {"": "always"} | conditions
        lead.append(blanks.choice(f"{path}.when", "When this stage is played", when))
    kinds = {kind: name.lower() for kind, name in _NAMES.items()}
    return el(
        "div.dfb-heading",
        _line(*lead, "use the", blanks.choice(f"{path}.apparatus.kind", "Apparatus", kinds)),
        blanks.remove(path, f"Remove stage {place + 1}"),
    )


def _apparatus_line(blanks: Blanks, path: str, stage: Stage) -> Markup:
    match stage.apparatus:
        case Coin():
            chance = blanks.text(f"{path}.heads", "Chance of heads")
            return _line("Toss a coin that lands heads with chance", chance)
        case Die():
            return _line("Roll a die with", blanks.number(f"{path}.sides", "Sides"), "sides")
        case Spinner() as spinner:
            return _line("Spin a spinner whose parts are", *_parts(blanks, path, spinner))
        case Bag() as bag:
            noun = blanks.text(f"{path}.noun", "What is in the bag")
            return join(_line("Draw one", noun, "from a bag of"), _line(*_parts(blanks, path, bag)))
        case Deck():
            readings = {name: reading.words for name, reading in READINGS.items()}
            noted = blanks.choice(f"{path}.reading", "What is noted", readings)
            return _line("Draw one of the 52 cards, and note", noted)
        case Column(values=values):
            label = "The values. Paste a column, or type them with commas between"
            return join(
                _line(f"Pick one of these {counted(len(values), 'value')}. Paste in your own."),
                blanks.area(f"{path}.values", label, "; ".join(values)),
            )
        case GamePiece() as piece:
            experiment = piece.experiment
            command = blanks.on_edit.given(f"{path}.settings")
            settings = fields(experiment.settings, experiment.params, data_change=command)
            return join(
                _line("Play", blanks.choice(f"{path}.name", "Piece of a game", _game_pieces())),
                el("div", settings, data_form=True, data_key=piece.name),
            )


@cache
def _game_pieces() -> dict[str, str]:
    return {
        name: f"{rules_named(game).title}: {experiment.question}"
        for game in game_names()
        for name, experiment in experiments_of(game).items()
        if can_be_apparatus(experiment)
    }


def _parts(blanks: Blanks, path: str, owner: Spinner | Bag) -> Iterator[Markup]:
    colours = list(paints(str(result_of(part.label)) for part in owner.parts).values())
    what = "colour" if isinstance(owner, Bag) else "sector"
    size_box = blanks.number if isinstance(owner, Bag) else blanks.text
    for place, part in enumerate(owner.parts):
        own = f"{path}.parts.{place}"
        yield el(
            "span.dfb-part",
            size_box(f"{own}.size", f"{'Number' if what == 'colour' else 'Size'} of {part.label}"),
            blanks.text(f"{own}.label", f"Name of {what} {place + 1}"),
            len(owner.parts) > 1 and blanks.remove(own, f"Remove {part.label}"),
            style=f"--dfb-colour:{colours[place].fill}",
            data_key=own,
        )
    if len(owner.parts) < MOST_PARTS:
        yield blanks.add(f"{path}.parts", what.capitalize())


def _how_often(blanks: Blanks, path: str, stage: Stage) -> Markup:
    results = stage.apparatus.results()
    choices = {
        name: repetition.choice
        for name, repetition in REPETITIONS.items()
        if are_numbers(results) or not repetition.needs_numbers
    }
    times = "time" if stage.count == 1 else "times"
    repetition = blanks.choice(f"{path}.repetition", "How often", choices | {TIMES: times})
    count = blanks.number(f"{path}.count", "Total" if stage.repetition == "total" else "Times")
    words: list[object]
    if stage.repetition == TIMES:
        words = [count, repetition]
    elif "{x}" in REPETITIONS[stage.repetition].words:
        words = [repetition, blanks.result(f"{path}.wanted", "Result", results), count, times]
    else:
        words = [repetition, stage.repetition == "total" and count]
    is_repeated = stage.repetition != TIMES or stage.count > 1
    if is_repeated and stage.apparatus.size() is not None:
        ways = {"False": "not putting back", "True": "putting back"}
        words.append(blanks.choice(f"{path}.put_back", "Putting back", ways))
    giving_up = stage.repetition != TIMES and _line(
        "Give up after", blanks.number(f"{path}.limit", "Most tries", "any number of"), "tries"
    )
    return join(_line("Do this", *words), giving_up)


def _question_card(blanks: Blanks) -> Markup:
    model = blanks.model
    subject = "they" if model.shape(model.ask) is Shape.LIST else "it"
    if model.ask.measure == "match":
        subject = "there"
    condition = model.given and el(
        "div.dfb-heading",
        _line("given that", *_measure(blanks, "given"), *_relation(blanks, "given", model.given)),
        blanks.remove("given", "Remove the condition"),
    )
    return el(
        "section.dfb-card.dfb-ask",
        _line("Record", *_measure(blanks, "ask")),
        _line(f"Find the chance that {subject}", *_relation(blanks, "ask", model.ask)),
        condition,
        aria_label="What to ask",
        data_key="ask",
    )


def _measure(blanks: Blanks, path: str) -> Iterator[Markup]:
    model, is_condition = blanks.model, path == "given"
    statement = model.given if is_condition and model.given else model.ask
    choices = {
        name: measure.subject.removesuffix(" {x}") if is_condition else measure.choice
        for name, measure in MEASURES.items()
        if are_numbers(model.results()) or not measure.needs_numbers
    }
    if model.has_one_result:
        choices["results"] = "the result"
    label = "What the condition is about" if is_condition else "What to record"
    yield blanks.choice(f"{path}.measure", label, choices)
    if statement.measure == "count":
        yield blanks.result(f"{path}.counted", "What to count", model.results())


def _relation(blanks: Blanks, path: str, statement: Statement) -> Iterator[Markup]:
    model = blanks.model
    choices = {
        name: relation.words.removesuffix(" {x}")
        for name, relation in RELATIONS.items()
        if model.shape(statement) in relation.shapes
    }
    about = "Condition" if path == "given" else "Event"
    yield blanks.choice(f"{path}.relation", about, choices)
    if RELATIONS[statement.relation].takes_a_value:
        values, label = model.values(statement), f"{about}'s value"
        if values is None:
            yield blanks.text(f"{path}.value", label, inputmode="decimal")
        else:
            yield blanks.result(f"{path}.value", label, values)

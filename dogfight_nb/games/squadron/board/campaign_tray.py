"""The choices in a campaign: buying a force, sending a wave and naming its targets."""

from itertools import groupby
from typing import Any

from dogfight_nb import IllegalMove, MalformedMove
from dogfight_nb.kit import BoardContext, Click, Scene, Seat, board_command, counted, quoted
from dogfight_nb.kit.drawing import Command, Markup, button, el, join, percent

from ..rules.experiments import raid_on
from ..rules.lines import force_words, target_words
from ..rules.moves import Buy, Name, Send
from ..rules.options import Force, worth
from . import pieces
from .reading import view_of


def _forces(me: Seat) -> list[Force]:
    return [
        Force(move.fighters, move.bombers)
        for move in me.legal_actions
        if isinstance(move, Buy | Send)
    ]


def _chosen(me: Seat, draft: dict[str, Any]) -> Force:
    """Give the force on the dials. At first it is the largest, with a few bombers in it."""
    # Where waves are limited, two bombers make the weakest force of all.
    few = 4 if me.view["options"]["wave_size"] else 2
    if isinstance(me.legal_actions[0], Buy):
        usual = max(_forces(me), key=lambda force: (min(force.bombers, few), force.fighters))
    else:
        usual = max(_forces(me), key=lambda force: (sum(force), -abs(force.bombers - few)))
    chosen: Force = draft.get("force", usual)
    return chosen


def _setting(click: Click, context: BoardContext, dial: str) -> tuple[Seat, int]:
    seat = context.actor
    text = click.value or click.fields.get(dial, "")
    if seat is None or context.game.view(seat)["phase"] not in ("buy", "wave"):
        raise IllegalMove("There is no wave to plan now. Use the buttons that are showing.")
    if not text.isdecimal() or len(text) > 4:
        raise MalformedMove(f"A dial cannot be set to {quoted(text)}. Use the − and + buttons.")
    return context.game.seat(seat), int(text)


def _turn_dial(click: Click, context: BoardContext, dial: str) -> None:
    """Set one dial, and move the other as little as is needed to keep the force legal."""
    me, setting = _setting(click, context, dial)
    if forces := _forces(me):
        wanted = _chosen(me, context.draft)._replace(**{dial: setting})

        def distance(force: Force) -> tuple[int, int]:
            return abs(getattr(force, dial) - setting), sum(map(abs, force.minus(wanted)))

        context.draft["force"] = min(forces, key=distance)


@board_command
def fighters(click: Click, context: BoardContext) -> None:
    """Set the number of fighters."""
    _turn_dial(click, context, "fighters")


@board_command
def bombers(click: Click, context: BoardContext) -> None:
    """Set the number of bombers."""
    _turn_dial(click, context, "bombers")


@board_command
def through(click: Click, context: BoardContext) -> None:
    """Set how many bombers the averages assume will get through."""
    _, context.draft["through"] = _setting(click, context, "through")


def _step(dial: Command, to: int, most: int, sign: str, label: str) -> Markup:
    off = not 0 <= to <= most
    return button(sign, data_ui=dial.given(to), data_repeat=True, disabled=off, aria_label=label)


def _dial(seat: int, bomber: bool, count: int, most: int, note: str) -> Markup:
    """Draw a row of planes that fills as a slider moves."""
    dial, name = (bombers, "bombers") if bomber else (fighters, "fighters")
    plane = pieces.plane(seat, bomber, 30 if most < 15 else 21)
    planes = (
        el("svg", plane, x=f"{100 * n / most:.1f}%", y=16, opacity=None if n <= count else 0.16)
        for n in range(1, most + 1)
    )
    slider = el(
        "input",
        type="range",
        name=name,
        min=0,
        max=most,
        value=count,
        disabled=not most,
        data_change=dial,
        aria_label=name.capitalize(),
    )
    return el(
        "div.squadron-dial",
        el("span", el("b", counted(count, name[:-1])), el("small", note)),
        _step(dial, count - 1, most, "−", f"Fewer {name}"),
        el("div.squadron-apron", el("svg", planes, aria_hidden="true"), slider),
        _step(dial, count + 1, most, "+", f"More {name}"),
        data_form=True,
    )


def _force(scene: Scene, me: Seat) -> Markup:
    options = view_of(scene)["options"]
    force = _chosen(me, scene.draft)
    forces = _forces(me)
    buying = view_of(scene)["phase"] == "buy"
    costs = options["fighter_cost"], options["bomber_cost"]
    if buying:
        notes = [f"{counted(cost, 'point')} each" for cost in costs]
        spent = force.fighters * costs[0] + force.bombers * costs[1]
        remark: object = el("b", f"{spent} of {options['budget']} points spent")
    else:
        notes = [f"of {count}" for count in view_of(scene)["sides"][me.number]["reserve"] or ()]
        remark = options["wave_size"] > 0 and el("b", f"At most {options['wave_size']} in a wave")
    action = Buy(*force) if buying else Send(*force)
    stake = scene.stake(action)
    most = Force(*map(max, zip(*forces, strict=True)))
    dials = (
        _dial(me.number, False, force.fighters, most.fighters, notes[0]),
        _dial(me.number, True, force.bombers, most.bombers, notes[1]),
    )
    words = f"{action.verb.capitalize()} {force_words(force)}"
    choose = button("Choose for me", data_action="@auto:plan", data_hotkey="c")
    return join(
        el("div.df-panel.squadron-dials", dials),
        el(
            "div.squadron-foot",
            button(words, look="primary", data_action=action, data_key="go"),
            not scene.in_challenge and choose,
            remark,
            stake
            and scene.lab_link(
                stake, f"{float(stake.exact().mean()):.1f} hits, if all get through"
            ),
        ),
    )


def signed(value: float) -> str:
    return f"{value:+.1f}".replace("-", "−") if value else "0"


def _lists(scene: Scene, me: Seat) -> Markup:
    """Draw every list of targets, with what it scores on average."""
    view = view_of(scene)
    sent = Force(*view["sides"][me.number]["sent"] or ())
    penalty = view["options"]["penalty"]
    arrive = min(sent.bombers, scene.draft.get("through", sent.bombers))
    moves = [move for move in scene.actions if isinstance(move, Name)]
    raids = {move: raid_on(move.targets, arrive, penalty) for move in moves if scene.show_odds}
    means = {move: float(raid.exact().mean()) for move, raid in raids.items()}
    best = max(means, key=means.__getitem__, default=None)

    def pick(move: Name) -> Markup:
        mean = means.get(move)
        label = f"Name {target_words(move.targets)}"
        tone = None
        if mean:
            tone = "df-gain" if mean > 0 else "df-risk"
        return button(
            move.targets or "None",
            mean is not None and el("b", signed(mean), class_=tone),
            look="squadron-pick squadron-best" if move == best else "squadron-pick",
            data_action=move,
            data_preview=move,
            aria_label=label if mean is None else f"{label}: {signed(mean)} on average",
        )

    by_length = groupby(moves, lambda move: max(len(move.targets), 2))
    rows = (el("div", map(pick, row)) for _, row in by_length)
    foot = [] if scene.in_challenge else [button("Change the wave", data_ui="instead")]
    if best:
        sure = percent(raids[best].exact().probability(worth(best.targets)))
        working = f"Best: {best.targets}, all hit {sure}" if best.targets else "Best: name none"
        foot += [
            el("span.squadron-through", f"Average if {arrive} of {sent.bombers} get through"),
            _step(through, arrive - 1, sent.bombers, "−", "Fewer bombers get through"),
            _step(through, arrive + 1, sent.bombers, "+", "More bombers get through"),
            scene.lab_link(raids[best], working, outcome=worth(best.targets), headline="all hit"),
        ]
    return join(el("div.squadron-lists", rows), el("div.squadron-foot", foot))


def tray(scene: Scene, me: Seat) -> Markup:
    """Draw the choices for buying a force or planning a wave."""
    content = _lists(scene, me) if isinstance(scene.actions[0], Name) else _force(scene, me)
    return el("div.squadron-tray.squadron-planning", content)

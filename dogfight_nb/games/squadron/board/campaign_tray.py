"""The choices in a campaign: buying a force, sending a wave and naming its targets."""

from itertools import groupby
from typing import Any

from dogfight_nb.common.errors import MalformedMove, counted, quoted
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.markup import Markup, el, join
from dogfight_nb.drawing.odds import percent
from dogfight_nb.engine.game import Seat
from dogfight_nb.kit.board import Scene

from ..rules import notation
from ..rules.experiments import raid_on
from ..rules.lines import force_words, target_words
from ..rules.options import Force, worth
from . import pieces

_DIALS = ("fighters", "bombers", "through")


def _draft(me: Seat, notes: dict[str, Any]) -> dict[str, int]:
    """The dials of the decision in hand. Each decision starts afresh, so nobody sees another's."""
    side = me.view["sides"][me.number]
    key = me.number, len(side["sheet"]), side["reserve"], side["sent"]
    if notes.get("draft_for") != key:
        notes["draft_for"], notes["draft"] = key, {}
    draft: dict[str, int] = notes["draft"]
    return draft


def _forces(me: Seat) -> list[Force]:
    return [notation.parse(action)[1] for action in me.legal_actions]


def turn_dial(me: Seat, notes: dict[str, Any], dial: str, setting: str) -> None:
    """The dial that is turned gets its way, and the other gives way as little as it can."""
    if dial not in _DIALS or not setting.isdecimal() or len(setting) > 4:
        raise MalformedMove(f"A dial cannot be set to {quoted(setting)}. Use the − and + buttons.")
    if me.legal_actions[0].startswith("name"):
        _draft(me, notes)["through"] = int(setting)
    elif dial != "through":
        index, now = _DIALS.index(dial), _chosen(me, notes)
        near = min(
            _forces(me),
            key=lambda f: (abs(f[index] - int(setting)), abs(f[1 - index] - now[1 - index])),
        )
        _draft(me, notes).update(fighters=near[0], bombers=near[1])


def _chosen(me: Seat, notes: dict[str, Any]) -> Force:
    """At first, as many planes as possible with a few bombers among them."""
    draft, forces = _draft(me, notes), _forces(me)
    # Where waves are limited, two bombers make the weakest force of all.
    few = 4 if me.view["options"]["wave_size"] else 2
    if me.legal_actions[0].startswith("buy"):
        usual = max(forces, key=lambda force: (min(force[1], few), force[0]))
    else:
        usual = max(forces, key=lambda force: (sum(force), -abs(force[1] - few)))
    return draft.get("fighters", usual[0]), draft.get("bombers", usual[1])


def _step(dial: str, to: int, most: int, sign: str, label: str) -> Markup:
    command, off = f"board:{dial}:{to}", not 0 <= to <= most
    return button(sign, data_ui=command, data_repeat=True, disabled=off, aria_label=label)


def _dial(seat: int, bomber: bool, count: int, most: int, note: str) -> Markup:
    """A row of planes that fills as a slider moves."""
    name, plane = _DIALS[bomber], pieces.plane(seat, bomber, 30 if most < 15 else 21)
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
        data_change=f"board:{name}",
        aria_label=name.capitalize(),
    )
    return el(
        "div.squadron-dial",
        el("span", el("b", counted(count, name[:-1])), el("small", note)),
        _step(name, count - 1, most, "−", f"Fewer {name}"),
        el("div.squadron-apron", el("svg", planes, aria_hidden="true"), slider),
        _step(name, count + 1, most, "+", f"More {name}"),
        data_form=True,
    )


def _force(scene: Scene, me: Seat) -> Markup:
    options, force, forces = scene.view["options"], _chosen(me, scene.notes), _forces(me)
    buying = scene.view["phase"] == "buy"
    costs = options["fighter_cost"], options["bomber_cost"]
    if buying:
        notes = [f"{counted(cost, 'point')} each" for cost in costs]
        spent = force[0] * costs[0] + force[1] * costs[1]
        remark: Any = el("b", f"{spent} of {options['budget']} points spent")
    else:
        notes = [f"of {count}" for count in scene.view["sides"][me.number]["reserve"]]
        remark = options["wave_size"] > 0 and el("b", f"At most {options['wave_size']} in a wave")
    action = "{} {} {}".format("buy" if buying else "send", *force)
    stake = scene.stake(action)
    dials = (
        _dial(me.number, bool(n), force[n], max(each[n] for each in forces), notes[n])
        for n in (0, 1)
    )
    words = f"{'Buy' if buying else 'Send'} {force_words(force)}"
    return join(
        el("div.df-panel.squadron-dials", dials),
        el(
            "div.squadron-foot",
            button(words, look="primary", data_action=action, data_key="go"),
            button("Choose for me", data_action="@auto:plan", data_hotkey="c"),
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
    """Every list of targets, with what it scores on average."""
    bombers, penalty = scene.view["sides"][me.number]["sent"][1], scene.view["options"]["penalty"]
    through = min(bombers, _draft(me, scene.notes).get("through", bombers))
    lists = {action: notation.parse(action)[1] for action in scene.actions}
    raids = {a: raid_on(named, through, penalty) for a, named in lists.items() if scene.show_odds}
    means = {action: float(raid.exact().mean()) for action, raid in raids.items()}
    best = max(means, key=means.__getitem__, default=None)

    def pick(action: str) -> Markup:
        mean, label = means.get(action), f"Name {target_words(lists[action])}"
        tone = "df-gain" if mean and mean > 0 else "df-risk" if mean else None
        return button(
            lists[action] or "None",
            mean is not None and el("b", signed(mean), class_=tone),
            look=f"squadron-pick {'squadron-best' * (action == best)}",
            data_action=action,
            data_preview=action,
            aria_label=label if mean is None else f"{label}: {signed(mean)} on average",
        )

    rows = (el("div", map(pick, row)) for _, row in groupby(lists, lambda a: max(len(lists[a]), 2)))
    foot = [button("Change the wave", data_ui="instead")]
    if best:
        odds = raids[best].exact()
        sure = percent(odds.probability(worth(lists[best])))
        working = f"Best: {lists[best]}, all hit {sure}" if lists[best] else "Best: name none"
        foot += [
            el("span.squadron-through", f"Average score if {through} of {bombers} get through"),
            _step("through", through - 1, bombers, "−", "Fewer bombers get through"),
            _step("through", through + 1, bombers, "+", "More bombers get through"),
            scene.lab_link(raids[best], working),
        ]
    return join(el("div.squadron-lists", rows), el("div.squadron-foot", foot))


def tray(scene: Scene) -> Markup:
    me = scene.me
    content = me and (_lists if scene.actions[0].startswith("name") else _force)(scene, me)
    return el("div.squadron-tray.squadron-planning", content)

"""What stands above the choices: the sky, the bombing run, or the map and score sheet."""

from collections.abc import Iterator
from typing import Any

from dogfight_nb.common.errors import counted
from dogfight_nb.drawing.aircraft import posed
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg, text
from dogfight_nb.drawing.sky import burst, in_the_sky, smoke
from dogfight_nb.kit.board import Scene

from ..rules.lines import IN_A_NUTSHELL, force_words, target_words
from ..rules.options import CAMPAIGN_TARGETS, SIDES, worth
from . import formation, pieces
from .formation import HEIGHT, UNIT, Cell
from .pieces import PLOT_HEIGHT, PLOT_WIDTH

_ACROSS = 5
_SKY = 664, 290  # about the room that the planes get on a laptop


def at_first(scene: Scene) -> str:
    """The targets that each side began with."""
    options = scene.view["options"]
    return CAMPAIGN_TARGETS if options["mode"] == "campaign" else str(options["targets"])


def on_the_ground(scene: Scene) -> bool:
    phase = scene.view["phase"]
    return phase in ("buy", "wave") or (phase == "bomb" and bool(at_first(scene)))


def _clock(scene: Scene) -> str:
    view, options = scene.view, scene.view["options"]
    clock = f"Round {view['round'] or 1}" + (f" of {view['last_round']}" * bool(view["last_round"]))
    if options["mode"] == "campaign":
        return f"Wave {len(view['sides'][0]['sheet']) + 1} · {clock}"
    return clock + f" · first to {counted(options['kills'], 'kill')}" * bool(options["kills"])


def _tally(scene: Scene, seat: int) -> str:
    side = scene.view["sides"][seat]
    if on_the_ground(scene) and scene.view["options"]["mode"] == "campaign":
        return f"score {side['score']}".replace("-", "−")
    if on_the_ground(scene):
        return f"{counted(side['points'], 'point')} · {counted(side['kills'], 'kill')}"
    due = f" · {side['due']} on the way" * bool(side["due"])
    return f"{len(side['planes'])} flying · {counted(side['kills'], 'kill')}{due}"


def _about_ground(scene: Scene, seat: int) -> str:
    standing, aims = scene.view["sides"][seat]["targets"], scene.view["sides"][1 - seat]["aims"]
    return f"{SIDES[seat]} defends {target_words(standing)}. Under attack: {target_words(aims)}."


def _ground(scene: Scene, seat: int, across: int) -> Markup:
    sides = scene.view["sides"]
    named = sides[1 - seat]["aims"] if scene.view["options"]["mode"] == "campaign" else ""
    return pieces.ground(at_first(scene), sides[seat]["targets"], named, across)


def _banner(scene: Scene, seat: int) -> Markup:
    count = len(at_first(scene))
    strip = count > 0 and svg(
        count * PLOT_WIDTH,
        PLOT_HEIGHT,
        _ground(scene, seat, count),
        label=_about_ground(scene, seat),
    )
    words = el("span", el("b", SIDES[seat]), " ", _tally(scene, seat))
    return el("div.squadron-banner", words, strip, class_=f"squadron-side-{seat}")


def _cell(scene: Scene, cell: Cell) -> Markup:
    picture = svg(cell.units * UNIT, HEIGHT, cell.drawing, label=cell.label)
    look = {"style": f"--units:{cell.units}", "class_": cell.lit and "squadron-lit"}
    return el("div.squadron-cell", picture, data_key=cell.key, **look)


def _first_cards(scene: Scene) -> bool:
    """Whether this is the first choice of cards, when a newcomer must learn their use."""
    first_round = scene.view["round"] == 1 and not scene.view["sides"][0]["sheet"]
    return first_round and formation.choosing_for(scene) is not None


def _battle(scene: Scene) -> Markup:
    laid = list(formation.cells(scene))
    across, rows = formation.in_rows(laid, *_SKY)
    narrow = min(across, 4 if len(laid) < 7 else 8)
    return el(
        "div.squadron-battle",
        el(
            "div.squadron-top",
            _banner(scene, 0),
            el("b.squadron-clock", _clock(scene)),
            _banner(scene, 1),
        ),
        el(
            "div.squadron-sky",
            el("div", (_cell(scene, cell) for cell in laid)),
            style=f"--across:{across};--rows:{len(rows)};--narrow:{narrow}",
            class_=len(rows) > 2 and "squadron-crowded",
        ),
        _first_cards(scene) and el("p.squadron-nutshell", IN_A_NUTSHELL),
    )


def _bombing_run(scene: Scene, seat: int) -> Iterator[Markup]:
    """An enemy bomber over this side's ground."""
    run = scene.showing("aimed", "bombed")
    if not run or run["seat"] == seat:
        return
    laid = pieces.plots(at_first(scene), scene.view["sides"][seat]["targets"], _ACROSS)
    alike = [(stands, x + 31, y + 26) for rank, stands, x, y in laid if rank == run["target"]]
    ruins = sum(not stands for stands, _, _ in alike)
    _, x, y = alike[ruins - 1 if run.get("hit") else ruins]
    if "hit" in run:
        yield burst(x, y, scene.beat, 1.4) if run["hit"] else smoke(x + 24, y + 22, scene.beat)
    bomber = pieces.plane(1 - seat, True, 52)
    yield posed("bomber", (x + (48 if "hit" in run else -34), y, 90), bomber)


def _previews(scene: Scene, seat: int) -> Iterator[Markup]:
    """Sights on the targets of whichever list is pointed at."""
    if scene.me and scene.me.number != seat:
        standing = scene.view["sides"][seat]["targets"]
        for action in scene.actions:
            if action.startswith("name"):
                sights = pieces.sights(at_first(scene), standing, action[5:], _ACROSS)
                yield el("g", sights, data_shown_by=action)


def _force(scene: Scene, seat: int) -> tuple[int, int] | None:
    """The planes at home, or during a bombing run those in the air."""
    side = scene.view["sides"][seat]
    if scene.view["phase"] != "bomb":
        return side["reserve"] and (side["reserve"][0], side["reserve"][1])
    bombers = sum(plane["bomber"] for plane in side["planes"])
    return len(side["planes"]) - bombers, bombers


def _country(scene: Scene, seat: int) -> Markup:
    force, count = _force(scene, seat), len(at_first(scene))
    kinds = zip(force or (), ("fighter", "bomber"), strict=False)
    planes = [
        el("span", pieces.plane_icon(seat, kind == "bomber"), counted(number, kind))
        for number, kind in kinds
    ]
    ground = svg(
        min(count, _ACROSS) * PLOT_WIDTH,
        -(-count // _ACROSS) * PLOT_HEIGHT,
        _ground(scene, seat, _ACROSS),
        _bombing_run(scene, seat),
        _previews(scene, seat),
        label=_about_ground(scene, seat),
    )
    return el(
        "div.df-panel.squadron-country",
        el(
            "div.squadron-heading",
            el("b", f"{SIDES[seat]}'s ground"),
            el("span", f"{SIDES[seat]}: ", el("b", _tally(scene, seat))),
        ),
        ground,
        el("div.squadron-force", planes or "No air force to be seen yet"),
        class_=f"squadron-side-{seat}",
    )


def _entries(report: dict[str, Any], penalty: int) -> list[str]:
    failed = len(report["destroyed"]) < len(report["named"])
    points = f"{worth(report['destroyed'])}" + f" −{penalty}" * bool(failed and penalty)
    sent = "{} + {}".format(*report["sent"])
    return [sent, report["kills"], report["named"] or "–", report["destroyed"] or "–", points]


def _score_sheet(scene: Scene) -> Markup:
    """Newest wave first. Red's half is on the left, under its ground."""
    red, blue = (side["sheet"] for side in scene.view["sides"])
    penalty = scene.view["options"]["penalty"]
    if not red:
        return el(
            "p.df-panel.squadron-sheet",
            "Bomb the enemy's ground to score: a factory (K) is worth 3, a bridge (Q) 2 and a "
            f"lorry (J) 1. A wave that leaves a named target standing costs {penalty}.",
        )
    columns = ("sent", "kills", "named", "hit", "points")
    heads = [[el("th", name, aria_label=f"{side} {name}") for name in columns] for side in SIDES]
    rows = (
        el(
            "tr",
            (el("td", entry) for entry in _entries(red[wave], penalty)),
            el("th", wave + 1, scope="row"),
            (el("td", entry) for entry in _entries(blue[wave], penalty)),
        )
        for wave in reversed(range(len(red)))
    )
    return el(
        "div.df-panel.squadron-sheet",
        el("table", el("thead", el("tr", heads[0], el("th", "wave"), heads[1])), el("tbody", rows)),
        tabindex=0,
        role="group",
        aria_label="Score sheet. Planes sent are fighters + bombers.",
    )


def stage(scene: Scene) -> Markup:
    hangar = el("svg.df-unseen", pieces.HANGAR, aria_hidden="true")
    if not on_the_ground(scene):
        return join(hangar, _battle(scene))
    sheet = scene.view["options"]["mode"] == "campaign" and _score_sheet(scene)
    return join(hangar, el("div.squadron-map", _country(scene, 0), _country(scene, 1), sheet))


def picture(scene: Scene) -> Markup:
    width, top, grounded = 680, 40.0, on_the_ground(scene)
    parts = [
        pieces.HANGAR,
        text(14, 25, f"Red: {_tally(scene, 0)}", 14, text_anchor="start"),
        text(width - 14, 25, f"Blue: {_tally(scene, 1)}", 14, text_anchor="end"),
    ]
    laid = [] if grounded else list(formation.cells(scene))
    if not grounded:
        parts.append(text(width / 2, 25, _clock(scene), 14, font_weight=800))
        across, rows = formation.in_rows(laid, *_SKY)
        scale = min(2.2, _SKY[0] / across / UNIT, _SKY[1] / len(rows) / HEIGHT)
        for row in rows:
            x = (width - scale * UNIT * sum(cell.units for cell in row)) / 2
            for cell in row:
                frame = el("rect", x=1, y=1, width=cell.units * UNIT - 2, height=HEIGHT - 1, rx=6)
                pane = el("g", frame, fill="#fff", opacity=0.4)
                parts.append(moved(x, top, pane, cell.drawing, scale=scale))
                x += scale * UNIT * cell.units
            top += scale * HEIGHT
    if count := len(at_first(scene)):
        right = width - 14 - min(count, _ACROSS) * PLOT_WIDTH
        for seat, x in enumerate((14, right)):
            parts.append(moved(x, top + 6, _ground(scene, seat, _ACROSS)))
        top += 6 + -(-count // _ACROSS) * PLOT_HEIGHT
    if grounded:
        top += 20
        for seat, x, anchor in ((0, 14, "start"), (1, width - 14, "end")):
            if force := _force(scene, seat):
                parts.append(text(x, top, force_words(force), 14, text_anchor=anchor))
    label = ". ".join(cell.label for cell in laid) or _about_ground(scene, 0)
    return in_the_sky(width, top + 14, parts, label=label)

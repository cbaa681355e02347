"""What stands above the choices: the goal, and under it the sky or the map."""

from dogfight_nb.kit import Scene
from dogfight_nb.kit.drawing import Markup, el, in_the_sky, join, moved, svg, text

from ..rules.lines import IN_A_NUTSHELL, force_words
from ..rules.options import SIDES
from . import formation, ground, pieces
from .formation import HEIGHT, UNIT, Cell
from .reading import all_targets, choosing_for, goal, is_campaign, on_the_ground, tally, view_of

_SKY = 664, 270  # about the room that the planes get on a laptop


def _clock(scene: Scene) -> str:
    view = view_of(scene)
    wave = f"Wave {len(view['sides'][0]['sheet']) + 1} · " if is_campaign(scene) else ""
    last = f" of {view['last_round']}" if view["last_round"] else ""
    return f"{wave}Round {view['round'] or 1}{last}"


def _banner(scene: Scene, seat: int) -> Markup:
    count = len(all_targets(scene))
    strip = count > 0 and svg(
        *ground.size(scene, count),
        ground.targets(scene, seat, count),
        label=ground.in_words(scene, seat),
    )
    words = el("span", el("b", SIDES[seat]), " ", tally(scene, seat))
    return el("div.squadron-banner", words, strip, class_=f"squadron-side-{seat}")


def _cell(cell: Cell) -> Markup:
    picture = svg(cell.units * UNIT, HEIGHT, cell.drawing, label=cell.label)
    look = {"style": f"--units:{cell.units}", "class_": cell.lit and "squadron-lit"}
    return el("div.squadron-cell", picture, data_key=cell.key, **look)


def _first_cards(scene: Scene) -> bool:
    """Whether this is the first choice of cards, when a newcomer must learn their use."""
    view = view_of(scene)
    return view["round"] == 1 and not view["sides"][0]["sheet"] and bool(choosing_for(scene))


def _battle(scene: Scene) -> Markup:
    laid = list(formation.cells(scene))
    across, rows = formation.in_rows(laid, *_SKY)
    narrow = min(across, 4 if len(laid) < 7 else 8)
    several_pairs = sum(cell.units == 2 for cell in laid) > 1
    first = SIDES[view_of(scene)["first"]]
    order = several_pairs and el("small", f"{first}'s tailed planes go first")
    return el(
        "div.squadron-battle",
        el(
            "div.squadron-top",
            _banner(scene, 0),
            el("div.squadron-clock", el("b", _clock(scene)), order),
            _banner(scene, 1),
        ),
        el(
            "div.squadron-sky",
            el("div", map(_cell, laid)),
            style=f"--across:{across};--rows:{len(rows)};--narrow:{narrow}",
            class_=len(rows) > 2 and "squadron-crowded",
        ),
        _first_cards(scene) and el("p.squadron-nutshell", IN_A_NUTSHELL),
    )


def stage(scene: Scene) -> Markup:
    return join(
        el("svg.df-unseen", pieces.HANGAR, aria_hidden="true"),
        el(
            "div.squadron-stage",
            el("p.squadron-goal", el("b", "To win: "), goal(scene)),
            ground.both_countries(scene) if on_the_ground(scene) else _battle(scene),
        ),
    )


def picture(scene: Scene) -> Markup:
    width, top, grounded = 680, 40.0, on_the_ground(scene)
    parts = [
        pieces.HANGAR,
        text(14, 25, f"Red: {tally(scene, 0)}", 14, text_anchor="start"),
        text(width - 14, 25, f"Blue: {tally(scene, 1)}", 14, text_anchor="end"),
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
    if all_targets(scene):
        wide, high = ground.size(scene)
        for seat, x in enumerate((14, width - 14 - wide)):
            parts.append(moved(x, top + 6, ground.targets(scene, seat)))
        top += 6 + high
    if grounded:
        top += 20
        for seat, x, anchor in ((0, 14, "start"), (1, width - 14, "end")):
            if force := ground.force_of(scene, seat):
                parts.append(text(x, top, force_words(force), 14, text_anchor=anchor))
    label = ". ".join(cell.label for cell in laid) or ground.in_words(scene, 0)
    return in_the_sky(width, top + 14, parts, label=label)

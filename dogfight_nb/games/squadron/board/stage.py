"""The stage: a caption with the goal, the sky or the map, and a strip for the cards in play."""

from dogfight_nb.kit import Scene
from dogfight_nb.kit.drawing import INK, Markup, el, join, moved, svg, text

from ..rules.lines import IN_A_NUTSHELL, force_words
from ..rules.options import SIDES
from . import closeup, comic, forecast, formation, ground, pieces
from .formation import HEIGHT, UNIT, Cell
from .reading import all_targets, choosing_for, goal, is_campaign, on_the_ground, tally, view_of

# About the room that the planes get.
_LAPTOP_SKY = 820, 200
_PHONE_SKY = 372, 190
_CAMPAIGN_LOSES = 60  # of the height, to its rows of targets and its taller tray
_PICTURE_WIDTH = 620
_PICTURE_SKY = 600, 190


def _clock(scene: Scene) -> str:
    view = view_of(scene)
    wave = f"Wave {len(view['sides'][0]['sheet']) + 1} · " if is_campaign(scene) else ""
    last = f" of {view['last_round']}" if view["last_round"] else ""
    return f"{wave}Round {view['round'] or 1}{last}"


def _targets(scene: Scene, seat: int) -> Markup | None:
    """Draw a side's targets in one small row, to be kept in mind during a fight."""
    count = len(all_targets(scene))
    if not count or on_the_ground(scene):
        return None
    drawn = ground.targets(scene, seat, count)
    label = ground.in_words(scene, seat)
    return svg(*ground.size(scene, count), drawn, label=label, class_=f"squadron-side-{seat}")


def _cell(cell: Cell) -> Markup:
    picture = svg(cell.units * UNIT, HEIGHT, cell.drawing, label=cell.label)
    look = {"style": f"--units:{cell.units}", "class_": cell.lit and "squadron-lit"}
    return el("div.squadron-cell", picture, data_key=cell.key, **look)


def _sky(scene: Scene) -> Markup:
    cells = list(formation.cells(scene))
    lost = _CAMPAIGN_LOSES if is_campaign(scene) else 0
    across, rows = formation.in_rows(cells, _LAPTOP_SKY[0], _LAPTOP_SKY[1] - lost)
    narrow, narrow_rows = formation.in_rows(cells, _PHONE_SKY[0], _PHONE_SKY[1] - lost)
    return el(
        "div.squadron-sky",
        el("div", map(_cell, cells)),
        style=f"--wide-across:{across};--wide-rows:{len(rows)};"
        f"--narrow-across:{narrow};--narrow-rows:{len(narrow_rows)}",
        class_=len(rows) > 2 and "squadron-crowded",
    )


def _strip(scene: Scene) -> Markup:
    """Draw the cards being flipped or cut, or else what the next cards are for."""
    if steps := closeup.steps(scene):
        return join(
            svg(
                closeup.WIDTH,
                closeup.HEIGHT,
                step.drawing,
                label=step.label,
                class_="squadron-step" if step.has_begun else "squadron-step squadron-later",
            )
            for step in steps
        )
    if on_the_ground(scene) or scene.view["outcome"]:
        return Markup()
    plane = choosing_for(scene)
    choices = forecast.forecasts(scene)
    return join(
        el("p.squadron-caption.squadron-nutshell", IN_A_NUTSHELL),
        plane and bool(choices) and forecast.key(scene, plane, choices),
    )


def stage(scene: Scene) -> Markup:
    """Draw the live stage."""
    view = view_of(scene)
    is_grounded = on_the_ground(scene)
    clock = not is_grounded and el("b", f"{_clock(scene)}. ")
    caption = el("p.squadron-caption", clock, "To win: ", goal(scene), ".")
    return join(
        el("svg.df-unseen", pieces.HANGAR, aria_hidden="true"),
        el(
            "div.squadron-stage",
            el("div.squadron-top", _targets(scene, 0), caption, _targets(scene, 1)),
            ground.both_countries(scene) if is_grounded else _sky(scene),
            view["phase"] not in ("buy", "wave") and el("div.squadron-strip", _strip(scene)),
            class_=is_campaign(scene) and "squadron-campaign",
        ),
    )


# The same, as one picture that needs no style sheet. Each part gives its drawing and its height.


def _pictured_sky(cells: list[Cell]) -> tuple[Markup, float]:
    across, rows = formation.in_rows(cells, *_PICTURE_SKY)
    width, height = _PICTURE_SKY
    scale = min(width / across / UNIT, height / len(rows) / HEIGHT)
    panels = []
    for index, row in enumerate(rows):
        x = (_PICTURE_WIDTH - scale * UNIT * sum(cell.units for cell in row)) / 2
        for cell in row:
            frame = comic.panel(1, 0.5, cell.units * UNIT - 2, HEIGHT - 1, border=1)
            panels.append(moved(x, scale * HEIGHT * index, frame, cell.drawing, scale=scale))
            x += scale * UNIT * cell.units
    return join(panels), scale * HEIGHT * len(rows)


def _pictured_ground(scene: Scene) -> tuple[Markup, float]:
    width, height = ground.size(scene)
    scale = min(2, (_PICTURE_WIDTH / 2 - 20) / width)
    parts = []
    for seat, middle in enumerate((_PICTURE_WIDTH / 4, 3 * _PICTURE_WIDTH / 4)):
        targets = ground.targets(scene, seat), ground.bombing_run(scene, seat)
        parts.append(moved(middle - scale * width / 2, 0, targets, scale=scale))
        force = on_the_ground(scene) and ground.force_of(scene, seat)
        words = f"{SIDES[seat]}'s ground"
        if force and any(force):
            words += f". It has {force_words(force)}"
        parts.append(text(middle, scale * height + 16, words, 13))
    return join(parts), scale * height + 22


def _pictured_steps(steps: list[closeup.Step]) -> tuple[Markup, float]:
    left = (_PICTURE_WIDTH - (closeup.WIDTH + 12) * len(steps) + 12) / 2
    drawn = (
        moved(
            left + (closeup.WIDTH + 12) * n, 0, step.drawing, opacity=1 if step.has_begun else 0.3
        )
        for n, step in enumerate(steps)
    )
    return join(drawn), closeup.HEIGHT


def picture(scene: Scene) -> Markup:
    """Draw the position for a stored notebook, for paper, or for a trial in the lab."""
    cells = [] if on_the_ground(scene) else list(formation.cells(scene))
    bands = []
    if cells:
        bands.append(_pictured_sky(cells))
    if all_targets(scene):
        bands.append(_pictured_ground(scene))
    if steps := closeup.steps(scene):
        bands.append(_pictured_steps(steps))
    parts = [
        text(14, 22, f"Red: {tally(scene, 0)}", 15, text_anchor="start"),
        text(_PICTURE_WIDTH - 14, 22, f"Blue: {tally(scene, 1)}", 15, text_anchor="end"),
        text(_PICTURE_WIDTH / 2, 22, _clock(scene) if cells else "", 15, font_weight=800),
    ]
    top = 32.0
    for drawing, height in bands:
        parts.append(moved(0, top, drawing))
        top += height + 8
    page = el("rect", width=_PICTURE_WIDTH, height=top, rx=8, fill=comic.NEWSPRINT)
    label = ". ".join(cell.label for cell in cells) or ground.in_words(scene, 0)
    return svg(_PICTURE_WIDTH, top, pieces.HANGAR, comic.DOTS, page, parts, label=label, color=INK)

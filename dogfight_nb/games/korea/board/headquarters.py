"""Between missions: the score, the last debrief and the pilots."""

from dogfight_nb.common.errors import counted, listed
from dogfight_nb.drawing.aircraft import sized
from dogfight_nb.drawing.controls import button
from dogfight_nb.drawing.icons import icon
from dogfight_nb.drawing.markup import Markup, el, join, moved, svg, text
from dogfight_nb.drawing.sky import in_the_sky
from dogfight_nb.engine.rules import View
from dogfight_nb.kit.board import Scene

from ..rules.state import SIDES
from . import rolls
from .art import LIVERIES, Item, is_club, points, silhouette, skill_badge, table, title

_NEWS = ("over", "earned", "promoted", "replaced")
_FATES = {"returned": " (safe)", "POW": " (captured)", "MIA": " (missing)", "KIA": " (killed)"}
_MOST_CARDS = 6
_NEXT = (
    ("Fighter sweep", "Jets against jets. Shoot down half of the enemy to drive them off."),
    (
        f"{SIDES[0]} raid",
        "Three A-26 bombers run for their target, and enemy fighters try to stop them.",
    ),
    (
        f"{SIDES[1]} raid",
        "Three Tu-2 bombers run for their target, and enemy fighters try to stop them.",
    ),
)
_HOW = el(
    "div.df-panel.korea-stack",
    el("h3", "How it works"),
    el("p", el("b", "1. Set up. "), "Dice decide who flies, and who finds whom."),
    el("p", el("b", "2. Fight. "), "Choose a move in secret. All move, then all fire."),
    el("p", el("b", "3. Come home. "), "Hits train your pilots. Most points wins."),
    el("small", "The dogfight is our own design. It is not Check Your 6!."),
)


def _progress(view: View) -> str:
    flown, length = len(view["missions"]), view["length"]
    if view["outcome"]:
        return f"After {counted(flown, 'mission')}"
    return f"Mission {flown + 1}" + (f" of {length}" if length else "")


def _banner(view: View) -> Markup:
    """Two formations closing, 480 by 130, with the score between them."""
    parts: list[Markup] = []
    for seat, way in ((0, 1), (1, -1)):
        plane = el("g", sized("swept jet", LIVERIES[seat], 50), transform=f"rotate({90 * way})")
        for back, y in ((54, 26), (54, 104), (0, 65)):
            x = 240 - way * (128 + back)
            trail = el("path", d=f"M{x - way * 24} {y}h{-way * 70}", stroke="#fff", stroke_width=4)
            parts += [el("g", trail, opacity=0.6), moved(x, y, plane)]
        parts.append(text(240 - way * 50, 82, points(view["points"][seat]), 34, font_weight=800))
        parts.append(text(240 - way * 52, 101, SIDES[seat], 12))
    return join(parts, text(240, 36, _progress(view), 17), text(240, 121, "victory points", 11))


def picture(view: View) -> Markup:
    """For a stored notebook."""
    lines = (
        text(
            240,
            166 + 20 * row,
            f"{each['name']}: {each['aircraft']}, {each['level']}, "
            f"{counted(each['kills'], 'kill')}, {each['status']}",
            13,
        )
        for row, each in enumerate(view["pilots"][:8])
    )
    height = 160 + 20 * min(8, len(view["pilots"]))
    return in_the_sky(480, height, moved(0, 8, _banner(view)), lines, label=_progress(view))


def stage(scene: Scene) -> Markup:
    view = scene.view
    un, communist = map(points, view["points"])
    score = f"{_progress(view)}. Victory points: {SIDES[0]} {un}, {SIDES[1]} {communist}."
    warning = view["conflicts"] and button(
        f"⚠ {counted(len(view['conflicts']), 'conflict')} after a correction",
        data_ui="board:sheet:records",
    )
    offices = (
        button(words, data_ui=f"board:sheet:{name}")
        for name, words in (("roster", "Roster"), ("records", "Records"), ("house", "House values"))
    )
    body = el(
        "div.korea-room",
        svg(480, 130, _banner(view), label=score, class_="korea-banner"),
        warning or None,
        view["missions"] and _debrief(scene, view["missions"][-1]),
        el("div.korea-sides", (el("div.korea-side", _cards(view, seat)) for seat in (0, 1))),
        not view["missions"] and _HOW,
        not view["players"] and el("p.df-panel", "The roster is empty. Add your club's players."),
        tabindex=0,
    )
    return el("div.korea-headquarters", body, el("div.korea-offices", offices))


def scores(record: Item) -> Markup:
    rows = [(what, *map(points, both)) for what, *both in record["scores"]]
    total = [el("b", each) for each in ("Total", *map(points, record["points"]))]
    return table(("Points", *SIDES), [*rows, total])


def _verdict(record: Item) -> str:
    un, communist = record["points"]
    if un == communist:
        return "The mission was a draw."
    return f"The {SIDES[communist > un]} side did better, by {points(abs(un - communist))}."


def _debrief(scene: Scene, record: Item) -> Markup:
    news = []
    for event in reversed(scene.events):
        if event.kind in ("begun", "corrected"):
            break
        if event.kind in _NEWS:
            news.append(event)
    news.reverse()
    fallen = [
        each["name"] + _FATES.get(each["fate"], "")
        for each in record["planes"]
        if each["condition"] == "destroyed"
    ]
    return el(
        "div.df-panel.korea-stack",
        el("h3", f"Debrief: mission {record['number']}, {title(record)}"),
        el(
            "p",
            el("b", _verdict(record)),
            [f" {each.text}" for each in news if each.kind == "over"],
        ),
        scores(record),
        el("p", f"Planes lost: {listed(fallen, 'and')}." if fallen else "Nobody was shot down."),
        el("ul.korea-news", (el("li", each.text) for each in news if each.kind != "over")),
    )


def _cards(view: View, seat: int) -> list[Markup]:
    """A side's most experienced active pilots."""
    types = {each["name"] for each in view["aircraft"] if each["seat"] == seat}
    pilots = [p for p in view["pilots"] if p["status"] == "Active" and p["aircraft"] in types]
    pilots.sort(key=lambda pilot: -pilot["experience"])
    return [_card(view, pilot, seat) for pilot in pilots[:_MOST_CARDS]]


def _card(view: View, pilot: Item, seat: int) -> Markup:
    record = f"{pilot['experience']} exp., {counted(pilot['kills'], 'kill')}"
    return el(
        "div.df-panel.korea-pilot",
        silhouette(view, pilot["aircraft"], seat),
        el(
            "span",
            el("b", pilot["name"]),
            pilot["ace"] and el("small", " ace"),
            skill_badge(pilot["level"]),
            el("small", record),
        ),
    )


def tray(scene: Scene) -> Markup:
    view = scene.view
    name, story = _NEXT[len(view["missions"]) % len(_NEXT)]
    club = is_club(view)
    start = button(
        icon("play"),
        "Start the mission",
        look="" if club else "primary",
        data_action="@auto:start",
        data_focus=True,
    )
    usual = not view["outcome"] and el(
        "div.df-panel.korea-stack",
        el("h3", f"{'Or fly' if club and scene.me else 'Next'}: {name}"),
        el("p", story),
        scene.me and start,
    )
    muster = scene.me and el(
        "div.df-panel.korea-stack",
        el("h3", "A club evening")
        if club
        else el("small", "Running a club, or after other planes?"),
        button(
            icon("list"), "Muster a mission", look="primary" * club, data_ui="board:sheet:muster"
        ),
    )
    return el(
        "div.korea-stack",
        (muster, usual) if club else (usual, muster),
        view["missions"] and rolls.panel(scene, "bombing", "survival"),
    )

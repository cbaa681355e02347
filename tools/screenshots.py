"""Make the manual's pictures and animation, by playing in real JupyterLab.

Usage: python -m tools.screenshots [NAME ...]
"""

import sys
import time
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.harness import ACTIONS, Tab, chromium, jupyter_server

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
ANIMATION_SECONDS = 22

# Bots play both sides for a while, and the board takes the game over from there.
MID_GAME = """
game, bot = df.new_game({name!r}, seed={seed}, **{options}), df.bot("veteran", seed=1)
for move in range(10_000):
    if move >= {moves} and 0 in game.to_act:
        break
    game.play(game.to_act[0], bot(game.seat(game.to_act[0])))
df.{widget}(game=game, opponent="veteran")
"""
GAMES = {
    "aces": {"widget": "Aces", "seed": 4, "moves": 21, "options": {}},
    "circuit": {"widget": "Circuit", "seed": 4, "moves": 8, "options": {}},
    "squadron": {"widget": "Squadron", "seed": 2, "moves": 1, "options": {"planes": (3, 2)}},
    "ww2": {"widget": "WW2", "seed": 3, "moves": 4, "options": {}},
    "korea": {"widget": "Korea", "seed": 3, "moves": 20, "options": {}},
}
FINISHED_GAME = """
game, bots = df.new_game("circuit", seed=4), [df.bot(level, seed=1) for level in ("rookie", "ace")]
while game.to_act:
    seat = game.to_act[0]
    game.play(seat, bots[seat](game.seat(seat)))
df.Circuit(game=game, opponent="ace")
"""
# Each picture's cell, and the controls to press before it is taken.
STILLS: dict[str, tuple[str, list[str]]] = {
    **{name: (MID_GAME.format(name=name, **game), []) for name, game in GAMES.items()},
    "menu": ("df.play()", []),
    "builder": ('df.Builder("two sweets")', []),
    "lab": ('df.Lab("two dice", seed=1, start="simulate")', ["run:100", "run:1"]),
    "explain": ('df.Lab("two sweets", seed=1, start="explain")', []),
    "puzzle": ("df.play()", ["puzzles", "answer:0"]),
    "debrief": (FINISHED_GAME, ["coach"]),
    "invitation": ('df.Room("circuit")', []),
}


def capture(tab: Tab) -> Image.Image:
    return Image.open(BytesIO(tab.page.screenshot(clip=tab.board.bounding_box()))).convert("RGB")


def still(tab: Tab, name: str) -> None:
    cell, commands = STILLS[name]
    tab.run("pass", cell)
    for command in commands:
        tab.use(f'[data-ui="{command}"]')
    tab.page.mouse.move(0, 0)
    tab.page.wait_for_timeout(4000)
    capture(tab).save(PICTURES / f"{name}.png", optimize=True)


def animation(tab: Tab) -> None:
    """Click what a veteran would, and film it."""
    tab.run("board = df.Circuit(seed=4, opponent='rookie'); board")
    frames = []
    times = [time.monotonic()]
    while times[-1] - times[0] < ANIMATION_SECONDS:
        frames.append(capture(tab))
        if len(frames) % 8 == 0 and tab.board.locator(ACTIONS).count():
            action = tab.python("print(df.bot('veteran', seed=1)(board.game.seat(0)))")
            tab.board.locator(f"[data-action='{action}']").last.click()
        times.append(time.monotonic())
    palette = frames[len(frames) // 2].quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    delay = ANIMATION_SECONDS * 1000 // len(frames)
    first.save(PICTURES / "playing.gif", save_all=True, append_images=rest, duration=delay, loop=0)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with chromium() as browser, jupyter_server() as server:
        for wanted in sys.argv[1:] or [*STILLS, "playing"]:
            tab = Tab(browser, server)
            animation(tab) if wanted == "playing" else still(tab, wanted)
            tab.close()

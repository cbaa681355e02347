"""df.simulate beside a board, in real JupyterLab."""

import pytest

pytestmark = pytest.mark.browser

ENDLESS = 'run = df.simulate("circuit", games=10**8, seed=1{})'


def test_a_board_takes_clicks_while_a_simulation_runs(tab):
    tab.run("board = df.Circuit(seed=1); board", ENDLESS.format(", wait=False"))
    tab.page.wait_for_function("document.querySelector('.jp-OutputArea progress')?.value > 0")
    tab.use("[data-action]")
    assert tab.python("print(board.moves > 1, 'running' in repr(run))") == "True True"
    tab.python("run.stop()")
    tab.page.wait_for_selector(".jp-OutputArea :text('stopped: 100,000,000 planned')")


def test_the_stop_button_keeps_the_games_played_and_takes_the_bar_away(tab):
    tab.open(tab.server.write_notebook(["import dogfight_nb as df; " + ENDLESS.format("")]))
    tab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    tab.page.wait_for_function("document.querySelector('.jp-OutputArea progress')?.value > 0")
    tab.command("notebook:interrupt-kernel")
    tab.page.wait_for_selector(".jp-OutputArea progress", state="detached")
    assert tab.python("print(run.games > 0, run.finished)") == "True False"

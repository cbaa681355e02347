"""The manual's three steps, on a real JupyterHub that listens only on this machine."""

import re
import subprocess
import tempfile
import textwrap
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.browser.harness import LAB_OPTIONS, PATIENCE, quiet_ports, wait_until
from tests.browser.test_rooms import invite, play_a_round
from tests.hosting.environments import (
    clean_environment,
    make_venv,
    need,
    play_from_the_menu,
    run,
    run_the_start_notebook,
    visiting,
)

pytestmark = pytest.mark.hosting

# This authenticator and this spawner need no system accounts.
HUB = """
c.JupyterHub.bind_url = "{public}"
c.JupyterHub.hub_bind_url = "{private}"
c.ConfigurableHTTPProxy.api_url = "{proxy}"
c.ConfigurableHTTPProxy.command = ["{scratch}/node_modules/.bin/configurable-http-proxy"]
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{scratch}/home/{{username}}"
c.Spawner.ip = "127.0.0.1"
c.Spawner.http_timeout = {seconds}
c.Spawner.environment = {{"JUPYTER_RUNTIME_DIR": "{runtime}"}}
c.Spawner.args = {arguments}
"""


@contextmanager
def running_hub(scripts, scratch):
    ports = zip(("public", "private", "proxy"), quiet_ports(3), strict=True)
    addresses, log = {name: f"http://127.0.0.1:{port}" for name, port in ports}, scratch / "hub.log"
    environment = clean_environment()
    environment["PATH"] = f"{scripts}:{environment['PATH']}"
    with tempfile.TemporaryDirectory() as runtime, log.open("w") as output:
        settings = HUB.format(
            **addresses,
            scratch=scratch,
            runtime=runtime,
            seconds=PATIENCE // 1000,
            arguments=["--allow-root", *LAB_OPTIONS],
        )
        (scratch / "jupyterhub_config.py").write_text(settings)
        hub = psutil.Popen(
            [scripts / "jupyterhub"],
            cwd=scratch,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while "JupyterHub is now running" not in log.read_text():
                assert hub.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield addresses["public"]
        finally:
            hub.terminate()  # The hub ends its proxy and its pupils' servers.
            hub.wait(60)


@contextmanager
def signed_in(browser, link, pupil):
    with visiting(browser, link) as tab:
        tab.page.get_by_label("Username").fill(pupil)
        tab.page.get_by_label("Password").fill("any")
        tab.page.get_by_label("Password").press("Enter")
        yield tab


def a_guest_needs_no_account(browser, host, server):
    with visiting(browser, f"{server}dogfight/join") as guest:
        assert "not open" in guest.page.inner_text("h1")
        link = invite(host)
        assert link.startswith(f"{server}dogfight/")
        guest.page.reload()
        guest.page.get_by_label("Room code").fill(host.page.inner_text("[data-code=room]"))
        guest.page.keyboard.press("Enter")
        guest.page.wait_for_url(link)
        guest.page.wait_for_selector("[data-here=true]")
        play_a_round([host, guest])
        guest.open_log().get_by_text("Richthofen shows").last.wait_for()
        assert guest.page.request.get(f"{server}api/kernels").status == 403


def test_new_pupils_play_through_both_links(browser, wheel, repository, scratch):
    manual = (repository / "docs/guides/hosting.md").read_text("utf-8").split("## JupyterHub")[1]
    copying = textwrap.dedent(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    games, tutorials = re.findall(r"`(/hub/user-redirect/.*?)`", manual)

    run(need("npm"), "install", "--prefix", scratch, "configurable-http-proxy")
    scripts = make_venv(scratch / "venv", "jupyterhub", f"{wheel}[lab]")
    (scratch / "venv/etc/jupyter/jupyter_server_config.py").write_text(copying)
    with running_hub(scripts, scratch) as hub:
        with signed_in(browser, hub + games, "ada") as tab:
            play_from_the_menu(tab)
            (scratch / "home/ada/photo.png").write_bytes(b"a pupil")
            photo = f"{hub}/user/ada/voila/files/photo.png"
            with browser.new_context() as stranger:
                assert stranger.request.get(photo).status == 403
            log = scratch / "hub.log"
            tab.page.reload()
            wait_until(lambda: "Kernel shutdown" in log.read_text())
            a_guest_needs_no_account(browser, tab, f"{hub}/user/ada/")
        with signed_in(browser, hub + tutorials, "bo") as tab:
            run_the_start_notebook(tab)

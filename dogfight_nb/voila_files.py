"""A Jupyter server extension that keeps the owner's files from people who are not signed in.

Voilà, which shows the page with no code, would give anyone any picture under the server's root.
"""

from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import url_escape, url_path_join
from tornado.web import HTTPError, authenticated


class SignedInFiles(JupyterHandler):
    def get_login_url(self) -> str:
        raise HTTPError(403)  # A picture cannot show a sign-in page.

    @authenticated
    def get(self, path: str) -> None:
        self.redirect(url_path_join(self.base_url, "files", url_escape(path)))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    route = url_path_join(server.base_url, "voila/files/(.*)")
    server.web_app.add_handlers(".*$", [(route, SignedInFiles)])
    rules = server.web_app.default_router.rules
    rules.insert(0, rules.pop(-2))  # Ahead of Voilà's own, whichever was loaded first.
